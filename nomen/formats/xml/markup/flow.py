"""The running text of an element, and where in the source each stretch of it stands."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from nomen.core.document import Entity, Span
from nomen.core.tags import TagSet
from nomen.formats.xml.markup import elements
from nomen.formats.xml.markup.tree import Characters, Node, Tree
from nomen.formats.xml.safe_xml import XML

_PARAGRAPH = "\n\n"
_HYPHENS = ("-", "¬", "\u00ad")
# By whether the text is CDATA, and whether its white space is to be kept.
_PIECES = {
    (False, False): re.compile(r"(?P<space>[ \t\r\n]+)|(?P<reference>&[^;]+;)|[^ \t\r\n&]++(?: [^ \t\r\n&]++)*+"),
    (True, False): re.compile(r"(?P<space>[ \t\r\n]+)|[^ \t\r\n]++(?: [^ \t\r\n]++)*+"),
    (False, True): re.compile(r"(?P<newline>\r\n?)|(?P<reference>&[^;]+;)|[^\r&]+"),
    (True, True): re.compile(r"(?P<newline>\r\n?)|[^\r]+"),
}


@dataclass(slots=True, eq=False)
class Scope:
    """An element, as far as placing tags needs it. `first` and `after` number its runs."""

    parent: "Scope | None"
    depth: int
    start: int
    end: int
    prefix: str
    is_inline: bool
    is_word: bool
    first: int
    after: int = 0


class Run(NamedTuple):
    start: int
    end: int
    source_start: int
    source_end: int
    scope: Scope
    is_cdata: bool


@dataclass
class SourceMap:
    runs: list[Run] = field(default_factory=list)
    # The text of the names that a person has tagged.
    kept: list[Span] = field(default_factory=list)
    # The source of the tags that a tagger has set, which are written anew.
    removed: list[Span] = field(default_factory=list)


class Flow:
    def __init__(self, tree: Tree, top: Node, tags: TagSet, *, is_tei: bool) -> None:
        self._tree, self._top, self._tags, self._is_tei = tree, top, tags, is_tei
        self._namespace = top.element.tag.removesuffix(top.name)
        self._pieces = [""]
        self._length = 0
        # The white space that will stand before the next run, if one comes.
        self._gap = ""
        self._is_glued = self._is_after_word = False
        self._names: list[tuple[Span, Node]] = []
        self._asides: list[tuple[Node, Scope | None]] = [(top, None)]
        self.source_map = SourceMap()
        for node, parent in self._asides:
            self._element(node, parent, is_inline=False, keeps_space=False, in_name=False)
        self.text = "".join(self._pieces)

    def entities(self) -> list[Entity]:
        """The names that are tagged already, with the parts of a split one joined."""
        found: list[Entity] = []
        for (start, end), node in self._names:
            if values := elements.name_values(node, self._tags):
                if found and elements.continues_a_name(node) and not self.text[found[-1].end : start].strip():
                    start = found.pop().start
                found.append(Entity(start, end, self.text[start:end], *values))
        return found

    def _element(self, node: Node, parent: Scope | None, *, is_inline: bool, keeps_space: bool, in_name: bool) -> None:
        runs, name, element = self.source_map.runs, node.name, node.element
        first, is_word = len(runs), name in elements.WORDS
        is_name = name in elements.NAME_TYPES and not in_name and parent is not None
        values = elements.name_values(node, self._tags) if is_name and name.isupper() else None
        is_replaced = values is not None and values[2] != "manual"
        if is_replaced and parent:
            scope = parent
            self.source_map.removed += (node.start, node.content_start), (node.content_end, node.end)
        else:
            prefix = f"{element.prefix}:" if element.prefix else ""
            scope = Scope(
                parent, parent.depth + 1 if parent else 0, node.start, node.end, prefix, is_inline, is_word, first
            )
        if not is_inline:
            self._gap, self._is_glued = _PARAGRAPH, False
        elif name in ("w", "token") and self._is_after_word and not self._is_glued:
            self._gap = self._gap or " "

        space = element.get(f"{XML}space")
        self._content(node, scope, is_inline, space == "preserve" if space else keeps_space, in_name or is_name)

        scope.after = len(runs)
        self._is_after_word = self._is_after_word or name in ("w", "pc", "token")
        if not is_inline:
            self._gap = _PARAGRAPH
        if is_name and len(runs) > first:
            self._names.append(((runs[first].start, runs[-1].end), node))
            if not is_replaced:
                self.source_map.kept.append((runs[first].start, runs[-1].end))

    def _content(self, node: Node, scope: Scope, is_inline: bool, keeps_space: bool, in_name: bool) -> None:
        children = node.children
        if node.name in elements.ALTERNATIVES and not node.is_mixed and (is_inline or self._is_tei):
            children = [*sorted(node.nodes(), key=lambda child: child.name not in elements.PREFERRED)[:1]]
        is_running = is_inline or node.is_mixed or node.name in elements.PARAGRAPHS
        for child in children:
            if isinstance(child, Characters):
                self._characters(child, scope, keeps_space)
            elif self._is_skipped(child, node):
                continue
            elif child.name in elements.LINE_BREAKS and not child.children:
                self._line_break(child)
            elif child.name in elements.ASIDES and (is_running or self._is_tei):
                self._asides.append((child, scope))
            else:
                inline = child.name in elements.WORDS or (is_running and child.name not in elements.BLOCKS)
                self._element(child, scope, is_inline=inline, keeps_space=keeps_space, in_name=in_name)

    def _is_skipped(self, child: Node, parent: Node) -> bool:
        if self._is_tei:
            return child.name in elements.NOT_TEXT or child.element.tag != self._namespace + child.name
        is_header = parent is self._top and child.name in elements.HEADERS
        return child.name in elements.NOT_TEXT or (is_header and (child.name != "head" or parent.name == "html"))

    def _line_break(self, node: Node) -> None:
        if node.element.get("break") == "no" and self._gap != _PARAGRAPH:
            self._gap, self._is_glued = "", True
        self._space("\n" if node.name == "br" else " ", is_line_end=True)

    def _characters(self, characters: Characters, scope: Scope, keeps_space: bool) -> None:
        start, end, is_cdata = characters
        for part in _PIECES[is_cdata, keeps_space].finditer(self._tree.source, start, end):
            text, kind = part[0], part.lastgroup
            if kind == "space":
                self._source_space(text)
                continue
            if kind:
                text = "\n" if kind == "newline" else self._tree.referred_to(text)
            if text:
                self._run(text, part.span(), scope, is_cdata)

    def _source_space(self, space: str) -> None:
        """In TEI, and before an indented line, a line end is only the source_map of the file."""
        lines = space.count("\n") or space.count("\r")
        is_meant = lines and not self._is_tei and (lines > 1 or space[-1] in "\r\n")
        self._space("\n" * min(lines, 2) if is_meant else " ", is_line_end=lines > 0)

    def _space(self, space: str, *, is_line_end: bool) -> None:
        if is_line_end and space == " " and self._pieces[-1].endswith(_HYPHENS):
            # The tokeniser joins a word that is hyphenated at a line end.
            space = "\n"
        elif self._is_glued:
            return
        if self._gap in ("", " ") or space == _PARAGRAPH:
            self._gap = space

    def _run(self, text: str, source: Span, scope: Scope, is_cdata: bool) -> None:
        if self._gap and self._length and text[0] not in "\r\n" and self._pieces[-1][-1] != "\n":
            self._pieces.append(self._gap)
            self._length += len(self._gap)
        self._gap = ""
        self._is_glued = self._is_after_word = False
        self.source_map.runs.append(Run(self._length, self._length + len(text), *source, scope, is_cdata))
        self._pieces.append(text)
        self._length += len(text)
