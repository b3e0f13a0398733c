"""The records of a CSV or TSV file, each with the text that it is written as."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from nomen.errors import NomenError
from nomen.formats.tables.header import header_among
from nomen.storage.files import Input

MAX_CELL_CHARACTERS = 1 << 24
# The first of those that fit equally well is taken. Text is full of commas.
_SEPARATORS = "\t;|,"
_DECLARATION = re.compile(r'"?sep=(.)"?[\t;,]*\s*', re.IGNORECASE)
_PLAIN_ROW = re.compile(r'(?!.*"")(?:[\w.:/-]+\t|.*\t[\w.:/-]+\s*$)')
_LINES_TO_JUDGE_BY = 400
_BLOCK_BYTES = 1 << 18


class Record(NamedTuple):
    line: int
    written: str
    cells: list[str]
    encoding: str


class Records:
    def __init__(self, source: Input, wanted: str) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
        self._name, self.has_mark = source.name, False
        self._lines = self._lines_of(source)
        self._ahead = deque(islice(self._lines, _LINES_TO_JUDGE_BY))
        head = [line for line, _ in self._ahead]
        self._declared = _DECLARATION.fullmatch(head[0]) if head else None
        self.separator = self._declared[1] if self._declared else _separator(head, wanted)
        self.is_spaced = False
        # Once the header is known, it tells a quoted cell from a text that begins with a quotation.
        self.width = 0
        self._line = 1

    def __iter__(self) -> Iterator[Record]:
        while following := self._next():
            line = following[0]
            taken = [following]
            cells = [] if self._declared and self._line == 1 else self._cells(line, taken)
            yield Record(self._line, "".join(each for each, _ in taken), cells, taken[-1][1])
            self._line += len(taken)

    def again(self, records: list[Record]) -> None:
        """Starts over, with all the records that have been read."""
        lines = [(line, record.encoding) for record in records for line in io.StringIO(record.written, newline="")]
        self._ahead.extendleft(reversed(lines))
        self._line = 1

    def _cells(self, line: str, taken: list[tuple[str, str]]) -> list[str]:
        """Adds to `taken` the further lines of a cell with line breaks."""
        plain = line.rstrip("\r\n").split(self.separator) if self.separator else [line.rstrip("\r\n")]
        if '"' not in line:
            return [cell.lstrip(" ") for cell in plain] if self.is_spaced else plain

        def further() -> Iterator[str]:
            while following := self._next():
                taken.append(following)
                yield following[0]

        # Most programs that write tabs do not quote.
        may_be_plain = self.separator == "\t" or not self.width or line.count('"') % 2 == 0
        fits = may_be_plain and self.width in (0, len(plain))
        dialect = {"delimiter": self.separator or "\0", "skipinitialspace": self.is_spaced, "strict": True}
        try:
            cells = next(csv.reader(chain([line], further()), **dialect))  # type: ignore[arg-type]
            if not (fits and self.width and (len(cells) != self.width or self._are_rows(taken))):
                return cells
        except csv.Error as error:
            if not fits:
                is_long = "limit" in str(error)
                cause = "a quotation mark opens a cell and none closes it"
                cause += f" within {MAX_CELL_CHARACTERS:,} characters" if is_long else "; inside a cell, write it twice"
                raise NomenError(cause, self._name, self._line) from None
        self._ahead.extendleft(reversed(taken[1:]))
        del taken[1:]
        return plain

    def _are_rows(self, taken: list[tuple[str, str]]) -> bool:
        """Where nothing is quoted, a quotation may begin in one row and end in a later one."""
        lines = [line for line, _ in taken] if self.separator == "\t" and len(taken) > 1 < self.width else []
        return bool(lines) and all(line.count("\t") + 1 == self.width and _PLAIN_ROW.match(line) for line in lines)

    def _next(self) -> tuple[str, str] | None:
        return self._ahead.popleft() if self._ahead else next(self._lines, None)

    def _lines_of(self, source: Input) -> Iterator[tuple[str, str]]:
        for number, part in enumerate(source.parts(_BLOCK_BYTES)):
            if not number:
                self.has_mark = (part.data or b"").startswith("\ufeff".encode())
            for line in io.StringIO(part.decoded(), newline=""):
                yield line, part.encoding


def _separator(head: list[str], wanted: str) -> str:
    """The one that makes most rows as wide as their header. Empty for a table of one column."""
    best, most = "", 0
    first = next((line.strip().strip('"') for line in head if line.strip()), "")
    for separator in _SEPARATORS:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            spaced = csv.reader(head, delimiter=separator, skipinitialspace=True)
            rows.extend(row for row in spaced if "".join(row).strip())
        if not rows or len(header := rows[top := header_among(rows, wanted)]) < 2:
            continue
        # Under a heading of one word, sentences with commas in them are no cells.
        if top and separator == "," and " " not in first and any(len(cell.split()) > 2 for cell in header):
            continue
        count = sum(len(row) == len(header) for row in rows[top:])
        if count > most and (top == 0 or 2 * count > len(rows) - top):
            best, most = separator, count
    return best
