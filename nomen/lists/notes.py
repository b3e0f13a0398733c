"""What stands in a table and is no name: a sheet of notes, a source under the rows, a sum."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from nomen.lists.rows import Row
from nomen.lists.table_words import TableWords

# A remark, a word with a colon such as "Source:", or a sentence.
_NOTE = re.compile(r"[*¹²³]|\w+(?: \w+)?:(?: |$)|(?:\S+ ){3,}\S*[a-zß-ÿ\d)]\.$")


def is_sheet_of_notes(name: str, rows: Sequence[Row], words: TableWords) -> bool:
    """By its name, or else by its sentences."""
    if words.is_for_notes(name):
        return True
    cells = [cell for _, row in rows for cell in row if cell]
    is_named = words.label(name) or any(words.label(cell) or words.role(cell) == "name" for cell in cells)
    return not is_named and 2 * sum(bool(_NOTE.match(cell)) for cell in cells) >= len(cells)


def without_notes(rows: Iterable[Row]) -> Iterator[Row]:
    """A note is a lone cell that an empty row parts from rows of several cells."""
    last_number, was_wide = 0, False
    for number, cells in rows:
        filled = list(filter(None, cells))
        if not (was_wide and number > last_number + 1 and len(filled) == 1 and _NOTE.match(filled[0])):
            last_number, was_wide = number, len(filled) > 1
            yield number, cells


def without_total(rows: Iterable[Row], words: TableWords) -> Iterator[Row]:
    """Total is a company too, so only a last row with a figure in it is taken for a sum."""
    for row, following in pairwise(chain(rows, [None])):
        if row and (following or not _is_total(list(filter(None, row[1])), words)):
            yield row


def _is_total(cells: list[str], words: TableWords) -> bool:
    return len(cells) > 1 and words.role(cells[0]) == "total" and not any(map(str.isalpha, "".join(cells[1:])))
