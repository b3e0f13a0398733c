"""Whose a given name or an initial is."""

from bisect import bisect_left, insort
from collections import defaultdict
from operator import itemgetter

from nomen.engine.grouping import Bearers
from nomen.linking.names.names import Mention
from nomen.linking.referents.person import A_PARAGRAPH, Person

# In characters.
_TWO_PAGES = 3_000


def bearers_of_given_name(own: list[Mention], longer: Bearers[Person]) -> list[Person]:
    """Many have the same given name or initial. So a king has the name, and anyone the initial, only close by."""
    name = own[0][1]
    places: dict[Person, list[int]] = defaultdict(list)
    for place, person in sorted(longer.named, key=itemgetter(0)):
        places[person].append(place)
    is_initial = len(name.key) == 1
    if len(places) == 1 and not (is_initial or next(iter(places)).name.is_renowned):
        return [*places] * len(own)
    most = max(len(person.mentions) for person in places)
    bearers: list[Person] = []
    # Someone who has no fuller name in the document.
    unnamed = None
    for entity, _ in own:
        start, reach = entity.start, A_PARAGRAPH if unnamed else _TWO_PAGES
        ranks = {
            # It is more often someone's first name than another's last.
            person: (person.name.words[-1] == name.words[-1], person.is_passed(start, most))
            for person in longer.near(start)
            if not (is_initial or person.name.is_renowned) or _distance(start, places[person]) <= reach
        }
        if not ranks:
            bearers.append(unnamed := unnamed or Person(name))
            continue
        bearers.append(min(ranks, key=ranks.__getitem__))
        if not unnamed:
            insort(places[bearers[-1]], start)
    return bearers


def _distance(place: int, others: list[int]) -> int:
    following = bisect_left(others, place)
    return min(abs(other - place) for other in others[max(following - 1, 0) : following + 1])
