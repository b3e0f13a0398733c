"""Finds where sentences end."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nomen.core.document import Span
from nomen.text import letters
from nomen.text.known_words import KnownWords
from nomen.text.lines import column_gaps, is_caseless, unwrapped_lines
from nomen.text.spacing import with_spaced_words_joined
from nomen.text.tokens import ADDRESS, BOUNDARY, FOOTNOTE, JOINER

_LARGE = f"[{letters.LARGE}]"
_STOP = re.compile(
    rf"""[.!?…] (?: ["”“’'»«)\]]{{0,3}} (?:{FOOTNOTE}|\*){{0,4}} \s
    | (?<=[\w"”)]{{2}}.) (?={_LARGE}) (?!(?<={_LARGE}{{2}}\.){_LARGE}{{2,3}}\b) )   # the space is missing""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(rf"[\w:.\u0300-\u036f{JOINER}]+\Z")
_NEXT_WORD = re.compile(r"\s{0,20}(\w{1,30})(\.?)")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)*[^\W\d]")
_ADDRESS = re.compile(ADDRESS)
_LONGEST_ABBREVIATION = 30
_LONGEST_ADDRESS = 200


class Marked(NamedTuple):
    # As long as the original, with BOUNDARY for one space at each sentence end and JOINER in letter-spaced words.
    text: str
    # Where a sentence ends with no space after it.
    cuts: list[int]
    # The lines that say nothing by their letter case.
    caseless: list[Span]


class SentenceSplitter:
    def __init__(self, known: KnownWords, ordinal_dot: bool) -> None:
        self._known = known
        self._ordinal_dot = ordinal_dot

    def mark(self, text: str) -> Marked:
        text = with_spaced_words_joined(text.replace(BOUNDARY, " "), self._known)
        breaks: list[int] = []
        cuts: list[int] = []
        caseless: list[Span] = []
        for start, end in unwrapped_lines(text, self._known):
            line = text[start:end]
            if has_no_case := is_caseless(line):
                caseless.append((start, end))
            for after in self._ends(text, start, end, has_no_case):
                if text[after - 1].isspace():
                    breaks.append(after - 1)
                else:
                    cuts.append(after)
            breaks += [start + gap for gap in column_gaps(line)]
            breaks.append(end)
        breaks = sorted(set(breaks))
        sentences = [text[a + 1 : b] for a, b in zip([-1, *breaks], breaks, strict=False)]
        return Marked(BOUNDARY.join(sentences), cuts, caseless)

    def _ends(self, text: str, start: int, end: int, has_no_case: bool) -> Iterator[int]:
        """The offset after each stop that ends a sentence, and after its space if it has one."""
        for stop in _STOP.finditer(text, start, end):
            dot, after = stop.span()
            if after - dot == 1 and _is_in_address(text, dot):
                continue
            if after - dot <= 2 and text[dot] == "." and text[dot - 1] != ".":
                if self._ends_sentence(text, dot):
                    yield after
            # A quoted question runs on into its verb of saying, and a pause into the rest of its sentence.
            elif has_no_case or not text[after : after + 1].islower():
                yield after

    def _ends_sentence(self, text: str, dot: int) -> bool:
        before = text[dot - _LONGEST_ABBREVIATION if dot > _LONGEST_ABBREVIATION else 0 : dot]
        # Text that has been cut into tokens has a space before every stop: "Dr . Klee".
        word = before.removesuffix(" ").rpartition(" ")[2]
        if not word.isalnum():
            word = last[0] if (last := _LAST_WORD.search(word)) else ""
        is_number = len(word) <= 3 and word.isdigit()
        is_dotted = (len(word) == 1 or "." in word) and _DOTTED.fullmatch(word)
        if not (is_number or is_dotted or self._known.is_abbreviation(word)):
            return True
        following = _NEXT_WORD.match(text, dot + 1)
        if following is None:
            return True
        if following[1].istitle() and len(following[1]) > 1 and self._known.is_function_word(following[1]):
            return not (following[2] and self._known.is_abbreviation(following[1]))
        return is_number and not self._ordinal_dot and following[1][0].isupper()


def _is_in_address(text: str, place: int) -> bool:
    """The character at this place is no space."""
    before = text[max(place - _LONGEST_ADDRESS, 0) : place + 1].rsplit(maxsplit=1)[-1]
    after = text[place : place + _LONGEST_ADDRESS].split(maxsplit=1)[0]
    return bool(_ADDRESS.search(before + after[1:]))
