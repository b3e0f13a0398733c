"""Finds where in the source a name's tags can stand, so that the elements still nest."""

from bisect import bisect_left, bisect_right
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from nomen.formats.xml.markup.flow import Run, SourceMap

_start = attrgetter("start")
_end = attrgetter("end")


class Edge(NamedTuple):
    offset: int
    is_in_cdata: bool


class Place(NamedTuple):
    opens: Edge
    closes: Edge
    # The namespace prefix of the element that the tags stand in.
    prefix: str


def places(source_map: SourceMap, start: int, end: int) -> list[Place]:
    """One place, or one for each part where an element's edge cuts the name.

    There is none if a person has tagged some of the text, or if an edge falls inside an entity reference.
    """
    later = bisect_right(source_map.kept, start, key=itemgetter(1))
    if later < len(source_map.kept) and source_map.kept[later][0] < end:
        return []
    runs = source_map.runs
    first, after = bisect_right(runs, start, key=_end), bisect_left(runs, end, key=_start)
    if first >= after:
        return []
    if whole := _place(runs, first, after - 1, start, end):
        return [whole]
    groups = [list(group) for _, group in groupby(range(first, after), key=lambda index: runs[index].scope)]
    parts = [_place(runs, group[0], group[-1], start, end) for group in groups]
    return [] if None in parts else [part for part in parts if part]


def _place(runs: list[Run], first: int, last: int, start: int, end: int) -> Place | None:
    start, end = max(start, runs[first].start), min(end, runs[last].end)
    opens, closes = _edge(runs[first], start), _edge(runs[last], end)
    if opens is None or closes is None:
        return None
    left, right = runs[first].scope, runs[last].scope
    while True:
        # A tag may move out past the edge of an element that holds no more text on that side.
        leaves_left = left.is_inline and left.first == first and start == runs[first].start
        leaves_right = right.is_inline and right.after == last + 1 and end == runs[last].end
        if left is right and not (left.is_word and leaves_left and leaves_right):
            return Place(opens, closes, left.prefix)
        if left.depth >= right.depth and leaves_left and left.parent:
            opens, left = Edge(left.start, False), left.parent
        elif left.depth < right.depth and leaves_right and right.parent:
            closes, right = Edge(right.end, False), right.parent
        else:
            return None


def _edge(run: Run, offset: int) -> Edge | None:
    if offset == run.end:
        return Edge(run.source_end, run.is_cdata)
    if offset == run.start or run.end - run.start == run.source_end - run.source_start:
        return Edge(run.source_start + offset - run.start, run.is_cdata)
    return None
