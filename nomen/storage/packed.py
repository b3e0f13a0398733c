"""Long lists in little memory. As Python objects, the rows of a file take a hundred times its size."""

import pickle
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Generic, TypeVar, overload

T = TypeVar("T")

# In small objects, such as a token or an offset. A shorter list than ten blocks is not packed.
BLOCK_WEIGHT = 50_000
_LEAST_BLOCKS = 10


class Packed(Sequence[T]):
    """Reads like a list, but gives copies. It is kept as compressed blocks, of which one at a time is open."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._starts = [0]
        self._open: tuple[int, list[T]] = (-1, [])

    def add_block(self, items: list[T]) -> None:
        self._blocks.append(zlib.compress(pickle.dumps(items, pickle.HIGHEST_PROTOCOL), 1))
        self._starts.append(self._starts[-1] + len(items))

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(map(self._block, range(len(self._blocks))))

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        number = bisect_right(self._starts, index) - 1
        return self._block(number)[index - self._starts[number]]

    def __eq__(self, other: Any) -> bool:
        is_alike = isinstance(other, list | Packed) and len(other) == len(self)
        return is_alike and all(own == theirs for own, theirs in zip(self, other, strict=True))

    def _block(self, number: int) -> list[T]:
        opened = self._open
        if opened[0] != number:
            opened = self._open = number, pickle.loads(zlib.decompress(self._blocks[number]))
        return opened[1]


class Packer(Generic[T]):
    """Gathers items into a list, or into a `Packed` once they are many."""

    def __init__(self) -> None:
        self._packed: Packed[T] = Packed()
        self._blocks: list[list[T]] = [[]]
        self._weight = 0

    def add(self, item: T, weight: int) -> None:
        self._blocks[-1].append(item)
        self._weight += weight + 1
        if self._weight >= BLOCK_WEIGHT:
            if self._packed or len(self._blocks) == _LEAST_BLOCKS:
                self._pack()
            self._blocks.append([])
            self._weight = 0

    def whole(self) -> Sequence[T]:
        if not self._packed:
            return list(chain.from_iterable(self._blocks))
        self._pack()
        return self._packed

    def _pack(self) -> None:
        for block in filter(None, self._blocks):
            self._packed.add_block(block)
        self._blocks = []


def packed(items: Iterable[T], weight: Callable[[T], int]) -> Sequence[T]:
    packer: Packer[T] = Packer()
    for item in items:
        packer.add(item, weight(item))
    return packer.whole()
