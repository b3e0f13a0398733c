"""Lets workers do the writing too, which would otherwise hold a pool to the speed of one process."""

import io
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, takewhile
from typing import IO, Any, cast

from nomen.batch.portions import Task
from nomen.core.document import Document
from nomen.core.tags import tag_set
from nomen.formats.format import Format
from nomen.formats.overwriting import holds_a_persons_work
from nomen.formats.schema_copies import with_xsd

Write = Callable[[IO[bytes]], object]


def prewritten(documents: list[Document], writer: Format) -> list[Document]:
    """Where the format allows, one stand-in whose `original` is the documents as written, or as summed up.

    It is marked as corrected where the output holds a person's work.
    """
    if not documents or (writer.closing is None and not writer.is_summed):
        return documents
    is_corrected = any(map(holds_a_persons_work, documents))
    if writer.closing is None:
        return [Document("", original=writer.summed(documents), corrected=is_corrected)]
    if not all(map(getattr(writer.writing_code, "stands_anywhere", bool), documents)):
        # A fault is told now, while it can still be laid to one document.
        as_bytes(partial(writer.write, documents))
        return documents
    written = as_bytes(partial(writer.write, documents))
    body = written[len(_opening(writer)) : len(written) - len(writer.closing)]
    tags = tag_set({tag for document in documents for tag in document.new_tags})
    return [Document("", original=body, new_tags=tags.new, corrected=is_corrected)]


def for_prewritten(writer: Format) -> Format:
    """The writer of what `prewritten` gives."""
    return (
        writer
        if writer.closing is None or hasattr(writer.writing_code, "stands_anywhere")
        else _Joining(**vars(writer))
    )


def mirrored(task: Task, writer: Format, documents: Iterable[Document]) -> Iterator[tuple[str, Write]]:
    """An input's files in a mirrored folder. Documents that need a file each get a folder."""
    if writer.one_document:
        first = list(islice(rest := iter(documents), 2))
        documents = chain(first, rest)
        if len(first) != 1 or writer.has_companions:
            for name, content in takewhile(lambda file: file[0] not in writer.tool_settings, writer.files(documents)):
                ending = f".{name.rpartition('.')[2]}" if len(first) == 1 else f"/{name}"
                yield task.stem + ending, from_bytes(content)
            return
    options: dict[str, Any] = {}
    if task.schemas:
        documents, options["xsd"] = with_xsd(documents, task.schemas)
    yield task.stem + writer.suffixes[0], partial(writer.write, documents, **options)


def as_bytes(write: Write) -> bytes:
    write(out := io.BytesIO())
    return out.getvalue()


def from_bytes(content: bytes) -> Write:
    return lambda out: out.write(content)


class _Joining(Format):
    def write(self, documents: Iterable[Document], out: IO[bytes], **options: Any) -> None:
        # Held back, so that a run that fails at once has written nothing.
        opening = own_opening = _opening(plain := Format(**vars(self)), **options)
        for document in documents:
            out.write(opening)
            if isinstance(document.original, bytes):
                out.write(document.original)
            else:
                plain.write([document], cast(IO[bytes], _After(len(own_opening), out)), **options)
            opening = b""
        out.write(opening + (self.closing or b""))


class _After(io.BufferedIOBase):
    """Hands on what is written to it, less the first bytes."""

    def __init__(self, skipped: int, out: IO[bytes]) -> None:
        self._skipped, self._out = skipped, out

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._out.write(data[self._skipped :])
        self._skipped = max(self._skipped - len(data), 0)
        return len(data)


def _opening(writer: Format, **options: Any) -> bytes:
    return as_bytes(partial(writer.write, (), **options)).removesuffix(writer.closing or b"")
