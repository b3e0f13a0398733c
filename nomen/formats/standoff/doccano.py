"""doccano's JSON Lines: spans as triples in "label", or in a project with relations as objects in "entities"."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from typing import IO, Any

from nomen.core.document import Document, Entity
from nomen.core.nesting import all_spans
from nomen.core.tags import TagSet
from nomen.formats.annotations import in_order, label_of, marked
from nomen.formats.standoff import json_lines
from nomen.formats.standoff.json_lines import Fields
from nomen.formats.standoff.offsets import in_code_points, to_utf16
from nomen.notes import note
from nomen.storage.files import Input

# Older versions have "data" and "labels".
_TEXT_KEYS = ("text", "data")
_TRIPLES_KEYS = ("label", "labels")
_SPAN_KEYS = ("start_offset", "end_offset", "label")


def recognises(head: str) -> bool:
    records = json_lines.first_records(head, '"label', '"entities"')
    has_categories = any(isinstance(each, str) for record in records for each in _listed(record, "label"))
    return any(map(is_doccanos, records)) and not has_categories


def is_doccanos(record: Fields) -> bool:
    """An export has "Comments" last, and may hand on any field that was imported."""
    entities = _listed(record, "entities")
    if any(isinstance(each, dict) and "start_offset" in each for each in entities):
        return True
    if list(record)[-1:] == ["Comments"]:
        return (
            record.get("label") == []
            or _has_triples(record)
            or ("entities" in record and "label" not in record and not any(isinstance(each, dict) for each in entities))
        )
    return _has_triples(record) and not isinstance(record.get("entities"), list)


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    return json_lines.documents(source, tags, partial(_fill, source.name), _TEXT_KEYS)


def write(documents: Iterable[Document], out: IO[bytes], layout: str = "") -> None:
    """A document that came with relations keeps that layout."""
    for document in documents:
        spans = list(all_spans(document.entities))
        edges = to_utf16(document.text, [edge for span in spans for edge in (span.start, span.end)])
        triples = list(zip(edges[::2], edges[1::2], map(label_of, spans), strict=True))
        fields = dict(document.fields)
        has_relations = isinstance(fields.get("relations"), list) and all(map(_is_relation, fields["relations"]))
        own: Fields = {"label": triples}
        if has_relations or layout == "relations":
            ids, relations = _ids(spans), fields.pop("relations") if has_relations else []
            known = set(ids)
            # doccano's import fails on a relation whose span is missing.
            whole = [each for each in relations if {each["from_id"], each["to_id"]} <= known]
            note("left out {count} relation{s} whose span is gone", document.id, len(relations) - len(whole))
            entities = [
                {"id": id_, **dict(zip(_SPAN_KEYS, span, strict=True))} for id_, span in zip(ids, triples, strict=True)
            ]
            own = {"entities": entities, "relations": whole}
        out.write(json_lines.line_of(replace(document, fields=fields), own))


def _listed(record: Fields, key: str) -> list[Any]:
    return record[key] if isinstance(record.get(key), list) else []


def _has_triples(record: Fields) -> bool:
    return any(
        isinstance(each, list) and [type(json_lines.whole(part)) for part in each] == [int, int, str]
        for key in _TRIPLES_KEYS
        for each in _listed(record, key)
    )


def _is_relation(value: Any) -> bool:
    return isinstance(value, dict) and type(value.get("from_id")) is type(value.get("to_id")) is int


def _fill(file: str, document: Document, place: int) -> None:
    fields, text, tags = document.fields, document.text, document.tag_set
    has_objects = any(isinstance(each, dict) and "start_offset" in each for each in _listed(fields, "entities"))
    keys = ["entities"] if has_objects or "relations" in fields else []
    key = next((key for key in (*keys, *_TRIPLES_KEYS, "entities") if isinstance(fields.get(key), list)), None)
    if key is None and isinstance(fields.get("label"), str):
        raise ValueError('expected spans in "label", as in [[0, 4, "PER"]]')
    records = json_lines.each(_record, fields.pop(key) if key else [], "span")
    spans = in_code_points(text, [(record["start_offset"], record["end_offset"]) for record in records])

    def entity(given: tuple[Fields, tuple[int, int]]) -> Entity | None:
        record, span = given
        found = marked(text, *span, record["label"], tags)
        return found and replace(found, fields=json_lines.others(record, _SPAN_KEYS))

    document.entities = in_order(json_lines.each(entity, list(zip(records, spans, strict=True)), "span"), file, place)
    document.checksum = document.no_gold = ""


def _record(span: Any) -> Fields:
    record = dict(zip(_SPAN_KEYS, span, strict=True)) if isinstance(span, list) and len(span) == 3 else span
    if isinstance(record, dict):
        record |= {key: json_lines.whole(record.get(key)) for key in _SPAN_KEYS}
        if [type(record[key]) for key in _SPAN_KEYS] == [int, int, str]:
            return record
    raise ValueError('expected [0, 4, "PER"], or an object with "start_offset", "end_offset" and "label"')


def _ids(spans: list[Entity]) -> list[int]:
    """Those that the spans came with, and unused ones for the rest."""
    given = [id_ if type(id_ := span.fields.get("id")) is int else None for span in spans]
    unused = count(max((id_ for id_ in given if id_ is not None), default=0) + 1)
    return [next(unused) if id_ is None else id_ for id_ in given]
