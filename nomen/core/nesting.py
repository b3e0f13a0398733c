"""Spans that annotators have laid over each other. One of them is the entity, and it keeps the rest as `inner`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from nomen.core.document import Entity


def all_spans(entities: Iterable[Entity]) -> Iterator[Entity]:
    """Each entity and then its inner spans, for a format that can hold them all."""
    for entity in entities:
        yield entity
        yield from entity.inner


def flat(entities: Iterable[Entity]) -> Iterator[Entity]:
    """The same with no span inside another, to be changed one by one and given to `nested`."""
    return (replace(span, inner=()) if span.inner else span for span in all_spans(entities))


def nested(spans: Iterable[Entity]) -> list[Entity]:
    """Entities in order that do not overlap. Nothing but an exact repeat is dropped, and no span is changed.

    Of spans that overlap, the entity is the one that starts first, then the longest, then one whose label has a type,
    and then the first given. So an inner span that crosses its entity ends after it.
    """
    entities: list[Entity] = []
    inner: dict[int, list[Entity]] = {}
    twins: list[Entity] = []
    for span in sorted(flat(spans), key=lambda span: (span.start, -span.end, not span.type)):
        if not twins or (twins[0].start, twins[0].end) != (span.start, span.end):
            twins = []
        elif span in twins:
            continue
        twins.append(span)
        if entities and span.start < entities[-1].end:
            inner.setdefault(len(entities) - 1, []).append(span)
        else:
            entities.append(span)
    for index, kept in inner.items():
        entities[index] = replace(entities[index], inner=tuple(kept))
    return entities


def manual_entities(entities: Iterable[Entity]) -> list[Entity]:
    """Copies of what a person has tagged, even where it lies inside a tag of nomen's."""
    return nested(replace(span, inner=()) for span in all_spans(entities) if span.method == "manual")
