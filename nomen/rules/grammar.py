"""Compiled rules, as they are cached: tests on single tokens, and a position automaton for each stage."""

from dataclasses import dataclass, field

from nomen.core.evidence import Evidence
from nomen.rules.sieve import Sieve


def _no_tests() -> Sieve:
    return Sieve([], [])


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
class RuleGraph:
    """The Glushkov automaton of a stage's rules."""

    positions: list[Position] = field(default_factory=list)
    first: int = 0
    last: int = 0
    captured: int = 0
    # The positions are in pieces of whole bytes, which no rule crosses. These are their ends.
    cuts: list[int] = field(default_factory=list)
    # For a token's features, the positions whose tests it passes.
    opened_by: Sieve = field(default_factory=_no_tests)


@dataclass
class TokenTests:
    """What has to be worked out for a token."""

    words: dict[str, frozenset[str]] = field(default_factory=dict)
    heads: dict[str, frozenset[str]] = field(default_factory=dict)
    # The regular expressions that only a user's rules have, each with its file and line.
    users_regexes: dict[str, tuple[str, int]] = field(default_factory=dict)
    # The other expressions, by the first character of a word that they may match, and whether it is all letters.
    regexes_by_look: dict[tuple[str, bool], tuple[str, ...]] = field(default_factory=dict)
    # For a token's features, a bit for each of the definitions that the engine reads.
    definitions: Sieve = field(default_factory=_no_tests)
    # The plain features that some test asks about. Tokens that agree on these are the same to the rules.
    used: set[str] = field(default_factory=set)
    # The file and line that first use each word class.
    classes: dict[str, tuple[str, int]] = field(default_factory=dict)


@dataclass
class Grammar:
    tests: TokenTests
    graphs: dict[str, RuleGraph]
    # The file and the name of each rule of a user's that was left out, since it is for another language.
    unfit_rules: list[tuple[str, str]]
    # A pickled `RuleBook`. Tagging never opens it, and so does not pay for loading it.
    book: bytes
