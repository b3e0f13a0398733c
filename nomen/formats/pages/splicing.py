"""Changes a few tags of an XML file that is known to be well-formed. Every other byte stays."""

import re
from collections.abc import Iterator
from typing import Any

from nomen.errors import NomenError
from nomen.formats.xml import safe_xml
from nomen.formats.xml.markup.tree import NO_ELEMENT, QUOTED, encoding_of
from nomen.storage.files import Input

Tag = re.Match[str]

_ATTRIBUTE = re.compile(rf"\s+([^\s=]+)\s*=\s*({QUOTED})")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


def parsed(source: Input, root_name: str, called: str) -> tuple[Any, bytes, str]:
    """The root, and the bytes and the encoding that `Markup` will need."""
    source = source.in_memory()
    data, root = source.data or b"", safe_xml.parse(source)
    if safe_xml.local_name(root) != root_name:
        raise NomenError(f"not {called}: the root is <{safe_xml.local_name(root)}>, and not <{root_name}>", source.name)
    about: Any = root.getroottree().docinfo
    # The elements could then not be found in the source by counting.
    if about.internalDTD and any("<" in (entity.content or "") for entity in about.internalDTD.iterentities()):
        raise NomenError("has elements inside entities; expand those, as xmllint --noent does", source.name)
    return root, data, encoding_of(data, about.encoding)


class Markup:
    def __init__(self, data: bytes, encoding: str, name: str) -> None:
        try:
            self.source = data.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise NomenError(f"cannot write it as {encoding}: {error}", name) from None
        self._encoding = encoding
        self._edits: list[tuple[int, int, str]] = []

    def tags(self, *names: str) -> Iterator[Tag]:
        """The start and end tags of these elements, with the groups `ends`, `prefix` and `name`."""
        tag = (
            rf"""<(?P<ends>/)?(?P<prefix>[^\s/>:!?]++:)?(?P<name>{"|".join(names)})(?=[\s/>])(?:[^>"']+|{QUOTED})*+>"""
        )
        return (found for found in re.finditer(f"{tag}|{NO_ELEMENT}", self.source, re.S) if found["name"])

    def space_before(self, offset: int) -> str:
        start = offset
        while start and self.source[start - 1] in " \t\r\n":
            start -= 1
        return self.source[start:offset]

    def replace(self, start: int, end: int, text: str) -> None:
        self._edits.append((start, end, text))

    def set(self, tag: Tag, name: str, written: str) -> None:
        """`written` is escaped already. An attribute that becomes empty is removed, and a new one comes last."""
        if found := _attribute(tag, name):
            if not written:
                self.replace(*found.span(), "")
            elif written != found[2][1:-1]:
                self.replace(found.start(2) + 1, found.end(2) - 1, written)
        elif written:
            end = tag.start() + len(tag[0].removesuffix(">").removesuffix("/").rstrip())
            self.replace(end, end, f' {name}="{written}"')

    def edited(self) -> bytes:
        parts: list[str] = []
        done = 0
        for start, end, text in sorted(self._edits):
            parts += self.source[done:start], text
            done = max(done, end)
        return "".join([*parts, self.source[done:]]).encode(self._encoding, "xmlcharrefreplace")


def value_of(tag: Tag, name: str) -> str:
    """As it is written."""
    found = _attribute(tag, name)
    return found[2][1:-1] if found else ""


def escaped(value: str) -> str:
    return safe_xml.NOT_IN_XML.sub(" ", " ".join(value.split())).translate(_ESCAPES)


def _attribute(tag: Tag, name: str) -> re.Match[str] | None:
    attributes = _ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.end()) if name in tag[0] else ()
    return next((found for found in attributes if found[1] == name), None)
