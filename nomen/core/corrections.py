"""Whether a person has been through a document's tags. A tag that they have deleted leaves no trace by itself."""

import warnings
from dataclasses import replace
from zlib import crc32

from nomen.core.document import Document, Entity
from nomen.core.links import has_links
from nomen.core.nesting import all_spans, manual_entities
from nomen.core.schemes import Scheme
from nomen.notes import NomenWarning

# Why a document is no gold. Its annotators skipped it, rejected it or never came to it:
UNCHECKED = "unchecked"
# Or it is a task on its way to them. That is not stored, since it is then like any other output of nomen's.
UNSENT = "unsent"


def checksum_of(document: Document) -> str:
    """Of the text and the tags, so that it is the same in any format that holds them, however that is laid out."""
    tags = "\n".join(
        f"{e.start} {e.end} {e.type} {e.subtype} {e.role} {e.label} {e.method} {e.id} {e.fields or ''}{_links(e)}"
        for e in all_spans(document.entities)
    )
    # Stored files depend on this. The name also keeps a data frame from taking it for a number.
    return f"crc-{crc32(_bytes(tags), crc32(_bytes(document.text))):08x}"


def is_edited(document: Document) -> bool:
    """Whether it has been changed since nomen tagged it."""
    return bool(document.checksum) and document.checksum != checksum_of(document)


def may_be_corrected(document: Document) -> bool:
    """Whether tagging it could undo a person's work. With no checksum, tags of nomen's cannot be shown untouched."""
    if document.corrected or document.checksum:
        return document.corrected or is_edited(document)
    return any(span.method != "manual" for span in all_spans(document.entities))


def is_gold(document: Document) -> bool:
    return not document.no_gold or (document.no_gold == UNCHECKED and is_edited(document))


def with_manual_tags_only(document: Document) -> Document:
    if not (document.entities or document.checksum or document.corrected):
        return document
    no_gold = "" if is_gold(document) else document.no_gold
    return replace(document, entities=manual_entities(document.entities), checksum="", corrected=False, no_gold=no_gold)


def as_corrected(document: Document, scheme: Scheme | None) -> Document:
    """A copy that needs no checksum to show what it is. Of all that a tagger gives, only these have none."""
    copy = replace(document, entities=[entity.moved(0) for entity in document.entities], checksum="")
    if is_edited(document):
        copy.corrected, copy.no_gold = True, "" if is_gold(document) else document.no_gold
    if scheme:
        for span in all_spans(copy.entities):
            span.label = scheme.relabel(span) or span.label
    return copy


def stamped(result: Document, given: Document) -> Document:
    """Gives a tagger's result its checksum. A name that was found again keeps its place and a user's own fields."""
    if earlier := {(entity.start, entity.end): entity for entity in given.entities if entity.fields or entity.place}:
        for entity in result.entities:
            if same := earlier.get((entity.start, entity.end)):
                entity.fields, entity.place = same.fields or entity.fields, same.place
    result.place_entities()
    result.checksum = checksum_of(result)
    return result


def told_if_passed_through(result: Document) -> Document:
    if not result.checksum:
        told = "kept a document unchanged, since a person may have corrected its tags; load(retag=True) tags anew"
        warnings.warn(told, NomenWarning, stacklevel=2)
    return result


def _links(entity: Entity) -> str:
    """Data frames round numbers."""
    if not has_links(entity):
        return ""
    value = f"{entity.value:.9g}" if isinstance(entity.value, int | float) else entity.value
    point = " ".join(f"{degrees:.5f}" for degrees in entity.coordinates or ())
    return f" {entity.base}|{entity.referent}|{value}|{entity.unit}|{point}"


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
