"""Reads UIMA CAS XMI, as INCEpTION exports it. It needs no type system."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from lxml import etree

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats import declarations
from nomen.formats.standoff.cas import TEXT_VIEW, Annotation, document_of, each_file, has_member
from nomen.formats.xml import safe_xml
from nomen.formats.xml.safe_xml import Element
from nomen.storage.files import Input

ID = "{http://www.omg.org/XMI}id"
CAS = "{http:///uima/cas.ecore}"
# XML 1.1, which is INCEpTION's other XMI, can refer to control characters. libxml2 knows only 1.0.
_CONTROL_CHARACTER = re.compile(rb"&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01])|x0*(?:[1-8bcef]|1[\da-f]));", re.IGNORECASE)


@dataclass(frozen=True)
class Xmi:
    """The `original` of a document: the file, whose other layers the writer gives back."""

    content: bytes


def recognises(head: str) -> bool:
    return has_member(head, ".xmi") or safe_xml.root_name(head) == "XMI"


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    return each_file(source, ".xmi", tags, _document)


def sofa_of(root: Element) -> Element | None:
    """The element that holds the text."""
    return root.find(f"{CAS}Sofa[@sofaID='{TEXT_VIEW}']")


def view_of(root: Element, sofa: Element) -> Element | None:
    return next((view for view in root.iterfind(f"{CAS}View") if view.get("sofa") == sofa.get(ID)), None)


def annotations_in(root: Element, sofa: Element) -> Iterator[tuple[Element, Annotation]]:
    """Those that the text's view lists. One that has been deleted may still stand in the file."""
    view = view_of(root, sofa)
    members = None if view is None else set(view.get("members", "").split())
    for element in root.iterfind("*"):
        if members is None or element.get(ID) in members:
            type_ = element.tag.removeprefix("{http:///").replace(".ecore}", "/").replace("/", ".")
            features: Any = element.attrib
            yield element, Annotation(type_, features, safe_xml.line_of(element))


def _document(source: Input, tags: TagSet) -> Document:
    content = _CONTROL_CHARACTER.sub(b" ", source.content())
    root = safe_xml.parse(Input(source.path, content, is_compressed=False))
    if (sofa := sofa_of(root)) is None:
        raise NomenError("not UIMA CAS XMI: it has no <cas:Sofa> with the text", source.name, safe_xml.line_of(root))
    for before in root.itersiblings(preceding=True):
        if declared := declarations.INSTRUCTION.match(etree.tostring(before, encoding="unicode")):
            tags = declarations.with_declared(tags, declared[1], source.name, safe_xml.line_of(before))
    annotations = (annotation for _, annotation in annotations_in(root, sofa))
    return replace(document_of(sofa.get("sofaString", ""), annotations, source, tags), original=Xmi(content))
