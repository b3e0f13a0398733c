"""Runs all token tests at once, as a few operations on long integers.

Each term has a field of bits in one integer: one for each feature that it requires, one for all that it forbids, and a
top bit. A token's features set their bits, and the bits for what is forbidden are then flipped. A term passes just when
its field is now all ones, and adding 1 then carries into its top bit.

Take the term `CAPITAL & LISTED & !START`:

                                top   !START   LISTED   CAPITAL
    "Lund" inside a sentence     0      0        1        1
    flipped                      0      1        1        1
    with 1 added                 1      0        0        0

At a sentence's start the flipped field is 0011, and the carry stops short. One addition does this for all terms.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from nomen.core.memo import Memo
from nomen.rules.unions import Cut, Unions, bits


class Term(NamedTuple):
    """Features that a token must have and must lack. A test passes when any of its terms does."""

    required: frozenset[str]
    forbidden: frozenset[str]


# A feature that stands for a whole test, and that test's terms.
Derived = tuple[str, tuple[Term, ...]]


class _Fields(NamedTuple):
    """Some terms' fields: all their bits, those that are flipped, and each one's lowest and top bit."""

    every: int = 0
    flipped: int = 0
    lowest: int = 0
    tops: int = 0


class Sieve:
    def __init__(self, pieces: Sequence[tuple[Mapping[Term, int], int]], derived: Sequence[Derived]) -> None:
        """A piece has the bits of the result that each of its terms stands for, and where its bits end.

        Each derived feature comes after those that it uses.
        """
        self.bits_of: dict[str, int] = {}
        self._size = 0
        # The derived features have the low fields, by the round in which their terms can be read.
        self.rounds = [_Fields()]
        self.name_at: dict[int, str] = {}
        round_of: dict[str, int] = {}
        for name, terms in _needed([term for outputs, _ in pieces for term in outputs], derived):
            used = (round_of.get(feature, -1) for term in terms for part in term for feature in part)
            round_ = round_of[name] = 1 + max(used, default=-1)
            self.rounds += [_Fields()] * (round_ + 1 - len(self.rounds))
            for term in terms:
                self.rounds[round_] = self._with_field(self.rounds[round_], term)
                self.name_at[self._size - 1] = name
        self.outputs = _Fields()
        self.output_at: dict[int, int] = {}
        self.cuts = []
        for outputs, end in pieces:
            for term, output in outputs.items():
                self.outputs = self._with_field(self.outputs, term)
                self.output_at[self._size - 1] = output
            self._size += -self._size % 8
            self.cuts.append(Cut(self._size, end))

    def _with_field(self, fields: _Fields, term: Term) -> _Fields:
        lowest = 1 << self._size
        forbidding = lowest << len(term.required)
        for place, feature in enumerate(sorted(term.required)):
            self.bits_of[feature] = self.bits_of.get(feature, 0) | lowest << place
        for feature in term.forbidden:
            self.bits_of[feature] = self.bits_of.get(feature, 0) | forbidding
        flipped = forbidding if term.forbidden else 0
        top = forbidding + flipped
        self._size = top.bit_length()
        return _Fields(*map(or_, fields, (top - lowest, flipped, lowest, top)))


class Sifter:
    """A sieve in use, which remembers the parts of its work that recur."""

    def __init__(self, sieve: Sieve) -> None:
        self._sieve = sieve
        self._union = Unions(sieve.output_at, sieve.cuts)
        # By the terms that passed in a round, the bits of their derived features.
        self._derived = Memo[int, int](lambda passed: self._bits(map(sieve.name_at.__getitem__, bits(passed))))

    def __call__(self, features: Iterable[str]) -> int:
        """The union of the outputs whose terms pass."""
        found = self._bits(features)
        for every, flipped, lowest, tops in self._sieve.rounds:
            if passed := (found & every ^ flipped) + lowest & tops:
                found |= self._derived[passed]
        every, flipped, lowest, tops = self._sieve.outputs
        return self._union((found & every ^ flipped) + lowest & tops)

    def _bits(self, features: Iterable[str]) -> int:
        return reduce(or_, filter(None, map(self._sieve.bits_of.get, features)), 0)


def _needed(outputs: Iterable[Term], derived: Sequence[Derived]) -> list[Derived]:
    wanted = {feature for term in outputs for part in term for feature in part}
    needed = []
    for name, terms in reversed(derived):
        if name in wanted:
            needed.append((name, terms))
            wanted.update(feature for term in terms for part in term for feature in part)
    return needed[::-1]
