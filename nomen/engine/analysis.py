"""One document on its way through the stages."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from nomen.core.document import Document, Entity, Span
from nomen.core.evidence import Evidence
from nomen.engine.decision.cues import Observation
from nomen.engine.decision.proposals import Proposals
from nomen.engine.decision.verdict import Choice, Verdict
from nomen.engine.decision.weights import FIRST
from nomen.engine.word import Word
from nomen.rules.symbols import Symbol


class Analysis:
    """Tokens are parallel lists. A boundary token stands before, between and after the sentences."""

    def __init__(self, document: Document, words: list[Word], symbols: list[Symbol], ends: Sequence[int]) -> None:
        self.document = document
        self.words = words
        self.symbols = symbols
        # The few tokens that can be a name, or begin another mention of one.
        self.candidates = [token for token, symbol in enumerate(symbols) if symbol.is_candidate]
        # The offset at which each token ends.
        self._ends = ends
        self.proposals = Proposals(symbols)
        # The last round of weighing, what each span came to in it, and the spans that came to next to nothing.
        self.round = FIRST
        self.estimates: dict[Span, Verdict] = {}
        self.hopeless: set[Span] = set()
        # The weights of each span's own words, and what the document and the network have to say of it.
        self.word_sums: dict[Span, int] = {}
        self.observed: dict[Span, tuple[Observation, ...]] = {}
        # The spans whose label a network's head for the scheme is sure of, with their types.
        self.conventional: dict[Span, str] = {}
        # The spans that count as mentions of a name, once the document pass has asked.
        self.mentions: dict[Span, Verdict] | None = None
        # For a span that the document pass proposed, the mention that it learned from and what decided that one.
        self.learned_from: dict[Span, tuple[Span, Evidence]] = {}
        # By stage, the names that it saw, so that an explanation can go over its work again.
        self.seen: dict[str, list[Choice]] = {}

    def characters(self, start: int, end: int) -> Span:
        return self._ends[start] - self.words[start].width, self._ends[end - 1]

    def tokens(self, start: int, end: int) -> Span:
        """The tokens that a span of characters touches."""
        last = min(bisect_left(self._ends, end), len(self.words) - 1)
        after = last + (self.characters(last, last + 1)[0] < end and last < len(self.words) - 1)
        return max(bisect_right(self._ends, start), 1), after

    def entities(self) -> list[Entity]:
        text, words, ends = self.document.text, self.words, self._ends
        entities = []
        for first, after, verdict in self.proposals.chosen():
            start, end = ends[first] - words[first].width, ends[after - 1]
            entities.append(verdict.entity(start, end, text[start:end]))
        return entities
