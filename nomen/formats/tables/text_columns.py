"""Chooses the column that holds a table's text."""

import re
from collections.abc import Sequence
from typing import Any

from nomen.errors import NomenError
from nomen.formats.tables.rows import NAMES
from nomen.notes import note

Cells = Sequence[Any]

_COLUMNS_SHOWN = 30
# Running text has so many words in a cell, on average, and so many of them begin with a small letter.
LEAST_WORDS = 3
_LEAST_SMALL = 0.2
# Beside a column with so many times more words, one of a headline's length is no rival.
_TIMES_LONGER = 5
_HEADLINE_WORDS = 10
WORD = re.compile(r"(?<!\S)\W{0,2}([^\W\d_])")
_OWN_COLUMN = re.compile(rf"{NAMES}(?:_\d+)?")


class NoText(NomenError):
    """A workbook's other sheets may still have some."""


def text_column(columns: Sequence[str], rows: Sequence[Cells], wanted: str, file: str, sheet: str = "") -> int:
    if wanted:
        for names, name in ((columns, wanted), ([each.casefold() for each in columns], wanted.strip().casefold())):
            if name in names:
                return names.index(name)
        if wanted.isdecimal() and 0 < int(wanted[:9]) <= len(columns):
            return int(wanted) - 1
        raise NoText(f"{named(sheet)}has no column {wanted!r}; its columns are {_listed(columns)}", file)
    texts = [[row[n] for row in rows if n < len(row) and isinstance(row[n], str)] for n in range(len(columns))]
    worded = [n for n, cells in enumerate(texts) if any(map(WORD.search, cells))]
    lengths = {n: _running_words(texts[n]) for n in worded if not _OWN_COLUMN.fullmatch(columns[n])}
    running = sorted((n for n in lengths if lengths[n] >= LEAST_WORDS), key=lambda n: -lengths[n])
    for number, name in enumerate(columns):
        if name.casefold() == "text" and (number in running or not running or number not in worded):
            return number
    if len(running) == 1:
        return running[0]
    if not running and len(worded) == 1:
        return _told(worded[0], columns, file)
    if not running:
        cause = f"no column plainly holds text; give --text-column with one of {_listed(columns)}"
        raise NoText(named(sheet) + cause, file)
    if lengths[running[1]] > min(lengths[running[0]] / _TIMES_LONGER, _HEADLINE_WORDS):
        rivals = _listed([columns[n] for n in sorted(running)])
        raise NomenError(f"{named(sheet)}several columns hold text; give --text-column with one of {rivals}", file)
    return _told(running[0], columns, file)


def _told(number: int, columns: Sequence[str], file: str) -> int:
    if len(columns) > 1:
        note(f"took the text from the column {columns[number][:80]!r}; --text-column names another", file)
    return number


def _running_words(cells: Sequence[str]) -> float:
    """For each cell, on average. Names and addresses have capitals all through, and do not count."""
    starts = [cell[:2000] for cell in cells if cell.strip()]
    initials = [WORD.findall(start.lower() if start.isupper() else start) for start in starts]
    words = sum(map(len, initials))
    small = sum(not letter.isupper() for letters in initials for letter in letters)
    return words / len(starts) if small >= _LEAST_SMALL * words else 0


def named(sheet: str) -> str:
    return f"sheet {sheet!r}: " if sheet else ""


def _listed(columns: Sequence[str]) -> str:
    more = len(columns) - _COLUMNS_SHOWN
    return ", ".join(repr(name[:80]) for name in columns[:_COLUMNS_SHOWN]) + (f" and {more:,} more" * (more > 0))
