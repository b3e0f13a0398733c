"""JSON Lines: a document a line, with the user's other fields kept."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

from nomen.core.document import Document, Entity
from nomen.core.links import has_links
from nomen.core.nesting import all_spans, flat
from nomen.core.tags import TagSet
from nomen.formats import link_values, place_values, states
from nomen.formats.annotations import check_span, in_order, labelled, values_fault
from nomen.formats.json_values import in_pieces
from nomen.formats.standoff import doccano, json_lines, prodigy
from nomen.notes import note
from nomen.storage.files import Input
from nomen.text.sections import is_long

_KEYS = frozenset({"start", "end", "text", "type", "subtype", "method", "rule", "role", "label", "confidence", "inner"})
_OFFSETS = ("start", "end", "start_offset")


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    return json_lines.documents(source, tags, partial(_fill, source.name))


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    for document in documents:
        is_linked, state = any(map(has_links, all_spans(document.entities))), states.fields_of(document)
        entities = map(partial(entity_record, is_linked=is_linked), document.entities)
        if is_linked:
            state[link_values.FLAG] = True
        if any(entity.place for entity in document.entities):
            state[place_values.FLAG] = True
        if is_long(document):
            out.writelines(chain(in_pieces(json_lines.record_of(document, state | {"entities": entities})), [b"\n"]))
        else:
            out.write(json_lines.line_of(document, state | {"entities": list(entities)}))


def _fill(file: str, document: Document, line: int) -> None:
    fields = document.fields
    for name, is_theirs in (("doccano", doccano.is_doccanos), ("prodigy", prodigy.is_prodigys)):
        # The file's first lines had no such spans, or the user has said --from jsonl.
        if not fields.keys().isdisjoint(("label", "labels", "spans")) and is_theirs(fields):
            note(f"kept the spans of {{count}} line{{s}} as a field only; --from {name} reads them", file, place=line)
    listed, has_places = fields.pop("entities", None), fields.pop(place_values.FLAG, None) == 1
    is_linked = fields.pop(link_values.FLAG, None) == 1
    if not (listed is None or listed == [] or (isinstance(listed, list) and any(map(_has_offsets, listed)))):
        # Tweets have a field of this name, and so do lists of names. It is theirs to keep.
        json_lines.set_aside(fields, "entities", listed)
    elif listed:
        read_one = partial(_entity, document.text, document.tag_set, has_places, is_linked)
        document.entities = in_order(json_lines.each(read_one, listed, "entity"), file, line)


def _has_offsets(value: Any) -> bool:
    if isinstance(value, list):
        return len(value) == 3 and not isinstance(value[0], str)
    return isinstance(value, dict) and any(key in value for key in _OFFSETS)


def _entity(text: str, tags: TagSet, has_places: bool, is_linked: bool, record: Any) -> Entity:
    entity = _span(text, record, tags)
    if isinstance(record, dict):
        entity.fields = json_lines.others(record, _KEYS)
        entity.place = place_values.taken_from(entity.fields) if has_places else None
        # A number is an annotation tool's own count, and stays among the fields.
        if isinstance(record.get("id"), str):
            entity.id = entity.fields.pop("id")
        if is_linked:
            link_values.take_keys(entity)
        if not isinstance(inner := record.get("inner") or [], list):
            raise ValueError('expected a list of entities in "inner"')
        entity.inner = tuple(flat(_entity(text, tags, has_places, is_linked, each) for each in inner))
    return entity


def _span(text: str, record: Any, tags: TagSet) -> Entity:
    if isinstance(record, list) and len(record) == 3:
        record = dict(zip(("start", "end", "label"), record, strict=True))
    if not isinstance(record, dict):
        raise ValueError('expected an object with "start", "end" and "type"')
    start, end = json_lines.whole(record.get("start")), json_lines.whole(record.get("end"))
    check_span(text, start, end)
    name = text[start:end]
    if record.get("text", name) != name:
        raise ValueError(f"the text at {start}-{end} is {name!r}, not {record['text']!r}; offsets count code points")
    type_, subtype, method, rule, role, label = (
        str(record.get(key) or "") for key in ("type", "subtype", "method", "rule", "role", "label")
    )
    if not type_:
        return labelled(text, start, end, label, tags)
    type_, subtype, method, role = type_.upper(), subtype.upper(), method.lower() or "manual", role.upper()
    if fault := values_fault(type_, subtype, method, role, tags):
        raise ValueError(fault)
    confidence = record.get("confidence")
    if confidence is not None and not (type(confidence) in (int, float) and 0 <= confidence <= 1):
        raise ValueError(f"the confidence {confidence!r} is no number from 0 to 1")
    return Entity(start, end, name, type_, subtype, method, rule, role, label, confidence)


def entity_record(entity: Entity, *, is_linked: bool = False) -> dict[str, Any]:
    """`is_linked` says that some entity of its document has links."""
    is_linked = is_linked or has_links(entity)
    record: dict[str, Any] = {
        "start": entity.start,
        "end": entity.end,
        "text": entity.text,
        "type": entity.type,
        "subtype": entity.subtype,
        "method": entity.method,
        "rule": entity.rule,
    }
    if entity.role:
        record["role"] = entity.role
    if entity.label:
        record["label"] = entity.label
    if entity.confidence is not None:
        record["confidence"] = entity.confidence
    if entity.id:
        record["id"] = entity.id
    if is_linked:
        record |= link_values.as_keys(entity)
    if entity.place:
        record |= place_values.as_keys(entity.place)
    if entity.fields:
        fields = link_values.set_aside(entity.fields) if is_linked else entity.fields
        record |= json_lines.others(fields, _KEYS | record.keys())
    if entity.inner:
        record["inner"] = [entity_record(span, is_linked=is_linked) for span in entity.inner]
    return record
