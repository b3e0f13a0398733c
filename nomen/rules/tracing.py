"""Walks one rule's match again, to learn which token passed which test. The automaton keeps no such thing."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.core.memo import Memo
from nomen.core.tags import SAME
from nomen.rules.automaton import MAX_MATCH_TOKENS
from nomen.rules.grammar import RuleGraph
from nomen.rules.states import Letter
from nomen.rules.unions import bits


class Tracer:
    """Its sets of positions count from the rule's first."""

    def __init__(self, graph: RuleGraph, positions: range) -> None:
        offset, every = positions.start, (1 << len(positions)) - 1
        self._positions = graph.positions[offset : positions.stop]
        self._first, self._last, self.captured = (
            each >> offset & every for each in (graph.first, graph.last, graph.captured)
        )
        follows = [position.follow >> offset for position in self._positions]
        self._following = Memo[int, int](lambda own: reduce(or_, map(follows.__getitem__, bits(own)), 0))
        self._preceding = Memo[int, int](lambda own: sum(1 << n for n, each in enumerate(follows) if each & own))
        self._passed = Memo[Letter, int](lambda letter: (letter.begins.reached | letter.carries) >> offset & every)
        self._proposing = Memo(self._positions_proposing)

    def path(self, letters: Sequence[Letter], span: Span, evidence: Evidence) -> dict[int, int]:
        """Each token's position, in the longest match that captures the span."""
        own = self._proposing[evidence.tag, evidence.ground]
        # Only where two captures touch is a token beside the span captured too.
        return self._path(letters, span, own, ~self.captured) or self._path(letters, span, own, -1)

    def _positions_proposing(self, said: tuple[str, str]) -> int:
        proposed = [(n, position.evidence) for n, position in enumerate(self._positions)]
        return sum(1 << n for n, each in proposed if each and each.tag in (said[0], SAME) and each.ground == said[1])

    def _path(self, letters: Sequence[Letter], span: Span, own: int, beside: int) -> dict[int, int]:
        (start, end), passed = span, self._passed
        # Backwards, the positions from which the capture can be reached.
        reached, token = {start: passed[letters[start]] & own}, start
        while token > max(start - MAX_MATCH_TOKENS, 0) and not letters[token].is_edge:
            earlier = self._preceding[reached[token]] & passed[letters[token - 1]] & (beside if token == start else -1)
            if not earlier:
                break
            token -= 1
            reached[token] = earlier
        # Forwards, those of them that a match comes to, and how it goes on.
        live, last = 0, None
        while token < min(end + MAX_MATCH_TOKENS, len(letters)):
            if token <= start:
                live = reached[token] & (self._following[live] | self._first)
            else:
                live = self._following[live] & passed[letters[token]]
                live &= own if token < end else beside if token == end else -1
            reached[token] = live
            if token >= end - 1 and live & self._last:
                last = token
            if token >= start and (not live or letters[token].is_edge):
                break
            token += 1
        return {} if last is None else self._walked_back(reached, last)

    def _walked_back(self, reached: dict[int, int], token: int) -> dict[int, int]:
        """Of several ways, the one that the rule writes first."""
        path, choices = {}, reached[token] & self._last
        while choices:
            chosen = choices & -choices
            path[token] = chosen.bit_length() - 1
            token -= 1
            choices = self._preceding[chosen] & reached.get(token, 0)
        return dict(reversed(path.items()))
