"""How likely a place is to be meant, before the document has had its say.

A score is the logarithm of a population, with points added and taken away: one point is worth ten times the size.
"""

from math import log10
from typing import NamedTuple

from nomen.linking.ids.settings import Settings

CONTINENT, COUNTRY, PROVINCE, MUNICIPALITY, CAPITAL, TOWN, UNKNOWN = "WCPMKTO"

_AT_HOME, _IN_HOME_PROVINCE, _NEXT_DOOR, _ON_THE_CONTINENT, _IN_SEVERAL_COUNTRIES = 2.0, 0.5, 0.9, 0.6, 2.2
_FOR_OTHER_NAME, _FOR_OTHER_SPELLING, _FOR_OTHER_KIND = 1.7, 0.5, 1.5
_SHORTEST_UNIQUE = 11  # letters


class Fit(NamedTuple):
    """How well a name fits a place."""

    is_own_name: bool = True
    is_exact: bool = True
    is_usual: bool = True


class Place(NamedTuple):
    score: float
    id: str
    kind: str
    country: str
    # The code of its province, or else of its country.
    area: str
    coordinates: tuple[float, float] | None
    is_usual_name: bool
    # Whether the name that it was found by is an ordinary word too.
    is_ordinary_word: bool = False


def scored(row: list[str], fit: Fit, subtype: str, settings: Settings) -> Place:
    id_, kind, area, population, fame, latitude, longitude, names = row
    country = area.partition(".")[0]
    score = _size(kind, int(population or 0), int(fame.rstrip("+") or 0), fame.endswith("+"))
    score += _nearness(kind, country, area, settings) - _FOR_OTHER_SPELLING * (not fit.is_exact)
    if not fit.is_own_name:  # A country nearly always goes by the language's own name.
        score -= _FOR_OTHER_NAME * (2 if kind == COUNTRY else 1)
    # The packages have all towns of any size, so a thing abroad of unknown kind is seldom one.
    is_odd_town = subtype == "PPL" and kind == UNKNOWN and country not in ("", *settings.home)
    if is_odd_town or (subtype == "GPL" and kind not in (CONTINENT, UNKNOWN)):
        score -= _FOR_OTHER_KIND
    # Where nothing but a name is known, a short one may be any farm's.
    if kind == UNKNOWN and fame in ("", "1") and len(names.rpartition("|")[2].rpartition(":")[2]) < _SHORTEST_UNIQUE:
        score = 0.0
    scheme = "geonames" if id_.isdecimal() else "wikidata"
    coordinates = (float(latitude), float(longitude)) if latitude else None
    return Place(score, f"{scheme}:{id_}", kind, country, area, coordinates, fit.is_usual)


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


def _nearness(kind: str, country: str, area: str, settings: Settings) -> float:
    if country in settings.home:
        return _AT_HOME + _IN_HOME_PROVINCE * (area != country and area in settings.home)
    if kind == UNKNOWN:
        return _NEXT_DOOR * (country in settings.neighbours) if country else _IN_SEVERAL_COUNTRIES
    return _NEXT_DOOR if country in settings.neighbours else _ON_THE_CONTINENT * (country in settings.continent)
