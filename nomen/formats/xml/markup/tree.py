"""An XML file's elements and text, each with its place in the source. Nodes are made only as they are visited."""

import codecs
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from nomen.core.document import Span
from nomen.errors import NomenError
from nomen.formats.declarations import INSTRUCTION
from nomen.formats.xml import safe_xml
from nomen.formats.xml.markup.records import Records
from nomen.storage.files import Input

QUOTED = """"[^"]*"|'[^']*'"""
_COMMENT = r"<!--.*?-->|<\?.*?\?>"
_DOCTYPE = rf"""<!DOCTYPE(?:{QUOTED}|[^"'\[>])*+(?:\[(?:{_COMMENT}|{QUOTED}|[^\]])*+\]\s*)?>"""
NO_ELEMENT = rf"<!\[CDATA\[(?P<cdata>.*?)\]\]>|{_COMMENT}|{_DOCTYPE}"
# lxml gives no offsets, but it has seen that the file is well-formed, so this cannot go astray.
_MARKUP = re.compile(
    rf"""(?P<text>[^<]+)|(?P<end></[^>]*>)|(?P<start><(?![!?])(?:[^>"']+|{QUOTED})*+>)"""
    rf"|{NO_ELEMENT}",
    re.S,
)
_NAME = re.compile(r"<(?:([^\s/>:]+):)?([^\s/>]+)")
_WORD = re.compile(r"<(?:[^\s/>:]+:)?(?:w|token)[\s>]")
_ATTRIBUTE = re.compile(rf"\s([^\s=]+)\s*=\s*({QUOTED})")
_IN_VALUE = re.compile(r"&[^;]+;|\r\n|[\t\r\n]")
_BY_FIRST_BYTES = {
    codecs.BOM_UTF8[:2]: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}
_UNKNOWN_TEXT = "\ufffc"
_CONTENT_END, _END, _AFTER, _IS_MIXED = range(2, 6)


class Characters(NamedTuple):
    start: int
    end: int
    is_cdata: bool


@dataclass(slots=True)
class Node:
    tree: "Tree"
    parent: "Node | None"
    number: int
    prefix: str
    name: str
    attributes: dict[str, str]
    # By prefix.
    namespaces: dict[str, str]
    start: int
    content_start: int
    content_end: int
    end: int
    # The number of the first element that is not inside it.
    after: int
    # It has text or words of its own, and not only white space between elements.
    is_mixed: int

    @property
    def namespace(self) -> str:
        return self.namespaces.get(self.prefix, "")

    def get(self, name: str) -> str:
        """An attribute's value, or nothing."""
        value = self.attributes.get(name, "")
        return value and _IN_VALUE.sub(lambda part: self.tree.referred_to(part[0]) if part[0][0] == "&" else " ", value)

    def nodes(self) -> "Iterator[Node]":
        number = self.number + 1
        while number < self.after:
            yield (child := self.tree.node(number, self))
            number = child.after

    def outwards(self) -> "list[Node]":
        return [self, *(self.parent.outwards() if self.parent else ())]

    def children(self) -> "Iterator[Node | Characters]":
        done = self.content_start
        for child in self.nodes():
            if done < child.start:
                yield from self.tree.characters(done, child.start)
            yield child
            done = child.end
        if done < self.content_end:
            yield from self.tree.characters(done, self.content_end)


class Tree:
    def __init__(self, file: Input) -> None:
        self.name, file = file.name, file.in_memory()
        data, about = file.content(), safe_xml.checked(file)
        self.encoding = encoding_of(data, about.encoding)
        try:
            self.source = data.decode(self.encoding)
        except (LookupError, UnicodeError) as error:
            raise NomenError(f"cannot read it as {self.encoding}: {error}", file.name, 1) from None
        declared = about.internalDTD.iterentities() if about.internalDTD else ()
        self._entities = {f"&{entity.name};": entity.content for entity in declared}
        # What nomen's processing instructions declare, by their places.
        self.declarations: dict[Span, str] = {}
        # The numbers of each `Node`, from `start` on.
        self._elements: Records[tuple[int, ...]] = Records(lambda *numbers: numbers, 6)
        self._scan()

    def node(self, number: int, parent: Node | None) -> Node:
        places = self._elements[number]
        prefix, name, attributes, declared = _start_tag(self.source[places[0] : places[1]])
        namespaces = parent.namespaces if parent else {}
        namespaces = namespaces | declared if declared else namespaces
        return Node(self, parent, number, prefix, name, attributes, namespaces, *places)

    def characters(self, start: int, end: int) -> Iterator[Characters]:
        for found in _MARKUP.finditer(self.source, start, end):
            if kind := found.lastgroup:
                yield Characters(*found.span(kind), kind == "cdata")

    def referred_to(self, reference: str) -> str:
        """The text of a reference. One from a DTD that is not loaded is taken as in HTML, if HTML has it."""
        if reference[1] == "#":
            return chr(int(reference[3:-1], 16) if reference[2] == "x" else int(reference[2:-1]))
        text = html.unescape(re.sub("<[^>]*>", "", self._entities.get(reference) or reference))
        return _UNKNOWN_TEXT if text.endswith(";") and text != ";" else text

    def _scan(self) -> None:
        elements, count = self._elements, 0
        unclosed: list[int] = []
        for found in _MARKUP.finditer(self.source):
            kind, (start, end) = found.lastgroup, found.span()
            if kind == "start":
                if len(unclosed) == safe_xml.MAX_DEPTH:
                    raise NomenError(safe_xml.TOO_DEEP, self.name, self.source.count("\n", 0, start) + 1)
                if unclosed and _WORD.match(self.source, start):
                    elements.set(unclosed[-1], _IS_MIXED, True)
                elements.append((start, end, end, end, count + 1, False))
                if self.source[end - 2] != "/":
                    unclosed.append(count)
                count += 1
            elif kind == "end":
                number = unclosed.pop()
                elements.set(number, _CONTENT_END, start)
                elements.set(number, _END, end)
                elements.set(number, _AFTER, count)
            elif kind:
                if unclosed and not found[kind].isspace():
                    elements.set(unclosed[-1], _IS_MIXED, True)
            elif declared := INSTRUCTION.fullmatch(found[0]):
                self.declarations[start, end] = declared[1]


def encoding_of(data: bytes, declared: str) -> str:
    """One that keeps a byte order mark as a character, so that it is written back."""
    return _BY_FIRST_BYTES.get(data[:2], declared)


@lru_cache(maxsize=1024)
def _start_tag(tag: str) -> tuple[str, str, dict[str, str], dict[str, str]]:
    """The prefix, the name, the attributes as they are written, and the namespaces that it declares."""
    name = _NAME.match(tag)
    assert name
    attributes = {key: value[1:-1] for key, value in _ATTRIBUTE.findall(tag)}
    declared = {key[6:]: value for key, value in attributes.items() if key[:5] == "xmlns"} if "xmlns" in tag else {}
    return name[1] or "", name[2], attributes, declared
