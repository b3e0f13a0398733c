"""Writes nomen's own XML. Every document is validated against the XSD first."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import IO

from lxml import etree

from nomen.core.document import Document, Entity
from nomen.core.labels import is_known_label
from nomen.core.links import has_links
from nomen.core.nesting import all_spans
from nomen.core.tags import element_of
from nomen.errors import NomenError
from nomen.formats import link_values, states
from nomen.formats.annotations import values_fault
from nomen.formats.schema_copies import xsd_name
from nomen.formats.xml.nomen_xml import ATTRIBUTES, NEW_TAGS, OVERHANG, UNTYPED
from nomen.formats.xml.remarks import Remarks, woven
from nomen.formats.xml.safe_xml import NOT_IN_XML
from nomen.storage.resources import SCHEMAS
from nomen.text.sections import is_long, sections

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
_ROOT = b'<nomen version="1">\n'
_CLOSING = b"</nomen>\n"
_BATCH_CHARACTERS = 200_000
_DOCUMENT_WEIGHT = 100
# Well within what the reader takes.
_MAX_DEPTH = 200
_END_TAG = b"</document>\n"
_XSD = ' xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="{}">\n'
_SPECIAL = re.compile(r"[&<>\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
# A parser would turn a bare carriage return, and white space in an attribute, into something else.
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_ATTRIBUTE_ESCAPES = str.maketrans(_ESCAPES | {'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})


def write(documents: Iterable[Document], out: IO[bytes], xsd: str = "") -> None:
    """A document whose `original` is bytes stands for some that a worker has written."""
    root = _ROOT.removesuffix(b">\n") + _XSD.format(attribute(xsd)).encode() if xsd else _ROOT
    declaration, epilog = _DECLARATION, ""
    for batch in _batches(documents):
        first = batch[0]
        if isinstance(first.original, bytes):
            parts = [first.original]
        else:
            parts = _in_parts(first) if is_long(first) else [_validated(*batch)]
        # Where files are joined, what stood between their roots comes to stand between their documents.
        kept = _remarks(first)
        out.writelines(
            [declaration, (epilog + kept.prolog).encode(), root, kept.before.encode(), *parts, kept.after.encode()]
        )
        declaration, root, epilog = b"", b"", kept.epilog
    out.write(declaration + root + _CLOSING + epilog.encode())


def stands_anywhere(document: Document) -> bool:
    """Whether it is written the same wherever it comes in a file."""
    return not (_remarks(document).prolog or _remarks(document).epilog)


def _remarks(document: Document) -> Remarks:
    return document.original if isinstance(document.original, Remarks) else Remarks()


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Starting the validator costs more than a short document does. A long or special one is a batch by itself."""
    batch: list[Document] = []
    size = 0
    for document in documents:
        is_special = isinstance(document.original, bytes | Remarks)
        weight = _BATCH_CHARACTERS if is_special else len(document.text) + _DOCUMENT_WEIGHT
        if batch and size + weight > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += weight
        if is_special:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _validated(*documents: Document) -> bytes:
    elements = "".join(map(_element, documents)).encode()
    has_new_tags = any(document.new_tags for document in documents)
    for document in documents if has_new_tags else ():
        _check_declared(document)
    try:
        etree.fromstring(_DECLARATION + _ROOT + elements + _CLOSING, _validating_parser(has_new_tags))
    except etree.XMLSyntaxError as error:
        if len(documents) > 1:
            # One at a time, to tell which it is.
            return b"".join(map(_validated, documents))
        raise NomenError(f"its XML would not be valid: {error.msg}", documents[0].id) from None
    return elements


def _check_declared(document: Document) -> None:
    """The schema for new tags lets any in."""
    tags = document.tag_set
    for e in all_spans(document.entities):
        if e.type and (fault := values_fault(e.type, e.subtype, e.method, e.role, tags)):
            raise NomenError(f"its XML would not be valid: {fault}", document.id)


