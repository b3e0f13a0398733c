"""Finds a table's header, below any titles, and the column that holds the text."""

import re
from collections.abc import Sequence
from statistics import median_high
from typing import Any

from nomen.errors import NomenError
from nomen.formats.tables.rows import NAMES, Table, as_text, distinct, is_filled
from nomen.notes import note

Cells = Sequence[Any]

ROWS_TO_JUDGE_BY = 200
MAX_COLUMNS = 16_384
_MOST_TITLES = 20
_COLUMNS_SHOWN = 30
# Running text has so many words in a cell, on average, and so many of them begin with a small letter.
_LEAST_WORDS = 3
_LEAST_SMALL = 0.2
# Beside a column with so many times more words, one of a headline's length is no rival.
_TIMES_LONGER = 5
_HEADLINE_WORDS = 10
_WORD = re.compile(r"(?<!\S)\W{0,2}([^\W\d_])")
_NUMBER = re.compile(r"\s*[-+]?\d[\d\s.,:/TZ+-]*")
_OWN_COLUMN = re.compile(rf"{NAMES}(?:_\d+)?")


class NoText(NomenError):
    """A workbook's other sheets may still have some."""


def table_of(rows: Sequence[Cells], wanted: str, file: str, sheet: str = "") -> tuple[Table, int]:
    """From the first rows that are not empty: the table, and how many of those stand above its first document."""
    top = header_among(rows, wanted)
    heading, below = rows[top], rows[top + 1 :]
    if len(heading) > MAX_COLUMNS:
        raise NomenError(f"has more than {MAX_COLUMNS:,} columns", file)
    has_header = (wanted in distinct(heading) and not wanted.isdecimal()) or not _is_data(heading)
    columns = distinct(heading if has_header else [""] * len(heading))
    if has_header and not below:
        raise NoText(f"{_named(sheet)}has a header and no rows", file)
    text = text_column(columns, below if has_header else rows[top:], wanted, file, sheet)
    return Table(file, columns, text, has_header), top + has_header


def header_among(rows: Sequence[Cells], wanted: str = "") -> int:
    """A title fills fewer cells than the rows of the table do."""
    # A data frame's index has no heading.
    filled = [len(row) if len(row) > 1 and all(map(is_filled, row[1:])) else sum(map(is_filled, row)) for row in rows]
    least = max(median_high(filled) // 2 + 1, 2 if sum(count > 1 for count in filled) > 1 else 1)
    for number, row in enumerate(rows[:_MOST_TITLES]):
        if wanted and not wanted.isdecimal() and wanted in distinct(row):
            return number
    for number, row in enumerate(rows[:_MOST_TITLES]):
        if filled[number] < least:
            continue
        following = next((n for n in range(number + 1, len(rows) - 1) if filled[n] >= least), None)
        # Such as "Exported:" and a date.
        is_remark = following and filled[following] >= filled[number] + _is_labels(row) and _is_labels(rows[following])
        if not (is_remark and not _is_data(row) and is_filled(row[0]) and not _has_heading(row, "text")):
            return number
    return 0


def text_column(columns: Sequence[str], rows: Sequence[Cells], wanted: str, file: str, sheet: str = "") -> int:
    if wanted:
        for names, name in ((columns, wanted), ([each.casefold() for each in columns], wanted.strip().casefold())):
            if name in names:
                return names.index(name)
        if wanted.isdecimal() and 0 < int(wanted[:9]) <= len(columns):
            return int(wanted) - 1
        raise NoText(f"{_named(sheet)}has no column {wanted!r}; its columns are {_listed(columns)}", file)
    texts = [[row[n] for row in rows if n < len(row) and isinstance(row[n], str)] for n in range(len(columns))]
    worded = [n for n, cells in enumerate(texts) if any(map(_WORD.search, cells))]
    lengths = {n: _running_words(texts[n]) for n in worded if not _OWN_COLUMN.fullmatch(columns[n])}
    running = sorted((n for n in lengths if lengths[n] >= _LEAST_WORDS), key=lambda n: -lengths[n])
    for number, name in enumerate(columns):
        if name.casefold() == "text" and (number in running or not running or number not in worded):
            return number
    if len(running) == 1:
        return running[0]
    if not running and len(worded) == 1:
        return _told(worded[0], columns, file)
    if not running:
        cause = f"no column plainly holds text; give --text-column with one of {_listed(columns)}"
        raise NoText(_named(sheet) + cause, file)
    if lengths[running[1]] > min(lengths[running[0]] / _TIMES_LONGER, _HEADLINE_WORDS):
        rivals = _listed([columns[n] for n in sorted(running)])
        raise NomenError(f"{_named(sheet)}several columns hold text; give --text-column with one of {rivals}", file)
    return _told(running[0], columns, file)


def _told(number: int, columns: Sequence[str], file: str) -> int:
    if len(columns) > 1:
        note(f"took the text from the column {columns[number][:80]!r}; --text-column names another", file)
    return number


def _running_words(cells: Sequence[str]) -> float:
    """For each cell, on average. Names and addresses have capitals all through, and do not count."""
    starts = [cell[:2000] for cell in cells if cell.strip()]
    initials = [_WORD.findall(start.lower() if start.isupper() else start) for start in starts]
    words = sum(map(len, initials))
    small = sum(not letter.isupper() for letters in initials for letter in letters)
    return words / len(starts) if small >= _LEAST_SMALL * words else 0


def _is_data(row: Cells) -> bool:
    """A survey's headings are sentences too, but they ask, and have no numbers beside them."""
    texts = [text for cell in row if (text := as_text(cell).strip())]
    long = [text for text in texts if len(text.split()) >= _LEAST_WORDS and _WORD.search(text)]
    return bool(long) and (
        any(map(_NUMBER.fullmatch, texts)) or (len(texts) <= 3 and all(text.endswith((".", "!")) for text in long))
    )


def _is_labels(row: Cells) -> bool:
    texts = [text for cell in row if (text := as_text(cell).strip())]
    return not any(_NUMBER.fullmatch(text) or len(text.split()) > 3 or text.endswith((".", ":")) for text in texts)


def _has_heading(row: Cells, name: str) -> bool:
    return any(as_text(cell).strip().casefold() == name for cell in row)


def _named(sheet: str) -> str:
    return f"sheet {sheet!r}: " if sheet else ""


def _listed(columns: Sequence[str]) -> str:
    more = len(columns) - _COLUMNS_SHOWN
    return ", ".join(repr(name[:80]) for name in columns[:_COLUMNS_SHOWN]) + (f" and {more:,} more" * (more > 0))
