"""OpenDocument text, zipped or as one XML file. Tracked changes count as accepted."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Any

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.documents.package import Package, opened
from nomen.formats.documents.paragraphs import as_text, raised
from nomen.formats.metadata import by_file_properties
from nomen.formats.xml import safe_xml
from nomen.storage.files import Input
from nomen.storage.limits import XML_TREE

_OFFICE, _TEXT, _STYLE, _DRAWING, _META = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "text", "style", "drawing", "meta")
)
_DC = "{http://purl.org/dc/elements/1.1/}"
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
_NOT_SHOWN = {
    *(_TEXT + name for name in ("tracked-changes", "note-citation", "ruby-text", "number", "hidden-text", "script")),
    *(_OFFICE + name for name in ("annotation", "forms", "binary-data", "event-listeners")),
    *(f"{_DRAWING}{name}" for name in ("object", "object-ole")),
}
# They stand for a tab, a line break and a space that is meant, until the file's own white space has been collapsed.
_TAB, _LINE, _SPACE = "\1", "\2", "\3"
_SIGNS = {f"{_TEXT}tab": _TAB, f"{_TEXT}line-break": _LINE}
_WHITE_SPACE = re.compile(r"[\t\r\n][ \t\r\n]*| [ \t\r\n]+")
_RAISED_POSITION = re.compile(r"super|[1-9]")
_MOST_SPACES = 8
_MANIFEST = "META-INF/manifest.xml"


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    source = source.in_memory()
    if source.start().startswith(b"PK"):
        with opened(source, "OpenDocument text") as package:
            _check_is_open(package)
            content = package.xml("content.xml")
            styles, about = (package.xml(name) if name in package else content for name in ("styles.xml", "meta.xml"))
    else:
        XML_TREE.check(XML_TREE.size_of(source.content()), "it", source.name)
        content = styles = about = safe_xml.parse(source)
    if (body := content.find(f"{_OFFICE}body/{_OFFICE}text")) is None:
        raise NomenError("not an OpenDocument text, or a damaged one", source.name)
    title, author, last_author = (
        about.findtext(f"{_OFFICE}meta/{name}") or ""
        for name in (f"{_DC}title", f"{_META}initial-creator", f"{_DC}creator")
    )
    text = as_text(_Body(styles, content).paragraphs(body))
    yield Document(text, source.plain_name, fields=by_file_properties(title, author or last_author))


def _check_is_open(package: Package) -> None:
    if _MANIFEST in package and package.xml(_MANIFEST).find(".//{*}encryption-data") is not None:
        raise NomenError("has a password; save a copy without one", package.name)


class _Body:
    def __init__(self, *style_holders: Any) -> None:
        self._raised: set[str] = set()
        self._hidden: set[str] = set()
        for properties in (each for holder in style_holders for each in holder.iter(f"{_STYLE}text-properties")):
            if name := properties.getparent().get(f"{_STYLE}name"):
                if _RAISED_POSITION.match(properties.get(f"{_STYLE}text-position", "")):
                    self._raised.add(name)
                if properties.get(f"{_TEXT}display") == "none":
                    self._hidden.add(name)
        self._notes: deque[Any] = deque()
        self._frames: list[Any] = []

    def paragraphs(self, body: Any) -> Iterator[str]:
        """The body with its tables and text boxes, and then the notes."""
        yield from self._inside(body)
        while self._notes:
            yield from self._inside(self._notes.popleft())

    def _inside(self, parent: Any) -> Iterator[str]:
        for element in filter(self._is_shown, parent):
            if element.tag not in _PARAGRAPHS:
                yield from self._inside(element)
                continue
            text = _WHITE_SPACE.sub(" ", self._text(element)).strip(" ").replace("\u00ad", "")
            frames, self._frames = self._frames, []
            yield text.replace(_TAB, "\t").replace(_LINE, "\n").replace(_SPACE, " ")
            for frame in frames:
                yield from self._inside(frame)

    def _text(self, element: Any) -> str:
        parts = [element.text or ""]
        for child in element:
            parts += self._inline(child) if self._is_shown(child) else "", child.tail or ""
        text = "".join(parts)
        return raised(text) if self._raised and element.get(f"{_TEXT}style-name") in self._raised else text

    def _inline(self, element: Any) -> str:
        tag = element.tag
        if tag == f"{_TEXT}s":
            count = element.get(f"{_TEXT}c", "1")
            return _SPACE * (int(count) if len(count) == 1 and count.isdecimal() else _MOST_SPACES)
        if tag == f"{_TEXT}note":
            self._notes.append(element)
            return ""
        if tag.startswith(_DRAWING):
            self._frames.append(element)
            return " " if element.get(f"{_TEXT}anchor-type") == "as-char" else ""
        return _SIGNS.get(tag) or self._text(element)

    def _is_shown(self, element: Any) -> bool:
        if not isinstance(element.tag, str) or element.tag in _NOT_SHOWN or element.get(f"{_TEXT}display") == "none":
            return False
        return not (self._hidden and element.get(f"{_TEXT}style-name") in self._hidden)
