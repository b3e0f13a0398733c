"""Many rows of numbers in little memory. A file may have an element around each of millions of words."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

Row = TypeVar("Row")


class Records(Generic[Row]):
    """`row` makes a named tuple of `width` numbers, when one is asked for."""

    def __init__(self, row: Callable[..., Row], width: int) -> None:
        self._row, self._width = row, width
        self._numbers = array("i")

    def __len__(self) -> int:
        return len(self._numbers) // self._width

    def __getitem__(self, index: int) -> Row:
        return self._row(*self._numbers[index * self._width : (index + 1) * self._width])

    def append(self, numbers: Iterable[int]) -> None:
        self._numbers.extend(numbers)

    def set(self, index: int, column: int, number: int) -> None:
        self._numbers[index * self._width + column] = number

    def column(self, column: int) -> Sequence[int]:
        """A view to search in. Nothing can be appended while it is held."""
        return memoryview(self._numbers)[column :: self._width]
