"""Finds where sentences end, and which lines say nothing by their letter case."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from nomen.core.document import Span
from nomen.text.tokens import BOUNDARY

_LINE_ENDS = re.compile(r"[\n\r\f\v\x85\u2028\u2029]\s*")
_STOP = re.compile(r"""[.!?…]["”“’'»«)\]]{0,3}\s""")
_LAST_WORD = re.compile(r"[\w:.]+\Z")
_NEXT_WORD = re.compile(r"\s{0,20}(\w{1,30})")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)*[^\W\d]")
_LONGEST_ABBREVIATION = 20
# Lines of wrapped prose are about this long, and a line this much shorter than its neighbours was ended on purpose.
_WRAP_WIDTHS = range(50, 101)
_WRAP_SLACK = 8


class SentenceSplitter:
    def __init__(self, abbreviations: frozenset[str], is_function_word: Callable[[str], bool], ordinal_dot: bool):
        self._abbreviations = abbreviations
        self._is_function_word = is_function_word
        self._ordinal_dot = ordinal_dot

    def mark(self, text: str) -> tuple[str, list[Span]]:
        """The text with BOUNDARY for one space at each sentence end, and the spans of its caseless lines."""
        text = text.replace(BOUNDARY, " ")
        breaks: list[int] = []
        caseless: list[Span] = []
        for start, end in _unwrapped_lines(text):
            if has_no_case := is_caseless(text[start:end]):
                caseless.append((start, end))
            for stop in _STOP.finditer(text, start, end):
                dot, after = stop.span()
                if after - dot == 2 and text[dot] == "." and text[dot - 1] != ".":
                    if self._ends_sentence(text, dot):
                        breaks.append(dot + 1)
                # A quoted question runs on into its verb of saying, and a pause into the rest of its sentence.
                elif has_no_case or not text[after : after + 1].islower():
                    breaks.append(after - 1)
            breaks.append(end)
        return BOUNDARY.join([text[a + 1 : b] for a, b in zip([-1, *breaks], breaks, strict=False)]), caseless

    def _ends_sentence(self, text: str, dot: int) -> bool:
        word = text[dot - _LONGEST_ABBREVIATION if dot > _LONGEST_ABBREVIATION else 0 : dot].rpartition(" ")[2]
        if not word.isalnum():
            word = last[0] if (last := _LAST_WORD.search(word)) else ""
        is_number = len(word) <= 3 and word.isdigit()
        is_dotted = (len(word) == 1 or "." in word) and _DOTTED.fullmatch(word)
        if not (is_number or is_dotted or word.lower() + "." in self._abbreviations):
            return True
        following = _NEXT_WORD.match(text, dot + 1)
        if following is None:
            return True
        if following[1].istitle() and len(following[1]) > 1 and self._is_function_word(following[1]):
            return True
        return is_number and not self._ordinal_dot and following[1][0].isupper()


def is_caseless(line: str) -> bool:
    """All in small letters, or several words all in capitals."""
    return line.islower() or (line.isupper() and " " in line.strip())


def _unwrapped_lines(text: str) -> Iterator[Span]:
    """Headlines, list items and paragraphs, with hard-wrapped lines joined."""
    paragraph: list[Span] = []
    start = 0
    for gap in _LINE_ENDS.finditer(text):
        paragraph.append((start, gap.start()))
        start = gap.end()
        if gap[0].rstrip(" \t") not in ("\n", "\r\n", "\r"):
            yield from _joined(text, paragraph)
            paragraph = []
    yield from _joined(text, [*paragraph, (start, len(text))])


def _joined(text: str, paragraph: list[Span]) -> list[Span]:
    if len(paragraph) == 1:
        return paragraph
    lines = [text[start:end].rstrip() for start, end in paragraph]
    runs_on = [_runs_on(line, following) for line, following in pairwise(lines)]
    width = max(map(len, lines))
    is_wrapped = width in _WRAP_WIDTHS or (width < _WRAP_WIDTHS.stop and any(runs_on))
    joined = paragraph[:1]
    for index, span in enumerate(paragraph[1:]):
        line, following = lines[index], lines[index + 1]
        is_full = is_wrapped and len(line) + len(following.partition(" ")[0]) + _WRAP_SLACK >= width
        # A line that ends a sentence is judged by itself, and so is one whose case differs from the next one's.
        is_open = line[-1:] not in '.!?"”' and line.isupper() == following.isupper()
        if runs_on[index] or (is_full and is_open and following[:1].isalnum()):
            joined[-1] = (joined[-1][0], span[1])
        else:
            joined.append(span)
    return joined


def _runs_on(line: str, following: str) -> bool:
    if line.endswith((",", "-", "¬", "\u00ad")):
        return True
    return following[:1].islower() and not line.endswith((".", "!", "?")) and not line.islower()
