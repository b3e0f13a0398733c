"""Offsets from a tool that quotes no text by which to check them. Tools count emoji and combining marks differently."""

import re
from collections.abc import Callable
from itertools import accumulate

from nomen.core.document import Span
from nomen.formats.annotations import from_utf16

_WIDE = re.compile("[\U00010000-\U0010ffff]")
_MARK = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
# What is seen as one character, in the alphabets of nomen's languages and in emoji.
_CLUSTER = re.compile(f"\r\n|[\U0001f1e6-\U0001f1ff]{{2}}|.(?:[{_MARK}\u200c]|\u200d[^\\w\\s]?)*", re.DOTALL)
_COUNTED_DIFFERENTLY = re.compile(f"\r\n|[\U00010000-\U0010ffff{_MARK}\u200c\u200d]")
_WORD_EDGE = re.compile(f"(?<![\\w{_MARK}])(?=\\w)|(?<=[\\w{_MARK}])(?![\\w{_MARK}])")


def to_utf16(text: str, offsets: list[int]) -> list[int]:
    if not _WIDE.search(text):
        return offsets
    places = list(accumulate((1 + (letter > "\uffff") for letter in text), initial=0))
    return [places[offset] for offset in offsets]


def in_code_points(text: str, spans: list[Span]) -> list[Span]:
    """The spans count UTF-16 units, unless code points or whole visible characters fit the words better."""
    if not (spans and _COUNTED_DIFFERENTLY.search(text)):
        return spans
    clusters = [found.start() for found in _CLUSTER.finditer(text)] + [len(text)]
    countings: list[Callable[[int], int]] = [
        lambda offset: from_utf16(text, offset),
        int,
        lambda offset: clusters[offset] if 0 <= offset < len(clusters) else len(text) + 1,
    ]

    def fit(reading: list[Span]) -> tuple[bool, int]:
        is_inside = all(0 <= start <= end <= len(text) for start, end in reading)
        return is_inside, sum(_fit(text, start, end) for start, end in reading) if is_inside else 0

    return max(([(count(start), count(end)) for start, end in spans] for count in countings), key=fit)


def _fit(text: str, start: int, end: int) -> int:
    """Most for a span that is whole words, and less for one that has taken a space along or cuts a word."""
    name = text[start:end]
    first, last = end - len(name.lstrip()), start + len(name.rstrip())
    opens = bool(_WORD_EDGE.match(text, first)) and text[first : first + 1].isalnum()
    closes = bool(_WORD_EDGE.match(text, last)) and not text[last : last + 1].isalnum()
    return opens * (1 + (first == start)) + closes * (1 + (last == end))
