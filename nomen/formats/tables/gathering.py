"""Goes through the documents once before a table is written, since the last of them may bring a new column."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import IO, Any

from nomen.core.document import Document
from nomen.formats.tables.rows import NAMES, Row, cells_of, row_of, unused

_HELD_BYTES = 1 << 22
_BLOCK_BYTES = 1 << 18


class Gathered:
    """The documents, which wait on disk."""

    def __init__(self, documents: Iterable[Document], spool: IO[bytes]) -> None:
        self._spool, self._blocks = spool, 0
        # The types of each column's values.
        self.columns: dict[str, set[type]] = {}
        # Where the documents are all the rows of one file, in order and unchanged, the first of them.
        self.first_row: Row | None = None
        block, size, is_whole = list[Document](), 0, True
        last: Row | None = None
        for document in documents:
            row = row_of(document)
            is_whole = is_whole and row is not None and _follows(row, last)
            self.first_row, last = self.first_row or row, row
            for name, value in cells_of(document).items():
                self.columns.setdefault(name, set()).add(_kind(value))
            block.append(replace(document, original=row, sentences=None, layout=()))
            size += 200 + len(document.text) + (row.weight if row else 0)
            if size > _BLOCK_BYTES:
                self._put(block)
                block, size = [], 0
        self._put(block)
        self.columns = self.columns or {"id": {str}, "text": {str}}
        if not (is_whole and last and last.is_last):
            self.first_row = None

    @property
    def names_column(self) -> str:
        return unused(NAMES, self.columns)

    def __iter__(self) -> Iterator[Document]:
        self._spool.seek(0)
        for _ in range(self._blocks):
            yield from pickle.load(self._spool)

    def rows(self) -> Iterator[tuple[list[Any], Document]]:
        for document in self:
            yield list(map(cells_of(document).get, self.columns)), document

    def _put(self, block: list[Document]) -> None:
        pickle.dump(block, self._spool, pickle.HIGHEST_PROTOCOL)
        self._blocks += 1


@contextmanager
def gathered(documents: Iterable[Document]) -> Iterator[Gathered]:
    with tempfile.SpooledTemporaryFile(_HELD_BYTES, prefix="nomen-") as spool:
        yield Gathered(documents, spool)


def _follows(row: Row, last: Row | None) -> bool:
    if last is None:
        return row.number == 1 and row.table.is_first_in_file
    is_next = row.number == last.number + 1 if row.table == last.table else row.number == 1 and bool(row.table.sheet)
    return is_next and not last.is_last and row.table.file == last.table.file


def _kind(value: Any) -> type:
    """A number that is too long to be stored exactly goes as text."""
    return str if type(value) is int and abs(value) >= 1 << 53 else type(value)
