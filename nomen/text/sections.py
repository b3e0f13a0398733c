"""A very long document is worked on a section at a time, so that memory goes to its text and its names alone."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from operator import attrgetter
from typing import Any

from nomen.core.document import Document, Entity
from nomen.core.nesting import all_spans
from nomen.storage.limits import check_names

# Most books are shorter.
MAX_UNCUT_CHARACTERS = 1 << 20
SECTION_CHARACTERS = 1 << 18
# A section ends after the best of these that its second half has.
_ENDS = ("\n\n", "\n\r\n", ".\n", ".\r\n", ". ", "\n", " ")
_start = attrgetter("start")


def is_long(text: str | Document) -> bool:
    return len(text if isinstance(text, str) else text.text) > MAX_UNCUT_CHARACTERS


def sections(document: Document) -> Iterator[Document]:
    """No cut falls inside an entity, or inside a sentence that the document came with."""
    text, entities = document.text, document.entities
    sentences = filter(None, document.sentences or ())
    openings = array("q", (tokens[0][0] for tokens in document.sentences or () if tokens))
    start = 0
    while start < len(text):
        end = _uncutting(_natural_end(text, start), document, openings)
        own = entities[bisect_left(entities, start, key=_start) : bisect_left(entities, end, key=_start)]
        given = islice(sentences, bisect_left(openings, end) - bisect_left(openings, start))
        spans = None if document.sentences is None else [[(a - start, b - start) for a, b in s] for s in given]
        moved = [entity.moved(-start) for entity in own]
        section = Document(text[start:end], document.id, document.lang, moved, spans, new_tags=document.new_tags)
        yield replace(section, has_free_labels=document.has_free_labels)
        start = end


def rejoined(document: Document, tagged: Iterable[Document]) -> Document:
    """The document with what was found in its sections."""
    whole, start = replace(document, entities=[]), 0
    # A model's further tasks: by field and task, records with offsets.
    added: dict[str, dict[str, list[Any]]] = {}
    for section in tagged:
        whole.lang = section.lang
        whole.entities += [_moved(entity, start) for entity in section.entities]
        check_names(len(whole.entities), document.id)
        for field, tasks in section.fields.items():
            for task, records in tasks.items():
                added.setdefault(field, {}).setdefault(task, []).extend(_later(record, start) for record in records)
        start += len(section.text)
    return replace(whole, fields=document.fields | added)


def _natural_end(text: str, start: int) -> int:
    limit = start + SECTION_CHARACTERS
    if limit >= len(text):
        return len(text)
    places = ((text.rfind(mark, start + SECTION_CHARACTERS // 2, limit), mark) for mark in _ENDS)
    return next((place + len(mark) for place, mark in places if place >= 0), limit)


def _uncutting(end: int, document: Document, openings: Sequence[int]) -> int:
    """The first place from `end` on at which a cut does no harm."""
    while True:
        if document.sentences is not None:
            later = bisect_left(openings, end)
            end = openings[later] if later < len(openings) else len(document.text)
        before = bisect_left(document.entities, end, key=_start) - 1
        reach = max((span.end for span in all_spans(document.entities[before : before + 1])), default=0)
        if end >= min(reach, len(document.text)):
            return end
        end = reach


def _later(record: dict[str, Any], distance: int) -> dict[str, Any]:
    inner = {key: [_later(span, distance) for span in record[key]] for key in ("cue", "scope") if key in record}
    return record | inner | {"start": record["start"] + distance, "end": record["end"] + distance}


def _moved(entity: Entity, distance: int) -> Entity:
    entity.start += distance
    entity.end += distance
    if entity.inner:
        entity.inner = tuple(span.moved(distance) for span in entity.inner)
    return entity
