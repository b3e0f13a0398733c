"""Where a stretch of a document's text stands in its source: on which page, in which box, or at what time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite
from operator import attrgetter
from typing import NamedTuple

# Left, top, width and height, in the source's own unit.
Box = tuple[float, float, float, float]
# A word's start and end in its stretch, and its box. The box is NaN where the file gives none.
WORD_NUMBERS = 6


@dataclass(frozen=True, slots=True)
class Place:
    # A number, or a printed label such as "xiv".
    page: int | str | None = None
    # One for each line that the mention has on that page.
    boxes: tuple[Box, ...] = ()
    # When its subtitle comes and goes, as 00:01:02.500.
    time: str = ""
    end_time: str = ""

    @property
    def box(self) -> Box | None:
        return around(self.boxes) if self.boxes else None


class Stretch(NamedTuple):
    """A line, a page or a subtitle. A document's `layout` has them in the order of its text."""

    start: int
    end: int
    page: int | str | None = None
    box: Box | None = None
    words: Sequence[float] = ()
    time: str = ""
    end_time: str = ""

    def words_in(self, start: int, end: int) -> range:
        """The numbers of its words that a span of the document's text touches."""
        starts, ends = self.words[::WORD_NUMBERS], self.words[1::WORD_NUMBERS]
        return range(bisect_right(ends, start - self.start), bisect_left(starts, end - self.start))

    def box_of(self, start: int, end: int) -> Box | None:
        boxes = [self.words[n * WORD_NUMBERS + 2 : (n + 1) * WORD_NUMBERS] for n in self.words_in(start, end)]
        if boxes and isfinite(sum(map(sum, boxes))):
            return around(boxes)
        return around([self.box]) if self.box and isfinite(sum(self.box)) else None


def stretches_in(layout: Sequence[Stretch], start: int, end: int) -> range:
    return range(bisect_right(layout, start, key=attrgetter("end")), bisect_left(layout, end, key=attrgetter("start")))


def place_of(layout: Sequence[Stretch], start: int, end: int) -> Place | None:
    if not (touched := [layout[number] for number in stretches_in(layout, start, end)]):
        return None
    first = touched[0]
    boxes = (stretch.box_of(start, end) for stretch in touched if stretch.page == first.page)
    place = Place(first.page, tuple(filter(None, boxes)), first.time, touched[-1].end_time)
    return place if place.page is not None or place.time else None


def page_named(label: str) -> int | str | None:
    label = label.strip()
    return int(label) if label.isdecimal() and len(label) < 10 else label or None


def around(boxes: Sequence[Sequence[float]]) -> Box:
    left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
    right, bottom = max(box[0] + box[2] for box in boxes), max(box[1] + box[3] for box in boxes)
    return _short(left), _short(top), _short(right - left), _short(bottom - top)


def _short(number: float) -> float:
    rounded = round(float(number), 2)
    return int(rounded) if rounded.is_integer() else rounded
