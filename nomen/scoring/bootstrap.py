"""How much F1 owes to the choice of texts."""

from random import Random

# A text's correct names, and its gold and predicted names together.
Counts = tuple[int, int]

_DRAWS = 1000
# Neighbouring texts are pooled down to this many, which keeps a large corpus quick.
_MAX_UNITS = 1000


def f1_interval(units: list[Counts]) -> tuple[float, float]:
    """The middle 95% of F1 over samples drawn with replacement. The same counts give the same interval."""
    if not units:
        return 0.0, 0.0
    size = -(-len(units) // _MAX_UNITS)
    pools = [units[first : first + size] for first in range(0, len(units), size)]
    correct, names = ([sum(unit[side] for unit in pool) for pool in pools] for side in (0, 1))
    random = Random(0)
    samples = (random.choices(range(len(pools)), k=len(pools)) for _ in range(_DRAWS))
    scores = sorted(2 * sum(map(correct.__getitem__, drawn)) / sum(map(names.__getitem__, drawn)) for drawn in samples)
    return scores[_DRAWS // 40], scores[-1 - _DRAWS // 40]
