"""Runs all of a stage's rules in one pass, as a deterministic automaton that is built as the text needs it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, compress, count
from operator import attrgetter

from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.rules.grammar import Position, RuleGraph
from nomen.rules.letters import Letters, Marks
from nomen.rules.symbols import Symbol
from nomen.rules.unions import Unions, bits

# Captures are found by walking back from the end of a match. The limit keeps that linear in the text.
MAX_MATCH_TOKENS = 60
_KEPT_ONE_IN = 3

_step = dict.__getitem__
_accepting = attrgetter("accepting")


class _State(dict[int, "_State"]):
    """The positions that the text so far has reached. Indexed by a letter, it gives the next state."""

    __slots__ = ("accepting", "automaton", "follow", "live", "reached")

    def __init__(self, automaton: "Automaton", reached: int, is_edge: bool) -> None:
        graph = automaton.graph
        self.automaton = automaton
        self.reached = reached
        # A match may start or end at a sentence boundary, but not run through it.
        self.live = reached & graph.first if is_edge else reached
        last = reached & graph.last
        self.accepting = [graph.positions[number] for number in bits(last)] if last else None
        self.follow = automaton.following(self.live) | graph.first

    def __missing__(self, letter: int) -> "_State":
        automaton = self.automaton
        opened, is_edge = automaton.letters.meanings[letter]
        reached = self.follow & opened
        states = automaton.states[is_edge]
        state = states.get(reached)
        if state is None:
            state = states[reached] = _State(automaton, reached, is_edge)
        self[letter] = state
        return state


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
        self.letters = Letters(graph)
        # Those after a word, and those after a sentence boundary.
        self.states: tuple[dict[int, _State], dict[int, _State]] = ({}, {})
        self.following = Unions([position.follow for position in graph.positions])
        self._merged = _Merged(graph.positions)
        self._start = _State(self, 0, is_edge=False)

    @property
    def size(self) -> int:
        return len(self.states[0])

    def make_room(self) -> None:
        """Keeps the states that have been left in the most ways, which are the ones that text keeps coming to."""
        self._start.clear()
        self.following.forget()
        self.letters.make_room()
        for states in self.states:
            ranked = sorted(states.values(), key=len, reverse=True)
            for state in ranked[len(ranked) // _KEPT_ONE_IN :]:
                del states[state.reached]
            for state in ranked:
                state.clear()

    def captures(
        self, symbols: Sequence[Symbol], entities: Iterable[tuple[int, int, Marks]]
    ) -> list[tuple[Span, Evidence]]:
        """The token spans that the rules capture. A match gives way to one of the same rule that is a token longer."""
        # State i is the one before token i.
        states: list[_State] = list(accumulate(self.letters.spell(symbols, entities), _step, initial=self._start))
        states.append(self._start)
        found: list[tuple[Span, Evidence]] = []
        for end in compress(count(), map(_accepting, states)):
            ahead = states[end + 1].reached
            for position in states[end].accepting or ():
                if not position.longer & ahead:
                    self._walk_back(position, end, end - MAX_MATCH_TOKENS, states, found, set())
        return found

    def _walk_back(
        self,
        position: Position,
        stop: int,
        earliest: int,
        states: list[_State],
        found: list[tuple[Span, Evidence]],
        forks: set[tuple[int, int]],
    ) -> None:
        """From the position at the token before `stop`. Where alternatives propose different things, each is taken."""
        for token in range(stop - 1, earliest - 1, -1):
            live = states[token].live
            if earlier := position.within & live:
                position = self._merged[earlier][0]
                continue
            if position.evidence:
                found.append(((token, stop), position.evidence))
            if not (earlier := position.before & live):
                return
            stop = token
            position, *others = self._merged[earlier]
            if others:
                if (token, earlier) in forks:
                    return
                forks.add((token, earlier))
                for other in others:
                    self._walk_back(other, stop, earliest, states, found, forks)
