"""The SGML of SUC 2.0, with `<NAME TYPE=PERSON>` around words in `<w>` or around running text."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from nomen.core.document import Document, Entity
from nomen.core.labels import labelled_entity
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.columns.token_table import Layout, Sentence, assemble
from nomen.storage.files import Input

_LAYOUT = Layout("suc-sgml", ("token", "name", "pos"), 1)
_MARKUP = re.compile(r"<(?:!--.*?--|!\w[^\[>]*(?:\[.*?\]\s*)?|\?[^>]*|(/?)([A-Za-z][\w.]*|(?<=/))([^<>]*))>", re.S)
_SIGNS = re.compile(r"<name\s+type\s*=\s*\w|<ana>\s*<ps>|<w\s[^<>]*\bn=\d", re.I)
_TOKENS = ("w", "d", "c")
_HEADERS = ("teiheader", "header")
_LINE_ENDS = ("s", "p", "head", "item", "l")


def recognises(head: str) -> bool:
    return _SIGNS.search(head) is not None and not head.lstrip().startswith(("{", "[{"))


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    content = source.text()
    reader = _Reader(source, content, tags, has_tokens=re.search(r"<w[\s>]", content, re.I) is not None)
    done = 0
    for tag in _MARKUP.finditer(content):
        reader.take_text(content[done : tag.start()])
        done = tag.end()
        if tag[2] is not None:
            yield from reader.take_tag(tag)
    reader.take_text(content[done:])
    yield from reader.end_text()


@dataclass
class _Reader:
    """SGML may leave out end tags, so a tag also ends what cannot hold it."""

    source: Input
    content: str
    tags: TagSet
    has_tokens: bool
    id: str = ""
    count: int = 0
    in_header: bool = False
    # The open <name> tags, outermost first, and where the outermost began in the text or among the tokens.
    names: list[re.Match[str]] = field(default_factory=list)
    name_start: int = 0
    # What `</>` closes.
    latest: str = ""
    # The cells of the text's tokens, by sentence, and the cell that text goes to.
    sentences: list[list[list[str]]] = field(default_factory=lambda: [[]])
    cell: int | None = None
    # Running text, where there are no tokens.
    parts: list[str] = field(default_factory=list)
    length: int = 0
    spans: list[tuple[int, int, str]] = field(default_factory=list)

    def take_text(self, text: str) -> None:
        if self.in_header or not text:
            return
        if not self.has_tokens:
            self.parts.append(html.unescape(text))
            self.length += len(self.parts[-1])
        elif self.cell is not None:
            self.sentences[-1][-1][self.cell] += html.unescape(text)

    def take_tag(self, tag: re.Match[str]) -> Iterator[Document]:
        closes, name = bool(tag[1]), tag[2].lower() or self.latest
        self.latest = ("name" if self.names else "") if closes else name
        if name in _HEADERS or self.in_header:
            self.in_header = name != "text" and not (closes and name in _HEADERS)
            if self.in_header or closes:
                return
        if name == "name":
            self._take_name(tag, closes)
        elif name == "text":
            yield from self.end_text()
            self.id = _attribute(tag, "id")
        elif name in _LINE_ENDS:
            self.cell = None
            if self.has_tokens and self.sentences[-1] and not self.names:
                self.sentences.append([])
            elif self.parts and not self.parts[-1].endswith("\n"):
                self.take_text("\n")
        elif name in _TOKENS and not closes and self.has_tokens:
            self._open_token()
        elif name in (*_TOKENS, "ana", "m", "b", "ps"):
            self.cell = 2 if name == "ps" and not closes and self.sentences[-1] else None

    def end_text(self) -> Iterator[Document]:
        if self.names:
            raise self._fault("this <name> is never closed", self.names[0])
        id_ = self.id or f"{self.source.plain_name}:{self.count + 1}"
        document = (
            assemble(self._sentences(), replace(_LAYOUT, tags=self.tags), id_)
            if self.has_tokens
            else self._running_text(id_)
        )
        self.sentences, self.cell, self.parts, self.length, self.spans = [[]], None, [], 0, []
        if document.text.strip():
            self.count += 1
            yield document

    def _take_name(self, tag: re.Match[str], closes: bool) -> None:
        if not closes:
            if not _attribute(tag, "type"):
                raise self._fault("<name> has no type", tag)
            if not self.names:
                self.name_start = len(self.sentences[-1]) if self.has_tokens else self.length
            self.names.append(tag)
        elif not self.names:
            raise self._fault("</name> closes no name", tag)
        else:
            opening = self.names.pop()
            if not self.names:
                self.spans.append((self.name_start, self.length, _attribute(opening, "type").lower()))

    def _open_token(self) -> None:
        prefix = "B" if self.name_start == len(self.sentences[-1]) else "I"
        tag = f"{prefix}-{_attribute(self.names[0], 'type').lower()}" if self.names else "O"
        self.sentences[-1].append(["", tag, ""])
        self.cell = 0

    def _sentences(self) -> list[Sentence]:
        tables = ([[cell.strip() for cell in row] for row in rows if row[0].strip()] for rows in self.sentences)
        return [Sentence([row[0] for row in rows], [row[1] for row in rows], rows) for rows in tables if rows]

    def _running_text(self, id_: str) -> Document:
        text = "".join(self.parts)
        entities: list[Entity] = []
        for start, end, label in self.spans:
            if name := text[start:end].strip():
                start = text.index(name, start)
                entities.append(labelled_entity(text, start, start + len(name), label, self.tags))
        return Document(text, id_, entities=entities)

    def _fault(self, cause: str, tag: re.Match[str]) -> NomenError:
        return NomenError(cause, self.source.name, self.content.count("\n", 0, tag.start()) + 1)


def _attribute(tag: re.Match[str], name: str) -> str:
    found = re.search(rf"""\b{name}\s*=\s*["']?([^\s"']+)""", tag[3], re.I)
    return found[1] if found else ""
