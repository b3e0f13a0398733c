"""A user's rules are read once, so that every language and every worker gets the same."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from nomen.errors import NomenError
from nomen.storage.files import Input


def held_grammar(source: str | PathLike[str] | Input) -> Input:
    if isinstance(source, Input):
        return source
    return Input(Path(source), Input(Path(source), is_compressed=False).content())


@contextmanager
def on_disk(grammars: Sequence[Input]) -> Iterator[dict[str, str]]:
    """Files with these rules, each with the user's name for it. Copies stand in for a pipe or a file that is gone."""
    if all(map(_is_in_place, grammars)):
        yield {each.name: each.name for each in grammars}
        return
    import tempfile

    with tempfile.TemporaryDirectory(prefix="nomen-") as folder:
        copies = {str(Path(folder, f"{n}-{Path(each.name).name}")): each for n, each in enumerate(grammars)}
        for copy, grammar in copies.items():
            Path(copy).write_bytes(grammar.data or b"")
        try:
            yield {copy: grammar.name for copy, grammar in copies.items()}
        except NomenError as error:
            if error.file not in copies:
                raise
            raise NomenError(error.cause, copies[str(error.file)].name, error.line) from None


def _is_in_place(grammar: Input) -> bool:
    path = Path(grammar.name)
    return path.is_file() and path.read_bytes() == grammar.data
