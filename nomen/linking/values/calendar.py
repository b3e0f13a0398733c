"""Writes what was said of a time in ISO 8601, with the document's date for what is relative."""

from datetime import date, timedelta
from typing import NamedTuple

from nomen.linking.values.dates import Said

_LEAP_YEAR = 2000
# The first and last month. Winter is left out, since it lies in two years.
_SEASONS = {"spring": (3, 5), "summer": (6, 8), "autumn": (9, 11)}
_RELATIVE_SEASONS = {"last_season", "coming_season", "season_shift"}


class Today(NamedTuple):
    """A document's date, as exact as it is given."""

    year: int
    month: int | None = None
    day: int | None = None

    @property
    def date(self) -> date | None:
        return date(self.year, self.month, self.day) if self.month and self.day else None


def bounds(said: Said, today: Today | None) -> tuple[str, str] | None:
    """The first and the last of what it covers, which are the same unless it is a decade or the like."""
    try:
        if today:
            said = _anchored(said, today)
        return _bounds(said)
    except (ValueError, OverflowError):  # no such day
        return None


def _bounds(said: Said) -> tuple[str, str] | None:
    era = said.get("era", 1)
    if "years" in said:
        first, last = (_year(year, era) for year in said["years"][::era])
        return (first, last) if said.keys() <= {"years", "era", "has_article"} else None
    if "months" in said:
        first, last = (_date(said | {"month": month}) or "" for month in said["months"])
        return first, last
    day = _date(said)
    if "clock" in said and (time := said["clock"].written(said.get("part_of_day"))):
        day = day + time if day and "day" in said else None if day else time
    return (day, day) if day else None


def _date(said: Said) -> str | None:
    year = _year(said["year"], said.get("era", 1)) if "year" in said else None
    month, day = said.get("month"), said.get("day")
    if "week" in said:
        return year and f"{year}-W{date.fromisocalendar(said['year'], said['week'], 1).isocalendar().week:02}"
    if month is None:
        return None if day else year
    # Any year's days will do before 1753, when Sweden was the last of these countries to change its calendar.
    date(said["year"] if said.get("year", 0) > 1753 else _LEAP_YEAR, month, 1 if day is None else day)
    return f"{year or '-'}-{month:02}" + (f"-{day:02}" if day else "")


def _year(number: int, era: int) -> str:
    """ISO 8601 has a year 0, which is 1 BC."""
    if not 0 < number < 10_000:
        raise ValueError(number)
    return f"{number:04}" if era > 0 else f"{'-' if number > 1 else ''}{number - 1:04}"


def _anchored(said: Said, today: Today) -> Said:
    """With what the document's date adds beyond doubt."""
    if "short_decade" in said:
        start = today.year - (today.year - said["short_decade"]) % 100
        # The present decade and the next have namesakes a century ago.
        return {"years": (start, start + 9)} if 10 <= today.year - start < 90 else said
    if "year" in said:
        return said
    if "short_year" in said:
        return said | {"year": today.year + 10 - (today.year + 10 - said["short_year"]) % 100}
    if "relative" in said:
        return _relative(said, today) | said
    if not _RELATIVE_SEASONS.isdisjoint(said):
        year = _year_of_season(said, today)
        return said | {"year": year} if year else said
    day = _day_by_weekday(said, today.date) if today.date else None
    return said | _slots(day) if day else said


def _relative(said: Said, today: Today) -> Said:
    unit, shift = said["relative"]
    if unit == "year":
        return {"year": today.year + shift}
    if unit == "month" and today.month:
        year, month = divmod(today.year * 12 + today.month - 1 + shift, 12)
        return {"year": year, "month": month + 1}
    if unit == "day" and today.date:
        return _slots(today.date + timedelta(days=shift))
    if unit == "week" and today.date:
        year, week, _ = (today.date + timedelta(weeks=shift)).isocalendar()
        weekday = said.get("weekday")
        return _slots(date.fromisocalendar(year, week, weekday)) if weekday else {"year": year, "week": week}
    return {}


def _year_of_season(said: Said, today: Today) -> int | None:
    months = _SEASONS.get(said.get("last_season") or said.get("coming_season") or said["season"])
    if not (months and today.month):
        return None
    has_begun, is_over = today.month >= months[0], today.month > months[1]
    if "last_season" in said:
        return today.year if is_over else None if has_begun else today.year - 1
    if "coming_season" in said:
        return today.year + is_over
    # In October, last summer is this year's to some and last year's to others.
    shift: int = said["season_shift"]
    is_clear = {-1: not is_over, 1: has_begun}.get(shift, months[0] - 3 <= today.month <= months[1] + 2)
    return today.year + shift if is_clear else None


def _day_by_weekday(said: Said, today: date) -> date | None:
    if weekday := said.get("last_weekday"):
        return today - timedelta(days=(today.isoweekday() - weekday - 1) % 7 + 1)
    weekday = said.get("weekday")
    if weekday and "day" in said and "month" in said:
        # The weekday tells which year it is, if that is near.
        near = (today + timedelta(days=days) for days in range((weekday - today.isoweekday()) % 7 - 280, 280, 7))
        return next((day for day in near if (day.month, day.day) == (said["month"], said["day"])), None)
    if not weekday or "day" in said or "month" in said:
        return None
    ahead, shift = weekday - today.isoweekday(), said.get("weekday_shift")
    if shift is None:
        return today + timedelta(days=(ahead - 1) % 7 + 1) if "is_coming" in said else None
    # Next Friday is in doubt while this week has a Friday left.
    return today + timedelta(days=ahead + 7 * shift) if ahead * shift <= 0 and shift else None


def _slots(day: date) -> Said:
    return {"year": day.year, "month": day.month, "day": day.day}
