"""Runs all of a stage's rules in one pass, as a deterministic automaton that is built as the text needs it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.rules.grammar import Position, RuleGraph
from nomen.rules.letters import Letters, Marks
from nomen.rules.states import State, States
from nomen.rules.symbols import Symbol
from nomen.rules.unions import bits

# Captures are found by walking back from the end of a match. The limit keeps that linear in the text.
MAX_MATCH_TOKENS = 60

_step = dict.__getitem__


class _Merged(dict[int, list[Position]]):
    """Positions as one for each thing that they propose, so that a walk back finds the longest capture of each."""

    def __init__(self, positions: list[Position]) -> None:
        self._positions = positions

    def __missing__(self, numbers: int) -> list[Position]:
        by_evidence: dict[Evidence | None, Position] = {}
        for position in map(self._positions.__getitem__, bits(numbers)):
            merged = by_evidence.setdefault(position.evidence, Position(position.evidence))
            merged.within |= position.within
            merged.before |= position.before
        self[numbers] = list(by_evidence.values())
        return self[numbers]


class Automaton:
    def __init__(self, graph: RuleGraph) -> None:
        self.graph = graph
        self.states = States(graph)
        self.letters = Letters(graph, self.states)
        self._merged = _Merged(graph.positions)

    def make_room(self) -> None:
        self.letters.make_room()
        self.states.make_room()

    def learned(self) -> tuple[Any, ...]:
        return self.states.learned(), dict(self.letters)

    def take(self, learned: tuple[Any, ...]) -> None:
        states, letters = learned
        self.states.take(states)
        self.letters.clear()
        self.letters.update(letters)

    def captures(
        self, symbols: Sequence[Symbol], entities: Iterable[tuple[int, int, Marks]]
    ) -> list[tuple[Span, Evidence]]:
        """The token spans that the rules capture. A match gives way to one of the same rule that is a token longer."""
        # State i is the one before token i.
        start = self.states.start
        states: list[State] = list(accumulate(self.letters.spell(symbols, entities), _step, initial=start))
        states.append(start)
        found: list[tuple[Span, Evidence]] = []
        for end in [end for end, state in enumerate(states) if state.accepting]:
            ahead = states[end + 1]
            for position in states[end].accepting:
                if (longer := position.longer) and (longer & ahead.carried.reached or longer & ahead.begun.reached):
                    continue
                self._walk_back(position, end, end - MAX_MATCH_TOKENS, states, found, None)
        return found

    def _walk_back(
        self,
        position: Position,
        stop: int,
        earliest: int,
        states: list[State],
        found: list[tuple[Span, Evidence]],
        forks: set[tuple[int, int]] | None,
    ) -> None:
        """From the position at the token before `stop`. Where alternatives propose different things, each is taken."""
        token = stop
        while (token := token - 1) >= earliest:
            state = states[token]
            if (within := position.within) and (earlier := within & (state.begun.live | state.carried.live)):
                position = self._merged[earlier][0]
                continue
            if position.evidence:
                found.append(((token, stop), position.evidence))
            if not ((before := position.before) and (earlier := before & (state.begun.live | state.carried.live))):
                return
            stop = token
            position, *others = self._merged[earlier]
            if others:
                forks = forks or set()
                if (token, earlier) in forks:
                    return
                forks.add((token, earlier))
                for other in others:
                    self._walk_back(other, stop, earliest, states, found, forks)
