"""Compiled rules, as they are cached: tests on single tokens, and a position automaton for each stage."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nomen.evidence import Evidence

# How the names of word sets, regular expressions, word classes and entity marks begin.
_RARE_FIRST = "{/@il"
_ORDINARY = ("LOWER", "SHORT", "START")


class Term(NamedTuple):
    """Features that a token must have and must lack. A test passes when any of its terms does."""

    required: frozenset[str]
    forbidden: frozenset[str]


class Derived(NamedTuple):
    """A feature that stands for a whole test."""

    name: str
    # A token that has none of these cannot pass. There are none if a term only forbids.
    triggers: frozenset[str] | None
    terms: tuple[Term, ...]


def trigger_of(term: Term) -> str:
    """The required feature that fewest tokens are likely to have. Shapes and derived tests fit many."""
    return min(term.required, key=lambda name: (_RARE_FIRST.find(name[0]) % 9, name in _ORDINARY, name), default="")


@dataclass(slots=True)
class Position:
    """One token test in one rule. Sets of positions are integers with a bit for each."""

    # What the capture around it proposes.
    evidence: Evidence | None
    follow: int = 0
    # The positions that can come just before it in the same capture.
    within: int = 0
    # The other positions just before it, from which a capture can be reached going backwards.
    before: int = 0
    # The positions after it at which its rule would match again, and longer.
    longer: int = 0


@dataclass
class Network:
    """The Glushkov automaton of a stage's rules."""

    positions: list[Position] = field(default_factory=list)
    first: int = 0
    last: int = 0
    captured: int = 0
    # Each term with the positions that it opens, under one feature that it requires ("" if it requires none).
    terms: dict[str, list[tuple[Term, int]]] = field(default_factory=dict)


@dataclass
class TokenTests:
    """What has to be worked out for a token."""

    words: dict[str, frozenset[str]] = field(default_factory=dict)
    heads: dict[str, frozenset[str]] = field(default_factory=dict)
    # The regular expressions that only a user's rules have, each with its file and line.
    users_regexes: dict[str, tuple[str, int]] = field(default_factory=dict)
    # Each comes after those that it uses.
    derived: list[Derived] = field(default_factory=list)
    # The plain features that some test asks about. Tokens that agree on these are the same to the rules.
    used: set[str] = field(default_factory=set)
    # The file and line that first use each word class.
    classes: dict[str, tuple[str, int]] = field(default_factory=dict)

    def needed_for(self, names: Iterable[str], known: Container[str] = ()) -> list[Derived]:
        wanted, needed = set(names), []
        for derived in reversed(self.derived):
            if derived.name in wanted and derived.name not in known:
                needed.append(derived)
                wanted.update(name for term in derived.terms for part in term for name in part)
        return needed[::-1]


@dataclass
class Grammar:
    tests: TokenTests
    networks: dict[str, Network]


def bits(positions: int) -> Iterator[int]:
    while positions:
        number = positions.bit_length() - 1
        yield number
        positions ^= 1 << number
