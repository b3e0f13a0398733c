"""Streams Sparv's XML as its texts, and what stands around them: the root, other elements and comments."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from lxml import etree

from nomen.errors import NomenError
from nomen.formats.xml import safe_xml
from nomen.formats.xml.nomen_xml_output import escaped
from nomen.formats.xml.safe_xml import Element
from nomen.storage.files import Input

TOKENS = ("token", "w")
LAYERS = ("name", "ne")
_UNITS = ("text", "sentence")


class Ancestor(NamedTuple):
    # Tells it from another with the same tags.
    number: int
    start_tag: bytes
    end_tag: bytes


Ancestors = tuple[Ancestor, ...]
Piece = tuple[Ancestors, bytes]


@dataclass
class Frame:
    """A text's place in its file. Each piece knows its ancestors, so any choice of texts can be written."""

    # The same for all texts of one file.
    file: bytes
    ancestors: Ancestors
    before: list[Piece] = field(default_factory=list)
    after: list[Piece] = field(default_factory=list)


def units(source: Input) -> Iterator[tuple[Element, Frame]]:
    """Each outermost <text> or <sentence>. Sparv nests equal spans either way, so a name around one belongs to it."""
    tree = None
    for _, element in safe_xml.iterparse(source, ("start",), (*_UNITS, "corpus"), remarks=True):
        tree = tree or _Growing(element.getroottree().getroot())
        if element.tag in _UNITS and next(element.iterancestors(*_UNITS), None) is None:
            yield from tree.units_before([element, *element.iterancestors(*LAYERS, *TOKENS)][-1])
    if tree is None:
        raise NomenError("no <text> or <sentence>, so this is not XML from Sparv", source.name)
    yield from tree.units_before(None)


class _Growing:
    """What is complete is taken out of the tree as it is given."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._file = os.urandom(8)
        self._numbers = count()
        self._open: dict[Element, Ancestor] = {}
        self._waiting: list[Piece] = [((), _written(each)) for each in list(root.itersiblings(preceding=True))[::-1]]

    def units_before(self, following: Element | None) -> Iterator[tuple[Element, Frame]]:
        way = [] if following is None else [following, *following.iterancestors()]
        found: list[tuple[Element, Frame]] = []
        for ancestors, part in self._parts([self._root], (), way):
            if isinstance(part, bytes):
                (found[-1][1].after if found else self._waiting).append((ancestors, part))
            else:
                found.append((part, Frame(self._file, ancestors, self._waiting)))
                self._waiting = []
        if found and following is None:
            found[-1][1].after += (((), _written(each)) for each in self._root.itersiblings())
        for unit, frame in found:
            yield unit, frame
            unit.clear()

    def _parts(
        self, siblings: list[Element], ancestors: Ancestors, way: list[Element]
    ) -> Iterator[tuple[Ancestors, Element | bytes]]:
        """In order, as far as the first element of `way`, whose others are its ancestors."""
        for element in siblings:
            if way and element is way[0]:
                return
            if element in way or element in self._open:
                if element not in self._open:
                    self._open[element] = Ancestor(next(self._numbers), *_tags(element))
                    yield from _text((*ancestors, self._open[element]), element.text)
                yield from self._parts(list(element), (*ancestors, self._open[element]), way)
                if element in way:
                    return
                del self._open[element]
            elif next(element.iter(*_UNITS, *TOKENS), None) is not None:
                yield ancestors, element
            else:
                yield ancestors, _written(element)
            yield from _text(ancestors, element.tail)
            if (parent := element.getparent()) is not None:
                parent.remove(element)


def text_in(element: Element) -> str:
    return str(element.xpath("string()")).strip()


def _tags(element: Element) -> tuple[bytes, bytes]:
    empty = etree.Element(element.tag, element.attrib, element.nsmap)  # type: ignore[arg-type]
    empty.text = ""
    start_tag, mark, rest = etree.tostring(empty, encoding="utf-8").rpartition(b"</")
    return start_tag, mark + rest


def _text(ancestors: Ancestors, text: str | None) -> list[Piece]:
    return [(ancestors, escaped(text).encode())] if text else []


def _written(element: Element) -> bytes:
    line_end = b"\n" * (element.getparent() is None)
    return etree.tostring(element, encoding="utf-8", with_tail=False) + line_end
