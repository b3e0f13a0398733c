"""hOCR, the HTML that Tesseract and other OCR programs write. A file is a document, however many pages it has."""

import re
from collections.abc import Iterator
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from nomen.core.document import Document
from nomen.core.places import Box
from nomen.core.tags import TagSet
from nomen.formats.documents.html_source import decoded, from_tree, from_xhtml
from nomen.formats.pages.lines import NO_BOX, Line, composed
from nomen.storage.files import Input

_INLINE, _WORD, _LINE, _ASIDE, _BLOCK, _PAGE = range(6)
_CLASSES = {"ocrx_word": _WORD, "ocr_word": _WORD, "ocr_page": _PAGE, "ocr_pageno": _ASIDE, "ocr_footer": _ASIDE}
# Tesseract calls a heading's lines ocr_header.
_CLASSES |= dict.fromkeys(["ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat"], _LINE)
_ELEMENTS = {"br": _LINE} | dict.fromkeys(["div", "p", "td", "th", "li", "h1", "h2", "h3", "h4", "h5", "h6"], _BLOCK)
# The last three are the other readings that a recogniser considered.
_NOT_READ = "script, style, del, [id^=lstm_choices_], [id^=timestep]"
_BOX = re.compile(r"\bbbox\s+(-?[\d.]+)\s+(-?[\d.]+)\s+(-?[\d.]+)\s+(-?[\d.]+)")
_PAGE_NUMBER = re.compile(r"\bppageno\s+(\d{1,9})")


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    """The language that it declares is that of the recogniser's settings, or always English."""

    def document(tree: LexborHTMLParser) -> Document:
        for node in reversed(tree.css(_NOT_READ)):
            node.decompose()
        text, layout, _ = composed(_Lines().of(tree.body))
        return Document(text, source.plain_name, layout=layout)

    yield from_tree(document, from_xhtml(decoded(source)), source.name)


class _Lines:
    def __init__(self) -> None:
        self._page = 0
        self._line = Line("", 1, opens=True)
        self._parts: list[str] = []
        self._length = 0

    def of(self, node: LexborNode | None) -> Iterator[Line]:
        # For each open element: where to go on, its kind, and the box and the role outside it.
        stack: list[tuple[LexborNode | None, int, Box | None, bool]] = []
        while node is not None or stack:
            if node is None:
                node, kind, box, is_aside = stack.pop()
                if kind:
                    yield self._next_line(kind, box, is_aside=is_aside)
                continue
            following = node.next
            if node.is_element_node:
                own = node.attributes
                kind, title = _kind(node.tag, own.get("class")), own.get("title") or ""
                if kind == _WORD:
                    self._add_word(node, title)
                else:
                    stack.append((following, kind, self._line.box, self._line.is_aside))
                    following = node.first_child
                    if kind == _PAGE:
                        self._page = max([self._page, *map(int, _PAGE_NUMBER.findall(title))]) + 1
                    if kind:
                        box = _box(title) if kind != _PAGE else None
                        yield self._next_line(kind, box, is_aside=self._line.is_aside or kind == _ASIDE)
            elif (text := node.text_content) and (self._parts or not text.isspace()):
                self._add_loose(text)
            node = following

    def _add_word(self, node: LexborNode, title: str) -> None:
        # A word with a box for each letter has white space between those.
        pieces = node.text().split()
        text = pieces[0] if len(pieces) == 1 else ("" if any(node.iter()) else " ").join(pieces)
        if text:
            if self._parts and not self._parts[-1].endswith(" "):
                self._parts.append(" ")
                self._length += 1
            self._parts.append(text)
            self._line.words += self._length, self._length + len(text), *_box(title)
            self._length += len(text)

    def _add_loose(self, text: str) -> None:
        """Text with no element for each word."""
        is_spaced = text[0].isspace() and self._parts and not self._parts[-1].endswith(" ")
        words = " ".join(text.split())
        if text := " " * bool(is_spaced) + words + " " * bool(words and text[-1].isspace()):
            self._parts.append(text)
            self._length += len(text)

    def _next_line(self, kind: int, box: Box | None, *, is_aside: bool) -> Line:
        """Gives the line that ends here."""
        line = self._line
        line.text = "".join(self._parts).rstrip()
        opens = kind > _LINE or (line.opens and not line.text)
        self._line, self._parts, self._length = Line("", self._page or 1, box, [], opens, is_aside), [], 0
        return line


@lru_cache(maxsize=256)
def _kind(element: str, classes: str | None) -> int:
    names = (classes or "").split()
    by_class = next((_CLASSES[name] for name in names if name in _CLASSES), _INLINE)
    is_block = any(name in ("ocr_par", "ocr_carea", "ocrx_block") for name in names)
    return by_class or (_BLOCK if is_block else _ELEMENTS.get(element, _INLINE))


def _box(title: str) -> Box:
    try:
        left, top, right, bottom = map(float, found.groups()) if (found := _BOX.search(title)) else NO_BOX
    except ValueError:
        return NO_BOX
    return left, top, right - left, bottom - top
