"""Pairs each gold name with at most one predicted name."""

from collections.abc import Iterator
from typing import NamedTuple

from nomen.core.document import Entity

CORRECT = "correct"
MISSED = "missed"
SPURIOUS = "spurious"
WRONG_TYPE = "wrong type"
WRONG_EXTENT = "wrong extent"
WRONG_BOTH = "wrong type and extent"
OUTCOMES = (CORRECT, MISSED, SPURIOUS, WRONG_TYPE, WRONG_EXTENT, WRONG_BOTH)


class Pair(NamedTuple):
    gold: Entity | None
    predicted: Entity | None

    @property
    def outcome(self) -> str:
        gold, predicted = self
        if gold is None or predicted is None:
            return MISSED if gold else SPURIOUS
        if (gold.start, gold.end) == (predicted.start, predicted.end):
            return CORRECT if gold.label == predicted.label else WRONG_TYPE
        return WRONG_EXTENT if gold.label == predicted.label else WRONG_BOTH

    @property
    def start(self) -> int:
        return min(entity.start for entity in self if entity)

    @property
    def end(self) -> int:
        return max(entity.end for entity in self if entity)


def align(gold: list[Entity], predicted: list[Entity]) -> list[Pair]:
    """Where a name overlaps several, it takes one with its own label, and then the one it shares most with."""
    pairs = []
    free_gold, free_predicted = set(range(len(gold))), set(range(len(predicted)))
    for *_, g, p in sorted(_overlaps(gold, predicted)):
        if g in free_gold and p in free_predicted:
            free_gold.remove(g)
            free_predicted.remove(p)
            pairs.append(Pair(gold[g], predicted[p]))
    pairs += (Pair(gold[g], None) for g in free_gold)
    pairs += (Pair(None, predicted[p]) for p in free_predicted)
    return sorted(pairs, key=lambda pair: (pair.start, pair.end))


def _overlaps(gold: list[Entity], predicted: list[Entity]) -> Iterator[tuple[bool, int, int, int]]:
    g = p = 0
    while g < len(gold) and p < len(predicted):
        shared = min(gold[g].end, predicted[p].end) - max(gold[g].start, predicted[p].start)
        if shared > 0:
            yield gold[g].label != predicted[p].label, -shared, g, p
        if gold[g].end <= predicted[p].end:
            g += 1
        else:
            p += 1
