"""Reads what the text says of one point in time, in any order."""

import re
from typing import Any

from nomen.linking.values.clock import take_clock
from nomen.linking.values.numbers import Reader, take_whole

# What was said, by slot: year, short_year, month, day, weekday, clock and so on. calendar.py has them all.
Said = dict[str, Any]

_SLOTS = ("month", "weekday", "era", "season", "part_of_day", "last_weekday", "last_season", "coming_season")
_COMPACT = re.compile(r"(\d{4}|\d\d)(\d\d)(\d\d)")
_MONTHS_IN = {"3 month": 3, "6 month": 6}
_YEARS_IN = {"100 year": 100, "1000 year": 1000}
_LAST_YEAR = 2999


def read_point(reader: Reader) -> Said | None:
    """None unless every piece is understood, and no slot is filled twice."""
    said: Said = {}
    while not reader.is_done:
        more = _take_part(reader, said)
        if more is None or not said.keys().isdisjoint(more):
            return None
        said |= more
    return said


def _take_part(reader: Reader, said: Said) -> Said | None:
    if written := reader.take("date"):
        return _in_digits(written, reader.notation.day_first)
    if written := reader.take("ratio"):
        first, second = map(int, written.split("/"))
        return _day_and_month(first, second, reader.notation.day_first)
    has_day = "day" in said or "relative" in said or "weekday" in said
    # Morgen is tomorrow, but heute Morgen is this morning.
    if (relative := reader.peek("relative")) and not (has_day and reader.peek("part_of_day")):
        part = reader.peek("at_part_of_day")
        reader.at += 1
        unit, count = relative.split()
        return {"relative": (unit, int(count))} | ({"part_of_day": part} if part else {})
    if shift := reader.take("shift"):
        return _take_shifted(reader, int(shift))
    if clock := take_clock(reader, has_day and _is_hour_and_minute(reader.peek("digits"))):
        return {"clock": clock}
    if reader.peek("digits") or reader.peek("number") or reader.peek("ordinal") or reader.peek("scale"):
        return _take_numbered(reader, said)
    for slot in _SLOTS:
        if meaning := reader.take(slot):
            return {slot: int(meaning) if meaning.lstrip("-").isdecimal() else meaning}
    if reader.take("before_year"):
        year = take_whole(reader)
        return {"year": year[0]} if year else {} if reader.is_done and "year" in said else None
    if reader.peek("duration") == "week" and reader.peek("digits", 1):
        reader.at += 1
        week = take_whole(reader)
        return week and {"week": week[0]}
    if reader.take("before_day"):
        return {} if "has_article" in said else {"has_article": True}
    if reader.take("coming"):
        return {"is_coming": True}
    is_month_word = "month" in said and reader.peek("duration") == "month" and reader.take("duration")
    return {} if is_month_word or reader.take("filler") or reader.take("time_filler") else None


def _is_hour_and_minute(digits: str | None) -> bool:
    return digits is not None and not digits.isdecimal()


def _take_shifted(reader: Reader, shift: int) -> Said | None:
    """Förra veckan, nästa höst."""
    if weekday := reader.take("weekday"):
        # Next Friday is this week's to some and next week's to others.
        return {"weekday": int(weekday), "weekday_shift": shift}
    if season := reader.take("season"):
        return {"season": season, "season_shift": shift}
    unit = reader.take("duration")
    # The next day counts from the day that was last spoken of, and not from today.
    return {"relative": (unit, shift)} if unit in ("year", "month", "week") or (unit, shift) == ("day", 0) else None


def _take_numbered(reader: Reader, said: Said) -> Said | None:
    digits = reader.peek("digits") or ""
    if not said.keys() - {"has_article", "weekday"}:
        if compact := _COMPACT.fullmatch(digits):
            reader.at += 1
            return _year(compact[1]) | {"month": int(compact[2]), "day": int(compact[3])}
        if dotted := re.fullmatch(r"(\d\d?)\.(\d\d?)", digits):
            reader.at += 1
            # 6.10. and den 6.10 are dates, and 6.10 is a time of day.
            if reader.take("ordinal_ending") or "has_article" in said:
                return _day_and_month(int(dotted[1]), int(dotted[2]), reader.notation.day_first)
            reader.at -= 1
    if _is_hour_and_minute(digits or None):
        clock = take_clock(reader, is_expected=True)
        return clock and {"clock": clock}
    if (whole := take_whole(reader)) is None:
        return None
    number, is_ordinal = whole
    unit = reader.peek("duration")
    if is_ordinal and unit in _MONTHS_IN and reader.take("duration"):
        return {"months": ((number - 1) * _MONTHS_IN[unit] + 1, number * _MONTHS_IN[unit])}
    if is_ordinal and unit in _YEARS_IN and reader.take("duration"):
        return {"years": ((number - 1) * _YEARS_IN[unit] + 1, number * _YEARS_IN[unit])}
    if kind := reader.take("round_years"):
        reader.at += reader.peek("duration") == "year"
        if number % 10 or number > _LAST_YEAR:
            return None
        length = 100 if kind == "decade or century" and number % 100 == 0 else 10
        return {"short_decade": number} if number < 100 else {"years": (number, number + length - 1)}
    if reader.peek("era") or (100 <= number <= _LAST_YEAR and (number >= 1000 or said)):
        return {"year": number}
    return {"day": number} if 1 <= number <= 31 else None


def _in_digits(written: str, day_first: bool) -> Said | None:
    first, second, third = re.findall(r"\d+", written)
    if len(first) == 4:
        return {"year": int(first), "month": int(second), "day": int(third)}
    # 21/11/12 and 21-11-12 may begin or end with the year.
    if len(third) == 2 and (written.count("/") == 2 or written.count("-") == 2):
        return None
    date = _day_and_month(int(first), int(second), day_first)
    return date and date | _year(third)


def _day_and_month(first: int, second: int, day_first: bool) -> Said | None:
    if day_first or first > 12 or first == second:
        return {"day": first, "month": second}
    return {"day": second, "month": first} if second > 12 else None


def _year(digits: str) -> Said:
    return {"year" if len(digits) == 4 else "short_year": int(digits)}
