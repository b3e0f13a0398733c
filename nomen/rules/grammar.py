"""Compiled rules, as they are cached: tests on single tokens, and a position automaton for each stage."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nomen.evidence import Evidence
from nomen.lists.heads import Heads


class Term(NamedTuple):
    """Features that a token must have and must lack. A test passes when any of its terms does."""

    required: frozenset[str]
    forbidden: frozenset[str]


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
    heads: Heads = field(default_factory=Heads)
    # Features that stand for whole tests, each after those that it uses.
    derived: list[tuple[str, tuple[Term, ...]]] = field(default_factory=list)
    # The plain features that some test asks about. Tokens that agree on these are the same to the rules.
    used: set[str] = field(default_factory=set)
    # The file and line that first use each word class.
    classes: dict[str, tuple[str, int]] = field(default_factory=dict)


@dataclass
class Grammar:
    tests: TokenTests
    networks: dict[str, Network]


def bits(positions: int) -> Iterator[int]:
    while positions:
        number = positions.bit_length() - 1
        yield number
        positions ^= 1 << number
