"""Scores nomen, or another tagger's output, against gold documents."""

from collections.abc import Callable, Collection, Iterable
from itertools import tee
from typing import Protocol

from nomen.core.document import Document
from nomen.core.schemes import SchemeSource
from nomen.languages.choice import declared
from nomen.languages.taggers import Taggers
from nomen.scoring.labelling import choose_labelling, peek
from nomen.scoring.same_text import carried_over
from nomen.scoring.tally import Tally


class Tags(Protocol):
    def tag_many(self, texts: Iterable[Document], /) -> Iterable[Document]: ...


def evaluate(
    gold: Iterable[Document],
    load: Callable[..., Tags] = Taggers,
    *,
    scheme: SchemeSource | None = None,
    labels: Collection[str] = (),
    raw: bool = False,
) -> Tally:
    """Tag the gold's text with `load(scheme=...)`. With `raw`, the tagger makes its own tokens and sentences."""
    head, documents = peek(gold)
    tally = Tally(choose_labelling(head, scheme, labels))
    chosen = tally.labelling.scheme
    tagger = load(scheme=(chosen.conventions or chosen) if chosen else None)
    kept, given = tee(documents)
    # The tagger gets nothing that could tell it the answer.
    blind = (Document(each.text, each.id, declared(each), sentences=None if raw else each.sentences) for each in given)
    for document, tagged in zip(kept, tagger.tag_many(blind), strict=True):
        tally.add(document, tagged.entities)
        tally.languages[tagged.lang] += 1
    return tally


def compare(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    *,
    scheme: SchemeSource | None = None,
    labels: Collection[str] = (),
) -> Tally:
    (gold_head, gold), (predicted_head, predicted) = peek(gold), peek(predicted)
    tally = Tally(choose_labelling(gold_head, scheme, labels, predicted_head))
    for document, entities in carried_over(gold, predicted):
        tally.add(document, entities)
    return tally
