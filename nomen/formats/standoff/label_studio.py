"""Label Studio: tasks with nomen's entities as predictions, and the labelling interface for them."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from nomen.core.document import Document, Entity
from nomen.core.nesting import all_spans
from nomen.core.tags import BUILT_IN, TagSet
from nomen.formats import declarations, states
from nomen.formats.annotations import colour_of, label_of, labels_offered
from nomen.formats.json_values import as_json
from nomen.formats.output import File
from nomen.formats.standoff.label_studio_export import Exported
from nomen.formats.standoff.label_studio_export import read as read
from nomen.formats.xml.nomen_xml_output import attribute
from nomen.version import __version__

# The names in the labelling config, which each result must repeat.
_CONTROL = {"from_name": "label", "to_name": "text", "type": "labels"}
# A quotation mark inside a JSON string has a backslash before it, so this finds only keys.
_TASK_KEY = re.compile(r'(?<!\\)"(?:annotations|predictions)"\s*:\s*\[|(?<!\\)"data"\s*:\s*\{')


def recognises(head: str) -> bool:
    if head.lstrip()[:1] not in ("[", "{"):
        return False
    try:
        first, _ = json.JSONDecoder().raw_decode(head.lstrip("[ \t\r\n"))
    except (ValueError, RecursionError):
        # The first task is longer than the head.
        return _TASK_KEY.search(head) is not None
    if not isinstance(first, dict):
        return False
    return "annotation_id" in first or ("text" not in first and isinstance(first.get("data"), dict))


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    _write_tasks(documents, out)


def write_named(documents: Iterable[Document], out: IO[bytes], path: Path) -> list[File]:
    return [(f"{path.stem}.config.xml", _config(*_write_tasks(documents, out)))]


def files(documents: Iterable[Document]) -> Iterator[File]:
    tasks = io.BytesIO()
    yield from write_named(documents, tasks, Path("tasks.json"))
    yield "tasks.json", tasks.getvalue()


def _write_tasks(documents: Iterable[Document], out: IO[bytes]) -> tuple[set[str], TagSet]:
    """Returns the labels that were used, and the tags that were declared."""
    used: set[str] = set()
    tags, before = BUILT_IN, b"[\n"
    for document in documents:
        tags = tags.including(document.new_tags)
        used.update(map(label_of, all_spans(document.entities)))
        results = [_result(number, entity) for number, entity in enumerate(all_spans(document.entities), 1)]
        data = {"id": document.id, "text": document.text, **declarations.fields_of(document)}
        prediction = {"model_version": f"nomen {__version__}", "result": results}
        task: dict[str, Any] = {"data": data, "predictions": [prediction]}
        if state := states.fields_beside_labels(document):
            task["meta"] = state
        if isinstance(document.original, Exported):
            task["annotations"] = document.original.annotations
        out.write(before + as_json(task))
        before = b",\n"
    out.write(b"[]\n" if before == b"[\n" else b"\n]\n")
    return used, tags


def _result(number: int, entity: Entity) -> dict[str, Any]:
    value = {"start": entity.start, "end": entity.end, "text": entity.text, "labels": [label_of(entity)]}
    result = {"id": f"e{number}", **_CONTROL, "value": value, "meta": {"text": [f"{entity.method} {entity.rule}"]}}
    return result if entity.confidence is None else result | {"score": entity.confidence}


def _config(used: set[str], tags: TagSet) -> bytes:
    labels = [
        f'    <Label value="{attribute(label)}" background="{colour_of(label, tags)}"/>'
        for label in labels_offered(used, tags)
    ]
    lines = ['  <Labels name="label" toName="text">', *labels, "  </Labels>", '  <Text name="text" value="$text"/>']
    return "\n".join(
        ["<View>", *filter(None, [declarations.comment(tags, "<!-- {} -->")]), *lines, "</View>\n"]
    ).encode()
