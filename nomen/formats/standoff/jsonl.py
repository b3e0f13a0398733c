"""JSON Lines: a document a line, with the user's other fields kept."""

from collections.abc import Iterable, Iterator
from typing import IO, Any

from nomen.core.document import Document, Entity
from nomen.core.nesting import flat
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats import declarations
from nomen.formats.annotations import check_span, in_order, labelled, values_fault
from nomen.formats.json_values import as_json, records
from nomen.storage.files import Input


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    for position, (line, fields) in enumerate(records(source), 1):
        if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
            where = "" if line else f"record {position}: "
            raise NomenError(f'{where}expected an object with a string in "text"', source.name, line)
        text, listed = fields.pop("text"), fields.pop("entities", None) or []
        if not isinstance(listed, list):
            # Tweets have a field of this name, which is theirs to keep.
            fields["original_entities"], listed = listed, []
        declared, entities = declarations.from_fields(tags, fields), []
        for number, record in enumerate(listed, 1):
            try:
                entities.append(_entity(text, record, declared))
            except ValueError as error:
                where = "" if line else f"record {position}, "
                raise NomenError(f"{where}entity {number}: {error}", source.name, line) from None
        id_ = str(fields.get("id", f"{source.plain_name}:{line or position}"))
        yield Document(text, id_, entities=in_order(entities, source.name, line), fields=fields, new_tags=declared.new)


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    for document in documents:
        entities = [entity_record(entity) for entity in document.entities]
        out.write(
            as_json(
                {"id": document.id, "text": document.text, **declarations.fields_of(document), "entities": entities}
            )
            + b"\n"
        )


def _whole(number: Any) -> Any:
    """Data frames write 10 as 10.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _entity(text: str, record: Any, tags: TagSet) -> Entity:
    entity = _span(text, record, tags)
    if isinstance(record, dict):
        # A number is an annotation tool's own count.
        entity.id = record["id"] if isinstance(record.get("id"), str) else ""
        if not isinstance(inner := record.get("inner") or [], list):
            raise ValueError('expected a list of entities in "inner"')
        entity.inner = tuple(flat(_entity(text, each, tags) for each in inner))
    return entity


def _span(text: str, record: Any, tags: TagSet) -> Entity:
    if isinstance(record, list) and len(record) == 3:
        record = dict(zip(("start", "end", "label"), record, strict=True))
    if not isinstance(record, dict):
        raise ValueError('expected an object with "start", "end" and "type"')
    start, end = _whole(record.get("start")), _whole(record.get("end"))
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


def entity_record(entity: Entity) -> dict[str, Any]:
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
    if entity.inner:
        record["inner"] = list(map(entity_record, entity.inner))
    return record
