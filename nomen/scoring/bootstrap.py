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
    # A complex number carries both counts through one sum.
    pooled = [sum(complex(*unit) for unit in units[i : i + size]) for i in range(0, len(units), size)]
    random = Random(0)
    samples = (sum(random.choices(pooled, k=len(pooled))) for _ in range(_DRAWS))
    scores = sorted(2 * sample.real / sample.imag for sample in samples)
    return scores[_DRAWS // 40], scores[-1 - _DRAWS // 40]
