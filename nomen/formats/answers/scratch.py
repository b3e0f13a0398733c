"""Counts that may be more than the memory holds. They wait in a temporary database, which SQLite removes itself."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from nomen.errors import FatalError

ROWS_IN_MEMORY = 100_000
_SETTINGS = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA temp_store = FILE; PRAGMA cache_size = -32000;"


@contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect("")) as database:
            database.executescript(_SETTINGS)
            yield database
    except sqlite3.OperationalError as error:
        raise FatalError(f"cannot keep the counts in the temporary folder: {error}; TMPDIR names another") from None


class Tally:
    """A table of two counts for each row. A row may come in it several times, so a query sums them."""

    def __init__(self, database: sqlite3.Connection, name: str, columns: str) -> None:
        database.execute(f"CREATE TABLE {name} ({columns})")
        self._database, self._insert = database, f"INSERT INTO {name} VALUES (?{', ?' * columns.count(',')})"
        self._held: dict[tuple[Any, ...], list[int]] = {}

    def add(self, row: tuple[Any, ...], first: int, second: int) -> None:
        if counts := self._held.get(row):
            counts[0] += first
            counts[1] += second
        else:
            self._held[row] = [first, second]
            if len(self._held) >= ROWS_IN_MEMORY:
                self.flush()

    def flush(self) -> None:
        self._database.executemany(self._insert, ((*row, *counts) for row, counts in self._held.items()))
        self._held.clear()
