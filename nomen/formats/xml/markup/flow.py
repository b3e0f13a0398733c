"""Walks through an element for its running text, its names, and the places where new tags can stand."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from nomen.core.document import Entity
from nomen.core.places import Stretch, page_named
from nomen.formats.xml.markup import elements, note_marks, tei_links
from nomen.formats.xml.markup.names import NAME_TYPES, Names, is_as_nomen_writes
from nomen.formats.xml.markup.running_text import RunningText
from nomen.formats.xml.markup.source_map import CLOSED, NO_SCOPE, OPEN, SEGMENTED, WORD, Barrier, Scope, SourceMap
from nomen.formats.xml.markup.tree import Characters, Node

_AFTER = Scope._fields.index("after")


class _Setting(NamedTuple):
    """What an element takes over from those around it."""

    keeps_space: bool = False
    in_word: bool = False
    in_kept_name: bool = False
    name: Entity | None = None


class Flow:
    def __init__(self, top: Node, names: Names, *, is_tei: bool) -> None:
        self._top, self._names, self._is_tei = top, names, is_tei
        self._namespace = top.namespace
        self.source_map = SourceMap()
        self._text = RunningText(top.tree, self.source_map.runs, is_tei=is_tei)
        # Where each page begins in the source, and its number.
        self._pages: list[tuple[int, int | str | None]] = []
        self._asides = deque([(top.number, top.parent)])
        while self._asides:
            self._element(top.tree.node(*self._asides.popleft()), NO_SCOPE, _Setting(), is_inline=False)
        self.layout = self._layout() if self._pages else []
        self.source_map.finish()
        self.text = self._text.whole()

    def _layout(self) -> list[Stretch]:
        """A note is read after the rest, and still stands on its own page."""
        pages, layout = sorted(self._pages, key=itemgetter(0)), []
        runs = map(self.source_map.runs.__getitem__, range(self._text.run_count))
        for later, on_page in groupby(runs, lambda run: bisect_right(pages, run.source_start, key=itemgetter(0))):
            if later:
                first = next(on_page)
                layout.append(
                    Stretch(first.start, max((run.end for run in on_page), default=first.end), pages[later - 1][1])
                )
        return layout

    def _element(self, node: Node, parent: int, setting: _Setting, *, is_inline: bool) -> None:
        text, scopes = self._text, self.source_map.scopes
        first, join = text.run_count, node.get("join")
        is_name = node.name in NAME_TYPES and node.number != self._top.number
        entity = self._names.add(node, setting.name) if is_name else None
        is_replaced = entity is not None and entity.method != "manual" and not setting.in_kept_name
        inside = self._setting(node, setting, entity, is_kept=is_name and not is_replaced)
        if is_replaced:
            self.source_map.removed += (node.start, node.content_start), (node.content_end, node.end)
        scope = parent if is_replaced and parent != NO_SCOPE else len(scopes)
        if scope != parent:
            scopes.append((parent, node.start, node.end, first, first, is_inline, self._holds(node, inside)))

        if not is_inline:
            text.end_paragraph()
        elif join in ("left", "both", "overlap"):
            text.glue()
        elif node.name in ("w", "token"):
            text.begin_word()
        self._content(node, scope, inside, is_inline=is_inline)
        if node.name in ("w", "pc", "token"):
            text.end_word()
        if not is_inline:
            text.end_paragraph()
        elif join in ("right", "both"):
            text.glue()

        if scope != parent:
            scopes.set(scope, _AFTER, text.run_count)
        if is_name and text.run_count > first:
            span = self.source_map.runs[first].start, self.source_map.runs[text.run_count - 1].end
            if entity:
                entity.start, entity.end = span
                if self._is_tei and tei_links.is_unlinked(node, entity.type):
                    self.source_map.unlinked[entity.start, entity.type] = node.content_start - len(">")
            if inside.in_kept_name and not setting.in_kept_name:
                is_ours = self._is_tei and entity and is_as_nomen_writes(node, entity) and self._names.latest is entity
                tags = (node.start, node.content_start), (node.content_end, node.end)
                self.source_map.kept[span] = tags if is_ours else ()

    def _setting(self, node: Node, around: _Setting, name: Entity | None, *, is_kept: bool) -> _Setting:
        space = node.get("xml:space")
        keeps_space = space == "preserve" if space else around.keeps_space
        in_word = around.in_word or node.name in elements.WORDS
        return _Setting(keeps_space, in_word, around.in_kept_name or is_kept, name or around.name)

    def _holds(self, node: Node, setting: _Setting) -> int:
        if setting.in_word or not self._is_tei:
            return WORD if setting.in_word else OPEN
        if node.name in elements.TEXT_ONLY:
            return SEGMENTED if node.name in elements.SEGMENTED else CLOSED
        # Text where none may be is invalid already, and a tag does no further harm.
        return CLOSED if node.name in elements.ELEMENTS_ONLY and not node.is_mixed else OPEN

    def _content(self, node: Node, scope: int, setting: _Setting, *, is_inline: bool) -> None:
        children: Iterable[Node | Characters] = node.children()
        if node.name in elements.ALTERNATIVES and not node.is_mixed and (is_inline or self._is_tei):
            chosen = min(node.nodes(), key=lambda child: child.name not in elements.PREFERRED, default=None)
            children = [chosen] if chosen else []
        is_running = bool(is_inline or node.is_mixed or node.name in elements.PARAGRAPHS)
        for child in children:
            if isinstance(child, Characters):
                self._text.add(child, scope, keeps_space=setting.keeps_space)
                continue
            if is_running and self._is_tei and child.name in elements.NOT_IN_NAMES:
                self.source_map.barriers.append(Barrier(child.start, scope))
            if self._is_skipped(child, node):
                continue
            if child.name in elements.LINE_BREAKS and child.content_start == child.content_end:
                if child.name == "pb":
                    self._pages.append((child.start, page_named(child.get("n"))))
                if child.get("break") == "no":
                    self._text.glue()
                self._text.add_space("\n" if child.name == "br" else " ", is_line_end=True)
            elif self._is_aside(child, is_running):
                self._asides.append((child.number, node))
            else:
                inline = child.name in elements.WORDS or (is_running and child.name not in elements.BLOCKS)
                self._element(child, scope, setting, is_inline=inline)

    def _is_skipped(self, child: Node, parent: Node) -> bool:
        if self._is_tei:
            return child.name in elements.NOT_TEXT or child.namespace != self._namespace
        is_header = parent.number == self._top.number and child.name in elements.HEADERS
        return child.name in elements.NOT_TEXT or (is_header and (child.name != "head" or parent.name == "html"))

    def _is_aside(self, node: Node, is_running: bool) -> bool:
        if node.name in note_marks.CANDIDATES:
            return is_running and note_marks.is_note_mark(node, self._text.glued_to)
        return node.name in elements.ASIDES and (is_running or self._is_tei)
