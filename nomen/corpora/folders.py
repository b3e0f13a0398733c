"""Which files of a folder are a corpus's."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nomen.errors import NomenError
from nomen.formats.project_layout import project_of
from nomen.formats.table import FORMATS
from nomen.formats.tool_settings import is_named_as_settings, is_tool_settings
from nomen.storage.files import Input

NOTES = (".conf", ".md")
_NAMES_SHOWN = 3


@dataclass
class PassedOver:
    """The files that a walk leaves out, less hidden ones and those that belong to a corpus that is read."""

    count: int = 0
    first: list[Path] = field(default_factory=list)

    def add(self, file: Path) -> None:
        self.count += 1
        self.first += [file][: _NAMES_SHOWN - len(self.first)]

    def __str__(self) -> str:
        names = ", ".join(map(str, self.first)) + (" and more" if self.count > len(self.first) else "")
        return f"passed over {self.count:,} file{'s' * (self.count > 1)} of notes or settings: {names}"


def walk(
    folder: Path,
    is_left_out: Callable[[Path], bool] = lambda _: False,
    passed_over: PassedOver | None = None,
    above: tuple[Path, ...] = (),
) -> Iterator[tuple[Path, list[str]]]:
    """The files in the order of their names, each with the names in its folder. Only those are held in memory.

    An INCEpTION project is given as one input, since most of its files are nobody's annotations.
    """
    if (real := folder.resolve()) in above:
        return
    try:
        if project_of(folder):
            yield folder, [folder.name]
            return
        names, folders = _listing(folder, passed_over or PassedOver())
    except OSError:
        # Reading it as a file tells the user what is wrong.
        yield folder, [folder.name]
        return
    for name in names:
        if name not in folders:
            yield folder / name, names
        elif not is_left_out(folder / name):
            yield from walk(folder / name, is_left_out, passed_over, (*above, real))


def is_hidden(name: str) -> bool:
    """Also what Office keeps beside an open file, and what macOS and Windows add to a folder."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def no_file_in(folder: Path, passed_over: PassedOver) -> NomenError:
    return NomenError("the folder has no file to read" + (f"; {passed_over}" if passed_over.count else ""), folder)


def _listing(folder: Path, passed_over: PassedOver) -> tuple[list[str], set[str]]:
    """Less hidden files, notes, tools' settings and brat's texts. A broken link stays, to be reported."""
    files, folders = set(), set()
    with os.scandir(folder) as entries:
        for entry in entries:
            if is_hidden(entry.name):
                continue
            if entry.is_dir():
                folders.add(entry.name)
            elif entry.is_file() or entry.is_symlink():
                files.add(entry.name)
    settings = {name for name in filter(is_named_as_settings, files) if is_tool_settings(Input(folder / name))}
    left_out = settings | {name for name in files if name.endswith(NOTES)}
    for name in sorted(left_out):
        if not (name in settings and _has_its_corpus(name, files)):
            passed_over.add(folder / name)
    files -= left_out | {name.removesuffix("ann") + "txt" for name in files if name.endswith(".ann")}
    return sorted([*files, *folders]), folders


def _has_its_corpus(settings: str, files: set[str]) -> bool:
    suffixes = tuple(format_.suffixes[0] for format_ in FORMATS.values() if settings.endswith(format_.tool_settings))
    return any(name.endswith(suffixes) for name in files if name != settings)
