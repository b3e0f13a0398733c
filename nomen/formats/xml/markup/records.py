"""Many rows of numbers in little memory. A file may have an element around each of millions of words."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from nomen.storage.packed import Packed

Row = TypeVar("Row")

MANY_ROWS = 100_000
_BLOCK_ROWS = 1024


class Records(Generic[Row]):
    """`row` makes a named tuple of `width` numbers, when one is asked for."""

    def __init__(self, row: Callable[..., Row], width: int) -> None:
        self._row, self._width = row, width
        self._numbers = array("i")
        self._blocks: Packed[array[int]] = Packed()
        self._columns: list[Sequence[int]] = []

    def __len__(self) -> int:
        """Until it is compressed."""
        return len(self._numbers) // self._width

    def __getitem__(self, index: int) -> Row:
        numbers = self._numbers
        if self._blocks:
            numbers, index = self._blocks[index // _BLOCK_ROWS], index % _BLOCK_ROWS
        return self._row(*numbers[index * self._width : (index + 1) * self._width])

    def append(self, numbers: Iterable[int]) -> None:
        self._numbers.extend(numbers)

    def set(self, index: int, column: int, number: int) -> None:
        self._numbers[index * self._width + column] = number

    def column(self, column: int) -> Sequence[int]:
        """A view to search in. Nothing can be appended while it is held."""
        return self._columns[column] if self._blocks else memoryview(self._numbers)[column :: self._width]

    def compress(self, searched_columns: int = 0) -> None:
        """Once it is complete, if it is long. Only its first columns can then be searched."""
        if len(self) > MANY_ROWS:
            self._columns = [self._numbers[column :: self._width] for column in range(searched_columns)]
            size = _BLOCK_ROWS * self._width
            for start in range(0, len(self._numbers), size):
                self._blocks.add_block([self._numbers[start : start + size]])
            self._numbers = array("i")
