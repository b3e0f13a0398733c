"""All that the counts need of one document. Workers make these, so that no text has to come back from them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nomen.core.document import Document, Entity
from nomen.formats.answers.groups import field_names, group_of
from nomen.formats.answers.things import Thing, form_of, things_in
from nomen.formats.answers.together import named_together
from nomen.formats.question import Question
from nomen.formats.rendering import printable

_PIECE = 1 << 20

# A thing, a subtype, a form in the text, and coordinates.
Sighting = tuple[Thing, str, str, tuple[float, float] | None]


class Summary(NamedTuple):
    id: str
    group: str
    words: int
    sightings: dict[Sighting, int]
    together: list[list[Thing]]
    # What it could be grouped by, where it has no group.
    fields: tuple[str, ...]


class Summaries(list[Summary]):
    """The `original` of a document that stands for those that a worker has been through."""


def summaries(documents: Iterable[Document], question: Question) -> Iterator[Summary]:
    for document in documents:
        if isinstance(document.original, Summaries):
            yield from document.original
        else:
            yield summary_of(document, mentions_in(document, question), question)


def mentions_in(document: Document, question: Question) -> list[tuple[Thing, Entity]]:
    """Times and measures count only where they are asked for."""
    return list(things_in(document, with_values=bool(question.types)))


def summary_of(document: Document, mentions: list[tuple[Thing, Entity]], question: Question) -> Summary:
    text, group = document.text, question.group_by and group_of(document, question.group_by)
    return Summary(
        " ".join(printable(document.id).split()),
        group,
        sum(len(text[start : start + _PIECE].split()) for start in range(0, len(text), _PIECE)),
        dict(Counter((thing, e.subtype, form_of(e.text), e.coordinates) for thing, e in mentions)),
        list(named_together(document, mentions, question.within)) if question.within else [],
        field_names(document.fields) if question.group_by and not group else (),
    )
