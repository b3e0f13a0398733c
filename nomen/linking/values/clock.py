"""Reads a time of day: 14.30, klockan 14, kvart över tre."""

import re
from typing import NamedTuple

from nomen.linking.values.numbers import Reader, take_below_hundred

_IN_DIGITS = re.compile(r"(\d\d?)(?:[.:,]?(\d\d)(?:[.:](\d\d))?)?")
# Few things happen at an earlier hour of the morning, so a bare 5 may well be 17.
_FIRST_SURE_HOUR = 8
# The hours that each part of the day may have. The night's go on past 24.
_HOURS = {"am": range(12), "morning": range(2, 13), "day": range(8, 19), "pm": range(12, 24), "night": range(20, 30)}


class Clock(NamedTuple):
    hour: int
    minute: int | None = None
    second: int | None = None
    # It may be either half of the day.
    has_twelve_hours: bool = False

    def written(self, part_of_day: str | None) -> str | None:
        hour = self.hour
        if part_of_day and hour <= 12:
            fitting = [each % 24 for each in _HOURS.get(part_of_day, ()) if each % 12 == hour % 12]
            if not fitting:
                return None
            hour = fitting[0]
        elif self.has_twelve_hours:
            return None
        return "T" + ":".join(f"{part:02}" for part in (hour, self.minute, self.second) if part is not None)


def take_clock(reader: Reader, is_expected: bool) -> Clock | None:
    """Unless a clock is expected, a number needs a word such as `klockan`, or a colon."""
    start = reader.at
    if hour := reader.take("hour"):
        return Clock(int(hour), 0)
    is_expected = reader.take("clock") is not None or is_expected
    after_word = reader.at
    clock = _take_spoken(reader)
    if clock is None:
        reader.at = after_word
        is_expected = is_expected or ":" in (reader.peek("digits") or "")
        clock = _take_plain(reader)
    else:
        is_expected = True
    if reader.take("clock"):
        is_expected = True
        if clock and clock.minute is None and len(minute := reader.peek("digits") or "") == 2:  # 14 Uhr 30
            clock, reader.at = Clock(clock.hour, int(minute)), reader.at + 1
    if clock and is_expected and _exists(clock):
        return clock
    reader.at = start
    return None


def _exists(clock: Clock) -> bool:
    minute, second = clock.minute or 0, clock.second or 0
    return minute < 60 and second < 60 and (clock.hour, minute, second) <= (24, 0, 0)


def _take_plain(reader: Reader) -> Clock | None:
    if written := _IN_DIGITS.fullmatch(reader.peek("digits") or ""):
        reader.at += 1
        reader.take("ordinal_ending")  # a full stop
        hour, minute, second = written.groups()
        is_early = len(written[0]) == 1 and int(hour) < _FIRST_SURE_HOUR
        return Clock(int(hour), int(minute) if minute else None, int(second) if second else None, is_early)
    spoken = take_below_hundred(reader)
    return None if spoken is None else Clock(spoken, has_twelve_hours=0 < spoken <= 12)


def _take_spoken(reader: Reader) -> Clock | None:
    """Minutes before or after an hour or a half hour: fem i halv fyra, dreiviertel acht."""
    start, offset = reader.at, 0
    if (minutes := _take_minutes(reader)) and (direction := reader.take("clock_side")):
        offset = minutes * int(direction)
    else:
        reader.at = start
    offset += int(reader.take("before_hour") or 0)
    hour = _take_plain(reader) if reader.at > start else None
    if hour is None or hour.minute is not None or hour.hour > 24:
        return None
    return Clock(*divmod((hour.hour * 60 + offset) % (24 * 60), 60), has_twelve_hours=hour.hour <= 12)


def _take_minutes(reader: Reader) -> int | None:
    if reader.peek("duration", reader.peek("number") == "1") == "15 minute":
        reader.at += 1 + (reader.peek("number") == "1")
        return 15
    digits = reader.peek("digits") or ""
    minutes = int(reader.take("digits") or 0) if digits.isdecimal() and len(digits) < 3 else take_below_hundred(reader)
    reader.at += reader.peek("duration") == "minute"
    return minutes
