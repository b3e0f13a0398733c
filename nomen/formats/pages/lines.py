"""From the lines of a page to running text: wrapped lines and split words are joined, and each keeps its place."""

import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from math import nan
from statistics import median_high

from nomen.core.places import Box, Stretch
from nomen.text.language import language_codes, load_language

HYPHENS = "-‐‑¬⸗=\u00ad"
NO_BOX = (nan, nan, nan, nan)
_TWO_WORDS = re.compile(r"([^\W\d]+)\.?(?: (\w*)|$)")
# What follows "frihets- och" is a compound, and so no short word.
_SHORTEST_COMPOUND = 5
# Times the usual distance between lines. Many a file has a whole page as one block.
_HEADING_GAP = 1.8


@dataclass(slots=True)
class Line:
    # With no white space at its ends.
    text: str
    page: int
    box: Box | None = None
    # As in a `Stretch`.
    words: list[float] = field(default_factory=list)
    # It is the first of a block or a paragraph.
    opens: bool = False
    # A page number, a running head or a note. It waits until the paragraph that it interrupts has ended.
    is_aside: bool = False
    # The file says that its last word goes on in the next line.
    is_glued: bool = False


def composed(lines: Iterable[Line]) -> tuple[str, list[Stretch], list[Line]]:
    """The text, and for each line that has any its stretch and the line itself, in the order of the text."""
    parts: list[str] = []
    layout, used, start = [], [], 0
    for paragraph in _paragraphs(line for line in lines if line.text):
        width = max(len(line.text) for line in paragraph)
        steps = [_step(line, following) for line, following in pairwise(paragraph)]
        widest = _HEADING_GAP * median_high(steps) if len(steps) > 2 else 0
        joints = [
            _joint(line, following, is_full=2 * len(line.text) >= width and not step > widest > 0)
            for (line, following), step in zip(pairwise(paragraph), steps, strict=True)
        ]
        for line, (text, gap) in zip(paragraph, [*joints, (paragraph[-1].text, "\n\n")], strict=True):
            parts += text, gap
            layout.append(Stretch(start, start + len(text), line.page, line.box, array("d", line.words)))
            start += len(text) + len(gap)
        used += paragraph
    return "".join(parts[:-1]), layout, used


def _paragraphs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    paragraph: list[Line] = []
    asides: list[list[Line]] = []
    was_aside = False
    for line in lines:
        if line.is_aside:
            if line.opens or not was_aside:
                asides.append([])
            asides[-1].append(line)
        else:
            if not paragraph or (line.opens and not _goes_on(paragraph[-1], line)):
                yield from filter(None, [paragraph, *asides])
                paragraph, asides = [], []
            paragraph.append(line)
        was_aside = line.is_aside
    yield from filter(None, [paragraph, *asides])


def _goes_on(line: Line, following: Line) -> bool:
    """Into another column or page."""
    return line.is_glued or (
        following.text[0].islower() and (line.text[-1].isalpha() or line.text[-1] in HYPHENS + ",")
    )


def _step(line: Line, following: Line) -> float:
    step = following.box[1] - line.box[1] if line.box and following.box else 0
    return step if step > 0 else 0


def _joint(line: Line, following: Line, *, is_full: bool) -> tuple[str, str]:
    """The line's text, and what stands between it and the next. A line that is not full was ended on purpose."""
    text, after = line.text, following.text
    if line.is_glued:
        return text, ""
    stem = text.rstrip(HYPHENS)
    # Recognisers tend to set this sign apart from its word.
    stem = stem.rstrip() if text[-1] == "¬" else stem
    if stem != text and stem[-1:].isalnum() and after[0].isalnum():
        if _is_hanging(after):
            return f"{stem}-", " "
        return (stem if _is_typesetters(stem, after) else f"{stem}-"), ""
    return text, " " if is_full and _is_prose(text, after) else "\n"


def _is_typesetters(stem: str, after: str) -> bool:
    """Whether the hyphen is there only for the line's end, unlike those of Karl-Erik, EU-land and 1900-tal."""
    is_in_capitals = stem[-2:].isupper() and stem[-2:].isalpha()
    if after[0].islower():
        return stem[-1].isalpha() and not is_in_capitals and bool(stem[-2:-1].strip())
    return is_in_capitals and after[:2].isupper() and after[:2].isalpha()


def _is_hanging(after: str) -> bool:
    found = _TWO_WORDS.match(after)
    return bool(found and found[1] in _conjunctions() and (not found[2] or len(found[2]) >= _SHORTEST_COMPOUND))


@cache
def _conjunctions() -> frozenset[str]:
    """Of all languages, since a document's own is chosen from its text."""
    return frozenset(word for code in language_codes() for word in load_language(code).after_hanging_hyphen)


def _is_prose(text: str, after: str) -> bool:
    """Unlike a list of names, a table's rows, or a list with bullets."""
    if "\t" in text or "\t" in after or after[0] in "•▪◦":
        return False
    small = sum(map(str.islower, text.split()))
    return small > 1 or (small == 1 and any(map(str.islower, after.split())))
