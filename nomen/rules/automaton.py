"""Runs all of a stage's rules in one pass, as a deterministic automaton that is built as the text needs it."""

from collections.abc import Sequence
from itertools import accumulate, compress, count
from operator import attrgetter
from typing import Any

from nomen.evidence import Evidence
from nomen.rules.features import EDGE
from nomen.rules.grammar import Network, Position, bits
from nomen.rules.symbols import Symbol

# Captures are found by walking back from the end of a match. The limit keeps that linear in the text.
MAX_MATCH_TOKENS = 60

_step = dict.__getitem__
_accepting = attrgetter("accepting")


class _State(dict[Symbol, "_State"]):
    """The positions that the text so far has reached. Indexed by a symbol, it gives the next state."""

    __slots__ = ("accepting", "automaton", "follow", "live", "reached")
    __hash__: Any = object.__hash__

    def __init__(self, automaton: "Automaton", reached: int, is_edge: bool) -> None:
        network = automaton.network
        self.automaton = automaton
        self.reached = reached
        # A match may start or end at a sentence boundary, but not run through it.
        self.live = reached & network.first if is_edge else reached
        self.accepting = [network.positions[number] for number in bits(reached & network.last)]
        follow = network.first
        for number in bits(self.live):
            follow |= network.positions[number].follow
        self.follow = follow

    def __missing__(self, symbol: Symbol) -> "_State":
        opened, states = self.automaton.opened[symbol]
        reached = self.follow & opened
        state = states.get(reached)
        if state is None:
            state = states[reached] = _State(self.automaton, reached, EDGE in symbol.features)
        self[symbol] = state
        return state


class _Opened(dict[Symbol, tuple[int, dict[int, _State]]]):
    """For a symbol: the positions whose tests it passes, and the states that it can lead to."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self.word_states: dict[int, _State] = {}
        self._edge_states: dict[int, _State] = {}

    def __missing__(self, symbol: Symbol) -> tuple[int, dict[int, _State]]:
        found = symbol.features
        terms = self._network.terms
        opened = 0
        for trigger in ("", *found):
            for (required, forbidden), positions in terms.get(trigger, ()):
                if required <= found and forbidden.isdisjoint(found):
                    opened |= positions
        is_edge = EDGE in found
        result = (opened & ~self._network.captured, self._edge_states) if is_edge else (opened, self.word_states)
        self[symbol] = result
        return result


class Automaton:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.opened = _Opened(network)
        self._start = _State(self, 0, is_edge=False)

    @property
    def size(self) -> int:
        return len(self.opened.word_states)

    def captures(self, symbols: Sequence[Symbol]) -> list[tuple[tuple[int, int], Evidence]]:
        """The token spans that the rules capture. A match gives way to one of the same rule that is a token longer."""
        # State i is the one before token i.
        states: list[_State] = list(accumulate(symbols, _step, initial=self._start))
        states.append(self._start)
        positions = self.network.positions
        found = []
        position: Position
        for end in compress(count(), map(_accepting, states)):
            ahead = states[end + 1].reached
            for position in states[end].accepting:
                if position.longer & ahead:
                    continue
                stop = end
                token = end - 1
                while end - token <= MAX_MATCH_TOKENS:
                    live = states[token].live
                    earlier = position.within & live
                    if not earlier:
                        if position.evidence:
                            found.append(((token, stop), position.evidence))
                        earlier = position.before & live
                        if not earlier:
                            break
                        stop = token
                    position = positions[earlier.bit_length() - 1]
                    token -= 1
        return found
