"""Spans that overlap compete. This gives each its share of all the ways in which the text can be cut into names."""

from collections.abc import Iterator, Sequence

from nomen.core.document import Span

# A longer chain of overlaps is taken in parts, which keeps the products of odds within a float.
MAX_TANGLE_TOKENS = 24


def tangles(spans: Sequence[Span]) -> Iterator[tuple[int, int]]:
    """For spans in text order, where each run of those that overlap begins and ends."""
    first = opening = reach = 0
    for place, (start, end) in enumerate(spans):
        if start >= reach or start - opening >= MAX_TANGLE_TOKENS:
            if place:
                yield first, place
            first, opening, reach = place, start, end
        elif end > reach:
            reach = end
    if spans:
        yield first, len(spans)


def chances(spans: Sequence[Span], odds: Sequence[float]) -> list[float]:
    """Each span's probability of being a name. `odds` are those that it would have with no rivals."""
    found = []
    for first, after in tangles(spans):
        if after - first == 1:
            found.append(odds[first] / (1 + odds[first]))
        else:
            found += _in_a_tangle(spans[first:after], odds[first:after])
    return found


def _in_a_tangle(spans: Sequence[Span], odds: Sequence[float]) -> list[float]:
    """The forward-backward algorithm. A cut's weight is the product of its names' odds."""
    origin = spans[0][0]
    edges = [(start - origin, end - origin, own) for (start, end), own in zip(spans, odds, strict=True)]
    length = max([end for _, end, _ in edges])
    # The summed weight of all cuts of the text up to each place, and from each place on.
    up_to, onwards = [1.0] + [0.0] * length, [1.0] * (length + 1)
    place = 0
    for start, end, own in edges:
        while place < start:
            place += 1
            up_to[place] += up_to[place - 1]
        up_to[end] += up_to[start] * own
    place = length
    for start, end, own in reversed(edges):
        while place > start:
            place -= 1
            onwards[place] = onwards[place + 1]
        onwards[start] += own * onwards[end]
    return [up_to[start] * own * onwards[end] / onwards[0] for start, end, own in edges]
