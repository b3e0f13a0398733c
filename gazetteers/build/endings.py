"""Word endings that tell persons from places and from ordinary words."""

from collections import Counter
from collections.abc import Iterable, Set

from .list_file import Credit
from .names import PERSON, PLACE, Name, is_lower_case_word

CREDIT = Credit("computed from the generated lists of persons and places", "CC-BY-4.0 (GeoNames); MIT")

_LENGTHS = range(3, 7)
_SHORTEST_STEM = 2
_PRECISION = 0.88
_LIMIT = 1_000


def endings(names: Iterable[Name], ordinary: Set[str], least_support: int) -> dict[str, list[str]]:
    words = [(name.kind, name.text.lower()) for name in names if is_lower_case_word(name.text.lower())]
    persons, places = ({word for kind, word in words if kind == wanted} - ordinary for wanted in (PERSON, PLACE))
    return {
        "person_ending": _telling(persons, places, ordinary, least_support),
        "place_ending": _telling(places, persons, ordinary, least_support),
    }


def _telling(names: Set[str], rivals: Set[str], ordinary: Set[str], least_support: int) -> list[str]:
    support, rival_support, ordinary_support = _count(names), _count(rivals), _count(ordinary)
    rival_weight = len(names) / len(rivals)  # so that the longer list does not win by its length
    precise = {
        ending
        for ending, count in support.items()
        if count >= least_support
        and count >= _PRECISION * (count + rival_weight * rival_support[ending] + ordinary_support[ending])
    }
    shortest = [ending for ending in precise if not any(ending[cut:] in precise for cut in range(1, len(ending)))]
    return [f"-{ending}" for ending in sorted(shortest, key=lambda ending: (-support[ending], ending))[:_LIMIT]]


def _count(words: Iterable[str]) -> Counter[str]:
    heads = (word.rpartition("-")[2] for word in words)
    return Counter(head[-length:] for head in heads for length in _LENGTHS if len(head) >= length + _SHORTEST_STEM)
