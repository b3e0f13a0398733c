"""An XML file's elements and text, each with its place in the source."""

import codecs
import html
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lxml import etree

from nomen.core.document import Span
from nomen.errors import NomenError
from nomen.formats.declarations import INSTRUCTION
from nomen.formats.xml import safe_xml
from nomen.storage.files import Input

_QUOTED = """"[^"]*"|'[^']*'"""
_COMMENT = r"<!--.*?-->|<\?.*?\?>"
_DOCTYPE = rf"""<!DOCTYPE(?:{_QUOTED}|[^"'\[>])*+(?:\[(?:{_COMMENT}|{_QUOTED}|[^\]])*+\]\s*)?>"""
# lxml gives no offsets, but it has seen that the file is well-formed, so this cannot go astray.
_MARKUP = re.compile(
    rf"""(?P<text>[^<]+)|(?P<end></[^>]*>)|(?P<start><(?![!?])(?:[^>"']+|{_QUOTED})*+>)"""
    rf"|<!\[CDATA\[(?P<cdata>.*?)\]\]>|{_COMMENT}|{_DOCTYPE}",
    re.S,
)
_BY_FIRST_BYTES = {
    codecs.BOM_UTF8[:2]: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}
_UNKNOWN_TEXT = "\ufffc"


class Characters(NamedTuple):
    start: int
    end: int
    is_cdata: bool


@dataclass(slots=True)
class Node:
    element: safe_xml.Element
    name: str
    start: int
    content_start: int
    content_end: int = 0
    end: int = 0
    # It has text of its own, and not only white space between elements.
    is_mixed: bool = False
    children: "list[Node | Characters]" = field(default_factory=list)

    def nodes(self) -> "list[Node]":
        return [child for child in self.children if isinstance(child, Node)]


class Tree:
    def __init__(self, file: Input) -> None:
        file = file.in_memory()
        data, root = file.content(), safe_xml.parse(file, keep_entities=True)
        about: Any = root.getroottree().docinfo
        self.encoding = _BY_FIRST_BYTES.get(data[:2], about.encoding)
        try:
            self.source = data.decode(self.encoding)
        except (LookupError, UnicodeError) as error:
            raise NomenError(f"cannot read it as {self.encoding}: {error}", file.name, 1) from None
        declared = about.internalDTD.iterentities() if about.internalDTD else ()
        self._entities = {f"&{entity.name};": entity.content for entity in declared}
        # What nomen's processing instructions declare, by their places.
        self.declarations: dict[Span, str] = {}
        self.root = self._nodes(root)

    def referred_to(self, reference: str) -> str:
        """The text of a reference. One from a DTD that is not loaded is taken as in HTML, if HTML has it."""
        if reference[1] == "#":
            return chr(int(reference[3:-1], 16) if reference[2] == "x" else int(reference[2:-1]))
        text = html.unescape(re.sub("<[^>]*>", "", self._entities.get(reference) or reference))
        return _UNKNOWN_TEXT if text.endswith(";") and text != ";" else text

    def _nodes(self, root: safe_xml.Element) -> Node:
        elements = root.iter(etree.Element)
        node = top = Node(root, "", 0, 0)
        parents = []
        for found in _MARKUP.finditer(self.source):
            kind = found.lastgroup
            if kind == "start":
                element = next(elements)
                child = Node(element, safe_xml.local_name(element), *found.span())
                node.children.append(child)
                if found[0][-2] == "/":
                    child.content_end = child.end = found.end()
                else:
                    parents.append(node)
                    node = child
            elif kind == "end":
                node.content_end, node.end = found.span()
                node = parents.pop()
            elif kind:
                node.children.append(Characters(*found.span(kind), kind == "cdata"))
                node.is_mixed = node.is_mixed or not found[kind].isspace()
            elif declared := INSTRUCTION.fullmatch(found[0]):
                self.declarations[found.span()] = declared[1]
        return top.nodes()[0]
