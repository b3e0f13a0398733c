"""Runs all token tests at once, as additions of long integers.

Each term has a field of bits in one integer. A feature adds 1 to the fields of the terms that require it, and takes 1
from those that forbid it. A field starts so that its top bit is set just when its term passes.

Take two terms, `CAPITAL & LISTED & !START` and `NUMBER`, with eight bits each, so that the top bit is 128:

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
from itertools import repeat
from typing import NamedTuple

from nomen.rules.unions import Unions, bits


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
        terms = [*(term for _, own in needed for term in own), *outputs]
        # What each field's term stands for: a derived feature in the low fields, and bits of the result above them.
        self.names = [name for name, own in needed for _ in own]
        self.outputs = list(outputs.values())
        self.width = width = max((len(a) + len(b) for a, b in terms), default=0).bit_length() + 1
        top = 1 << width - 1
        self.start = 0
        weights: dict[str, int] = defaultdict(int)
        for number, (required, forbidden) in enumerate(terms):
            one = 1 << number * width
            self.start += one * (top - len(required))
            for feature in required:
                weights[feature] += one
            for feature in forbidden:
                weights[feature] -= one
        self.weights = dict(weights)

        # The top bits, by the round in which their terms can be read. The outputs are read last.
        rounds: dict[str, int] = {}
        for name, own in needed:
            rounds[name] = 1 + max((rounds.get(used, -1) for term in own for part in term for used in part), default=-1)
        self.rounds = [0] * (max(rounds.values(), default=-1) + 1)
        for number, name in enumerate(self.names):
            self.rounds[rounds[name]] |= top << number * width
        self.last_round = sum(top << number * width for number in range(len(outputs)))


class Sifter:
    """A sieve in use, which remembers the parts of its work that recur."""

    def __init__(self, sieve: Sieve) -> None:
        self._sieve = sieve
        self._union = Unions(sieve.outputs, sieve.width)
        # By the terms that passed in a round, what their derived features add.
        self._added: dict[int, int] = {}

    def __call__(self, features: Iterable[str]) -> int:
        """The union of the outputs whose terms pass."""
        sieve = self._sieve
        total = sum(filter(None, map(sieve.weights.get, features)), sieve.start)
        for tops in sieve.rounds:
            if passed := total & tops:
                if (added := self._added.get(passed)) is None:
                    names = {sieve.names[place // sieve.width] for place in bits(passed)}
                    added = self._added[passed] = sum(map(sieve.weights.get, names, repeat(0)))
                total += added
        return self._union(total >> len(sieve.names) * sieve.width & sieve.last_round)


def _needed(outputs: Iterable[Term], derived: Sequence[Derived]) -> list[Derived]:
    wanted = {feature for term in outputs for part in term for feature in part}
    needed = []
    for name, terms in reversed(derived):
        if name in wanted:
            needed.append((name, terms))
            wanted.update(feature for term in terms for part in term for feature in part)
    return needed[::-1]
