"""Checks nomen's XML against the XSD 1.1 schema, which knows which SBT goes with which TYPE, and what is declared."""

from collections.abc import Iterator
from functools import cache, lru_cache
from xml.etree.ElementTree import Element, SubElement

import xmlschema

from nomen.core.tags import BUILT_IN, TagSet, tag_set
from nomen.errors import NomenError
from nomen.formats.xml import safe_xml
from nomen.formats.xml.nomen_xml import NEW_TAGS, SPAN_ELEMENTS, entity_values, stray_text
from nomen.storage.files import Input
from nomen.storage.resources import SCHEMAS

Attributes = tuple[tuple[str, str], ...]

# Sound forms of the elements that hold others, to check a child in.
_PARENTS = {
    "nomen": {"version": "1"},
    "document": {"id": ""},
    "ENAMEX": {"TYPE": "PRS"},
    "TIMEX": {"TYPE": "TME"},
    "NUMEX": {"TYPE": "MSR"},
    "span": {"LABEL": "MISC"},
    "char": {"code": "0"},
}
_ANY_TEXT = ("id", "ID", "checksum", "BASE", "REFERENT", "UNIT")
_SCHEMA_HINT = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"


def faults(source: Input) -> Iterator[NomenError]:
    """Every fault, in the file's order. The file is streamed."""
    try:
        for top in safe_xml.children(source):
            is_root = top.getparent() is None
            if is_root and top.tag != "nomen":
                raise NomenError(f"the root is <{top.tag}>, not <nomen>", source.name, safe_xml.line_of(top))
            for element, cause in _causes(top, () if is_root else ("nomen",), BUILT_IN):
                yield NomenError(cause, source.name, safe_xml.line_of(element))
            if stray := stray_text(top, source):
                yield stray
    except NomenError as error:
        yield error


def _causes(
    element: safe_xml.Element, parents: tuple[str, ...], tags: TagSet
) -> Iterator[tuple[safe_xml.Element, str]]:
    # A schema that the file names is never loaded.
    free = _ANY_TEXT if element.tag == "NUMEX" else (*_ANY_TEXT, "VALUE")
    attributes = tuple((key, "" if key in free else value) for key, value in element.items() if key != _SCHEMA_HINT)
    cause, is_in_place = _fault(parents, element.tag, attributes, tags)
    if element.tag == "document":
        try:
            tags = tag_set(element.get(NEW_TAGS, "").split())
        except NomenError as error:
            cause = error.cause
    if not cause and element.tag in SPAN_ELEMENTS and not (element.text or len(element)):
        cause = f"<{element.tag}> holds no text"
    if not cause and element.tag == "char" and (element.text or "").strip():
        cause = "<char> holds text"
    if cause:
        yield element, cause
    if parents and is_in_place:
        for child in element:
            yield from _causes(child, (*parents, element.tag), tags)


@lru_cache(maxsize=4096)
def _fault(parents: tuple[str, ...], name: str, attributes: Attributes, tags: TagSet) -> tuple[str, bool]:
    """What is wrong with an element, and whether it may stand where it does.

    The schema asks for no order, so each kind of element is checked once, alone in its parents.
    """
    parent = holder = Element("holder")
    for tag in parents:
        parent = SubElement(parent, tag, _PARENTS[tag])
        if tag == "document" and tags.new:
            parent.set(NEW_TAGS, " ".join(tags.new))
    element = SubElement(parent, name, dict(attributes))
    errors = list(_schema().iter_errors(holder[0]))
    if not errors:
        return "", True
    is_entity = name in SPAN_ELEMENTS and "document" in parents and parents[-1] != "char"
    if parents and not is_entity and any(error.elem is not element for error in errors):
        return f"<{name}> is not allowed in <{parents[-1]}>", False
    if is_entity:
        try:
            entity_values(name, attributes, tags)
        except ValueError as plainer:
            return str(plainer), True
    return f"<{name}>: {' '.join((errors[0].reason or errors[0].message).split())}", True


@cache
def _schema() -> xmlschema.XMLSchema11:
    return xmlschema.XMLSchema11(str(SCHEMAS / "nomen-1.1.xsd"), allow="local")
