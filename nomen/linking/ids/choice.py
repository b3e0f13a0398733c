"""Chooses among the places of one name, by the document's other places."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import cos, hypot, inf, radians
from typing import NamedTuple

from nomen.linking.ids.scores import CONTINENT, COUNTRY, MUNICIPALITY, PROVINCE, UNKNOWN, Place

# The least score, and the least lead over the next place. Below them the name is in doubt.
_LEAST_SCORE, _LEAST_LEAD = 4.2, 0.5
# A place speaks for others only when it is this sure.
_SURE_LEAD = 1.0
# A lesser place may well have a namesake that the table lacks, so the document must bear it out.
_WELL_KNOWN, _WELL_KNOWN_AT_HOME, _WELL_KNOWN_UNLESS_A_TOWN = 6.0, 5.6, 4.9
_FOR_COUNTRY, _FOR_ITS_SHARE, _FOR_PROVINCE = 0.6, 1.6, 0.8
# In degrees of latitude, of 111 kilometres.
_SAME_PLACE, _SAME_PARTS = 0.15, 1.5
# So many places elsewhere in the country show that the document is not about a village's parts.
_ENOUGH_ELSEWHERE = 2
# "Paris, Texas" says where it is. "Paris, USA" may be a list, and "Paris i USA" is not.
_THERE, _PERHAPS_THERE, _NOT_THERE = 6.0, 2.5, -2.0
_AREAS = (CONTINENT, COUNTRY, PROVINCE)


class Follower(NamedTuple):
    """The place that stands right after a name, and whether a bracket or a word such as `in` stands between."""

    name: str
    is_stated: bool


def choose(
    candidates: Mapping[str, Sequence[Place]], followers: Mapping[str, Follower], home: Sequence[str]
) -> dict[str, Place]:
    leading = {name: place for name, places in candidates.items() if (place := _winner(places, _SURE_LEAD))}
    sure = {name: place for name, place in leading.items() if _is_well_known(place, home)}
    chosen = {name: place for name, place in sure.items() if len(candidates[name]) == 1 and name not in followers}
    surroundings = _Surroundings(sure, home) if len(chosen) < len(candidates) else None
    for name, places in candidates.items():
        if surroundings and places and name not in chosen:
            follower = followers.get(name)
            if winner := surroundings.best(name, places, follower, candidates[follower.name] if follower else ()):
                chosen[name] = winner
    return chosen


class _Surroundings:
    """The places that a document surely has, by their names."""

    def __init__(self, sure: Mapping[str, Place], home: Sequence[str]) -> None:
        self._sure, self._home = sure, home
        self._votes = Counter(
            [area for place in sure.values() if place.country for area in {place.country, place.area}]
        )

    def best(
        self, name: str, places: Sequence[Place], follower: Follower | None, following: Sequence[Place]
    ) -> Place | None:
        own, scored = self._sure.get(name), {}
        for place in places:
            said = self._by_follower(place, follower, following) if follower else 0
            scored[Place(place.score + said + self._by_votes(place, own), *place[1:])] = place, said
        if winner := _winner(sorted(scored, reverse=True), _LEAST_LEAD):
            place, said = scored[winner]
            if said > 0 or self._bears_out(place._replace(score=place.score + said), own):
                return winner
        return None

    def _others_in(self, area: str, own: Place | None) -> int:
        return self._votes[area] - (own is not None and area != "" and area in (own.country, own.area))

    def _by_votes(self, place: Place, own: Place | None) -> float:
        score = _FOR_PROVINCE * (place.area != place.country and self._others_in(place.area, own) > 0)
        if place.country not in self._home and (in_country := self._others_in(place.country, own)):
            score += _FOR_COUNTRY + _FOR_ITS_SHARE * in_country / len(self._sure)
        return score

    def _by_follower(self, place: Place, follower: Follower, following: Sequence[Place]) -> float:
        for area in following[:2]:
            if area.kind in _AREAS and area.area and area.area in (place.area, place.country):
                return _THERE if follower.is_stated or area.kind == PROVINCE else _PERHAPS_THERE
        other = self._sure.get(follower.name)
        if not (other and other.country) or place.kind in _AREAS or not (follower.is_stated or other.kind == PROVINCE):
            return 0
        if not (place.coordinates and other.coordinates):
            return _NOT_THERE * (place.country not in ("", other.country))
        return _PERHAPS_THERE if _distance(place, other) < _SAME_PARTS else _NOT_THERE

    def _bears_out(self, place: Place, own: Place | None) -> bool:
        """Abroad it takes another place in the country. At home it is enough that the others are not all far off."""
        if _is_well_known(place, self._home):
            return True
        if place.country not in self._home and not place.is_ordinary_word:
            return self._others_in(place.country, own) > 0
        others = [each for each in self._sure.values() if each.country == place.country and each is not own]
        distances = [_distance(place, each) for each in others if each.kind != COUNTRY and each.coordinates]
        if place.is_ordinary_word or (place.coordinates and len(distances) >= _ENOUGH_ELSEWHERE):
            is_in_province = place.area != place.country and self._others_in(place.area, own) > 0
            return is_in_province or min(distances, default=inf) < _SAME_PARTS
        return True


def _is_well_known(place: Place, home: Sequence[str]) -> bool:
    # The table has all the provinces and municipalities at home, and a sea lies in no one country.
    if not place.country or (place.country in home and place.kind in (PROVINCE, MUNICIPALITY)):
        return True
    if place.is_ordinary_word:
        return place.score >= _WELL_KNOWN
    if place.country in home:
        return place.score >= _WELL_KNOWN_AT_HOME
    return place.score >= (_WELL_KNOWN_UNLESS_A_TOWN if place.kind in (UNKNOWN, PROVINCE) else _WELL_KNOWN)


def _winner(places: Sequence[Place], lead: float) -> Place | None:
    if not places or places[0].score < _LEAST_SCORE:
        return None
    for rival in places[1:]:
        if rival.score <= places[0].score - lead:
            break
        # GeoNames has some towns twice.
        if _distance(rival, places[0]) >= _SAME_PLACE:
            return None
    return places[0]


def _distance(one: Place, other: Place) -> float:
    if not (one.coordinates and other.coordinates):
        return inf
    (north, east), (other_north, other_east) = one.coordinates, other.coordinates
    return hypot(north - other_north, (east - other_east) * cos(radians(north)))
