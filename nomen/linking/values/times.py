"""A time in ISO 8601: a point, a range between two points, or a duration."""

import re
from collections.abc import Iterator

from nomen.linking.values.calendar import Today, bounds
from nomen.linking.values.dates import Said, read_point
from nomen.linking.values.measures import duration
from nomen.linking.values.numbers import Notation, Reader, take_whole
from nomen.linking.values.words import Piece

_PLAIN_YEAR = re.compile(r"[12][0-9]{3}")
_YEAR_AND_MORE = re.compile(r"-?\d{4}")
# 1998–02 ends in 2002, but 2012-10 does not end in 2110.
_MOST_YEARS_INTO_NEXT_CENTURY = 30
_LONGER_SLOTS = ("era", "relative", "year", "month", "day")


def time_value(pieces: list[Piece], notation: Notation, subtype: str, today: Today | None) -> str | None:
    # The commonest goes first.
    if len(pieces) == 1 and _PLAIN_YEAR.fullmatch(year := pieces[0].get("digits", "")):
        return year
    if subtype != "DAT" and (length := duration(Reader(pieces, notation))):
        return length
    month = _year_and_month(pieces)
    if month and subtype != "PER":
        return month
    said = read_point(Reader(pieces, notation))
    if said and subtype == "PER" and said.keys() == {"clock"}:  # 1:58 may be hours or minutes
        return None
    ends = bounds(said, today) if said else next(_ranges(pieces, notation, today), None)
    if ends is None:
        return month
    return ends[0] if ends[0] == ends[1] else "/".join(ends)


def _year_and_month(pieces: list[Piece]) -> str | None:
    if len(pieces) != 3 or pieces[1].get("sign") != "-1":
        return None
    written = f"{pieces[0].get('digits')}-{pieces[2].get('digits')}"
    return written if re.fullmatch(r"[12]\d{3}-(0[1-9]|1[0-2])", written) else None


def _ranges(pieces: list[Piece], notation: Notation, today: Today | None) -> Iterator[tuple[str, str]]:
    is_between = bool(pieces) and "between" in pieces[0]
    pieces = pieces[is_between:]
    for at, piece in enumerate(pieces):
        if "to" in piece or "and" in piece:
            # The dash of "1980- och 1990-talet" only stands for the ending.
            left = pieces[: at - 1] if at and "to" in pieces[at - 1] else pieces[:at]
            for first, last in _both_ends(left, pieces[at + 1 :], notation):
                start, end = bounds(first, today), bounds(last, today)
                is_range = "to" in piece or is_between or _follows(first, last)
                if is_range and start and end and _is_in_order(start[0], end[1]):
                    yield start[0], end[1]


def _both_ends(left: list[Piece], right: list[Piece], notation: Notation) -> Iterator[tuple[Said, Said]]:
    """Each end with what it leaves to the other to say: 14–18 mars, klockan 8–16, 1939–45."""
    last = read_point(Reader(right, notation))
    before, after_left = _around_number(left, notation)
    before_right, after_right = _around_number(right, notation)
    if after_left == [] and after_right and (first := read_point(Reader(left + after_right, notation))) and last:
        yield from _completed(first, last)
    if not (first := read_point(Reader(left, notation))):
        return
    if before_right == after_right == []:
        digits = right[0].get("digits", "")
        if first.keys() <= {"year", "season"} and "year" in first and len(digits) == 2:
            years = (int(digits) - first["year"]) % 100
            is_near = int(digits) > first["year"] % 100 or years < _MOST_YEARS_INTO_NEXT_CENTURY
            last = {"year": first["year"] + years} if years and is_near else None
        elif before:
            last = read_point(Reader(before + right, notation))
    if last:
        yield from _completed(first, last)


def _around_number(pieces: list[Piece], notation: Notation) -> tuple[list[Piece], list[Piece]] | tuple[None, None]:
    """What stands before and after the first number."""
    reader = Reader(pieces, notation)
    for start in range(len(pieces)):
        reader.at = start
        if take_whole(reader) or reader.take("digits"):
            return pieces[:start], pieces[reader.at :]
    return None, None


def _completed(first: Said, last: Said) -> Iterator[tuple[Said, Said]]:
    if "clock" in first and "clock" in last:
        if "day" in first and "day" not in last:
            last = {slot: first[slot] for slot in _LONGER_SLOTS if slot in first} | last
        # In 7–16 the later hour shows that the clock has 24.
        if last["clock"].hour > 12:
            first = first | {"clock": first["clock"]._replace(has_twelve_hours=False)}
    longest = next((at for at, slot in enumerate(_LONGER_SLOTS) if slot in first), 0)
    shared = {slot: last[slot] for slot in _LONGER_SLOTS[:longest] if slot in last}
    if "year" in shared and first.get("month", 0) > last.get("month", 12):
        shared["year"] -= 1  # november–februari 2003
    yield shared | first, last


def _follows(first: Said, last: Said) -> bool:
    """Two decades in a row are a range even with `and` between them."""
    if "short_decade" in first:
        return bool(first["short_decade"] + 10 == last.get("short_decade"))
    return "years" in first and "years" in last and first["years"][1] + 1 == last["years"][0]


def _is_in_order(start: str, end: str) -> bool:
    """Times of day and dates with no year may go round."""
    first, last = _YEAR_AND_MORE.match(start), _YEAR_AND_MORE.match(end)
    if first and last:
        return (int(first[0]), start[first.end() :]) < (int(last[0]), end[last.end() :] or "~")
    return not first and not last and start[0] == end[0] and start != end
