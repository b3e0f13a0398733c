"""Symbols: one object for all tokens that have the same features."""

from collections.abc import Iterable

from nomen.rules import features
from nomen.rules.grammar import Derived, TokenTests


class Symbol:
    __slots__ = ("features", "is_candidate", "is_name", "leads_in", "plain", "started")

    def __init__(self, plain: frozenset[str], derived: Iterable[Derived]) -> None:
        self.plain = plain
        # The plain features, and the definitions that the engine reads.
        self.features = frozenset(with_derived(plain, derived))
        self.is_name = features.NAME in self.features
        self.is_candidate = self.is_name or features.MENTION in self.features
        self.leads_in = features.SIGN in plain or features.NUMBER in plain
        # The same with START, once that has been needed.
        self.started: Symbol | None = None


class Alphabet(dict[frozenset[str], Symbol]):
    """Indexed by a token's plain features, it gives the symbol."""

    def __init__(self, tests: TokenTests) -> None:
        self._used = frozenset(tests.used) | features.READ_BY_STAGES
        self._derived = tests.needed_for(features.REQUIRED)

    def started(self, symbol: Symbol) -> Symbol:
        symbol.started = self[symbol.plain | {features.START}]
        return symbol.started

    def __missing__(self, plain: frozenset[str]) -> Symbol:
        used = plain & self._used
        symbol = self[plain] = self[used] if len(used) < len(plain) else Symbol(plain, self._derived)
        return symbol


def with_derived(given: frozenset[str], derived: Iterable[Derived]) -> set[str]:
    found = set(given)
    for name, triggers, terms in derived:
        if triggers is None or not triggers.isdisjoint(found):
            for required, forbidden in terms:
                if required <= found and forbidden.isdisjoint(found):
                    found.add(name)
                    break
    return found
