"""Unites the rows of a table that the bits of a long integer choose.

The same choice seldom comes twice, but its parts do. So it is cut into pieces, and each piece's union is remembered.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import getitem, or_
from struct import Struct

_PIECES = 16


def bits(number: int) -> Iterator[int]:
    """The places of the set bits, from the highest."""
    while number:
        place = number.bit_length() - 1
        yield place
        number ^= 1 << place


class _Piece(dict[bytes, int]):
    def __init__(self, rows: Sequence[int], width: int) -> None:
        self._rows, self._width = rows, width

    def __missing__(self, choice: bytes) -> int:
        union = 0
        for place in bits(int.from_bytes(choice, "little")):
            union |= self._rows[place // self._width]
        self[choice] = union
        return union


class Unions:
    def __init__(self, rows: Sequence[int], width: int = 1) -> None:
        """A choice has a field of `width` bits for each row."""
        step = 8 * max(len(rows) // (8 * _PIECES), 4)
        self._pieces = [_Piece(rows[first : first + step], width) for first in range(0, len(rows), step)]
        self._layout = Struct(f"{step * width // 8}s" * len(self._pieces))

    def __call__(self, choice: int) -> int:
        pieces = self._layout.unpack(choice.to_bytes(self._layout.size, "little"))
        return reduce(or_, filter(None, map(getitem, self._pieces, pieces)), 0)

    def forget(self) -> None:
        for piece in self._pieces:
            piece.clear()
