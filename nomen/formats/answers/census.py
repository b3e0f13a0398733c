"""How often each thing is mentioned in a corpus, in all and in each group. No order depends on how it was batched."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection
from typing import Any, NamedTuple

from nomen.errors import NomenError
from nomen.formats.answers.groups import Folder
from nomen.formats.answers.scratch import Tally, scratch_database
from nomen.formats.answers.summary import Summary
from nomen.formats.answers.things import Thing
from nomen.notes import note

CORPUS = "the corpus"
# Numbers and dates in their own order, and last the documents that have no group.
GROUP_ORDER = "groups.label = '', CAST(groups.label AS REAL), groups.label"
THING_ORDER = "folded, type, key"
_MOST_FORMS = 20
_MOST_FIELDS = 30


class Entry(NamedTuple):
    key: str
    name: str
    type: str
    subtype: str
    id: str
    latitude: float | None
    longitude: float | None
    # The document of a person who cannot be told in any other.
    only_in: str
    mentions: int
    documents: int
    forms: str
    group: str = ""
    group_words: int = 0

    @property
    def per_million_words(self) -> float:
        return round(self.mentions * 1e6 / max(self.group_words, 1), 1)


ABOUT = ", ".join(Entry._fields[: Entry._fields.index("mentions")])


class Census:
    """`close` makes the tables things, groups and shares, where a share is a thing's part in one group."""

    def __init__(self, database: Connection, group_by: str) -> None:
        self.database, self.group_by = database, group_by
        self.documents = self.words = self.ungrouped = 0
        columns = "key, grp, type, id, only_in, name, subtype, coordinates, form, mentions, documents"
        self._sightings = Tally(database, "sightings", columns)
        self._sizes = Tally(database, "sizes", "grp, words, documents")
        self._fields: dict[str, None] = {}
        self._top_folder = ""

    def add(self, summary: Summary) -> str:
        """Gives its group as the tables have it."""
        self.documents += 1
        self.words += summary.words
        group, seen = self._group(summary), set()
        self._sizes.add((group,), summary.words, 1)
        for (thing, subtype, form, point), count in summary.sightings.items():
            key, only_in = self.key(thing), summary.id if thing.is_local else ""
            row = key, group, thing.type, thing.id, only_in, thing.name, subtype, point and "{} {}".format(*point), form
            self._sightings.add(row, count, key not in seen)
            seen.add(key)
        return group

    def key(self, thing: Thing) -> str:
        """For a thing in the latest document. Two documents may have one id."""
        return f"{thing.key}\t{self.documents:012}" if thing.is_local else thing.key

    def check_groups(self) -> None:
        if self.group_by and self.ungrouped == self.documents > 0:
            fields = ", ".join(repr(name[:80]) for name in self._fields)
            others = f"; the fields are {fields}" if fields else "; these have no fields, so try folder or document"
            raise NomenError(f"cannot group by {self.group_by!r}, since no document has it{others}")
        wording = f"counted {{count}} document{{s}} with no {self.group_by!r} in a group with no name"
        note(wording, CORPUS, self.ungrouped, place=object())

    def close(self) -> None:
        self._sightings.flush()
        self._sizes.flush()
        self.database.create_function("label", 1, self._label)
        self.database.executescript(f"""
            CREATE TABLE things ({ABOUT}, mentions, documents, forms, folded, PRIMARY KEY (key)) WITHOUT ROWID;
            CREATE TABLE shares (key, grp, mentions, documents, forms);
            CREATE TABLE groups (grp PRIMARY KEY, label, words, documents) WITHOUT ROWID;
            INSERT INTO groups SELECT grp, label(grp), sum(words), sum(documents) FROM sizes GROUP BY grp;
        """)
        self._fill(
            "things", map(_thing, self._summed("key", "type, id, only_in, name, subtype, coordinates, form")), 12
        )
        if self.group_by:
            self._fill("shares", ((*rows[0][:2], *_counts(rows)) for rows in self._summed("key, grp", "form")), 5)
        self.database.execute("DROP TABLE sightings")

    def entries(self) -> Iterator[Entry]:
        """One for each thing, or for each thing and group, with the most mentioned first."""
        query = f"SELECT {ABOUT}, mentions, documents, forms, '', {self.words} FROM things ORDER BY mentions DESC"
        if self.group_by:
            query = f"""
                SELECT {ABOUT}, shares.mentions, shares.documents, shares.forms, label, words
                FROM shares JOIN things USING (key) JOIN groups USING (grp) ORDER BY {GROUP_ORDER}, shares.mentions DESC
            """
        return map(Entry._make, self.database.execute(f"{query}, {THING_ORDER}"))

    def _group(self, summary: Summary) -> str:
        if isinstance(summary.group, Folder):
            folder = os.path.abspath(summary.group)  # noqa: PTH100
            self._top_folder = os.path.commonpath([self._top_folder or folder, folder])
            return folder
        if self.group_by and not summary.group:
            self.ungrouped += 1
            self._fields |= dict.fromkeys(summary.fields[: _MOST_FIELDS - len(self._fields)])
        return summary.group

    def _label(self, group: str) -> str:
        is_folder = self._top_folder and group.startswith(self._top_folder)
        return os.path.relpath(group, self._top_folder).replace(os.sep, "/") if is_folder else group

    def _summed(self, outer: str, inner: str) -> Iterator[list[Any]]:
        columns = f"{outer}, {inner}"
        query = f"SELECT {columns}, sum(mentions), sum(documents) FROM sightings GROUP BY {columns} ORDER BY {columns}"
        return (
            list(rows) for _, rows in groupby(self.database.execute(query), itemgetter(slice(outer.count(",") + 1)))
        )

    def _fill(self, table: str, rows: Iterable[tuple[Any, ...]], width: int) -> None:
        self.database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * width)})", rows)


@contextmanager
def census_of(summaries: Iterable[Summary], group_by: str) -> Iterator[Census]:
    with scratch_database() as database:
        census = Census(database, group_by)
        for summary in summaries:
            census.add(summary)
        census.check_groups()
        census.close()
        yield census


def _thing(rows: list[Any]) -> tuple[Any, ...]:
    key, type_, id_, only_in, name, subtype, point = rows[0][:7]
    if len(rows) > 1:
        name, subtype, point = (next((each for each, _ in _ranked(rows, column) if each), "") for column in (4, 5, 6))
    latitude, longitude = map(float, point.split()) if point else (None, None)
    return key, name, type_, subtype, id_, latitude, longitude, only_in, *_counts(rows), name.casefold()


def _counts(rows: list[Any]) -> tuple[int, int, str]:
    """Of rows that end in a form, its mentions and its documents."""
    forms = _ranked(rows, -3)
    listed = [f"{form} ({count})" for form, count in forms[:_MOST_FORMS]] + ["…"] * (len(forms) > _MOST_FORMS)
    return sum(row[-2] for row in rows), sum(row[-1] for row in rows), " | ".join(listed)


def _ranked(rows: list[Any], column: int) -> list[tuple[Any, int]]:
    if len(rows) == 1:
        return [(rows[0][column], rows[0][-2])]
    mentions: Counter[Any] = Counter()
    for row in rows:
        mentions[row[column]] += row[-2]
    return mentions.most_common()
