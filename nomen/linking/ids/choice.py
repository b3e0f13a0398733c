"""Chooses among the places of one name, by the document's other places."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import cos, hypot, radians
from typing import TypeVar

from nomen.linking.ids.scores import COUNTRY, PROVINCE, Place

K = TypeVar("K")

# The least score, and the least lead over the next place. Below them the name is in doubt.
_LEAST_SCORE, _LEAST_LEAD = 4.2, 0.5
# A place speaks for others only when it is this sure.
_SURE_LEAD = 1.0
_FOR_COUNTRY, _FOR_ITS_SHARE, _FOR_PROVINCE = 0.6, 1.6, 0.8
_SAME_PLACE = 0.15  # degrees of latitude
# "Paris, Texas" says where it is. "Paris, USA" may be a list, and "Paris i USA" is not.
_INSIDE, _PERHAPS_INSIDE = 6.0, 2.5


def choose(
    candidates: Mapping[K, Sequence[Place]], followers: Mapping[K, tuple[K, bool]], home: Sequence[str]
) -> dict[K, Place]:
    """`followers` has the place that stands right after a name, and whether a word such as `in` stands between."""
    sure = {name: place for name, places in candidates.items() if (place := _winner(places, _SURE_LEAD))}
    votes = Counter(area for place in sure.values() if place.country for area in {place.country, place.area})
    chosen = {}
    for name, places in candidates.items():
        own = sure.get(name)
        if own and len(places) == 1:
            chosen[name] = own
            continue
        follower, is_stated = followers.get(name, (name, False))
        around = [place for place in candidates[follower][:2] if place.kind in (COUNTRY, PROVINCE) and follower != name]
        scored = []
        for place in places:
            in_country = votes[place.country] - (own is not None and own.country == place.country != "")
            in_province = votes[place.area] - (own is not None and own.area == place.area != "")
            score = place.score + _FOR_PROVINCE * (place.area != place.country and in_province > 0)
            if in_country and place.country not in home:
                score += _FOR_COUNTRY + _FOR_ITS_SHARE * in_country / len(sure)
            for area in around:
                if area.area in (place.area, place.country) and area.area:
                    score += _INSIDE if is_stated or area.kind == PROVINCE else _PERHAPS_INSIDE
            scored.append(Place(score, *place[1:]))
        if winner := _winner(sorted(scored, reverse=True), _LEAST_LEAD):
            chosen[name] = winner
    return chosen


def _winner(places: Sequence[Place], lead: float) -> Place | None:
    if not places or places[0].score < _LEAST_SCORE:
        return None
    for rival in places[1:]:
        if rival.score <= places[0].score - lead:
            break
        if not _is_same(rival, places[0]):
            return None
    return places[0]


def _is_same(one: Place, other: Place) -> bool:
    """GeoNames has some towns twice."""
    if not (one.coordinates and other.coordinates):
        return False
    (north, east), (other_north, other_east) = one.coordinates, other.coordinates
    return hypot(north - other_north, (east - other_east) * cos(radians(north))) < _SAME_PLACE
