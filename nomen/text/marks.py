"""Marks that hang on a word without being part of the sentence: those of footnotes and trade marks."""

import re
from bisect import bisect_left

from nomen.text.segmenter import Block
from nomen.text.tokens import BOUNDARY, FOOTNOTE, RAISED_DIGITS, SPACES

_TRADE_MARKS = "®™℠"
_MARK = re.compile(rf"[{_TRADE_MARKS}*†‡]|{FOOTNOTE}")
# Searching for one character is fast. A star counts only where it follows a word with no space between.
_LAST_CHARACTER = re.compile(
    rf"[{_TRADE_MARKS}{RAISED_DIGITS}⁾\]*†‡] (?: (?<=[\w.,*][*†‡])(?!\w) | (?<![*†‡]) )", re.VERBOSE
)


def without_marks(block: Block, marked: str) -> Block:
    """Rules then see a name and its context as neighbours."""
    tokens, ends = block
    found = _LAST_CHARACTER.finditer(marked, max(ends[0] - len(tokens[0]), 0), ends[-1])
    places = {place for mark in found if ends[place := bisect_left(ends, mark.end())] == mark.end()}
    marks = [place for place in sorted(places) if _MARK.fullmatch(tokens[place].lstrip(SPACES))]
    if not marks:
        return block
    dropped = set()
    for place in marks:
        is_before_capital = tokens[place + 1].lstrip(SPACES)[:1].isupper()
        # A trade mark tells of the name before it, unless the name goes on. A footnote's mark parts two names.
        if tokens[place][-1] in _TRADE_MARKS:
            stand_in = "" if is_before_capital else "®"
        else:
            stand_in = "*" if is_before_capital and place and tokens[place - 1] != BOUNDARY else ""
        if stand_in:
            tokens[place] = stand_in
        else:
            dropped.add(place)
    kept = [place for place in range(len(tokens)) if place not in dropped]
    return [tokens[place] for place in kept], [ends[place] for place in kept]
