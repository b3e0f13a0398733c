"""Reads Label Studio's tasks: what an annotator has submitted, or else the predictions, which are no gold."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from nomen.core.corrections import UNCHECKED, UNSENT, checksum_of
from nomen.core.document import Document, Entity
from nomen.core.tags import METHODS, TagSet
from nomen.errors import NomenError
from nomen.formats import declarations, states
from nomen.formats.annotations import check_span, from_utf16, in_order, label_of, marked
from nomen.formats.json_values import records
from nomen.formats.standoff.json_lines import probability
from nomen.storage.files import Input


@dataclass
class Exported:
    """The `original` of a task from an export: all that its annotators did, which goes back as it came."""

    annotations: list[Any]


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    tasks = list(records(source))
    is_export = any(isinstance(task, dict) and "annotations" in task for _, task in tasks)
    for number, (line, task) in enumerate(tasks, 1):
        try:
            document = _document(task, source, number, is_export, tags)
        except (ValueError, NomenError) as error:
            raise NomenError(f"task {number}: {getattr(error, 'cause', error)}", source.name, line) from None
        except (TypeError, AttributeError, KeyError):
            raise NomenError(f"task {number} is not laid out as Label Studio's JSON", source.name, line) from None
        yield document


def _document(task: Any, source: Input, number: int, is_export: bool, tags: TagSet) -> Document:
    if "data" not in task:
        raise ValueError('it has no "data"; export as JSON, not as JSON-MIN')
    fields = dict(task["data"])
    if not isinstance(text := fields.pop("text", None), str):
        raise ValueError('expected a string in "text" of its "data"')
    tags = declarations.from_fields(tags, fields)
    document = Document(text, str(fields.get("id", f"{source.plain_name}:{number}")), fields=fields, new_tags=tags.new)
    annotations = list(task.get("annotations") or ())
    document.original = Exported(annotations) if is_export else None
    if submitted := [each for each in annotations if not each.get("was_cancelled")]:
        document.entities = in_order(_agreed(text, submitted, tags), source.name, number)
        document.corrected = True
        return document
    # An export may give predictions by their numbers alone.
    predictions = [each["result"] for each in task.get("predictions") or () if isinstance(each, dict)] or [[]]
    document.entities = in_order(_spans(text, predictions[-1], tags, are_predicted=True), source.name, number)
    states.take_fields(document, dict(task["meta"]) if isinstance(task.get("meta"), dict) else {})
    if is_export or not document.checksum:
        # Annotators cannot change a prediction.
        document.checksum = "" if document.corrected else checksum_of(document)
    document.no_gold = UNCHECKED if is_export else document.no_gold or UNSENT
    return document


def _agreed(text: str, submitted: list[Any], tags: TagSet) -> list[Entity | None]:
    """The ground truth, or what each annotator's last annotation has. Only the spans count."""
    chosen = [each for each in submitted if each.get("ground_truth")] or submitted
    last = {
        str(each.get("completed_by")): each for each in sorted(chosen, key=lambda each: each.get("updated_at") or "")
    }
    readings = [_spans(text, each["result"], tags, are_predicted=False) for each in last.values()]
    if len({frozenset((e.start, e.end, label_of(e)) for e in spans if e) for spans in readings}) > 1:
        raise ValueError("its annotators differ; mark one annotation as ground truth, or export one annotator's")
    return readings[0]


def _spans(text: str, results: list[Any], tags: TagSet, *, are_predicted: bool) -> list[Entity | None]:
    """Relations, choices and comments are no spans. A region with several labels is a span for each."""
    spans = []
    for result in (result for result in results if result.get("type") == "labels"):
        start, end = _offsets(text, result["value"])
        for label in result["value"].get("labels") or [""]:
            spans.append(span := marked(text, start, end, label, tags))
            if span and are_predicted:
                method, _, rule = "".join((result.get("meta") or {}).get("text") or ()).partition(" ")
                span.method, span.rule = (method, rule) if method in METHODS else ("neural", "")
                span.confidence = probability(result.get("score"))
    return spans


def _offsets(text: str, value: Any) -> tuple[int, int]:
    start, end = value.get("start"), value.get("end")
    if "text" in value and not _is_same(text[start:end], value["text"]):
        # Old versions count an emoji as two.
        start, end = from_utf16(text, start), from_utf16(text, end)
        if not _is_same(text[start:end], value["text"]):
            check_span(text, value["start"], value["end"])
            raise ValueError(f"the text at {value['start']}-{value['end']} is not {value['text']!r}")
    return start, end


def _is_same(name: str, quoted: str) -> bool:
    """Label Studio quotes a line end as a backslash and an n."""
    return name.replace("\\n", " ").split() == quoted.replace("\\n", " ").split()
