"""Lines: which of them were wrapped, which are rows of columns, and which say nothing by their letter case."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nomen.core.document import Span
from nomen.text import letters
from nomen.text.known_words import KnownWords
from nomen.text.tokens import ADDRESS

_LINE_ENDS = re.compile(r"[\n\r\f\v\x85\u2028\u2029]\s*")
# Lines of wrapped prose are about this long, and a line this much shorter than its neighbours was ended on purpose.
_WRAP_WIDTHS = range(50, 101)
_WRAP_SLACK = 8
_FIRST_WORD = re.compile(r"[^\W\d]{2,40}(?:-\w{1,40})?")
_WIDE_GAP = re.compile(r"(?<=\S)(?:[ \xa0]*+\t|[ \xa0]{3})[ \t\xa0]*+(?=\S)")
_TWO_SPACES = re.compile(r"\w  \w")
# Prose that is padded to an even margin has gaps of up to this many spaces.
_WIDEST_PADDING = 4
# Small letters that text in capitals keeps: SVT:s, McDONALD, GROßE, and addresses.
_KEPT_SMALL = re.compile(rf"[:'’][a-z]\b|\bMc|ß|(?<!\S)(?=\S*?(?:{ADDRESS}))\S+")
_CAPITALS = re.compile(rf"\W*[{letters.LARGE}]+[ :'’]*[{letters.LARGE}s]\B")


def is_caseless(line: str) -> bool:
    """All in small letters, or several words all in capitals."""
    if line.islower():
        return True
    if not line.isupper() and _CAPITALS.match(line):
        line = _KEPT_SMALL.sub("", line)
    return line.isupper() and len(line.split(maxsplit=1)) > 1


def column_gaps(line: str) -> list[int]:
    """Where each gap between two columns begins."""
    if "\t" not in line and "   " not in line and "\xa0" not in line:
        return []
    widest = _WIDEST_PADDING if _TWO_SPACES.search(line) else 0
    return [
        gap.start()
        for gap in _WIDE_GAP.finditer(line)
        # A label and its value, and letter-spaced words, are read together.
        if line[gap.start() - 1] != ":" and ("\t" in gap[0] or len(gap[0]) > widest) and not _parts_letters(gap)
    ]


def _parts_letters(gap: re.Match[str]) -> bool:
    before, after = gap.string[max(gap.start() - 2, 0) : gap.start()], gap.string[gap.end() : gap.end() + 2]
    return gap[0] == "   " and not (before.isalpha() or after.isalpha())


def unwrapped_lines(text: str, known: KnownWords) -> Iterator[Span]:
    """Headlines, list items and paragraphs, with hard-wrapped lines joined."""
    paragraph: list[Span] = []
    start = 0
    for gap in _LINE_ENDS.finditer(text):
        paragraph.append((start, gap.start()))
        start = gap.end()
        if gap[0].rstrip(" \t") not in ("\n", "\r\n", "\r"):
            yield from _joined(text, paragraph, known)
            paragraph = []
    yield from _joined(text, [*paragraph, (start, len(text))], known)


def _joined(text: str, paragraph: list[Span], known: KnownWords) -> list[Span]:
    if len(paragraph) == 1:
        return paragraph
    lines = [text[start:end].rstrip() for start, end in paragraph]
    is_row = [" | " in line or bool(column_gaps(line)) for line in lines]
    runs_on = [_runs_on(line, following) for line, following in pairwise(lines)]
    width = max(map(len, lines))
    is_wrapped = width in _WRAP_WIDTHS or (width < _WRAP_WIDTHS.stop and any(runs_on))
    joined = paragraph[:1]
    for index, span in enumerate(paragraph[1:]):
        line, following = lines[index], lines[index + 1]
        is_full = is_wrapped and len(line) + len(following.partition(" ")[0]) + _WRAP_SLACK >= width
        # A line that ends a sentence is judged by itself, and so is one whose case differs from the next one's.
        is_open = line[-1:] not in '.!?"”' and line.isupper() == following.isupper()
        is_prose = not (is_row[index] or is_row[index + 1])
        if runs_on[index] or (
            is_prose and ((is_full and is_open and following[:1].isalnum()) or _cuts_a_name(line, following, known))
        ):
            joined[-1] = (joined[-1][0], span[1])
        else:
            joined.append(span)
    return joined


def _runs_on(line: str, following: str) -> bool:
    if line.endswith((",", "-", "¬", "⸗", "\u00ad")) or (line.endswith("=") and line[-2:-1].islower()):
        return True
    return following[:1].islower() and not line.endswith((".", "!", "?")) and not line.islower()


def _cuts_a_name(line: str, following: str, known: KnownWords) -> bool:
    """In running text, however short its lines. A list of names or a signature has no words in small letters."""
    words = line.rsplit(maxsplit=4)
    first = _FIRST_WORD.match(following)
    if not first or not first[0][0].isupper() or not any(map(str.islower, words)):
        return False
    return known.belong_together(words[-1], first[0])
