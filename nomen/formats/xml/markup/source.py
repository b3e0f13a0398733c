"""A stretch of a file's source, kept compressed where it is long."""

from collections.abc import Iterator
from itertools import count

from nomen.storage.packed import packed

CHUNK = 1 << 16


class Source:
    """Offsets are those of the whole file."""

    def __init__(self, whole: str, start: int, end: int) -> None:
        self.start, self.end = start, end
        self._chunks = packed((whole[at : min(at + CHUNK, end)] for at in range(start, end, CHUNK)), len)
        # A beginning for new ids that those from an earlier run do not have.
        self.unused_id = next(f"nomen{run}" for run in count(1) if whole.find(f"nomen{run}-", start, end) < 0)

    def between(self, start: int, end: int) -> Iterator[str]:
        start, end = start - self.start, min(end, self.end) - self.start
        for number in range(start // CHUNK, -(-end // CHUNK)):
            yield self._chunks[number][max(start - number * CHUNK, 0) : end - number * CHUNK]
