"""An automaton's alphabet: one letter for all tokens that its rules cannot tell apart."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from nomen.core import features
from nomen.rules.grammar import RuleGraph
from nomen.rules.sieve import Sifter
from nomen.rules.states import Letter, States
from nomen.rules.symbols import Symbol


class Marks(Protocol):
    # The features that rules see on an entity's only, first, middle and last token.
    marks: tuple[frozenset[str], frozenset[str], frozenset[str], frozenset[str]]


class Letters(dict[Symbol | tuple[Symbol, frozenset[str]], Letter]):
    """Indexed by a symbol, or by a symbol and an entity's mark on it, it gives the letter."""

    def __init__(self, graph: RuleGraph, states: States) -> None:
        self._graph = graph
        self._states = states
        self._opened_by = Sifter(graph.opened_by)

    def make_room(self) -> None:
        """The letters themselves stay, since the states go by them."""
        self._opened_by = Sifter(self._graph.opened_by)

    def spell(self, symbols: Sequence[Symbol], entities: Iterable[tuple[int, int, Marks]]) -> list[Letter]:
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

    def __missing__(self, key: Symbol | tuple[Symbol, frozenset[str]]) -> Letter:
        given = key.plain if isinstance(key, Symbol) else (*key[0].plain, *key[1])
        opened, is_edge = self._opened_by(given), features.EDGE in given
        self[key] = letter = self._states.letter(opened & ~self._graph.captured if is_edge else opened, is_edge)
        return letter
