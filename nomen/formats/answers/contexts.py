"""A sample of each thing's mentions in context, drawn from the whole corpus and the same in every run."""

from collections.abc import Iterable
from heapq import heappush, heappushpop
from sqlite3 import Connection
from typing import NamedTuple

from nomen.core.document import Document, Entity
from nomen.formats.answers import scratch
from nomen.formats.rendering import printable
from nomen.formats.reports.mentions import text_after, text_before

MOST_CONTEXTS = 20
_LONGEST = 200  # characters
_SAMPLE = f"""
SELECT key, id, before, name, after FROM (
    SELECT *, row_number() OVER (PARTITION BY key ORDER BY lot DESC, document DESC, start DESC) AS place
    FROM contexts WHERE key IN (SELECT key FROM top)
) WHERE place <= {MOST_CONTEXTS} ORDER BY document, start
"""


class Context(NamedTuple):
    document: str
    before: str
    name: str
    after: str


class Contexts:
    """Each mention draws a lot, and the highest win. Those that are sure to lose are never stored."""

    def __init__(self, database: Connection) -> None:
        database.execute("CREATE TABLE contexts (key, lot, document, start, id, before, name, after)")
        self._database, self._count = database, 0
        self._held: dict[str, list[tuple[int, int, int, Context]]] = {}

    def add(self, document: Document, number: int, mentions: Iterable[tuple[str, Entity]]) -> None:
        text, id_ = document.text, printable(document.id[:_LONGEST])
        for key, entity in mentions:
            # Unlike a string's, the hash of numbers is the same in every process.
            held, lot = self._held.setdefault(key, []), hash((number, entity.start, 0))
            is_full = len(held) == MOST_CONTEXTS
            if not (is_full and lot < held[0][0]):
                before, after = printable(text_before(text, entity.start)), printable(text_after(text, entity.end))
                drawn = lot, number, entity.start, Context(id_, before, printable(entity.text[:_LONGEST]), after)
                (heappushpop if is_full else heappush)(held, drawn)
                self._count += not is_full
                if self._count >= scratch.ROWS_IN_MEMORY:
                    self._flush()

    def of_the_top(self) -> dict[str, list[Context]]:
        """For the keys in the table `top`, in the corpus's order."""
        self._flush()
        found: dict[str, list[Context]] = {}
        for key, *context in self._database.execute(_SAMPLE):
            found.setdefault(key, []).append(Context(*context))
        return found

    def _flush(self) -> None:
        rows = ((key, *drawn[:3], *drawn[3]) for key, held in self._held.items() for drawn in held)
        self._database.executemany("INSERT INTO contexts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        self._held, self._count = {}, 0
