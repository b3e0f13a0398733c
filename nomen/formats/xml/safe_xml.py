"""Parses users' XML. No DTD or external entity is loaded, from disk or from the network.

libxml2 refuses entities that expand to more than five times the file's size, once past a megabyte.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lxml import etree

from nomen.errors import NomenError
from nomen.storage.files import Input
from nomen.storage.sample import first_element

Element = etree._Element

# For a whole tree. A streamed file meets libxml2's own limit, which is 2,048.
MAX_DEPTH = 256
XML = "{http://www.w3.org/XML/1998/namespace}"
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

# huge_tree lets one text be longer than 10 MB.
_SETTINGS: dict[str, Any] = {"load_dtd": False, "no_network": True, "huge_tree": True, "resolve_entities": "internal"}
_BARE: dict[str, Any] = {"remove_comments": True, "remove_pis": True}
_CHUNK_BYTES = 1 << 18
TOO_DEEP = f"elements are nested more than {MAX_DEPTH} deep"
_PLAINER = {
    "amplification": "its entities expand to far more than the file's own size",
    "Excessive depth": TOO_DEEP,
}


def parse(source: Input) -> Element:
    """The root element."""
    with _faults_told(source):
        root = etree.fromstring(source.content(), etree.XMLParser(**_SETTINGS))
    too_deep: Any = root.xpath("/*" * (MAX_DEPTH + 1))
    if too_deep:
        raise NomenError(TOO_DEEP, source.name, line_of(too_deep[0]))
    return root


def checked(source: Input) -> Any:
    """lxml's `docinfo`, once the file is seen to be well-formed. Its tree is pruned as it grows."""
    settings: dict[str, Any] = _SETTINGS | _BARE | {"resolve_entities": False}
    parser: Any = etree.XMLPullParser(("start",), **settings)
    with source.open() as stream, _faults_told(source):
        root = None
        for chunk in iter(lambda: stream.read(_CHUNK_BYTES), b""):
            parser.feed(chunk)
            # After an undefined entity, lxml would take the next chunk for a new document.
            for fatal in parser.feed_error_log.filter_from_fatals():
                raise etree.XMLSyntaxError(fatal.message, fatal.type, fatal.line, fatal.column)  # type: ignore[call-arg]
            for _, element in parser.read_events():
                root = element if root is None else root
            unclosed = root
            while unclosed is not None and len(unclosed):
                del unclosed[:-1]
                unclosed = unclosed[0]
        return parser.close().getroottree().docinfo


def iterparse(
    source: Input, events: tuple[str, ...] = ("end",), tags: tuple[str, ...] = (), *, remarks: bool = False
) -> Iterator[tuple[str, Element]]:
    """Streams (event, element) pairs. Only `remarks` keeps comments. Call `release` on what is done with."""
    with source.open() as stream, _faults_told(source):
        settings = _SETTINGS if remarks else _SETTINGS | _BARE
        yield from etree.iterparse(stream, events, tag=tags or None, **settings)


def children(source: Input, *, remarks: bool = False) -> Iterator[Element]:
    """Streams the root, for its attributes and first text, and then each whole child with its tail."""
    root = waiting = None
    for _, element in iterparse(source, ("start",), remarks=remarks):
        if root is None:
            root = waiting = element
        elif element.getparent() is root and waiting is not None:
            yield waiting
            if waiting is not root:
                release(waiting)
            waiting = element
    if waiting is not None:
        yield waiting


def release(element: Element) -> None:
    """Frees a streamed element and those before it."""
    element.clear(keep_tail=True)  # type: ignore[call-arg]
    parent = element.getparent()
    while parent is not None and element.getprevious() is not None:
        del parent[0]


def root_name(head: str) -> str:
    """The root's name without its prefix, or "" where the text does not begin as XML."""
    return first_element(head)[0]


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def line_of(element: Element) -> int | None:
    line: Any = element.sourceline
    return int(line) if line else None


@contextmanager
def _faults_told(source: Input) -> Iterator[None]:
    etree.clear_error_log()
    try:
        yield
    except etree.XMLSyntaxError as error:
        log: Any = error.error_log
        first = next(iter(log.filter_from_errors()), None)
        told, line = (first.message, first.line) if first else (error.msg, error.lineno)
        cause = f"not well-formed XML: {' '.join(told.split())}"
        if re.match(r"Entity '.*' not defined", told):
            cause += " (DTDs and external entities are never loaded)"
        cause = next((plainer for phrase, plainer in _PLAINER.items() if phrase in told), cause)
        raise NomenError(cause, source.name, line or 1) from None
