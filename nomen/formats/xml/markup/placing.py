"""Finds where in the source a name's tags can stand, so that the elements still nest and TEI stays valid."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from nomen.core.document import Entity, Span
from nomen.formats.xml.markup.source_map import CLOSED, NO_SCOPE, SEGMENTED, WORD, Run, SourceMap


class Edge(NamedTuple):
    offset: int
    is_in_cdata: int


class Place(NamedTuple):
    opens: Edge
    closes: Edge
    # Where the element that the tags stand in begins, and whether that takes a name only inside a <seg>.
    around: int
    needs_segment: bool


def places(source_map: SourceMap, start: int, end: int, *, cuts_words: bool) -> list[Place]:
    """One place, or one for each part where an element cuts the name.

    There is none if an element there may hold no name, or if an edge falls inside an entity reference.
    """
    if not (numbers := source_map.runs_of(start, end)):
        return []
    if whole := _place(source_map, numbers[0], numbers[-1], start, end, cuts_words):
        return [whole]
    cuts = [n for n in numbers[1:] if _are_apart(source_map, source_map.runs[n - 1], source_map.runs[n])]
    edges = pairwise([numbers.start, *cuts, numbers.stop])
    parts = [_place(source_map, first, after - 1, start, end, cuts_words) for first, after in edges]
    return [] if None in parts else [part for part in parts if part]


def over_whole_words(source_map: SourceMap, text: str, entities: Iterable[Entity]) -> Iterator[Entity]:
    """A word element that has only names of one type and punctuation, such as Malmö/Lund, is tagged as a whole."""
    for (start, end), group in _by_words(source_map, entities):
        edges = iter([start, *(edge for entity in group for edge in (entity.start, entity.end)), end])
        rest = "".join(text[a:b] for a, b in zip(edges, edges, strict=True))
        if rest and not any(map(str.isalnum, rest)) and len({entity.type for entity in group}) == 1:
            yield replace(group[0], start=start, end=end, text=text[start:end])
        else:
            yield from group


def _by_words(source_map: SourceMap, entities: Iterable[Entity]) -> Iterator[tuple[Span, list[Entity]]]:
    """The entities that share a word, with the span of all their words."""
    start = end = 0
    group: list[Entity] = []
    for entity in entities:
        left = _word_at(source_map, entity.start)[0]
        if group and left >= end:
            yield (start, end), group
            group = []
        start, end = start if group else left, _word_at(source_map, entity.end - 1)[1]
        group.append(entity)
    if group:
        yield (start, end), group


def _word_at(source_map: SourceMap, offset: int) -> Span:
    """The text of the outermost word element around a character, or else that character."""
    span, runs = (offset, offset + 1), source_map.runs
    number = next((runs[index].scope for index in source_map.runs_of(*span)), NO_SCOPE)
    while number != NO_SCOPE and (scope := source_map.scopes[number]).holds == WORD:
        span, number = (runs[scope.first].start, runs[scope.after - 1].end), scope.parent
    return span


def _are_apart(source_map: SourceMap, run: Run, following: Run) -> bool:
    return run.scope != following.scope or source_map.has_barrier(run.scope, run.source_end, following.source_start)


def _place(source_map: SourceMap, first: int, last: int, start: int, end: int, cuts_words: bool) -> Place | None:
    first_run, last_run = source_map.runs[first], source_map.runs[last]
    start, end = max(start, first_run.start), min(end, last_run.end)
    opens, closes = _edge(first_run, start), _edge(last_run, end)
    if opens is None or closes is None:
        return None
    left, right = first_run.scope, last_run.scope
    while NO_SCOPE not in (left, right):
        on_left, on_right = source_map.scopes[left], source_map.scopes[right]
        # A tag may move out past the edge of an element that holds no more text on that side.
        leaves_left = on_left.is_inline and on_left.first == first and start == first_run.start
        leaves_right = on_right.is_inline and on_right.after == last + 1 and end == last_run.end
        if left == right:
            is_cut = cuts_words and not (leaves_left and leaves_right)
            holds_it = is_cut if on_left.holds == WORD else on_left.holds != CLOSED
            if holds_it and not source_map.has_barrier(left, opens.offset, closes.offset):
                return Place(opens, closes, on_left.start, on_left.holds == SEGMENTED)
        if left >= right and leaves_left:
            opens, left = Edge(on_left.start, False), on_left.parent
        elif left < right and leaves_right:
            closes, right = Edge(on_right.end, False), on_right.parent
        else:
            break
    return None


def _edge(run: Run, offset: int) -> Edge | None:
    if offset == run.end:
        return Edge(run.source_end, run.is_cdata)
    if offset == run.start or run.end - run.start == run.source_end - run.source_start:
        return Edge(run.source_start + offset - run.start, run.is_cdata)
    return None
