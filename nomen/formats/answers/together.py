"""The things that one sentence, paragraph or document names together."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from nomen.core.document import Document, Entity
from nomen.formats.answers.things import Thing
from nomen.formats.segmenting import sentence_spans
from nomen.text.sections import is_long, sections

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_LINE_END = re.compile(r"[\r\n]")


def named_together(document: Document, mentions: list[tuple[Thing, Entity]], unit: str) -> Iterator[list[Thing]]:
    """For each unit that has several, its things with the most mentioned first."""
    if len({thing.key for thing, _ in mentions}) < 2:
        return
    ends = [] if unit == "document" else _paragraph_ends(document.text) if unit == "paragraph" else _ends(document)
    for _, of_one in groupby(mentions, lambda mention: bisect_right(ends, mention[1].start)):
        things = [thing for thing, _ in of_one]
        by_key = {thing.key: thing for thing in things}
        if len(by_key) > 1:
            yield [by_key[key] for key, _ in Counter(thing.key for thing in things).most_common()]


def _ends(document: Document) -> list[int]:
    """Of its sentences."""
    ends: list[int] = []
    offset = 0
    for section in sections(document) if is_long(document) else [document]:
        ends += (offset + end for _, end in sentence_spans(section))
        offset += len(section.text)
    return ends


def _paragraph_ends(text: str) -> list[int]:
    """A text with no blank line has a paragraph on each line."""
    between = _BLANK_LINE if _BLANK_LINE.search(text.strip()) else _LINE_END
    return [found.end() for found in between.finditer(text)]
