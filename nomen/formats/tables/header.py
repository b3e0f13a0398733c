"""Finds a table's header, below any titles."""

import re
from collections.abc import Sequence
from statistics import median_high

from nomen.errors import NomenError
from nomen.formats.tables.rows import Table, as_text, distinct, is_filled
from nomen.formats.tables.text_columns import LEAST_WORDS, WORD, Cells, NoText, named, text_column
from nomen.notes import note

ROWS_TO_JUDGE_BY = 200
MAX_COLUMNS = 16_384
_MOST_TITLES = 20
_NUMBER = re.compile(r"\s*[-+]?\d[\d\s.,:/TZ+-]*")


def table_of(rows: Sequence[Cells], wanted: str, file: str, sheet: str = "") -> tuple[Table, int]:
    """From the first rows that are not empty: the table, and how many of those stand above its first document."""
    top = header_among(rows, wanted)
    heading, below = rows[top], rows[top + 1 :]
    if len(heading) > MAX_COLUMNS:
        raise NomenError(f"has more than {MAX_COLUMNS:,} columns", file)
    has_header = (wanted in distinct(heading) and not wanted.isdecimal()) or not _is_data(heading)
    columns = distinct(heading if has_header else [""] * len(heading))
    if has_header and not below:
        raise NoText(f"{named(sheet)}has a header and no rows", file)
    text = text_column(columns, below if has_header else rows[top:], wanted, file, sheet)
    if (
        has_header
        and not wanted
        and len(columns[text].split()) > LEAST_WORDS
        and not columns[text].endswith(("?", ":"))
    ):
        note(f"took the row with {columns[text][:80]!r} as the header, and did not tag it", file)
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
        below = [each for each, count in zip(rows[number + 1 :], filled[number + 1 :], strict=True) if count >= least]
        if len(below) < 2 or not _is_remark(row, below[0], below[1]):
            return number
    return 0


def _is_data(row: Cells) -> bool:
    """A survey's headings are sentences too, but they ask, and have no numbers beside them."""
    texts = [text for cell in row if (text := as_text(cell).strip())]
    long = [text for text in texts if len(text.split()) >= LEAST_WORDS and WORD.search(text)]
    if len(row) == 1:
        return bool(long) and not long[0].endswith(("?", ":"))
    return bool(long) and (
        any(map(_NUMBER.fullmatch, texts)) or (len(texts) <= 3 and all(text.endswith((".", "!")) for text in long))
    )


def _is_remark(row: Cells, following: Cells, third: Cells) -> bool:
    """Such as "Exported:" and a date. In doubt it is the header, since a row of data would otherwise be lost."""
    if as_text(row[0]).strip().endswith(":") and not as_text(row[-1]).strip().endswith(":") and not _is_labels(row[1:]):
        return True
    if _has_heading(row, "text") or _is_data(row) or not _is_labels(following):
        return False
    is_above_numbers = any(
        is_filled(heading) and _NUMBER.fullmatch(as_text(cell)) for heading, cell in zip(following, third, strict=False)
    )
    is_short = sum(map(is_filled, row)) < sum(map(is_filled, following))
    is_marked = as_text(row[0]).strip().endswith(":") or len(row) < len(following) or not _is_labels(row)
    is_doubtful = is_short or not _is_labels(row)
    return (is_short and is_marked) or (is_doubtful and (is_above_numbers or _has_heading(following, "text")))


def _is_labels(row: Cells) -> bool:
    texts = [text for cell in row if (text := as_text(cell).strip())]
    return not any(_NUMBER.fullmatch(text) or len(text.split()) > 3 or text.endswith((".", ":")) for text in texts)


def _has_heading(row: Cells, name: str) -> bool:
    return any(as_text(cell).strip().casefold() == name for cell in row)
