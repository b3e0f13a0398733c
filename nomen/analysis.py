"""One document on its way through the stages."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from nomen.decision import Proposals
from nomen.document import Document, Entity, Span
from nomen.rules.symbols import Symbol
from nomen.vocabulary import Word

_key = attrgetter("key")


class Analysis:
    """Tokens are parallel lists. A boundary token stands before, between and after the sentences."""

    def __init__(self, document: Document, words: list[Word], symbols: list[Symbol], edges: Sequence[int]) -> None:
        self.document = document
        self.words = words
        self.keys: list[str] = list(map(_key, words))
        self.symbols = symbols
        # Token i runs from character `edges[2 * i]` to `edges[2 * i + 1]`.
        self.edges = edges
        self.proposals = Proposals(symbols)
        # For a span that the document pass proposed, the mention that it learned from.
        self.learned_from: dict[Span, Span] = {}

    def characters(self, start: int, end: int) -> Span:
        return self.edges[2 * start], self.edges[2 * end - 1]

    def tokens(self, start: int, end: int) -> Span:
        """The tokens that a span of characters touches."""
        return bisect_right(self.edges, start) // 2, (bisect_left(self.edges, end) + 1) // 2

    def entities(self) -> list[Entity]:
        text, edges = self.document.text, self.edges
        entities = []
        for first, after, verdict in self.proposals.chosen():
            start, end, by = edges[2 * first], edges[2 * after - 1], verdict.evidence
            entity = Entity(start, end, text[start:end], verdict.type, verdict.subtype, by.method, by.rule, by.role)
            entities.append(entity)
        return entities
