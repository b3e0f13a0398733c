"""Word endings that tell persons from places and from ordinary words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set

from .list_file import Credit
from .names import PERSON, PLACE, Name, is_lower_case_word

CREDIT = Credit("computed from the generated lists of persons and places", "CC-BY-4.0 (GeoNames); MIT")

_LENGTHS = range(3, 7)
_SHORTEST_STEM = 2
_PRECISION = 0.85
_LIMIT = 1_000


def endings(names: Iterable[Name], ordinary: Set[str], least_support: int) -> dict[str, list[str]]:
    weights: dict[str, dict[str, int]] = {PERSON: {}, PLACE: {}}
    for name in names:
        word = name.text.lower()
        if name.kind in weights and is_lower_case_word(word) and word not in ordinary:
            # A well-known name stands for more mentions than a farm does.
            weights[name.kind][word] = max(1, name.strength // 10 - 1, weights[name.kind].get(word, 0))
    persons, places, words = weights[PERSON], weights[PLACE], _count(dict.fromkeys(ordinary, 1))
    return {
        "person_ending": _telling(persons, places, words, least_support),
        "place_ending": _telling(places, persons, words, least_support),
    }


def _telling(names: Mapping[str, int], rivals: Mapping[str, int], words: Counter[str], least_support: int) -> list[str]:
    support, weight, rival_weight = _count(dict.fromkeys(names, 1)), _count(names), _count(rivals)
    balance = sum(names.values()) / sum(rivals.values())  # so that the longer list does not win by its length
    precise = {
        ending
        for ending, count in support.items()
        if count >= least_support
        and weight[ending] >= _PRECISION * (weight[ending] + balance * rival_weight[ending] + words[ending])
    }
    shortest = [ending for ending in precise if not any(ending[cut:] in precise for cut in range(1, len(ending)))]
    return [f"-{ending}" for ending in sorted(shortest, key=lambda ending: (-support[ending], ending))[:_LIMIT]]


def _count(weights: Mapping[str, int]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for word, weight in weights.items():
        head = word.rpartition("-")[2]
        for length in _LENGTHS:
            if len(head) >= length + _SHORTEST_STEM:
                counts[head[-length:]] += weight
    return counts
