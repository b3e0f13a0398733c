"""Reads numbers from pieces: in digits, in words, or in both."""

import re
from dataclasses import dataclass
from fractions import Fraction

from nomen.linking.values.words import Piece

_GROUPED = re.compile(r"([1-9]\d{0,2}(?P<mark>[ .,'])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,](\d+))?")
_DECIMAL = re.compile(r"(\d+)(?:[.,](\d+))?")
_MOST_DIGITS = 30
_MILLION = 10**6

Number = int | Fraction


@dataclass(frozen=True, slots=True)
class Notation:
    """How a text writes its numbers. A mark before three digits may be a decimal mark, or group thousands."""

    decimal_mark: str = ""
    # Older print groups with the decimal mark too.
    decimal_mark_may_group: bool = False
    # The document has been seen to do so.
    decimal_mark_groups: bool = False
    day_first: bool = False


class Reader:
    """A place in a row of pieces."""

    __slots__ = ("at", "notation", "pieces")

    def __init__(self, pieces: list[Piece], notation: Notation) -> None:
        self.pieces, self.notation, self.at = pieces, notation, 0

    @property
    def is_done(self) -> bool:
        return self.at == len(self.pieces)

    def peek(self, kind: str, ahead: int = 0) -> str | None:
        at = self.at + ahead
        return self.pieces[at].get(kind) if at < len(self.pieces) else None

    def take(self, kind: str) -> str | None:
        meaning = self.peek(kind)
        self.at += meaning is not None
        return meaning

    def skip(self, kind: str) -> None:
        while self.take(kind):
            pass


def take_number(reader: Reader) -> Number | None:
    """Two and a half million; 3 000; nittonhundrafemtio. The reader stays where there is no number."""
    start = reader.at
    total: Number = 0
    # Each scale must be smaller than the one before it.
    last_scale = None
    while True:
        before = reader.at
        if last_scale:
            reader.take("and")
        count = _take_below_thousand(reader)
        scale = int(reader.take("scale") or 1)
        while count is not None and scale > 1 and int(reader.peek("scale") or 0) > scale:
            scale *= int(reader.take("scale") or 1)
        if count is None and 1 < scale < _MILLION and not last_scale:
            count = 1
        if count is None or (last_scale and count * scale >= last_scale):
            reader.at = before
            break
        total, last_scale = total + count * scale, scale
        if scale == 1:
            break
    return total if reader.at > start else None


def take_whole(reader: Reader) -> tuple[int, bool] | None:
    """A whole number, and whether it is an ordinal."""
    start = reader.at
    number = take_number(reader)
    if (last := reader.peek("ordinal")) and (number is None or (number % 10 == 0 and int(last) < 10)):
        reader.at += 1
        return int(number or 0) + int(last), True
    if number is None or number != int(number):
        reader.at = start
        return None
    return int(number), reader.take("ordinal_ending") is not None


def take_below_hundred(reader: Reader) -> int | None:
    """In words: tjugofem, fünfundzwanzig."""
    if (word := reader.take("number")) is None:
        return None
    number, after_and = int(word), int(reader.peek("number", 1) or 0) if reader.peek("and") else 0
    if 0 < number < 10 and after_and >= 20:
        reader.at += 2
        return number + after_and
    is_ten = number >= 20 and number % 10 == 0
    if is_ten and 0 < int(reader.peek("number") or 0) < 10 and not reader.peek("fraction", 1):
        return number + int(reader.take("number") or 0)
    return number


def _take_below_thousand(reader: Reader) -> Number | None:
    """Or any number that is written in digits, and the hundreds of a year."""
    if mixed := reader.take("mixed_number"):
        return Fraction(mixed)
    if (part := _take_fraction(reader)) is not None:
        return part
    number: Number | None
    if digits := reader.peek("digits"):
        if (number := _in_digits(digits, reader.notation, reader.peek("scale", 1) is not None)) is None:
            return None
        reader.at += 1
    else:
        number = take_below_hundred(reader)
    if reader.peek("scale") == "100":
        reader.at += 1
        has_and = reader.peek("number", 1) and not reader.peek("fraction", 2) and reader.take("and")
        number = (number or 1) * 100 + ((take_below_hundred(reader) or 0) if has_and or reader.peek("number") else 0)
    if number is None:
        return None
    before = reader.at
    reader.take("and")
    if (part := _take_fraction(reader)) is None:
        reader.at = before
    return number + (part or 0)


def _take_fraction(reader: Reader) -> Fraction | None:
    """En halv, tre fjärdedels, 1/2."""
    if ratio := reader.peek("ratio"):
        above, below = map(int, ratio.split("/"))
        reader.at += above < below
        return Fraction(above, below) if above < below else None
    if (count := reader.peek("number")) and (part := reader.peek("fraction", 1)) and int(count) * Fraction(part) < 1:
        reader.at += 2
        return int(count) * Fraction(part)
    return Fraction(part) if (part := reader.take("fraction")) else None


def _in_digits(digits: str, notation: Notation, has_scale: bool) -> Number | None:
    if len(digits) > _MOST_DIGITS:
        return None
    if digits.isdecimal():
        return int(digits)
    if grouped := _GROUPED.fullmatch(digits):
        whole, mark, decimals = grouped.groups()
        groups = mark in " '" or decimals or whole.count(mark) > 1 or _groups(digits, mark, notation, has_scale)
        if groups is None:
            return None
        if groups:
            return Fraction(f"{whole.replace(mark, '')}.{decimals or 0}")
    decimal = _DECIMAL.fullmatch(digits)
    return Fraction(f"{decimal[1]}.{decimal[2]}") if decimal else None


def _groups(digits: str, mark: str, notation: Notation, has_scale: bool) -> bool | None:
    """Whether the only mark in 1,600 groups thousands. None where that cannot be told."""
    if mark != notation.decimal_mark:
        return True if notation.decimal_mark else None
    if not notation.decimal_mark_may_group:
        return False
    if notation.decimal_mark_groups or digits.endswith("00"):
        return True
    return False if has_scale else None


def plain(number: Number) -> int | float:
    return int(number) if number == int(number) else round(float(number), 10)
