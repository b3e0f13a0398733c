"""Reads nomen's own XML."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from nomen.core.document import Document, Entity
from nomen.core.tags import ELEMENTS, TagSet, element_of
from nomen.errors import NomenError
from nomen.formats import declarations
from nomen.formats.annotations import values_fault
from nomen.formats.xml import safe_xml
from nomen.formats.xml.safe_xml import Element, line_of
from nomen.storage.files import Input

NEW_TAGS = "new-tags"
ATTRIBUTES = ("TYPE", "SBT", "METHOD", "RULE", "ROLE", "LABEL", "CONFIDENCE")


def recognises(head: str) -> bool:
    return safe_xml.root_name(head) == "nomen"


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    for element in safe_xml.children(source):
        if element.getparent() is None:
            if element.tag != "nomen" or element.get("version") != "1":
                cause = 'the root is not <nomen version="1">; for XML of your own, use --from any-xml'
                raise NomenError(cause, source.name, line_of(element))
        else:
            yield _document(element, source, tags)
        if stray := stray_text(element, source):
            raise stray


def stray_text(top: Element, source: Input) -> NomenError | None:
    """The fault, if text stands at the start of the root or after a document."""
    text = ((top.text if top.getparent() is None else top.tail) or "").strip()
    return NomenError(f"text outside any <document>: {text[:40]!r}", source.name, line_of(top)) if text else None


@lru_cache(maxsize=1 << 16)
def entity_values(name: str, attributes: tuple[tuple[str, str], ...], tags: TagSet) -> tuple[Any, ...]:
    """An entity's fields from `type` on, as its element gives them. Raises ValueError."""
    given = dict(attributes)
    if name not in ELEMENTS:
        raise ValueError(f"unknown element <{name}>; a document holds ENAMEX, TIMEX and NUMEX")
    if unknown := given.keys() - ATTRIBUTES:
        raise ValueError(f"unknown attribute {min(unknown)!r}; the attributes are {', '.join(ATTRIBUTES)}")
    type_, subtype, method, rule, role, label, confidence = (given.get(key, "") for key in ATTRIBUTES)
    if fault := values_fault(type_, subtype, method or "manual", role, tags) if type_ else f"<{name}> has no TYPE":
        raise ValueError(fault)
    if element_of(type_) != name:
        raise ValueError(f"the type {type_} belongs in <{element_of(type_)}>, not in <{name}>")
    if confidence and not 0 <= float(confidence) <= 1:
        raise ValueError(f"the confidence {confidence} is no number from 0 to 1")
    return type_, subtype, method or "manual", rule, role, label, float(confidence) if confidence else None


def _document(element: Element, source: Input, tags: TagSet) -> Document:
    child = element
    if written := element.get(NEW_TAGS):
        tags = declarations.with_declared(tags, written, source.name, line_of(element))
    try:
        if element.tag != "document":
            raise ValueError(f"expected <document>, not <{element.tag}>")
        parts, entities = [element.text or ""], []
        length = len(parts[0])
        for child in element:
            if child.tag == "char":
                part = _character(child)
            else:
                values = entity_values(child.tag, tuple(child.items()), tags)
                part = child.text or ""
                if len(child):
                    part += "".join(_character(inner) + (inner.tail or "") for inner in child)
                if not part:
                    raise ValueError(f"<{child.tag}> holds no text")
                entities.append(Entity(length, length + len(part), part, *values))
            part += child.tail or ""
            parts.append(part)
            length += len(part)
    except ValueError as error:
        raise NomenError(str(error), source.name, line_of(child)) from None
    id_ = element.get("id", f"{source.plain_name}:{line_of(element)}")
    return Document("".join(parts), id_, element.get(f"{safe_xml.XML}lang", ""), entities, new_tags=tags.new)


def _character(element: Element) -> str:
    if element.tag != "char":
        raise ValueError(f"<{element.tag}> is inside an entity, and entities cannot nest")
    code = element.get("code", "")
    if not (code.isdecimal() and int(code) <= 0xFFFF) or len(element) or (element.text or "").strip():
        raise ValueError('expected a character as <char code="12"> </char>')
    return chr(int(code))
