"""Tells of the work, beside the tags, that annotators did and that an output's format has no place for."""

from collections.abc import Iterable, Iterator

from nomen.core.document import Document
from nomen.formats.format import Format
from nomen.formats.xml.remarks import Remarks
from nomen.notes import note

_WORDING = "left out the {} of {{count}} document{{s}}, which only {} can hold"
_LOSSES = {
    "remarks": _WORDING.format("comments", "--to xml"),
    "entity fields": _WORDING.format("entities' own fields", "--to jsonl or prodigy"),
    "fields": _WORDING.format("relations or comments", "a JSON format"),
}


def with_losses_counted(documents: Iterable[Document], writer: Format, file: str) -> Iterator[Document]:
    counts = dict.fromkeys(_LOSSES, 0)
    for document in documents:
        for kind in () if writer.is_report else _further_work(document):
            counts[kind] += kind not in writer.holds
        yield document
    for kind, count in counts.items():
        note(_LOSSES[kind], file, count, place=object())


def _further_work(document: Document) -> Iterator[str]:
    if isinstance(document.original, Remarks):
        yield "remarks"
    # An id there is only a tool's own count.
    if any(entity.fields and entity.fields.keys() - {"id"} for entity in document.entities):
        yield "entity fields"
    if document.corrected and (document.fields.get("relations") or document.fields.get("Comments")):
        yield "fields"
