"""The places in the text that a comparison keeps to show: disagreements, and mentions of the gold's strings."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from nomen.core.document import Document, Entity
from nomen.scoring.alignment import Pair

_CONTEXT = 70
# For each string and label. It is the rare labels that a reader looks for.
MENTIONS_KEPT = 25


@dataclass(frozen=True, slots=True)
class Disagreement:
    document: str
    pair: Pair
    # The text around the pair, and where that starts in the document.
    context: str
    offset: int


class GoldStrings:
    def __init__(self) -> None:
        # For each string, how often the gold gives it each label.
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # By string and label, the first mentions with the gold's own label, whether or not the sides disagree.
        self.mentions: defaultdict[tuple[str, str], list[Disagreement]] = defaultdict(list)

    def add(self, document: Document, pairs: list[Pair]) -> None:
        predictions = {gold.start: predicted for gold, predicted in pairs if gold}
        for entity in document.entities:
            string, label = " ".join(entity.text.split()), entity.label or entity.type
            self.counts[string][label] += 1
            if self.counts[string][label] <= MENTIONS_KEPT:
                gold = trimmed(entity, label)
                self.mentions[string, label].append(disagreement(document, Pair(gold, predictions.get(gold.start))))


def disagreement(document: Document, pair: Pair) -> Disagreement:
    first, last = _context(document.text, pair.start, pair.end)
    return Disagreement(document.id, pair, document.text[first:last], first)


def trimmed(entity: Entity, label: str) -> Entity:
    """A space that an annotator dragged into a span is no disagreement."""
    text = entity.text.strip() or entity.text
    start = entity.start + entity.text.index(text)
    return replace(entity, start=start, end=start + len(text), text=text, label=label)


def _context(text: str, start: int, end: int) -> tuple[int, int]:
    """Whole words on either side, within the line."""
    before = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
    after = text[end : end + _CONTEXT].partition("\n")[0]
    before = before.partition(" ")[2] if len(before) == _CONTEXT else before
    after = after.rpartition(" ")[0] if len(after) == _CONTEXT else after
    return start - len(before), end + len(after)
