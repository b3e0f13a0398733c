"""Finds the Wikidata id of an organisation's name."""

from functools import lru_cache

from nomen.linking.ids.settings import Settings
from nomen.linking.ids.table import load_table, name_key
from nomen.text.keys import Spelling
from nomen.text.language import Language

_EVERYWHERE = "*"
# The table has shops, firms and public bodies. A team or a band of the same short name is another thing.
_SELDOM_LISTED = ("ATH", "CLT")
_SHORTEST_ABROAD = 6  # letters
_REMEMBERED = 20_000


class Register:
    def __init__(self, language: Language, settings: Settings) -> None:
        self._table = load_table("organisations", language)
        self._fold = Spelling(language.spelling).fold
        self._home, self._near = set(settings.home), set(settings.neighbours)
        self._unsure = set(map(name_key, settings.unsure))
        self._aliases = {name_key(alias): name for alias, name in settings.organisations.items()}
        self.id_of = lru_cache(_REMEMBERED)(self._id_of)

    def _id_of(self, name: str, subtype: str) -> str:
        """That of the language's own countries, or else of all Europe, or else the only one of a distinctive name."""
        key = name_key(name)
        if key in self._unsure or (subtype in _SELDOM_LISTED and " " not in name):
            return ""
        name = self._aliases.get(key, name)
        listed = name_key(name)
        rows = [row for row in self._table.find(self._fold(listed)) if listed in map(name_key, row[2].split("|"))]
        if len(key) < _SHORTEST_ABROAD:  # IF is not If
            rows = [row for row in rows if name in row[2].split("|") or (len(key) > 2 and name.istitle())]
        tiers = [self._home, {_EVERYWHERE}]
        if len(name) >= _SHORTEST_ABROAD and not name.isupper():
            tiers += [self._near]
        for countries in tiers:
            if ids := {id_ for id_, where, _ in rows if not countries.isdisjoint(where.split())}:
                break
        else:
            ids = {row[0] for row in rows} if " " in name or key in self._aliases else set()
        return f"wikidata:{ids.pop()}" if len(ids) == 1 else ""
