"""Marks that hang on a word without being part of the sentence: those of footnotes and trade marks."""

import re
from bisect import bisect_left

from nomen.text.segmenter import Block
from nomen.text.tokens import BOUNDARY, FOOTNOTE, RAISED_DIGITS, SPACES

_TRADE_MARKS = ("®", "™", "℠")
_MARK = re.compile(rf"[{''.join(_TRADE_MARKS)}*†‡]|{FOOTNOTE}")
# Each match ends where a token does. It begins with one character, which makes the search fast.
_LAST_CHARACTER = re.compile(
    rf"""[{"".join(_TRADE_MARKS)}{RAISED_DIGITS}⁾\]*†‡]
    (?: (?<=[*†‡]) (?<=[\w*.,]{{2}}) (?!\w) | (?<=\d\]) | (?<![\]*†‡]) )""",
    re.VERBOSE,
)
# What stands for a mark that is kept.
_PARTING = "*"


def without_marks(block: Block, marked: str) -> Block:
    """Rules then see a name and its context as neighbours. A footnote's mark stays where it parts two capitals."""
    tokens, ends = block
    found = _LAST_CHARACTER.finditer(marked, max(ends[0] - len(tokens[0]), 0), ends[-1])
    places = {place for mark in found if ends[place := bisect_left(ends, mark.end())] == mark.end()}
    places = {place for place in places if _MARK.fullmatch(tokens[place].lstrip(SPACES))}
    if not places:
        return block
    for place in sorted(places):
        if _parts_names(tokens, place):
            tokens[place] = _PARTING
            places.remove(place)
    kept = [place for place in range(len(tokens)) if place not in places]
    return [tokens[place] for place in kept], [ends[place] for place in kept]


def _parts_names(tokens: list[str], place: int) -> bool:
    if tokens[place].endswith(_TRADE_MARKS) or not 0 < place < len(tokens) - 1:
        return False
    return tokens[place - 1] != BOUNDARY and tokens[place + 1].lstrip(SPACES)[:1].isupper()
