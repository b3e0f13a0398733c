"""Reads nomen's own XML."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from nomen.core.document import Document, Entity
from nomen.core.nesting import nested
from nomen.core.tags import ELEMENTS, TagSet, element_of
from nomen.errors import NomenError
from nomen.formats import declarations, link_values, states
from nomen.formats.annotations import values_fault
from nomen.formats.xml import remarks, safe_xml
from nomen.formats.xml.remarks import Remarks
from nomen.formats.xml.safe_xml import Element, line_of
from nomen.storage.files import Input

NEW_TAGS = "new-tags"
ATTRIBUTES = ("TYPE", "SBT", "METHOD", "RULE", "ROLE", "LABEL", "CONFIDENCE", "ID")
# The element for a span whose label stands for none of the types.
UNTYPED = "span"
SPAN_ELEMENTS = (*ELEMENTS, UNTYPED)
# Elements cannot cross. A span that goes on after the one around it says by how many characters.
OVERHANG = "OVERHANG"


def recognises(head: str) -> bool:
    return safe_xml.root_name(head) == "nomen"


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    kept = Remarks()
    for element in safe_xml.children(source, remarks=True):
        root, following = element.getparent(), remarks.following(element)
        if root is None:
            if element.tag != "nomen" or element.get("version") != "1":
                cause = 'the root is not <nomen version="1">; for XML of your own, use --from any-xml'
                raise NomenError(cause, source.name, line_of(element))
            kept.prolog = remarks.as_lines(reversed(list(element.itersiblings(preceding=True))))
        else:
            if (following or [element])[-1].getnext() is None:
                kept.after, kept.epilog = remarks.as_lines(following), remarks.as_lines(root.itersiblings())
            yield _document(element, kept, source, tags)
            kept = Remarks()
        kept.before = remarks.as_lines(following)
        for node in (element, *following):
            if stray := stray_text(node, source):
                raise stray


def stray_text(top: Element, source: Input) -> NomenError | None:
    """The fault, if text stands at the start of the root or after a document."""
    text = ((top.text if top.getparent() is None else top.tail) or "").strip()
    return NomenError(f"text outside any <document>: {text[:40]!r}", source.name, line_of(top)) if text else None


@lru_cache(maxsize=1 << 16)
def entity_values(
    name: str, attributes: tuple[tuple[str, str], ...], tags: TagSet
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """An entity's fields from `type` on, and its links, as its element gives them. Raises ValueError."""
    given = dict(attributes)
    if name not in SPAN_ELEMENTS:
        raise ValueError(f"unknown element <{name}>; a document holds ENAMEX, TIMEX and NUMEX")
    if unknown := given.keys() - {*ATTRIBUTES, *link_values.ATTRIBUTES, OVERHANG}:
        known = ", ".join((*ATTRIBUTES, *link_values.ATTRIBUTES))
        raise ValueError(f"unknown attribute {min(unknown)!r}; the attributes are {known}")
    type_, subtype, method, rule, role, label, confidence, id_ = (given.get(key, "") for key in ATTRIBUTES)
    if name == UNTYPED and not type_:
        if not label or subtype:
            raise ValueError(f"<{UNTYPED}> has a LABEL, and no TYPE or SBT")
    elif not type_:
        raise ValueError(f"<{name}> has no TYPE")
    if fault := values_fault(type_ or "PRS", subtype, method or "manual", role, tags):
        raise ValueError(fault)
    if type_ and element_of(type_) != name:
        raise ValueError(f"the type {type_} belongs in <{element_of(type_)}>, not in <{name}>")
    if confidence and not 0 <= float(confidence) <= 1:
        raise ValueError(f"the confidence {confidence} is no number from 0 to 1")
    values = type_, subtype, method or "manual", rule, role, label, float(confidence) if confidence else None, id_
    return values, link_values.from_attributes(given, type_)


def _document(element: Element, kept: Remarks, source: Input, tags: TagSet) -> Document:
    if written := element.get(NEW_TAGS):
        tags = declarations.with_declared(tags, written, source.name, line_of(element))
    if element.tag != "document":
        raise NomenError(f"expected <document>, not <{element.tag}>", source.name, line_of(element))
    spans: list[Entity] = []
    text = _content(element, 0, 0, spans, kept, source, tags)
    if any(before.end > after.start for before, after in pairwise(spans)) or (spans and spans[-1].end > len(text)):
        for span in spans:
            if span.end > len(text):
                cause = f"the {OVERHANG} of {span.text!r} goes past the end of the document"
                raise NomenError(cause, source.name, line_of(element))
        spans = nested(replace(span, text=text[span.start : span.end]) for span in spans)
    id_ = element.get("id", f"{source.plain_name}:{line_of(element)}")
    lang, original = element.get(f"{safe_xml.XML}lang", ""), None if kept == Remarks() else kept
    return states.read_attributes(
        Document(text, id_, lang, spans, original=original, new_tags=tags.new), dict(element.items())
    )


def _content(
    element: Element, start: int, depth: int, spans: list[Entity], kept: Remarks, source: Input, tags: TagSet
) -> str:
    """The text of an element that begins at `start`. The spans in it are added, each before those that it holds."""
    parts = [element.text or ""]
    start += len(parts[0])
    for child in element:
        try:
            if child.tag == "char":
                part = _character(child)
            elif remarks.is_remark(child):
                part = ""
                kept.inside.append((start, depth, remarks.written(child)))
            else:
                values, links = entity_values(child.tag, tuple(child.items()), tags)
                spans.append(span := Entity(start, start, "", *values, **links))
                span.text = part = (
                    _content(child, start, depth + 1, spans, kept, source, tags) if len(child) else child.text or ""
                )
                if not part:
                    raise ValueError(f"<{child.tag}> holds no text")
                span.end += len(part)
                if overhang := child.get(OVERHANG):
                    if not overhang.isdecimal() or element.tag == "document":
                        raise ValueError(f"{OVERHANG} is a number of characters, on a tag inside another")
                    span.end += int(overhang)
        except ValueError as error:
            raise NomenError(str(error), source.name, line_of(child)) from None
        part += child.tail or ""
        parts.append(part)
        start += len(part)
    return "".join(parts)


def _character(element: Element) -> str:
    code = element.get("code", "")
    if not (code.isdecimal() and int(code) <= 0xFFFF) or len(element) or (element.text or "").strip():
        raise ValueError('expected a character as <char code="12"> </char>')
    return chr(int(code))
