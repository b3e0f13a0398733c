"""nomen's own XML. Each document is validated against the XSD before it is written."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import IO

from lxml import etree

from nomen.document import Document
from nomen.errors import NomenError
from nomen.resources import SCHEMAS
from nomen.tags import ELEMENTS

_OPENING = b'<?xml version="1.0" encoding="UTF-8"?>\n<nomen version="1">\n'
_CLOSING = b"</nomen>\n"
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SPECIAL = re.compile(r"[&<>\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
# A parser would turn a bare carriage return, and white space in an attribute, into something else.
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_ATTRIBUTE_ESCAPES = str.maketrans(_ESCAPES | {'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    opening = _OPENING
    for document in documents:
        element = _element(document).encode()
        try:
            etree.fromstring(_OPENING + element + _CLOSING, _validating_parser())
        except etree.XMLSyntaxError as error:
            raise NomenError(f"its XML would not be valid: {error.msg}", document.id) from None
        out.write(opening + element)
        opening = b""
    out.write(opening + _CLOSING)


def _element(document: Document) -> str:
    text = document.text
    lang = f' xml:lang="{_attribute(document.lang)}"' if document.lang else ""
    plain, tags, done = [], [f'<document id="{_attribute(document.id)}"{lang}>'], 0
    for e in document.entities:
        plain += text[done : e.start], text[e.start : e.end]
        tags += _tags(e.type, e.subtype, e.method, e.rule, e.role, e.label, e.confidence)
        done = e.end
    plain.append(text[done:])
    if _SPECIAL.search(text):
        plain = [_SPECIAL.sub(_escaped, piece) for piece in plain]
    pieces = tags + plain
    pieces[::2], pieces[1::2] = tags, plain
    return "".join(pieces) + "</document>\n"


@lru_cache(maxsize=4096)
def _tags(
    type_: str, subtype: str, method: str, rule: str, role: str, label: str, confidence: float | None
) -> tuple[str, str]:
    values = {"TYPE": type_, "SBT": subtype, "METHOD": method, "RULE": rule, "ROLE": role, "LABEL": label}
    values["CONFIDENCE"] = "" if confidence is None else str(confidence)
    attributes = "".join(f' {name}="{_attribute(value)}"' for name, value in values.items() if value)
    element = ELEMENTS.get(type_, "ENAMEX")
    return f"<{element}{attributes}>", f"</{element}>"


def _escaped(special: re.Match[str]) -> str:
    return _ESCAPES.get(special[0]) or f'<char code="{ord(special[0])}"> </char>'


def _attribute(value: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", value).translate(_ATTRIBUTE_ESCAPES)


@cache
def _validating_parser() -> etree.XMLParser:
    return etree.XMLParser(schema=etree.XMLSchema(file=str(SCHEMAS / "nomen.xsd")), huge_tree=True)
