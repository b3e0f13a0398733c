"""The places that a name may mean, each with a score before the document has had its say.

A score is the logarithm of a population, with points added and taken away: one point is worth ten times the size.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import log10
from typing import NamedTuple

from nomen.linking.places_index import FOLDED, OTHER, OWN, Keys, load_table
from nomen.linking.places_settings import Settings
from nomen.storage.resources import GAZETTEERS
from nomen.text.language import Language

CONTINENT, COUNTRY, PROVINCE, MUNICIPALITY, CAPITAL, TOWN, UNKNOWN = "WCPMKTO"
_KINDS = {"country": COUNTRY, "province": PROVINCE, "municipality": MUNICIPALITY, "town": CAPITAL + TOWN}
_SETTLED = (COUNTRY, PROVINCE, MUNICIPALITY, CAPITAL, TOWN)
_AT_HOME, _IN_HOME_PROVINCE, _NEXT_DOOR, _ON_THE_CONTINENT = 2.0, 0.5, 0.9, 0.6
_FOR_OTHER_NAME, _FOR_FOLDED_NAME, _FOR_OTHER_KIND = 1.7, 0.5, 1.5
_IN_SEVERAL_COUNTRIES = 2.2
_FOR_NAME_LISTED_AT_HOME = 2.5
# A shorter name is too easily some big town's in some language.
_SHORTEST_OTHER, _SHORTEST_FOLDED = 5, 4
# A house abroad must be famous, since every country has its own Parliament House.
_LEAST_SCORE_OF_HOUSE = 5.8
_REMEMBERED = 50_000


class Place(NamedTuple):
    score: float
    id: str
    kind: str
    country: str
    # The code of its province, or else of its country.
    area: str
    coordinates: tuple[float, float] | None


class Atlas:
    def __init__(self, language: Language, settings: Settings) -> None:
        self._table = load_table("places", language, settings)
        self._keys, self._settings = Keys(language), settings
        self._aliases = {
            key: self._keys.exact(name)
            for alias, name in settings.places.items()
            for key in (self._keys.exact(alias), self._keys.folded(self._keys.exact(alias)))
        }
        self._unsure = set(map(self._keys.exact, settings.unsure))
        self._listed_at_home = {
            self._keys.exact(line.partition("\t")[0])
            for name in settings.home_lists
            for line in (GAZETTEERS / name).read_text("utf-8").splitlines()
        }
        self._patterns = [
            (_KINDS[kind], *map(self._keys.exact, pattern.split("*")))
            for kind, patterns in settings.patterns.items()
            for pattern in patterns
        ]
        self._genitives = [ending for ending in language.genitive if ending.isalpha()]
        self.candidates = lru_cache(_REMEMBERED)(self._candidates)

    def with_id(self, id_: str) -> Place | None:
        number = id_.removeprefix("geonames:")
        row = self._table.with_id(int(number)) if number != id_ and number.isdecimal() and len(number) < 12 else None
        return None if row is None else self._place(row, 0, "")

    def _candidates(self, name: str, subtype: str) -> list[Place]:
        """The best first."""
        key = self._keys.exact(name)
        if len(key) < 2 or key in self._unsure:
            return []
        found = self._by_key(key, subtype) or list(self._by_pattern(key, subtype))
        home = self._settings.home
        if subtype == "FNC":
            houses = (place for place in found if place.kind == UNKNOWN)
            found = [place for place in houses if place.country in home or place.score >= _LEAST_SCORE_OF_HOUSE]
        if key in self._listed_at_home:
            penalty = _FOR_NAME_LISTED_AT_HOME
            found = [place._replace(score=place.score - penalty * (place.country not in home)) for place in found]
        # Stockholm is the town, though its county, its municipality and a station are called so too.
        named_for = [place for place in found if subtype != "GPL" and place.kind in (TOWN, CAPITAL, PROVINCE)]
        return sorted((place for place in found if not any(_is_named_for(place, by) for by in named_for)), reverse=True)

    def _by_key(self, key: str, subtype: str) -> list[Place]:
        folded = self._keys.folded(key)
        if alias := self._aliases.get(key) or (not self._table.find(key) and self._aliases.get(folded)):
            named = [self._place(row, OWN, subtype) for row, _ in self._table.find(alias)]
            return [place for place in named if place.kind == COUNTRY or not place.area] or named
        fits = dict(self._table.find(folded)) if len(key) >= _SHORTEST_FOLDED else {}
        exact = dict(self._table.find(key))
        # Beside a place of just this name, one of a like name counts as a rare name does.
        fits = {row: fit | OTHER if OWN in exact.values() else fit for row, fit in fits.items()} | exact
        is_long = len(key) >= _SHORTEST_OTHER
        return [self._place(row, fit, subtype) for row, fit in fits.items() if is_long or not fit & OTHER]

    def _by_pattern(self, key: str, subtype: str) -> Iterator[Place]:
        """Region Skåne, Lunds kommun."""
        for kinds, before, after in self._patterns:
            if key.startswith(before) and key.endswith(after):
                rest = key[len(before) : len(key) - len(after)]
                stems = [rest, *(rest.removesuffix(ending) for ending in self._genitives)]
                for stem in stems:
                    if found := [place for place in self._by_key(stem, subtype) if place.kind in kinds]:
                        yield from found
                        return

    def _place(self, row: int, fit: int, subtype: str) -> Place:
        id_, kind, area, population, fame, latitude, longitude, _ = self._table.row(row)
        country = area.partition(".")[0]
        score = _size(kind, int(population or 0), int(fame.rstrip("+") or 0), fame.endswith("+"))
        if country in self._settings.home:
            score += _AT_HOME + _IN_HOME_PROVINCE * (area != country and area in self._settings.home)
        elif kind == UNKNOWN and not country:
            score += _IN_SEVERAL_COUNTRIES
        elif kind != UNKNOWN and country in self._settings.neighbours:
            score += _NEXT_DOOR
        elif kind != UNKNOWN and country in self._settings.continent:
            score += _ON_THE_CONTINENT
        score -= _FOR_OTHER_NAME * bool(fit & OTHER) + _FOR_FOLDED_NAME * bool(fit & FOLDED)
        if subtype == "GPL" and kind in _SETTLED:
            score -= _FOR_OTHER_KIND
        scheme = "geonames" if id_.isdecimal() else "wikidata"
        coordinates = (float(latitude), float(longitude)) if latitude else None
        return Place(score, f"{scheme}:{id_}", kind, country, area, coordinates)


def _size(kind: str, population: int, languages: int, has_article: bool) -> float:
    """Where the population is unknown, the number of languages that name the place stands in for it."""
    fame = log10(1 + languages)
    if kind in (CONTINENT, COUNTRY):
        return 10.0
    if kind == UNKNOWN:
        return 2.2 + 2.2 * fame + 0.7 * has_article
    if kind == MUNICIPALITY:
        return 3.5
    return log10(max(population, 500)) + 0.6 * fame + {CAPITAL: 1.0, PROVINCE: -0.9}.get(kind, 0.0)


def _is_named_for(place: Place, other: Place) -> bool:
    if place.country != other.country or other.score < place.score - 1.5:
        return False
    if place.kind == PROVINCE:
        return other.kind != PROVINCE and place.area == other.area
    return place.kind in (MUNICIPALITY, UNKNOWN)
