"""A PDF file has only letters in places. Its paragraphs, running heads and footnotes are told from those."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from statistics import median

from nomen.core.places import WORD_NUMBERS
from nomen.formats.pages.lines import Line

_PAGE_NUMBER = re.compile(r"\W*\d{1,4}(?:\W+\d{1,4})?\W*")
_DIGITS = re.compile(r"\d+")
_EDGE_LINES = 2
_LEAST_REPEATS = 3
# As shares of the usual height of the type, and of the usual distance between lines.
_OTHER_SIZE = 0.13
_NOTE_SIZE = 0.94
_NOTE_GAP = 1.5
_PARAGRAPH_GAP = 1.25
_WIDEST_LEADING = 2.2


def mark_paragraphs(pages: list[list[Line]]) -> None:
    """Sets `opens` and `is_aside`."""
    lines = [line for page in pages for line in page]
    if not lines:
        return
    shapes = {id(line): _shape(line) for line in lines}
    usual_height = median(height for _, height in shapes.values())
    _mark_heads(pages)
    for page in pages:
        body = [line for line in page if not line.is_aside]
        for line in body[len(body) - _count_notes([shapes[id(line)] for line in body], usual_height) :]:
            line.is_aside = True
    for flow in ([line for line in lines if line.is_aside == is_aside] for is_aside in (False, True)):
        pairs = [(*shapes[id(line)], *shapes[id(following)]) for line, following in pairwise(flow)]
        steps = sorted((below - top) / height for top, height, below, _ in pairs if below - top > height / 2 > 0)
        # A low one, since a page may have more paragraphs than wrapped lines.
        leading = min(steps[len(steps) // 4], _WIDEST_LEADING) if steps else 1
        for line, (top, height, below, own) in zip(flow[1:], pairs, strict=True):
            is_other_type = abs(own - height) > _OTHER_SIZE * max(own, height)
            line.opens = line.opens or is_other_type or below - top > _PARAGRAPH_GAP * leading * height


def _count_notes(shapes: list[tuple[float, float]], usual_height: float) -> int:
    """The last lines of a page, if they are in smaller type and stand apart from the rest."""
    count = sum(1 for _ in takewhile(lambda shape: shape[1] < _NOTE_SIZE * usual_height, reversed(shapes)))
    if not count or 2 * count > len(shapes):
        return 0
    return count * (shapes[-count][0] - shapes[-count - 1][0] > _NOTE_GAP * usual_height)


def _shape(line: Line) -> tuple[float, float]:
    """The top and the height of its middle word, which is no bullet and no note's mark."""
    middle = len(line.words) // WORD_NUMBERS // 2 * WORD_NUMBERS
    return line.words[middle + 3], line.words[middle + 5]


def _mark_heads(pages: list[list[Line]]) -> None:
    """At a page's top or foot: a number by itself, or words that come in the same place on several pages."""
    edges: list[tuple[Line, object]] = []
    for page in pages:
        downwards = sorted(page, key=lambda line: _shape(line)[0])
        for line in downwards[:1] + downwards[-1:]:
            line.is_aside = line.opens = bool(_PAGE_NUMBER.fullmatch(line.text))
        outermost = downwards[:_EDGE_LINES] + downwards[_EDGE_LINES:][-_EDGE_LINES:]
        edges += ((line, (_DIGITS.sub("0", line.text), round(_shape(line)[0]))) for line in outermost)
    counts = Counter(look for _, look in edges)
    for line, look in edges:
        if counts[look] >= max(min(_LEAST_REPEATS, len(pages)), 2):
            line.is_aside = line.opens = True
