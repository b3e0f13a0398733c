"""The labelled passages as gold, and strict scores against them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from bench.labelling.passages import LABELS, Passage, read_passages
from nomen.core.document import Document, Entity
from nomen.scoring import Score
from nomen.scoring.calibration import Calibration

TIMES = ("TME", "MSR")


def passages_of(split: str, lang: str = "sv") -> list[Passage]:
    return read_passages(LABELS / lang / f"{split}.jsonl")


def learned_from(lang: str) -> list[Passage]:
    """All but dev and test. A language may have no labelled documents at all."""
    splits = [split for split in ("train", "more") if (LABELS / lang / f"{split}.jsonl").exists()]
    return [passage for split in splits for passage in passages_of(split, lang)]


def gold_document(passage: Passage) -> Document:
    text = passage.text()
    entities = [
        Entity(start, end, text[start:end], tag[:3], tag[4:], role=role)
        for start, end, tag, role, _ in passage.mentions
    ]
    return Document(text, passage.id, entities=entities)


def scored(entities: Iterable[Entity], passage: Passage) -> Iterator[Entity]:
    """Less those that touch a doubtful span, and less times and measures where those were not labelled."""
    for entity in entities:
        is_doubtful = any(start < entity.end and entity.start < end for start, end in passage.doubtful)
        if not is_doubtful and (passage.has_times or entity.type not in TIMES):
            yield entity


@dataclass
class Scores:
    """Counts by genre and by type. A name is right by `type`, and perhaps by `subtype` too."""

    counts: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    calibration: Calibration = field(default_factory=Calibration)

    def add(self, passage: Passage, gold: Sequence[Entity], predicted: Iterable[Entity]) -> None:
        subtypes = {(entity.start, entity.end, entity.type): entity.subtype for entity in gold}
        self.counts.update((passage.genre, entity.type, "gold") for entity in gold)
        for entity in scored(predicted, passage):
            subtype = subtypes.get((entity.start, entity.end, entity.type))
            outcomes = {"predicted": True, "type": subtype is not None, "subtype": subtype == entity.subtype}
            self.counts.update((passage.genre, entity.type, outcome) for outcome in outcomes if outcomes[outcome])
            if entity.type not in TIMES:
                self.calibration.add(entity.confidence, subtype is not None)

    def score(self, by: str = "type", genre: str = "", types: Sequence[str] = ()) -> Score:
        """Of the six types of names, unless others are given."""
        totals: Counter[str] = Counter()
        for (own_genre, type_, outcome), count in self.counts.items():
            if genre in ("", own_genre) and (type_ in types if types else type_ not in TIMES):
                totals[outcome] += count
        return Score(correct=totals[by], predicted=totals["predicted"], gold=totals["gold"])