def _in_parts(document: Document) -> list[bytes]:
    """The validator builds a tree, which takes ten times the memory of the text."""
    elements = map(_validated, sections(replace(document, sentences=None)))
    contents = [element[element.index(b">") + 1 : -len(_END_TAG)] for element in elements]
    if _remarks(document).inside:
        return [_element(document).encode()]
    return [_start_tag(document).encode(), *contents, _END_TAG]


def entity_tags(e: Entity) -> tuple[str, str]:
    opening, closing = _tags(e.type, e.subtype, e.method, e.rule, e.role, e.label, e.confidence, e.id)
    return f"{opening[:-1]}{attributes(link_values.as_attributes(e))}>" if has_links(e) else opening, closing


def escaped(text: str) -> str:
    """Text for an element of other XML, which has no <char>: a space stands for what XML cannot hold."""
    return _SPECIAL.sub(lambda special: _ESCAPES.get(special[0], " "), text)


def _start_tag(document: Document) -> str:
    state = {key: "true" if value is True else value for key, value in states.attributes_of(document).items()}
    others = {"xml:lang": document.lang, NEW_TAGS: " ".join(document.new_tags), **state}
    return f'<document id="{attribute(document.id)}"{attributes(others)}>'


def _element(document: Document) -> str:
    text = document.text
    markup: list[tuple[int, str]] = []
    for e in document.entities:
        if not (e.type or document.has_free_labels or is_known_label(e.label)):
            cause = f"the label {e.label!r} is none of nomen's types; declare it with --new-tag, or write --to jsonl"
            raise NomenError(f"its XML would not be valid: {cause}", document.id)
        if e.inner:
            markup += _nested_tags(e, document.id)
        else:
            opening, closing = entity_tags(e)
            markup += (e.start, opening), (e.end, closing)
    if isinstance(document.original, Remarks):
        markup = woven(text, markup, document.original)
    parts, done = [_start_tag(document)], 0
    for place, tag in markup:
        parts += text[done:place], tag
        done = place
    parts.append(text[done:])
    if _SPECIAL.search(text):
        parts[1::2] = [_SPECIAL.sub(_escaped, part) for part in parts[1::2]]
    return "".join(parts) + "</document>\n"


def _nested_tags(entity: Entity, document_id: str) -> Iterator[tuple[int, str]]:
    """The start and end tags of an entity and its inner spans, in order, with their offsets."""
    unclosed: list[tuple[int, str]] = []
    for span in (entity, *entity.inner):
        while unclosed and unclosed[-1][0] <= span.start:
            yield unclosed.pop()
        if len(unclosed) == _MAX_DEPTH:
            raise NomenError(f"spans at {span.start} nest more than {_MAX_DEPTH} deep; use --to jsonl", document_id)
        opening, closing = entity_tags(span)
        end = min(span.end, unclosed[-1][0]) if unclosed else span.end
        yield span.start, opening if end == span.end else f'{opening[:-1]} {OVERHANG}="{span.end - end}">'
        unclosed.append((end, closing))
    yield from reversed(unclosed)


@lru_cache(maxsize=1 << 13)
def _tags(
    type_: str, subtype: str, method: str, rule: str, role: str, label: str, confidence: float | None, id_: str
) -> tuple[str, str]:
    values = type_, subtype, method, rule, role, label, "" if confidence is None else str(confidence), id_
    element = element_of(type_) if type_ else UNTYPED
    return f"<{element}{attributes(dict(zip(ATTRIBUTES, values, strict=True)))}>", f"</{element}>"


def _escaped(special: re.Match[str]) -> str:
    return _ESCAPES.get(special[0]) or f'<char code="{ord(special[0])}"> </char>'


def attribute(value: str) -> str:
    return NOT_IN_XML.sub("\ufffd", value).translate(_ATTRIBUTE_ESCAPES)


def attributes(values: dict[str, str]) -> str:
    """Those that have a value, each after a space."""
    return "".join(f' {key}="{attribute(value)}"' for key, value in values.items() if value)


@cache
def _validating_parser(has_new_tags: bool) -> etree.XMLParser:
    return etree.XMLParser(schema=etree.XMLSchema(file=str(SCHEMAS / xsd_name(has_new_tags))), huge_tree=True)
