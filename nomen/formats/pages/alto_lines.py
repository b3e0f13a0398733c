"""The lines of an ALTO file, in reading order and with each split word once."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from nomen.formats.pages.lines import HYPHENS, NO_BOX, Line
from nomen.formats.pages.ordering import in_reading_order, number

_LINE, _STRING = "{*}TextLine", "{*}String"
_BLOCKS = ("{*}TextBlock", "{*}ComposedBlock", "{*}Illustration", "{*}GraphicalElement")
_MARGINS = tuple(f"{{*}}{side}Margin" for side in ("Top", "Left", "Right", "Inner", "Outer", "Bottom"))
_OPENING, _CLOSING = re.compile(r"\W*"), re.compile(r"(?<=\w)\W*$")


def lines_of(root: Any) -> Iterator[tuple[Any, Line]]:
    """Each TextLine with its `Line`, which has a word for each String."""
    elements = in_reading_order(_named_order(root), root, _lines_in)
    pages = _pages(root)
    asides = {line for margin in root.iter(*_MARGINS) for line in margin.iter(_LINE)}
    body = [element for element in elements if element not in asides]
    following = dict(pairwise(body))
    words, block = _Words(marks_spaces=next(root.iter("{*}SP"), None) is not None), None
    for element in elements:
        line = Line("", pages.get(element, 1), _box(element), is_aside=element in asides)
        words.fill(line, element, following.get(element))
        if line.text:
            line.opens, block = element.getparent() is not block, element.getparent()
        yield element, line


def _named_order(root: Any) -> Iterator[Any]:
    """By ReadingOrder, and then by the chains of IDNEXT."""
    if (order := root.find("{*}ReadingOrder")) is not None:
        by_id = {element.get("ID"): element for element in root.iter(*_BLOCKS, _LINE, _STRING, "{*}Glyph")}
        # A group's own REF comes after its members, whose order is the finer one.
        yield from (by_id[id_] for id_ in _references(order) if id_ in by_id)
    blocks = list(root.iter(*_BLOCKS))
    waiting = {block.get("ID"): block for block in blocks}
    pointed_at = {block.get("IDNEXT") for block in blocks} - {None}
    for block in blocks if pointed_at else ():
        if block.get("ID") in pointed_at:
            continue
        while block is not None:
            # The blocks inside it take their own turns.
            if block.find("{*}TextBlock") is None or block.get("IDNEXT") or block.get("ID") in pointed_at:
                yield block
            block = waiting.pop(block.get("IDNEXT") or "", None)


def _references(group: Any) -> Iterator[str]:
    for member in group.iterchildren("{*}*"):
        yield from _references(member)
    yield from group.get("REF", "").split()


def _lines_in(element: Any) -> Iterator[Any]:
    yield from element.iterancestors(_LINE)
    yield from element.iter(_LINE)


def _pages(root: Any) -> dict[Any, int]:
    """By line. Some programs count from 0, or give every page the same number."""
    pages, latest = {}, 0
    for page in root.iter("{*}Page"):
        latest = max(latest + 1, int(number(page.get("PHYSICAL_IMG_NR"), 0)))
        pages.update(dict.fromkeys(page.iter(_LINE), latest))
    return pages


def _box(element: Any) -> tuple[float, float, float, float]:
    get = element.get
    try:
        return float(get("HPOS")), float(get("VPOS")), float(get("WIDTH")), float(get("HEIGHT"))
    except (TypeError, ValueError):
        return NO_BOX


class _Words:
    def __init__(self, *, marks_spaces: bool) -> None:
        self._marks_spaces = marks_spaces
        # Of the split word that was met last: all of it, and what its first part has left for the second.
        self._whole: str | None = None
        self._rest = ""

    def fill(self, line: Line, element: Any, following: Any) -> None:
        namespace = element.tag.removesuffix("TextLine")
        string, space, hyphen = (namespace + name for name in ("String", "SP", "HYP"))
        parts, words, length, is_spaced, part = [""], line.words, 0, False, None
        for child in element:
            tag = child.tag
            if tag == string:
                text = child.get("CONTENT", "").strip()
                if part := child.get("SUBS_TYPE"):
                    text = self._part(text, part, child, line, following)
                if text:
                    # Punctuation may be a String of its own, with no SP before it.
                    if length and (is_spaced or not self._marks_spaces or _are_words(parts[-1], text)):
                        parts.append(" ")
                        length += 1
                    parts.append(text)
                    is_spaced = False
                words += length, (length := length + len(text)), *_box(child)
            elif tag == space:
                is_spaced = True
            elif tag == hyphen and length and part != "HypPart1" and parts[-1][-1] not in HYPHENS:
                parts.append("-")
                length += 1
        line.text = "".join(parts)

    def _part(self, text: str, part: str, string: Any, line: Line, following: Any) -> str:
        whole = string.get("SUBS_CONTENT", "").strip()
        if part == "HypPart2" and self._whole is not None and (self._rest or whole == self._whole):
            text = self._rest + ("" if _edge(_CLOSING, self._whole) else _edge(_CLOSING, text))
            self._whole = None
        elif part == "HypPart1" and whole:
            whole = ("" if _edge(_OPENING, whole) else _edge(_OPENING, text)) + whole
            second = None if following is None else following.find(_STRING)
            is_last = next(string.itersiblings(_STRING), None) is None
            line.is_glued = is_last and second is not None and second.get("SUBS_TYPE") == "HypPart2"
            cut = max(min(len(text.rstrip(HYPHENS)), len(whole) - 1), 1) if line.is_glued else len(whole)
            text, self._rest, self._whole = whole[:cut], whole[cut:], string.get("SUBS_CONTENT").strip()
        elif part == "HypPart1":
            text, self._whole = text.rstrip(HYPHENS) + "-", None
        return text


def _are_words(before: str, after: str) -> bool:
    return any(map(str.isalnum, before)) and after[0].isalnum() and before[-1] not in HYPHENS


def _edge(side: re.Pattern[str], word: str) -> str:
    found = side.search(word)
    return found[0] if found else ""
