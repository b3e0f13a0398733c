"""The things in a user's lists: rows with an id or with coordinates."""

import hashlib
import re
from collections.abc import Iterator, Sequence

from marisa_trie import RecordTrie

from nomen.core.tags import NEVER, TagSet, type_of
from nomen.errors import NomenError
from nomen.linking.names.aliases import COMPILERS
from nomen.linking.names.customs import customs_files
from nomen.linking.names.keys import Keys, words_of
from nomen.linking.names.thing import Coordinates, Thing
from nomen.lists.gazetteer import Gazetteer
from nomen.lists.table_words import TableWords, word_files
from nomen.storage.cache import cached
from nomen.text.language import Language

_DEGREES = re.compile(
    r"([-+]?\d+(?:\.\d+)?) *(?:°(?: *(\d+(?:\.\d+)?) *['′](?: *(\d+(?:\.\d+)?) *[\"″])?)?)? *([NSEW]?)"
)
_PAIR = re.compile(r" *; *|, +|(?<=[\dNS]) +(?=[-+]?\d+(?![\d.]*['′\"″]))|,(?=[-+]?\d+\.)")
# What programs write in an empty cell.
_NOTHING = frozenset({"", "-", "–", "?", "na", "n/a", "#n/a", "nan", "null", "none"})
# A tenth of a metre.
_DECIMALS = 6
_LONGEST_ACRONYM = 5


class UserIds:
    def __init__(self, lists: Sequence[Gazetteer], language: Language, keys: Keys, tags: TagSet, encoding: str) -> None:
        sources = [*COMPILERS, *customs_files(language), *word_files()]
        settings = language, [(each, hashlib.sha256(each.content()).digest()) for each in lists], tags, encoding
        self._numbers, self._things = cached(
            "user-ids", sources, settings, lambda: _compiled(_rows(lists, TableWords(tags), encoding), keys)
        )

    def get(self, type_: str, key: str) -> tuple[Thing, ...]:
        """Several where the lists have namesakes."""
        return tuple([Thing(*self._things[number]) for (number,) in sorted(self._numbers.get(f"{type_} {key}", ()))])


_Row = tuple[object, str, Thing]
_Stored = tuple[str, str, Coordinates | None]


def _rows(lists: Sequence[Gazetteer], words: TableWords, encoding: str) -> Iterator[_Row]:
    """What tells each row's thing from others, its type, and what the row says."""
    # A warm start does without it.
    from nomen.lists.user_entries import UserList

    for gazetteer in lists:
        source = gazetteer.source(encoding)
        listed = UserList(gazetteer, source, words)
        for table in listed.tables():
            for (name, section, line), cells in listed.rows(table) if table.layout.links else ():
                said = {link: cells[at] for link, at in table.layout.links.items() if cells[at].lower() not in _NOTHING}
                try:
                    id_, coordinates = said.get("id", ""), _coordinates(said, table.layout.links)
                except ValueError as error:
                    raise NomenError(f"{table.where}{error}", source.name, line) from None
                if (id_ or coordinates) and section.tag != NEVER:
                    # Any two tables may both count from 1.
                    scope = (gazetteer, table.where) if id_.isdecimal() else None
                    identity = (scope, id_) if id_ else (name.lower(), coordinates)
                    yield identity, type_of(section.tag), Thing(name, id_, coordinates)


def _compiled(rows: Iterator[_Row], keys: Keys) -> tuple[RecordTrie, list[_Stored]]:
    aliases: dict[tuple[object, str], list[Thing]] = {}
    for identity, type_, row in rows:
        aliases.setdefault((identity, type_), []).append(row)
    numbers = {
        (f"{type_} {keys.of(keys.on_one_line(row.name), type_)}", (number,))
        for number, ((_, type_), own) in enumerate(aliases.items())
        for row in own
    }
    things = [
        (_own_name([row.name for row in own]), own[0].id, next((r.coordinates for r in own if r.coordinates), None))
        for own in aliases.values()
    ]
    return RecordTrie("<I", numbers), things


def _own_name(names: list[str]) -> str:
    """The first that is no acronym, no lone word of another, and not another with its surname first."""
    if len(names) == 1:
        return names[0]
    words = {name: frozenset(words_of(name)) for name in names}
    in_longer = frozenset().union(*(own for own in words.values() if len(own) > 1))
    in_order = {own for name, own in words.items() if "," not in name}

    def is_lesser(name: str) -> bool:
        if len(words[name]) > 1:
            return "," in name and words[name] in in_order
        return words[name] <= in_longer or (name.isupper() and len(name) <= _LONGEST_ACRONYM)

    return min(names, key=is_lesser)


def _coordinates(said: dict[str, str], columns: dict[str, int]) -> Coordinates | None:
    if "latitude" in columns and "longitude" in columns:
        cells = [said.get("latitude", ""), said.get("longitude", "")]
    else:
        cells = _PAIR.split(said.get("coordinates", "").strip("()[] "))
    if not any(cells):
        return None
    if len(cells) != 2 or not all(cells):
        raise ValueError(f"coordinates are a latitude and a longitude, not {' '.join(cells).strip()[:40]!r}")
    return _degrees(cells[0], "latitude", 90), _degrees(cells[1], "longitude", 180)


def _degrees(cell: str, what: str, most: int) -> float:
    if found := _DEGREES.fullmatch(cell.upper().replace(",", ".").replace("−", "-")):
        size = abs(float(found[1]))
        if found[2]:
            size = round(size + float(found[2]) / 60 + float(found[3] or 0) / 3600, _DECIMALS)
        if size <= most:
            return -size if found[1][0] == "-" or found[4] in ("S", "W") else size
    raise ValueError(f"a {what} is degrees from -{most} to {most}, as in WGS 84, not {cell[:40]!r}")
