"""What nomen has written into an output folder, and from what. It tells finished work from edited work."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from nomen.batch.inputs import LEDGER
from nomen.errors import FatalError

# Users keep ledgers, so later releases may add tables but must leave these as they are. Paths are bytes, as on disk.
# The lock is held from the first write to the end of the run, and goes with the process.
_OPENING = """
PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS finished (task BLOB PRIMARY KEY, key TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS outputs
    (name BLOB PRIMARY KEY, task BLOB, input BLOB, digest BLOB, earlier BLOB) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS by_task ON outputs (task);
COMMIT;
"""


class Written(NamedTuple):
    name: str
    # Its input's path from the output folder.
    input: str
    # Of what was written, and of what it was to replace, since the run may have stopped between the two.
    digests: tuple[bytes, bytes | None]


class Ledger:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._execute, self._commit = database.execute, database.commit

    def is_finished(self, task: str, key: str) -> bool:
        found = self._execute("SELECT 1 FROM finished WHERE task = ? AND key = ?", (os.fsencode(task), key))
        return found.fetchone() is not None

    def outputs(self, task: str) -> Iterator[Written]:
        return self._written("task", task)

    def output(self, name: str) -> Written | None:
        return next(self._written("name", name), None)

    def begin(self, task: str) -> None:
        self._execute("DELETE FROM finished WHERE task = ?", (os.fsencode(task),))

    def record(self, task: str, written: Written) -> None:
        """Call it before the file takes its name."""
        paths = map(os.fsencode, (written.name, task, written.input))
        self._execute("REPLACE INTO outputs VALUES (?, ?, ?, ?, ?)", (*paths, *written.digests))
        self._commit()

    def forget(self, name: str) -> None:
        self._execute("DELETE FROM outputs WHERE name = ?", (os.fsencode(name),))

    def finish(self, task: str, key: str) -> None:
        """It is saved with the next record. Should that never come, one input is tagged again."""
        self._execute("REPLACE INTO finished VALUES (?, ?)", (os.fsencode(task), key))

    def _written(self, column: str, value: str) -> Iterator[Written]:
        query = f"SELECT name, input, digest, earlier FROM outputs WHERE {column} = ?"
        for name, input_, digest, earlier in self._execute(query, (os.fsencode(value),)).fetchall():
            yield Written(os.fsdecode(name), os.fsdecode(input_), (digest, earlier))


@contextmanager
def open_ledger(folder: Path) -> Iterator[Ledger]:
    path = folder / LEDGER
    try:
        with closing(sqlite3.connect(path, timeout=1)) as database:
            database.executescript(_OPENING)
            try:
                yield Ledger(database)
            finally:
                database.commit()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise FatalError("another nomen is writing to this folder", folder) from None
        raise FatalError(f"cannot write: {error}", path) from None
    except sqlite3.DatabaseError:
        raise FatalError("is damaged; remove it, and the outputs will be checked by tagging again", path) from None


def digest_of(stream: IO[bytes]) -> bytes:
    digest = hashlib.sha256()
    while block := stream.read(1 << 16):
        digest.update(block)
    return digest.digest()[:16]
