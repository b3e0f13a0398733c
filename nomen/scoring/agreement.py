"""How far annotators of the same text agree."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations

from nomen.core.document import Document, Entity
from nomen.core.schemes import Scheme
from nomen.formats.annotations import label_of
from nomen.formats.columns.token_output import lines_of
from nomen.scoring.score import Score

# A text, and each annotator's entities on it by the annotator's name.
Annotated = tuple[Document, dict[str, list[Entity]]]


@dataclass
class Agreement:
    """Between two annotators."""

    # How often a token has each pair of IOB2 tags.
    tags: Counter[tuple[str, str]] = field(default_factory=Counter)
    # By label, the names of the first, of the second, and of both.
    first: Counter[str] = field(default_factory=Counter)
    second: Counter[str] = field(default_factory=Counter)
    both: Counter[str] = field(default_factory=Counter)
    same_spans: int = 0

    @property
    def raw(self) -> float:
        return sum(count for (a, b), count in self.tags.items() if a == b) / self.tags.total()

    @property
    def kappa(self) -> float | None:
        """Cohen's kappa. It is undefined where both give every token one and the same tag."""
        first, second = Counter[str](), Counter[str]()
        for (a, b), count in self.tags.items():
            first[a] += count
            second[b] += count
        chance = sum(count * second[tag] for tag, count in first.items()) / self.tags.total() ** 2
        return (self.raw - chance) / (1 - chance) if chance < 1 else None

    @property
    def untyped(self) -> Score:
        return Score(self.same_spans, self.second.total(), self.first.total())

    @property
    def typed(self) -> Score:
        return Score(self.both.total(), self.second.total(), self.first.total())

    def by_label(self) -> dict[str, Score]:
        labels = (self.first + self.second).most_common()
        return {label: Score(self.both[label], self.second[label], self.first[label]) for label, _ in labels}


def agreements(texts: Iterable[Annotated], scheme: Scheme | None = None) -> dict[tuple[str, str], Agreement]:
    """For each pair of annotators, their agreement on the texts that both have annotated."""
    found: dict[tuple[str, str], Agreement] = {}
    label = scheme.relabel if scheme else label_of
    for document, annotators in texts:
        tokens = [span for line in lines_of(replace(document, entities=[])) for span in line.spans]
        names = {who: [(e.start, e.end, label(e)) for e in own if label(e)] for who, own in annotators.items()}
        tags = {who: list(_tags(tokens, own)) for who, own in names.items()}
        for a, b in combinations(annotators, 2) if tokens else ():
            pair = found.setdefault((a, b), Agreement())
            pair.tags.update(zip(tags[a], tags[b], strict=True))
            pair.first.update(name[2] for name in names[a])
            pair.second.update(name[2] for name in names[b])
            pair.both.update(name[2] for name in set(names[a]).intersection(names[b]))
            pair.same_spans += len({name[:2] for name in names[a]}.intersection(name[:2] for name in names[b]))
    return dict(sorted(found.items()))


def _tags(tokens: list[tuple[int, int]], names: list[tuple[int, int, str]]) -> Iterator[str]:
    """A token that a name touches is inside it, so that the tokens are the same for every annotator."""
    ends, previous = [end for _, end, _ in names], None
    for start, end in tokens:
        index = bisect_right(ends, start)
        if index < len(names) and names[index][0] < end:
            yield f"{'I' if index == previous else 'B'}-{names[index][2]}"
            previous = index
        else:
            yield "O"
