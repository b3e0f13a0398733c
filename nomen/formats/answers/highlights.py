"""What the overview shows of a census. Every part of it has a greatest size."""

from dataclasses import dataclass, field
from typing import NamedTuple

from nomen.core.tags import SUBTYPES
from nomen.formats.answers.census import ABOUT, GROUP_ORDER, THING_ORDER, Census, Entry
from nomen.formats.answers.contexts import Context, Contexts

MOST_NAMES = 100
MOST_GROUPS = 120
MOST_SHARES = 12
_MOST_TYPES = 16
_LEADERS = 3

_TABLES = f"""
CREATE TABLE types AS SELECT type, count(*) AS names, sum(mentions) AS mentions FROM things
    GROUP BY type ORDER BY mentions DESC, type LIMIT {_MOST_TYPES};
CREATE TABLE top AS SELECT * FROM (
    SELECT *, row_number() OVER (PARTITION BY type ORDER BY mentions DESC, {THING_ORDER}) AS place FROM things
) WHERE place <= {MOST_NAMES} AND type IN (SELECT type FROM types);
CREATE TABLE shown AS SELECT * FROM groups ORDER BY words DESC, grp LIMIT {MOST_GROUPS};
"""
_COURSES = """
SELECT key, label, mentions FROM shares JOIN shown USING (grp) WHERE key IN (SELECT key FROM top)
"""
_SHARES = f"""
SELECT key, label, mentions, words FROM (
    SELECT *, row_number() OVER (PARTITION BY key ORDER BY mentions DESC, grp) AS place
    FROM shares WHERE key IN (SELECT key FROM top)
) JOIN groups USING (grp) WHERE place <= {MOST_SHARES} ORDER BY {GROUP_ORDER}
"""
_LEADING = f"""
SELECT label, type, name, mentions FROM (
    SELECT label, type, name, shares.mentions,
        row_number() OVER (PARTITION BY grp, type ORDER BY shares.mentions DESC, {THING_ORDER}) AS place
    FROM shares JOIN shown USING (grp) JOIN things USING (key) WHERE type IN (SELECT type FROM types)
) WHERE place <= {_LEADERS} ORDER BY place
"""


class Group(NamedTuple):
    label: str
    words: int
    documents: int


class Share(NamedTuple):
    label: str
    mentions: int
    words: int


@dataclass
class TopName:
    entry: Entry
    contexts: list[Context]
    # Its mentions in each of the largest groups, and the groups that mention it most.
    course: dict[str, int] = field(default_factory=dict)
    shares: list[Share] = field(default_factory=list)


@dataclass
class TopOfType:
    type: str
    count: int
    mentions: int
    names: list[TopName] = field(default_factory=list)
    # By group, its most mentioned names there.
    leaders: dict[str, list[tuple[str, int]]] = field(default_factory=dict)


class Highlights:
    def __init__(self, census: Census, contexts: Contexts) -> None:
        census.database.executescript(_TABLES)
        query = census.database.execute
        self.documents, self.words, self.group_by = census.documents, census.words, census.group_by
        self.group_count: int = query("SELECT count(*) FROM groups").fetchone()[0]
        self.groups = [
            Group(*row) for row in query(f"SELECT label, words, documents FROM shown AS groups ORDER BY {GROUP_ORDER}")
        ]
        found = {row[0]: TopOfType(*row) for row in query("SELECT * FROM types ORDER BY type")}
        self.types = [found[type_] for type_ in dict.fromkeys([*SUBTYPES, *found]) if type_ in found]
        sample, names = contexts.of_the_top(), {}
        for entry in (
            Entry(*row) for row in query(f"SELECT {ABOUT}, mentions, documents, forms FROM top ORDER BY place")
        ):
            names[entry.key] = TopName(entry, sample[entry.key])
            found[entry.type].names.append(names[entry.key])
        for key, label, mentions in query(_COURSES):
            names[key].course[label] = mentions
        for key, *share in query(_SHARES):
            names[key].shares.append(Share(*share))
        for label, type_, name, mentions in query(_LEADING):
            found[type_].leaders.setdefault(label, []).append((name, mentions))
