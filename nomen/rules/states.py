"""The states of a deterministic automaton, each made when the text first comes to it.

A state is the set of positions that the text so far has reached. It is kept as two parts: the matches that the last
token began, and those that it carried on. Such a set takes much room, and the parts are far fewer than the states.
"""

from typing import Any

from nomen.rules.grammar import Position, RuleGraph
from nomen.rules.unions import Cut, Unions, bits

_KEPT_ONE_IN = 2


class Part:
    __slots__ = ("accepting", "follow", "live", "reached")

    def __init__(self, reached: int, live: int, follow: int, accepting: tuple[Position, ...]) -> None:
        self.reached = reached
        # Those of the reached positions that can go on, and where to.
        self.live = live
        self.follow = follow
        self.accepting = accepting


class Letter:
    """One object for all tokens that the rules cannot tell apart."""

    __slots__ = ("begins", "carries", "is_edge", "states")

    def __init__(self, states: "States", begins: Part, carries: int, is_edge: bool) -> None:
        self.states = states
        self.begins = begins
        # The other positions whose tests it passes.
        self.carries = carries
        self.is_edge = is_edge


class State(dict[Letter, "State"]):
    """Indexed by a letter, it gives the next state."""

    __slots__ = ("accepting", "begun", "carried")

    def __init__(self, begun: Part, carried: Part) -> None:
        self.begun = begun
        self.carried = carried
        self.accepting = carried.accepting + begun.accepting

    def __missing__(self, letter: Letter) -> "State":
        self[letter] = state = letter.states.after(self.begun.follow | self.carried.follow, letter)
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        """Without its steps, which would lead a pickler too deep."""
        return State, (self.begun, self.carried)


class States:
    def __init__(self, graph: RuleGraph) -> None:
        self._graph = graph
        follows = {number: position.follow for number, position in enumerate(graph.positions)}
        self._following = Unions(follows, [Cut(end, end) for end in graph.cuts])
        self._begun: dict[int, Part] = {}
        # Those after a word, and those after a sentence boundary.
        self._carried: tuple[dict[int, Part], dict[int, Part]] = ({}, {})
        self._letters: dict[tuple[Part, int, bool], Letter] = {}
        self._states: dict[tuple[Part, Part], State] = {}
        self.start = State(self._part(0, 0), self._part(0, 0))

    def __len__(self) -> int:
        return len(self._states)

    def letter(self, opened: int, is_edge: bool) -> Letter:
        """For a token that passes the tests of these positions."""
        first = opened & self._graph.first
        if (begins := self._begun.get(first)) is None:
            begins = self._begun[first] = self._part(first, first)
        meaning = (begins, opened ^ first, is_edge)
        return self._letters.setdefault(meaning, Letter(self, *meaning))

    def after(self, follow: int, letter: Letter) -> State:
        reached = follow & letter.carries
        if (carried := self._carried[letter.is_edge].get(reached)) is None:
            # A match may start or end at a sentence boundary, but not run through it.
            carried = self._carried[letter.is_edge][reached] = self._part(reached, 0 if letter.is_edge else reached)
        if (state := self._states.get(parts := (letter.begins, carried))) is None:
            state = self._states[parts] = State(*parts)
        return state

    def make_room(self) -> None:
        """Keeps the states that have been left in the most ways, which are the ones that text keeps coming to."""
        self._following.forget()
        self.start.clear()
        ranked = sorted(self._states.values(), key=len, reverse=True)
        kept = ranked[: len(ranked) // _KEPT_ONE_IN]
        for state in ranked[len(kept) :]:
            del self._states[state.begun, state.carried]
            state.clear()
        stays = set(map(id, kept))
        for state in kept:
            for letter in [letter for letter, following in state.items() if id(following) not in stays]:
                del state[letter]
        used = {state.carried for state in kept}
        self._carried = (_only(self._carried[0], used), _only(self._carried[1], used))

    def learned(self) -> tuple[Any, ...]:
        steps = [dict(state) for state in self._states.values()]
        return self._begun, self._carried, self._letters, self._states, steps

    def take(self, learned: tuple[Any, ...]) -> None:
        self._begun, self._carried, self._letters, self._states, steps = learned
        self.start.clear()
        for state, own in zip(self._states.values(), steps, strict=True):
            state.update(own)

    def _part(self, reached: int, live: int) -> Part:
        last = reached & self._graph.last
        accepting = tuple(map(self._graph.positions.__getitem__, bits(last))) if last else ()
        return Part(reached, live, self._following(live), accepting)


def _only(parts: dict[int, Part], used: set[Part]) -> dict[int, Part]:
    return {reached: part for reached, part in parts.items() if part in used}
