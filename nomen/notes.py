"""What a reader has left out or passed over. It is no fault, but the user is told: in one line for each kind."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# The counts by wording, file and place. What is read twice is thus counted once.
Notes = dict[tuple[str, str, object], int]

_NAMES_SHOWN = 3
_open: ContextVar[Notes | None] = ContextVar("notes", default=None)


class NomenWarning(UserWarning):
    """How a note reaches a program that uses nomen as a library."""


def note(wording: str, file: str, count: int = 1, place: object = None) -> None:
    """`wording` is such as "left out {count} span{s}". `place`, such as a line, tells one file's notes apart."""
    if count:
        pass_on({(wording, file, place): count})


def pass_on(notes: Notes) -> None:
    """Also for the notes that a worker has collected."""
    if (collected := _open.get()) is not None:
        collected.update(notes)
    else:
        for line in summary(notes):
            warnings.warn(line, NomenWarning, stacklevel=2)


def noted(wording: str) -> int:
    """The count so far. A run that fails tells no notes, though one may be the cause."""
    return sum(count for (each, _, _), count in (_open.get() or {}).items() if each == wording)


@contextmanager
def collecting() -> Iterator[Notes]:
    notes: Notes = {}
    token = _open.set(notes)
    try:
        yield notes
    finally:
        _open.reset(token)


def summary(notes: Notes) -> Iterator[str]:
    by_wording: dict[str, dict[str, int]] = {}
    for (wording, file, _), count in notes.items():
        files = by_wording.setdefault(wording, {})
        files[file] = files.get(file, 0) + count
    for wording, files in by_wording.items():
        count, names = sum(files.values()), list(files)
        where = ", ".join(names) if len(names) <= _NAMES_SHOWN else f"{names[0]} and {len(names) - 1:,} more files"
        yield f"{where}: " + wording.replace("{count}", f"{count:,}").replace("{s}", "s" * (count > 1))
