"""The lines of a PAGE file, in reading order and from one level of text."""

import re
from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

from nomen.core.places import Box
from nomen.formats.pages.lines import NO_BOX, Line
from nomen.formats.pages.ordering import in_reading_order, number

# The elements that text is taken from. Transkribus has cells of its own.
HOLDERS = ("TextLine", "TextRegion", "TableCell")
_ASIDES = frozenset(
    ["header", "footer", "page-number", "catch-word", "signature-mark", "footnote", "footnote-continued", "marginalia"]
)
_INDEX = re.compile(r"readingOrder\s*\{\s*index:\s*(\d+)")
_STRUCTURE = re.compile(r"structure\s*\{[^{}]*?type:\s*([\w-]+)")
_ROW = re.compile(r"\S(?:[^\n]*\S)?")


class Held(NamedTuple):
    """A line, and where it stands in the text of the element that holds it."""

    line: Line
    holder: Any
    text: str
    offset: int


def lines_of(root: Any) -> Iterator[Held]:
    about = root.find("{*}Metadata/{*}TranskribusMetadata")
    page = 1 if about is None else max(int(number(about.get("pageNr"), 1)), 1)
    region, kind = None, ""
    for holder in in_reading_order(_named_order(root), root, _holders_in):
        is_line = holder.tag.endswith("TextLine")
        text = _text(holder) if is_line else _own_text(holder)
        for row in _ROW.finditer(text.replace("\n", " ") if is_line else text):
            line = Line(row[0], page, _box(holder), _aligned(row[0], holder))
            if (around := holder.getparent() if is_line else holder) is not region:
                region, line.opens = around, True
                kind = region.get("type") or "".join(_STRUCTURE.findall(region.get("custom", ""))[:1])
            line.is_aside, line.is_glued = kind in _ASIDES, kind == "drop-capital"
            yield Held(line, holder, text, row.start())


def _named_order(root: Any) -> Iterator[Any]:
    for order in root.iterfind("{*}Page/{*}ReadingOrder"):
        by_id = {element.get("id"): element for element in root.iterfind(".//*[@id]")}
        yield from (by_id[id_] for id_ in _references(order) if id_ and id_ in by_id)


def _references(group: Any) -> Iterator[str | None]:
    """A group's own region comes after its members, whose order is the finer one."""
    for member in sorted(group.iterchildren("{*}*"), key=lambda each: number(each.get("index"), inf)):
        yield from _references(member)
    yield group.get("regionRef")


def _holders_in(element: Any) -> list[Any]:
    """The lines that have text. A region's own text repeats theirs, and is read only where there are none."""
    if element.tag.endswith("TextLine"):
        return [element] if _text(element).strip() else []
    parts = [
        child
        for child in element.iterchildren("{*}*")
        if child.tag.endswith(("Page", "Region", "TextLine", "TableCell"))
    ]
    if None not in (indexes := list(map(_index, parts))):
        parts = [parts[place] for place in sorted(range(len(parts)), key=lambda place: indexes[place] or 0)]
    inner = [holder for part in parts for holder in _holders_in(part)]
    return inner or ([element] if element.tag.endswith(HOLDERS) and _own_text(element).strip() else [])


def _index(element: Any) -> float | None:
    written = element.get("index") or "".join(_INDEX.findall(element.get("custom", ""))[:1])
    return number(written, inf) if written else None


def _text(line: Any) -> str:
    own = _own_text(line)
    return own if own.strip() else " ".join(filter(None, map(_word_text, line.iterchildren("{*}Word"))))


def _word_text(word: Any) -> str:
    return _own_text(word).strip() or "".join(map(_own_text, word.iterchildren("{*}Glyph")))


def _own_text(element: Any) -> str:
    """Of several readings, the one with the lowest index is the main one."""
    readings = list(element.iterchildren("{*}TextEquiv"))
    return _reading(min(readings, key=lambda reading: number(reading.get("index"), inf))) if readings else ""


def _reading(reading: Any) -> str:
    """Unicode comes after PlainText."""
    for form in reversed(reading):
        if isinstance(form.tag, str) and (text := "".join(form.itertext()) if len(form) else form.text):
            return str(text)
    return ""


def _aligned(text: str, line: Any) -> list[float]:
    """None where the line has been corrected and its words have not, so that the line's own box serves."""
    numbers: list[float] = []
    end, namespace = 0, line.tag[: line.tag.find("}") + 1]
    outline, reading = f"{namespace}Coords", f"{namespace}TextEquiv"
    for word in line.iterchildren(f"{namespace}Word"):
        # Most words have just these two, and looking for them would take most of the time.
        is_plain = len(word) == 2 and (first := word[0]).tag == outline and (last := word[1]).tag == reading
        if written := _reading(last).strip() if is_plain else _word_text(word):
            start = text.find(written, end)
            if start < 0 or (start > end + 1 and any(map(str.isalnum, text[end:start]))):
                return []
            numbers += start, (end := start + len(written)), *(_around(first) if is_plain else _box(word))
    return numbers


def _box(element: Any) -> Box:
    return next(map(_around, element.iterchildren("{*}Coords")), NO_BOX)


def _around(outline: Any) -> Box:
    # Before 2013, each point was an element.
    points = outline.get("points") or " ".join(f"{point.get('x')},{point.get('y')}" for point in outline)
    try:
        numbers = [*map(float, points.replace(",", " ").split())]
        across, down = sorted(numbers[::2]), sorted(numbers[1::2])
        return across[0], down[0], across[-1] - across[0], down[-1] - down[0]
    except (ValueError, IndexError):
        return NO_BOX
