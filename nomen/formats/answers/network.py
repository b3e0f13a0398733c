"""The things that are named together, as nodes and weighted edges."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import NamedTuple

from nomen.formats.answers.census import CORPUS, GROUP_ORDER, Census
from nomen.formats.answers.scratch import Tally, scratch_database
from nomen.formats.answers.summary import Summary
from nomen.formats.question import Question
from nomen.notes import note

# A list of a thousand names would give half a million pairs, which say nothing.
MOST_TOGETHER = 50

# Of the things that share a name, the most mentioned keeps it plain, and the others say what tells them apart.
_NODES = """
CREATE TABLE nodes (key PRIMARY KEY, number, label, type, id, mentions, documents) WITHOUT ROWID;
INSERT INTO nodes SELECT
    key,
    row_number() OVER (ORDER BY mentions DESC, folded, type, key),
    iif(row_number() OVER (PARTITION BY name ORDER BY mentions DESC, key) = 1, name,
        name || ' (' || coalesce(nullif(only_in, ''), nullif(id, ''), type) || ')'
        || coalesce(' ' || nullif(row_number() OVER (
            PARTITION BY name, coalesce(nullif(only_in, ''), nullif(id, ''), type) ORDER BY mentions DESC, key
        ), 1), '')),
    type, id, mentions, documents
FROM things WHERE key IN (SELECT first FROM pairs UNION SELECT second FROM pairs);
"""
_NODE = "{0}.number, {0}.label, {0}.type, {0}.id, {0}.mentions, {0}.documents"
_EDGES = f"""
SELECT weight, sums.documents, groups.label, {_NODE.format("a")}, {_NODE.format("b")}
FROM (SELECT first, second, grp, sum(weight) AS weight, sum(documents) AS documents FROM pairs GROUP BY 1, 2, 3) AS sums
JOIN nodes AS a ON a.key = first JOIN nodes AS b ON b.key = second JOIN groups USING (grp)
ORDER BY {GROUP_ORDER}, weight DESC, min(a.number, b.number), max(a.number, b.number)
"""


class Node(NamedTuple):
    number: int
    # No two are alike.
    label: str
    type: str
    id: str
    mentions: int
    documents: int


class Edge(NamedTuple):
    source: Node
    target: Node
    # In how many sentences or other units, and in how many documents.
    weight: int
    documents: int
    group: str


class Network(NamedTuple):
    database: Connection

    def nodes(self) -> Iterator[Node]:
        return map(Node._make, self.database.execute(f"SELECT {_NODE.format('nodes')} FROM nodes ORDER BY number"))

    def edges(self) -> Iterator[Edge]:
        """The heaviest first, and each from its more mentioned end."""
        for weight, documents, group, *ends in self.database.execute(_EDGES):
            source, target = sorted(map(Node._make, (ends[: len(Node._fields)], ends[len(Node._fields) :])))
            yield Edge(source, target, weight, documents, group)


@contextmanager
def network_of(summaries: Iterable[Summary], question: Question) -> Iterator[Network]:
    with scratch_database() as database:
        census, pairs = (
            Census(database, question.group_by),
            Tally(database, "pairs", "first, second, grp, weight, documents"),
        )
        crowded = 0
        for summary in summaries:
            group = census.add(summary)
            crowded += sum(len(things) > MOST_TOGETHER for things in summary.together)
            for first, second, is_new in _pairs(
                [list(map(census.key, each[:MOST_TOGETHER])) for each in summary.together]
            ):
                pairs.add((first, second, group), 1, is_new)
        census.check_groups()
        census.close()
        pairs.flush()
        database.executescript(_NODES)
        wording = f"paired only the {MOST_TOGETHER} most mentioned names in {{count}} {question.within}{{s}} with more"
        note(wording, CORPUS, crowded, place=object())
        yield Network(database)


def _pairs(units: list[list[str]]) -> Iterator[tuple[str, str, bool]]:
    """A document's pairs, and whether each is its first of that kind. They come by name, so few are remembered."""
    by_key: dict[str, list[list[str]]] = {}
    for unit in units:
        for key in unit:
            by_key.setdefault(key, []).append(unit)
    for first, own in by_key.items():
        seen: set[str] = set()
        for second in (key for unit in own for key in unit if key > first):
            yield first, second, second not in seen
            seen.add(second)
