"""Unites the rows of a table that the bits of a long integer choose.

The same choice seldom comes twice, but its parts do. So it is cut into pieces, and each piece's union is remembered.
A piece's rows have bits only in a few bytes of the result, which no other piece touches. So the pieces are small, and
are simply joined.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from struct import Struct
from typing import NamedTuple

_union_of = dict.__getitem__


def bits(number: int) -> Iterator[int]:
    """The places of the set bits, from the highest."""
    while number:
        place = number.bit_length() - 1
        yield place
        number ^= 1 << place


class Cut(NamedTuple):
    """Where a piece ends, in the bits of a choice and in those of the result. Both are whole numbers of bytes."""

    choice: int
    result: int


class _Piece(dict[bytes, bytes]):
    def __init__(self, rows: Mapping[int, int], start: Cut, end: Cut) -> None:
        self._rows, self._start, self._size = rows, start, (end.result - start.result) // 8

    def __missing__(self, choice: bytes) -> bytes:
        union, first = 0, self._start.choice
        for place in bits(int.from_bytes(choice, "little")):
            union |= self._rows[first + place]
        self[choice] = own = (union >> self._start.result).to_bytes(self._size, "little")
        return own


class Unions:
    def __init__(self, rows: Mapping[int, int], cuts: Sequence[Cut]) -> None:
        """`rows` go by the place of the bit that chooses them."""
        ends = list(pairwise([Cut(0, 0), *cuts]))
        self._pieces = [_Piece(rows, start, end) for start, end in ends]
        self._layout = Struct("".join(f"{(end.choice - start.choice) // 8}s" for start, end in ends))

    def __call__(self, choice: int) -> int:
        pieces = self._layout.unpack(choice.to_bytes(self._layout.size, "little"))
        return int.from_bytes(b"".join(map(_union_of, self._pieces, pieces)), "little")

    def forget(self) -> None:
        for piece in self._pieces:
            piece.clear()
