"""Runs all token tests at once, as additions of long integers.

Each term has a field of bits in one integer. A feature adds 1 to the fields of the terms that require it, and takes 1
from those that forbid it. A field starts so that its top bit is set just when its term passes.

Take two terms, `CAPITAL & LISTED & !START` and `NUMBER`, with a byte each, so that the top bit is 128:

                       CAPITAL & LISTED & !START     NUMBER
    the start                  128 - 2 = 126       128 - 1 = 127
    CAPITAL adds                      +1                 0
    LISTED adds                       +1                 0
    START adds                        -1                 0
    NUMBER adds                        0                +1

"Lund" inside a sentence is CAPITAL and LISTED. Its sums are 128 and 127, so the first term passes. At a sentence's
start they are 127 and 127, and none does. A row of the table is one integer, so a feature costs one addition.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import compress, repeat
from operator import or_
from typing import NamedTuple


class Term(NamedTuple):
    """Features that a token must have and must lack. A test passes when any of its terms does."""

    required: frozenset[str]
    forbidden: frozenset[str]


# A feature that stands for a whole test, and that test's terms.
Derived = tuple[str, tuple[Term, ...]]


class Sieve:
    def __init__(self, outputs: Mapping[Term, int], derived: Sequence[Derived]) -> None:
        """Each derived feature comes after those that it uses."""
        needed = _needed(outputs, derived)
        terms = [*outputs, *(term for _, own in needed for term in own)]
        # What each field's term stands for: bits of the result, or a derived feature.
        self._outputs = list(outputs.values())
        self._names = [""] * len(outputs) + [name for name, own in needed for _ in own]
        # Whole bytes, so that the fields can be read back as bytes.
        self._bytes = max((len(a) + len(b) for a, b in terms), default=0).bit_length() // 8 + 1
        width = 8 * self._bytes
        top = 1 << width - 1
        self._start = 0
        weights: dict[str, int] = defaultdict(int)
        for number, (required, forbidden) in enumerate(terms):
            one = 1 << number * width
            self._start += one * (top - len(required))
            for feature in required:
                weights[feature] += one
            for feature in forbidden:
                weights[feature] -= one
        self._weights = dict(weights)

        # The top bits, by the round in which their terms can be read. The outputs are read last.
        rounds = {"": -1}
        for name, own in needed:
            rounds[name] = 1 + max((rounds.get(used, -1) for term in own for part in term for used in part), default=-1)
        tops = [0] * (max(rounds.values()) + 2)
        for number, name in enumerate(self._names):
            tops[rounds[name]] |= top << number * width
        *self._rounds, self._last_round = tops
        # By the terms that passed in a round: what they add, or for the last round the result.
        self._outcomes: dict[int, int] = {}

    def __call__(self, features: Iterable[str]) -> int:
        """The union of the outputs whose terms pass."""
        weights, outcomes = self._weights, self._outcomes
        total = sum(filter(None, map(weights.get, features)), self._start)
        for tops in self._rounds:
            if passed := total & tops:
                if (added := outcomes.get(passed)) is None:
                    names = set(compress(self._names, self._top_bytes(passed)))
                    added = outcomes[passed] = sum(map(weights.get, names, repeat(0)))
                total += added
        passed = total & self._last_round
        if (result := outcomes.get(passed)) is None:
            result = outcomes[passed] = reduce(or_, compress(self._outputs, self._top_bytes(passed)), 0)
        return result

    def forget(self) -> None:
        self._outcomes.clear()

    def _top_bytes(self, passed: int) -> bytes:
        return passed.to_bytes(-(-passed.bit_length() // 8), "little")[self._bytes - 1 :: self._bytes]


def _needed(outputs: Iterable[Term], derived: Sequence[Derived]) -> list[Derived]:
    wanted = {feature for term in outputs for part in term for feature in part}
    needed = []
    for name, terms in reversed(derived):
        if name in wanted:
            needed.append((name, terms))
            wanted.update(feature for term in terms for part in term for feature in part)
    return needed[::-1]
