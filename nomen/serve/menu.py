"""The formats that the page offers for a result: those of the table of formats that can be written for it."""

from dataclasses import replace
from typing import Any

from nomen.core.document import Document
from nomen.errors import NomenError
from nomen.formats.choosing import output_format
from nomen.formats.format import Format
from nomen.formats.table import FORMATS
from nomen.notes import collecting
from nomen.serve.transfers import as_download

# A writer is tried on so much of the longest document. It is more than a workbook's cell holds.
_TRIED_CHARACTERS = 40_000
_TRIED_NAMES = 50
_GROUPS = _OWN, _READING, _TOOLS, _TOKENS = (
    "The text with its tags",
    "To read or count",
    "For annotation tools",
    "A word at a time",
)


def menu(documents: list[Document], sources: set[Format]) -> dict[str, Any]:
    """`sources` are the formats that the documents were read from."""
    source = next(iter(sources)) if len(sources) == 1 else None
    sample = _sample(documents)
    offered = [each for each in FORMATS.values() if each.writes and _works(each, source, sample, documents)]
    suited = output_format(None, source or FORMATS["text"])
    offered.sort(key=lambda each: (_GROUPS.index(_group(each)), each != suited))
    formats = [{"name": each.name, "title": each.title, "group": _group(each)} for each in offered]
    return {"formats": formats, "suited": (suited if suited in offered else offered[0]).name}


def _works(writer: Format, source: Format | None, sample: Document, documents: list[Document]) -> bool:
    # It would give back what was sent, with no tags.
    if writer == source == FORMATS["text"]:
        return False
    if writer == source and writer.in_place:
        return True
    try:
        if limit := writer.written_limit:
            limit.check(max((len(d.text) + limit.mark_bytes * len(d.entities) for d in documents), default=0), "", "")
        with collecting():
            # With no names to link, linking's lists need not be loaded.
            as_download([replace(sample, entities=[]) if writer.needs_links else sample], writer)
    except NomenError:
        return False
    return True


def _sample(documents: list[Document]) -> Document:
    """It lacks its source, so a writer that only adds tags to a file of its own kind refuses it."""
    longest = max(documents, key=lambda document: len(document.text), default=Document(""))
    entities = [entity for entity in longest.entities[:_TRIED_NAMES] if entity.end <= _TRIED_CHARACTERS]
    text = longest.text[:_TRIED_CHARACTERS]
    return replace(longest, text=text, entities=entities, sentences=None, original=None, layout=())


def _group(writer: Format) -> str:
    if writer.is_report or writer.is_table or writer == FORMATS["text"]:
        return _READING
    if writer.retagged:
        return _TOKENS
    return _TOOLS if writer.module.startswith("standoff.") and writer.by_content else _OWN
