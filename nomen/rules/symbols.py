"""Symbols: one object for all tokens that have the same features."""

from nomen.core import features
from nomen.rules.grammar import TokenTests


class Symbol:
    __slots__ = ("features", "is_candidate", "is_name", "leads_in", "plain", "started")

    def __init__(self, plain: frozenset[str], defined: list[str]) -> None:
        self.plain = plain
        # The plain features, and the definitions that the engine reads.
        self.features = plain.union(defined) if defined else plain
        self.is_name = features.NAME in defined
        self.is_candidate = self.is_name or features.MENTION in defined
        self.leads_in = features.SIGN in plain or features.NUMBER in plain
        # The same with START, once that has been needed.
        self.started: Symbol | None = None


class Alphabet(dict[frozenset[str], Symbol]):
    """Indexed by a token's plain features, it gives the symbol."""

    def __init__(self, tests: TokenTests) -> None:
        self._used = tests.used | features.READ_BY_STAGES
        self._definitions = tests.definitions
        self._definitions.forget()

    def started(self, symbol: Symbol) -> Symbol:
        symbol.started = self[symbol.plain | {features.START}]
        return symbol.started

    def __missing__(self, plain: frozenset[str]) -> Symbol:
        if plain <= self._used:
            passed = self._definitions(plain)
            symbol = Symbol(plain, [name for bit, name in enumerate(features.REQUIRED) if passed >> bit & 1])
        else:
            symbol = self[plain & self._used]
        self[plain] = symbol
        return symbol
