"""The files of a run, each with the name that its output has in a mirrored folder."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from nomen.corpora.folders import PassedOver, no_file_in, walk
from nomen.corpora.zipped import is_zipped_folder, members
from nomen.errors import NomenError
from nomen.formats.choosing import input_format
from nomen.formats.format import Format
from nomen.formats.project_layout import project_of
from nomen.formats.table import FORMATS
from nomen.storage.files import STDIN, Input, cannot_read, named_input, without_compression

LEDGER = ".nomen-ledger"


class Found(NamedTuple):
    source: Input
    # Its path from the inputs' common folder, with no suffix unless a namesake has another. No two files share it.
    stem: str
    # The part of that path that lies inside a folder that the user gave, with a slash at its end.
    subfolder: str = ""
    is_in_zip: bool = False

    @property
    def size(self) -> int:
        if self.is_in_zip:
            return len(self.source.data or b"")
        with suppress(OSError):
            return self.source.path.stat().st_size if self.source.path else 0
        return 0


class Inputs:
    """Folders are walked anew for each pass, so that millions of files take no memory."""

    def __init__(
        self,
        paths: Sequence[Path],
        from_: str | None,
        output: Path | None,
        encoding: str = "",
        also_read: Sequence[Path] = (),
        text_column: str = "",
    ) -> None:
        """`also_read` are the run's other files, such as its lists."""
        self.paths, self._also_read = list(paths or [STDIN]), also_read
        self._from, self._output, self._encoding = from_, output and output.resolve(), encoding
        self._named = [named_input(path, encoding, text_column) for path in self.paths]
        self._text_column = text_column
        # By the last whole pass over the folders.
        self.passed_over = PassedOver()
        self.folders = {path for path in paths if path.is_dir() and not project_of(path)}
        for path in filter(None, (source.path for source in self._named)):
            try:
                path.stat()
            except OSError as error:
                raise cannot_read(error, str(path)) from None
            if path in self.folders and next(self._in_folder(path, "", passed_over := PassedOver()), None) is None:
                raise no_file_in(path, passed_over)
        self._zipped = {source.name for source in self._named if is_zipped_folder(source, from_)}

    @property
    def is_one_file(self) -> bool:
        return len(self._named) == 1 and not (self.folders or self._zipped)

    def __iter__(self) -> Iterator[Found]:
        passed_over = PassedOver()
        places = [_place(source) for source in self._named]
        folders = [
            p if s.path in self.folders or (s.name in self._zipped and len(places) == 1) else p.parent
            for s, p in zip(self._named, places, strict=True)
        ]
        root = os.path.commonpath(folders)
        names = [place.relative_to(root).as_posix() for place in places]
        shared = _shared_stems({*names, *(folder.relative_to(root).as_posix() for folder in folders)})
        for source, name in zip(self._named, names, strict=True):
            if source.path and source.path in self.folders:
                yield from self._in_folder(source.path, _with_slash(name), passed_over)
                continue
            stem = name if _stem(name) in shared else _stem(name)
            if source.name in self._zipped:
                yield from _in_zip(source, _with_slash(stem), "", passed_over)
            else:
                yield Found(source, stem)
        self.passed_over = passed_over

    def drop_repeats(self) -> None:
        """Leaves out what is named twice, or lies in a folder that is named too."""
        by_place = {_place(source): source for source in reversed(self._named)}
        self._named = [
            source
            for place, source in reversed(by_place.items())
            if source.path is None or by_place.keys().isdisjoint(place.parents)
        ]

    def holds(self, file: Path) -> bool:
        """Whether a file in the output folder is one of the inputs."""
        real = file.resolve()
        return real in self._real_paths or any(
            above in self._real_paths for above in real.parents if not (self._output or above).is_relative_to(above)
        )

    @cached_property
    def _real_paths(self) -> set[Path]:
        return {path.resolve() for path in (*self.paths, *self._also_read) if path != STDIN}

    def files_read(self) -> Iterator[Path]:
        yield from self._also_read
        for found in self:
            yield (path := found.source.path or STDIN)
            with suppress(NomenError):
                yield from self.reader(found.source).files_read(path)

    def reader(self, source: Input) -> Format:
        return FORMATS[self._from] if self._from else input_format(source)

    def readers(self) -> Iterator[Format]:
        for found in self:
            # It is reported in its turn.
            with suppress(NomenError):
                yield self.reader(found.source)

    def _in_folder(self, folder: Path, prefix: str, passed_over: PassedOver) -> Iterator[Found]:
        siblings: list[str] = []
        shared: dict[str, set[str]] = {}
        for file, names in walk(folder, self._holds_outputs, passed_over):
            if names is not siblings:
                siblings, subfolder = names, _with_slash(os.path.relpath(file.parent, folder))
                # The walk comes back to the folders above, and to no other.
                shared = {above: stems for above, stems in shared.items() if subfolder.startswith(above)}
                if subfolder not in shared:
                    shared[subfolder] = _shared_stems(names)
            stem = _stem(file.name)
            stem = subfolder + (file.name if stem in shared[subfolder] else stem)
            source = Input(file, encoding=self._encoding, text_column=self._text_column)
            if file.suffix.lower() == ".zip" and is_zipped_folder(source, self._from):
                yield from _in_zip(source, f"{prefix}{stem}/", f"{stem}/", passed_over)
            else:
                yield Found(source, prefix + stem, subfolder)

    def _holds_outputs(self, folder: Path) -> bool:
        return folder.resolve() == self._output or os.path.lexists(folder / LEDGER)


def _in_zip(source: Input, prefix: str, subfolder: str, passed_over: PassedOver) -> Iterator[Found]:
    shared: dict[str, set[str]] = {}
    try:
        for member in members(source, passed_over):
            folder, slash, name = member.name.rpartition("/")
            if folder not in shared:
                shared[folder] = _shared_stems(member.siblings)
            stem = name if _stem(name) in shared[folder] else _stem(name)
            yield Found(member.source, prefix + folder + slash + stem, subfolder + folder + slash, is_in_zip=True)
    except NomenError as fault:
        # It is reported in its turn.
        yield Found(Input(source.path, b"", fault=fault), prefix.rstrip("/") or "zip", is_in_zip=True)


def _place(source: Input) -> Path:
    # Links are not followed: an output is named as the user sees the input.
    return Path(os.path.abspath(source.name))  # noqa: PTH100


def _with_slash(folder: str) -> str:
    return "" if folder == "." else folder.replace(os.sep, "/") + "/"


def _stem(name: str) -> str:
    return without_compression(Path(name)).with_suffix("").as_posix() if name != "." else name


def _shared_stems(names: Iterable[str]) -> set[str]:
    """The stems that are also another file's stem or whole name."""
    counts = Counter(form for name in names for form in {name, _stem(name)})
    return {form for form, count in counts.items() if count > 1}
