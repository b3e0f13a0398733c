"""Which files of a folder are a corpus's."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from nomen.formats.table import TOOL_SETTINGS

_NO_TEXTS = (*TOOL_SETTINGS, ".conf", ".md")


def walk(
    folder: Path, is_left_out: Callable[[Path], bool] = lambda _: False, above: tuple[Path, ...] = ()
) -> Iterator[tuple[Path, list[str]]]:
    """The files in the order of their names, each with the names in its folder. Only those are held in memory."""
    if (real := folder.resolve()) in above:
        return
    try:
        names, folders = _listing(folder)
    except OSError:
        # Reading it as a file tells the user what is wrong.
        yield folder, [folder.name]
        return
    for name in names:
        if name not in folders:
            yield folder / name, names
        elif not is_left_out(folder / name):
            yield from walk(folder / name, is_left_out, (*above, real))


def _listing(folder: Path) -> tuple[list[str], set[str]]:
    """Less hidden files, notes, tools' settings and brat's texts. A broken link stays, to be reported."""
    files, folders = set(), set()
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith("."):
                continue
            if entry.is_dir():
                folders.add(entry.name)
            elif (entry.is_file() or entry.is_symlink()) and not entry.name.endswith(_NO_TEXTS):
                files.add(entry.name)
    files.difference_update([name.removesuffix("ann") + "txt" for name in files if name.endswith(".ann")])
    return sorted([*files, *folders]), folders
