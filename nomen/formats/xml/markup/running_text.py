"""Gathers a document's text from the source, with the white space that a reader would see."""

import io
import re

from nomen.formats.xml.markup.records import Records
from nomen.formats.xml.markup.source_map import Run
from nomen.formats.xml.markup.tree import Characters, Tree

_PARAGRAPH = "\n\n"
_HYPHENS = ("-", "¬", "⸗", "\u00ad")
# By whether the text is CDATA, and whether its white space is to be kept.
_PIECES = {
    (False, False): re.compile(r"(?P<space>[ \t\r\n]+)|(?P<reference>&[^;]+;)|[^ \t\r\n&]++(?: [^ \t\r\n&]++)*+"),
    (True, False): re.compile(r"(?P<space>[ \t\r\n]+)|[^ \t\r\n]++(?: [^ \t\r\n]++)*+"),
    (False, True): re.compile(r"(?P<newline>\r\n?)|(?P<reference>&[^;]+;)|[^\r&]+"),
    (True, True): re.compile(r"(?P<newline>\r\n?)|[^\r]+"),
}


class RunningText:
    def __init__(self, tree: Tree, runs: Records[Run], *, is_tei: bool) -> None:
        self._tree, self._runs, self._is_tei = tree, runs, is_tei
        self._text = io.StringIO(newline="")
        self._length = self.run_count = 0
        self._latest = ""
        # The white space that will stand before the next run, if one comes.
        self._gap = ""
        self._is_glued = self._is_after_word = False

    def whole(self) -> str:
        with self._text:
            return self._text.getvalue()

    @property
    def glued_to(self) -> str:
        """The end of the text, if nothing would part the next run from it."""
        return "" if self._gap else self._latest[-8:]

    def end_paragraph(self) -> None:
        self._gap, self._is_glued = _PARAGRAPH, False

    def glue(self) -> None:
        if self._gap != _PARAGRAPH:
            self._gap, self._is_glued = "", True

    def begin_word(self) -> None:
        if self._is_after_word and not self._is_glued:
            self._gap = self._gap or " "

    def end_word(self) -> None:
        self._is_after_word = True

    def add_space(self, space: str, *, is_line_end: bool) -> None:
        if is_line_end and space == " " and self._latest.endswith(_HYPHENS) and not self._is_after_word:
            # The tokeniser joins a word that is hyphenated at a line end.
            space = "\n"
        elif self._is_glued:
            return
        if self._gap in ("", " ") or space == _PARAGRAPH:
            self._gap = space

    def add(self, characters: Characters, scope: int, *, keeps_space: bool) -> None:
        start, end, is_cdata = characters
        for part in _PIECES[is_cdata, keeps_space].finditer(self._tree.source, start, end):
            text, kind = part[0], part.lastgroup
            if kind == "space":
                self._add_source_space(text)
                continue
            if kind:
                text = "\n" if kind == "newline" else self._tree.referred_to(text)
            if text:
                if self._gap and self._length and text[0] not in "\r\n" and self._latest[-1] != "\n":
                    self._length += self._text.write(self._gap)
                self._runs.append((self._length, self._length + len(text), *part.span(), scope, is_cdata))
                self._length += self._text.write(text)
                self._gap, self._latest = "", text
                self._is_glued = self._is_after_word = False
                self.run_count += 1

    def _add_source_space(self, space: str) -> None:
        """In TEI, and before an indented line, a line end is only the layout of the file."""
        lines = space.count("\n") or space.count("\r")
        is_meant = lines and not self._is_tei and (lines > 1 or space[-1] in "\r\n")
        self.add_space("\n" * min(lines, 2) if is_meant else " ", is_line_end=lines > 0)
