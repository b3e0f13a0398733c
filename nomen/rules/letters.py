"""An automaton's alphabet: one number for all tokens that its rules cannot tell apart."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from nomen.rules import features
from nomen.rules.grammar import Network, TokenTests
from nomen.rules.symbols import Symbol, with_derived


class Marks(Protocol):
    # The features that rules see on an entity's only, first, middle and last token.
    marks: tuple[frozenset[str], frozenset[str], frozenset[str], frozenset[str]]


class Letters(dict[Symbol | tuple[Symbol, frozenset[str]], int]):
    """Indexed by a symbol, or by a symbol and an entity's mark on it, it gives the letter."""

    def __init__(self, network: Network, tests: TokenTests) -> None:
        self._network = network
        asked = {name for terms in network.terms.values() for term, _ in terms for part in term for name in part}
        # A symbol already knows whether it is a name, and all that this was worked out from.
        known = {derived.name for derived in tests.needed_for([features.NAME])}
        self._derived = tests.needed_for(asked, known)
        asked.update(name for derived in self._derived for term in derived.terms for part in term for name in part)
        self._asked = frozenset(asked) | {features.EDGE}
        self._by_features: dict[frozenset[str], int] = {}
        self._by_meaning: dict[tuple[int, bool], int] = {}
        # For each letter, the positions whose tests it passes, and whether it is a sentence boundary.
        self.meanings: list[tuple[int, bool]] = []

    def spell(self, symbols: Sequence[Symbol], entities: Iterable[tuple[int, int, Marks]]) -> list[int]:
        letters = list(map(self.__getitem__, symbols))
        for start, end, entity in entities:
            only, first, middle, last = entity.marks
            if end - start == 1:
                letters[start] = self[symbols[start], only]
            else:
                letters[start] = self[symbols[start], first]
                for token in range(start + 1, end - 1):
                    letters[token] = self[symbols[token], middle]
                letters[end - 1] = self[symbols[end - 1], last]
        return letters

    def __missing__(self, key: Symbol | tuple[Symbol, frozenset[str]]) -> int:
        given = (key.features if isinstance(key, Symbol) else key[0].features | key[1]) & self._asked
        letter = self._by_features.get(given)
        if letter is None:
            meaning = self._meaning(with_derived(given, self._derived))
            letter = self._by_features[given] = self._by_meaning.setdefault(meaning, len(self.meanings))
            if letter == len(self.meanings):
                self.meanings.append(meaning)
        self[key] = letter
        return letter

    def _meaning(self, found: set[str]) -> tuple[int, bool]:
        terms = self._network.terms
        opened = 0
        for trigger in ("", *found):
            if trigger in terms:
                for (required, forbidden), positions in terms[trigger]:
                    if required <= found and forbidden.isdisjoint(found):
                        opened |= positions
        return (opened & ~self._network.captured, True) if features.EDGE in found else (opened, False)
