"""Where in the source each stretch of a document's text stands, and what surrounds it there."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from nomen.core.document import Span
from nomen.formats.xml.markup.records import Records

# What an element holds: names; names inside a <seg>; names only if there is no other place; or none.
OPEN, SEGMENTED, WORD, CLOSED = range(4)
NO_SCOPE = -1


class Scope(NamedTuple):
    """An element, as far as placing tags needs it. `first` and `after` number its runs."""

    parent: int
    start: int
    end: int
    first: int
    after: int
    is_inline: int
    holds: int


class Run(NamedTuple):
    start: int
    end: int
    source_start: int
    source_end: int
    scope: int
    is_cdata: int


class Barrier(NamedTuple):
    """An element that no name may hold, and the scope that it stands in."""

    start: int
    scope: int


@dataclass
class SourceMap:
    runs: Records[Run] = field(default_factory=partial(Records, Run, len(Run._fields)))
    # Numbered in the order in which they open, so an element has a higher number than those around it.
    scopes: Records[Scope] = field(default_factory=partial(Records, Scope, len(Scope._fields)))
    # In the order of the source.
    barriers: list[Barrier] = field(default_factory=list)
    # The text of the outermost names that a person has tagged. With it, the source of the two tags, where those are
    # just as nomen writes them in TEI and so can be written in another style.
    kept: dict[Span, tuple[Span, ...]] = field(default_factory=dict)
    # In TEI, by their start and type, the names that do not say what they refer to: where such attributes would go.
    unlinked: dict[tuple[int, str], int] = field(default_factory=dict)
    # The source of the tags that a tagger has set, which are written anew.
    removed: list[Span] = field(default_factory=list)

    def finish(self) -> None:
        self.barriers.sort()
        self.runs.compress(searched_columns=2)
        self.scopes.compress()

    def runs_of(self, start: int, end: int) -> range:
        return range(bisect_right(self.runs.column(1), start), bisect_left(self.runs.column(0), end))

    def has_barrier(self, scope: int, source_start: int, source_end: int) -> bool:
        first, after = (bisect_left(self.barriers, (offset,)) for offset in (source_start, source_end))
        return any(barrier.scope == scope for barrier in self.barriers[first:after])
