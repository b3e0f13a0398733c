"""The automata's alphabet: one symbol for all tokens that the rules cannot tell apart."""

from typing import Any

from nomen.rules import features
from nomen.rules.grammar import TokenTests


class Symbol(dict[frozenset[str], "Symbol"]):
    """Indexed by further features, it gives the symbol that has those too."""

    __slots__ = ("_alphabet", "_plain", "features", "is_name", "leads_in")
    __hash__: Any = object.__hash__

    def __init__(self, plain: frozenset[str], all_features: frozenset[str], alphabet: "Alphabet") -> None:
        self._alphabet = alphabet
        self._plain = plain
        self.features = all_features
        self.is_name = features.NAME in all_features
        self.leads_in = features.SIGN in all_features or features.NUMBER in all_features

    def __missing__(self, added: frozenset[str]) -> "Symbol":
        symbol = self[added] = self._alphabet.symbol(self._plain | added)
        return symbol


class Alphabet:
    def __init__(self, tests: TokenTests) -> None:
        self._used = frozenset(tests.used) | features.READ_BY_STAGES
        self._derived = tests.derived
        self._symbols: dict[frozenset[str], Symbol] = {}

    def symbol(self, plain: frozenset[str]) -> Symbol:
        plain &= self._used
        symbol = self._symbols.get(plain)
        if symbol is None:
            found = set(plain)
            for name, terms in self._derived:
                for required, forbidden in terms:
                    if required <= found and forbidden.isdisjoint(found):
                        found.add(name)
                        break
            symbol = self._symbols[plain] = Symbol(plain, frozenset(found), self)
        return symbol
