"""JSON Lines: a document a line, with the user's other fields kept."""

import json
from collections.abc import Iterable, Iterator
from typing import IO, Any

from nomen.document import Document, Entity
from nomen.errors import NomenError
from nomen.files import Input


def read(source: Input) -> Iterator[Document]:
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise NomenError(f"not valid JSON: {getattr(error, 'msg', error)}", source.name, number) from None
        if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
            raise NomenError('expected an object with a string in "text"', source.name, number)
        yield Document(fields.pop("text"), str(fields.get("id", f"{source.plain_name}:{number}")), fields=fields)


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    for document in documents:
        entities = [_record(entity) for entity in document.entities]
        record = {"id": document.id, "text": document.text, **document.fields, "entities": entities}
        # A lone surrogate has no UTF-8 form, and its backslash form is also its JSON escape.
        out.write(json.dumps(record, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n")


def _record(entity: Entity) -> dict[str, Any]:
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
    return record
