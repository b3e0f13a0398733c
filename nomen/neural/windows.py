"""Cuts long sentences into stretches that fit the encoder, and gathers those in batches."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from nomen.neural.spelling import PieceIds

# Asked for like a task, it gives what the heads read: the encoder's state for each word. No task can have this name.
STATES = ""


@dataclass(frozen=True)
class Window:
    """A stretch of a sentence's words. Those from `keep_from` to `keep_to` are answered from this window."""

    start: int
    end: int
    keep_from: int
    keep_to: int


def windows(words: Sequence[PieceIds], size: int) -> Iterator[Window]:
    """Overlapping windows of at most `size` pieces. Each word is kept from one, which has context around it."""
    start = kept = 0
    while kept < len(words):
        end, used = start, 0
        while end < len(words) and (end <= kept or used + len(words[end]) <= size):
            used += len(words[end])
            end += 1
        margin = (end - kept) // 6
        keep_to = end if end == len(words) else end - margin
        yield Window(start, end, kept, keep_to)
        start, kept = keep_to - margin, keep_to


def batches_by_width(
    rows: Sequence[Sequence[PieceIds]], padded: Callable[[int], int], pieces_a_batch: int
) -> Iterator[tuple[int, list[int]]]:
    """Each batch's width, and its rows' numbers. A row is padded by its own length alone, whatever its company."""
    by_width = defaultdict(list)
    for number, row in enumerate(rows):
        by_width[padded(sum(map(len, row)))].append(number)
    for width, numbers in by_width.items():
        size = max(1, pieces_a_batch // width)
        yield from ((width, numbers[first : first + size]) for first in range(0, len(numbers), size))
