"""All that a tagger works out as text comes, and remembers: words, symbols, states and sums of weights."""

import gc
from collections.abc import Sequence
from typing import Any

from nomen.engine.decision.weights import Weights
from nomen.engine.stages.scales import Scales
from nomen.engine.stages.tokenising import Tokenising
from nomen.lists.index import ListIndex
from nomen.rules.automaton import Automaton
from nomen.rules.grammar import Grammar
from nomen.text.language import Language
from nomen.text.segmenter import Segmenter

# Past these sizes a memo must make room, which keeps memory flat.
_MAX_WORDS = 50_000
_MAX_SUMS = 100_000
_MAX_STATES = 26_000
_MAX_SYMBOLS = 27_000


class Workings:
    def __init__(
        self, language: Language, segmenter: Segmenter, indexes: Sequence[ListIndex], grammar: Grammar, weights: Weights
    ) -> None:
        self._of_words = language, segmenter, indexes, grammar.tests
        self._graphs, self.weights = grammar.graphs, weights
        self._forget()

    def make_room(self) -> None:
        # All else is built on the symbols.
        if self.tokenise.memoised_symbols > _MAX_SYMBOLS:
            self._forget()
            gc.collect()
        if self.tokenise.memoised_words > _MAX_WORDS:
            self.tokenise.make_room()
        if self.scales.sums.size > _MAX_SUMS:
            self.scales.sums.forget()
        for automaton in self.automata.values():
            if len(automaton.states) > _MAX_STATES:
                automaton.make_room()

    def learned(self) -> tuple[Any, ...]:
        """All that has been worked out, in a form that can be pickled."""
        return self.tokenise.learned(), self.scales.sums.learned(), [each.learned() for each in self.automata.values()]

    def take(self, learned: tuple[Any, ...]) -> None:
        """Puts what was `learned` with the language's own lists, rules and weights in place of all it knows."""
        words, sums, states = learned
        self.tokenise.take(words)
        self.scales.sums.take(sums)
        for automaton, own in zip(self.automata.values(), states, strict=True):
            automaton.take(own)

    def lasting(self) -> list[object]:
        """What is referred to by what is `learned`, and is no part of it."""
        return [each for automaton in self.automata.values() for each in (automaton.states, *automaton.graph.positions)]

    def _forget(self) -> None:
        self.scales = Scales(self.weights)
        self.tokenise = Tokenising(*self._of_words)
        self.automata = {stage: Automaton(graph) for stage, graph in self._graphs.items()}
