"""Works out from a file's first lines how its columns are parted, and which hold the token and the tag."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from nomen.core.labels import is_known_label
from nomen.formats.columns.column_lines import DOCUMENT_START
from nomen.formats.columns.iob import OUTSIDE, split_tag

_TOKEN_HEADINGS = frozenset(["token", "tokens", "word", "words", "form"])
# A column of tags has at least this share of O, unless its other values show what it is.
_OUTSIDE_SHARE = 0.3
_QUOTED = re.compile(r'"(?:[^"]|"")+"')
_TITLE_ROWS = 4
_KNOWN_TAGS = 3


@dataclass(frozen=True)
class Columns:
    # Empty for tabs or spaces.
    separator: str
    width: int
    token: int
    tag: int | None
    has_prefixes: bool
    # The last line of the title and the header, or 0, and the header's cells.
    header_line: int
    names: tuple[str, ...]

    def cells(self, line: str) -> list[str]:
        cells = _cells(line, self.separator)
        extra = len(cells) - self.width
        if extra > 0 and not self.separator and "\t" not in line:
            # The token has spaces in it.
            cells[self.token : self.token + extra + 1] = [" ".join(cells[self.token : self.token + extra + 1])]
        return cells

    def rows(self, lines: list[str]) -> list[list[str]]:
        whole = "\n".join(lines)
        is_plain = not (self.separator or " " in whole or '"' in whole or "\t\n" in whole or whole.endswith("\t"))
        return [line.split("\t") for line in lines] if is_plain else list(map(self.cells, lines))

    def is_comment(self, line: str) -> bool:
        cells = _cells(line, self.separator)
        if self.token or len(cells) < self.width or (line.startswith("# ") and len(cells) > self.width):
            return self.width > 1 or line.startswith("# ")
        return line.startswith("# ") and (self.tag is None or not self.is_tag(cells[self.tag]))

    def is_outside(self, line: str) -> bool:
        return self.tag is None or OUTSIDE.issuperset(self.cells(line)[self.tag : self.tag + 1])

    def is_tag(self, value: str) -> bool:
        prefix, label = split_tag(value)
        if prefix:
            return bool(label)
        return not label or not self.has_prefixes or is_known_label(label)


def find_columns(head: list[str]) -> Columns:
    lines = {n: line for n, line in enumerate(head, 1) if line.strip() and not line.startswith(("#", DOCUMENT_START))}
    separator = _separator(list(lines.values()))
    rows = {number: cells for number, line in lines.items() if any(cells := _cells(line, separator))}
    width = max(Counter(map(len, rows.values())).items(), key=lambda item: item[::-1], default=(1, 0))[0]
    first_line = next((number for number, cells in rows.items() if len(cells) > 1), 0)
    first_line = min([first_line, *(n for n, line in enumerate(head[:first_line], 1) if line.startswith("#"))])
    rows = {number: cells for number, cells in rows.items() if len(cells) == width}
    header_line = next((number for number in list(rows)[:_TITLE_ROWS] if _is_header(rows[number])), 0)
    names = rows.get(header_line)
    values = list(zip(*(cells for number, cells in rows.items() if number > header_line), strict=True))
    token = 0
    if names:
        token = next(index for index, name in enumerate(names) if name.casefold() in _TOKEN_HEADINGS)
    elif len(values) > 1 and _tag_rank(values[1]) == 0:
        is_tag_first = _tag_rank(values[0]) == _KNOWN_TAGS and any(split_tag(value)[0] for value in values[0])
        token = int(is_tag_first or all(map(str.isdecimal, values[0])))
    candidates = [index for index in range(len(values)) if index != token]
    ranks = {index: rank for index in candidates if (rank := _tag_rank(values[index]))}
    # Of equals the first is taken, since inner names and second opinions follow it.
    tag = max(ranks, key=ranks.__getitem__, default=None)
    labels = [] if tag is None else [split_tag(value) for value in values[tag] if value not in OUTSIDE]
    has_prefixes = sum(bool(prefix) for prefix, _ in labels) * 2 >= len(labels) > 0
    if not names and tag is not None and "O" in values[tag]:
        # Where outside tokens have their O, what stands above the first full row is a title.
        header_line = first_line - 1
    numbers = [str(number) for number in range(1, width + 1)]
    return Columns(separator, width, token, tag, has_prefixes, header_line, tuple(names or numbers))


def name_columns(rows: Sequence[Sequence[str]], width: int) -> list[int]:
    """The columns that hold tags of names. Unknown labels count only where no column has known ones."""
    ranks = [_tag_rank(tuple(row[index] for row in rows if index < len(row))) for index in range(width)]
    return [index for index, rank in enumerate(ranks) if index and rank and rank in (1, max(ranks))]


def _tag_rank(values: tuple[str, ...]) -> int:
    """3 for name tags that nomen knows, 2 for other tags, 1 for nothing but O, and 0 for anything else."""
    counts = Counter(values)
    inside = {split_tag(value): count for value, count in counts.items() if value not in OUTSIDE}
    total = sum(inside.values())
    has_outside = counts["O"] + counts["o"] + counts["0"] >= _OUTSIDE_SHARE * len(values) > 0
    if not inside:
        return int(has_outside)
    if sum(count for (_, label), count in inside.items() if is_known_label(label)) * 2 > total:
        return _KNOWN_TAGS
    # Phrase chunks and the heads of a syntax tree are no names.
    if any(label == "NP" for _, label in inside) or all(label.isdecimal() for _, label in inside):
        return 0
    return 2 if has_outside or all(prefix for prefix, _ in inside) else 0


def _is_header(cells: list[str]) -> bool:
    return (
        len(cells) > 1
        and any(map(_TOKEN_HEADINGS.__contains__, map(str.casefold, cells)))
        and not any(cell in OUTSIDE or split_tag(cell)[0] or is_known_label(cell) for cell in cells)
    )


def _separator(lines: list[str]) -> str:
    """A spreadsheet's semicolon or comma, if nearly every line has one and few have tabs or spaces."""
    if sum("\t" in line or " " in line.strip() for line in lines) * 2 > len(lines):
        return ""
    return next((mark for mark in ";," if sum(mark in line for line in lines) > 0.9 * len(lines)), "")


def _cells(line: str, separator: str) -> list[str]:
    if separator:
        return [cell.strip(" ") for cell in next(csv.reader([line], delimiter=separator))]
    if "\t" not in line:
        return [cell for cell in line.split(" ") if cell]
    cells = line.rstrip("\t ").split("\t")
    if '"' in line:
        # A spreadsheet puts quotation marks around some cells, and doubles those inside.
        cells = [cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell for cell in cells]
    return [cell.strip(" ") for cell in cells] if " " in line else cells
