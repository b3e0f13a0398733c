"""Label Studio: tasks with nomen's entities as predictions, and its JSON export."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from nomen.core.document import Document, Entity
from nomen.core.nesting import all_spans
from nomen.core.tags import BUILT_IN, METHODS, TagSet
from nomen.errors import NomenError
from nomen.formats import declarations
from nomen.formats.annotations import check_span, colour_of, from_utf16, in_order, label_of, labelled, labels_offered
from nomen.formats.json_values import as_json, records
from nomen.formats.output import File
from nomen.formats.xml.nomen_xml_output import attribute
from nomen.storage.files import Input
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


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    for number, (line, task) in enumerate(records(source), 1):
        try:
            document = _document(task, f"{source.plain_name}:{number}", tags)
            document.entities = in_order(document.entities, source.name)
        except (ValueError, NomenError) as error:
            raise NomenError(f"task {number}: {getattr(error, 'cause', error)}", source.name, line) from None
        except (TypeError, AttributeError, KeyError):
            raise NomenError(f"task {number} is not laid out as Label Studio's JSON", source.name, line) from None
        yield document


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    _write_tasks(documents, out)


def write_named(documents: Iterable[Document], out: IO[bytes], path: Path) -> list[File]:
    return [(f"{path.stem}.config.xml", _config(*_write_tasks(documents, out)))]


def files(documents: Iterable[Document]) -> Iterator[File]:
    tasks = io.BytesIO()
    yield from write_named(documents, tasks, Path("tasks.json"))
    yield "tasks.json", tasks.getvalue()


def _document(task: Any, default_id: str, tags: TagSet) -> Document:
    if "data" not in task:
        raise ValueError('it has no "data"; export as JSON, not as JSON-MIN')
    fields = dict(task["data"])
    if not isinstance(text := fields.pop("text", None), str):
        raise ValueError('expected a string in "text" of its "data"')
    tags = declarations.from_fields(tags, fields)
    results, is_reviewed = _results(task)
    entities = [_entity(text, result, is_reviewed, tags) for result in results if result.get("type") == "labels"]
    return Document(text, str(fields.get("id", default_id)), entities=entities, fields=fields, new_tags=tags.new)


def _results(task: Any) -> tuple[list[Any], bool]:
    """What the annotator submitted, or else the predictions, and whether it is the former."""
    submitted = [each for each in task.get("annotations") or () if not each.get("was_cancelled")]
    submitted = [each for each in submitted if each.get("ground_truth")] or submitted
    if len({str(each.get("completed_by")) for each in submitted}) > 1:
        spans = [sorted(as_json(result["value"]) for result in each["result"]) for each in submitted]
        if spans.count(spans[0]) < len(spans):
            raise ValueError("its annotators differ; mark one annotation as ground truth, or export one annotator's")
    if submitted:
        return max(reversed(submitted), key=lambda each: each.get("updated_at") or "")["result"], True
    # An export may give predictions by their numbers alone.
    predictions = [each for each in task.get("predictions") or () if isinstance(each, dict)]
    return (predictions[-1]["result"] if predictions else []), False


def _entity(text: str, result: Any, is_reviewed: bool, tags: TagSet) -> Entity:
    value = result["value"]
    start, end, labels = value.get("start"), value.get("end"), value.get("labels") or [""]
    if "text" in value and not _is_same(text[start:end], value["text"]):
        # Old versions count an emoji as two.
        start, end = from_utf16(text, start), from_utf16(text, end)
        if not _is_same(text[start:end], value["text"]):
            check_span(text, value["start"], value["end"])
            raise ValueError(f"the text at {value['start']}-{value['end']} is not {value['text']!r}")
    if len(labels) > 1:
        raise ValueError(f"{text[start:end]!r} has several labels: {', '.join(labels)}")
    entity = labelled(text, start, end, labels[0], tags)
    if not is_reviewed:
        method, _, rule = "".join((result.get("meta") or {}).get("text") or ()).partition(" ")
        entity.method, entity.rule = (method, rule) if method in METHODS else ("neural", "")
        entity.confidence = result.get("score")
    return entity


def _is_same(name: str, quoted: str) -> bool:
    """Label Studio quotes a line end as a backslash and an n."""
    return name.replace("\\n", " ").split() == quoted.replace("\\n", " ").split()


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
        out.write(before + as_json({"data": data, "predictions": [prediction]}))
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
