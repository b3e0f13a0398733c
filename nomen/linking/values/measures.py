"""A measure as a number and a unit, and a duration in ISO 8601."""

from decimal import Decimal

from nomen.core.tags import SUBTYPES
from nomen.linking.values.numbers import Number, Reader, plain, take_number

# A duration's units from the longest, with their letters in ISO 8601.
_DATE_LETTERS = {"year": "Y", "month": "M", "week": "W", "day": "D"}
_TIME_LETTERS = {"hour": "H", "minute": "M", "second": "S"}
_ORDER = [*_DATE_LETTERS, *_TIME_LETTERS]
_RATES = {"SPD", "FRQ", "DSG", "CMU"}
_SYMBOLS = {"hour": "h", "minute": "min", "second": "s", "day": "d"}


def measure(reader: Reader, subtype: str) -> tuple[int | float, str] | None:
    """A range has no one number, so it gives nothing."""
    reader.skip("filler")
    sign = reader.take("sign")
    first = reader.take("CUR") if reader.peek("digits", 1) else None
    if (number := take_number(reader)) is None:
        return None
    reader.skip("filler")
    # Minusgrader is both the sign and the unit.
    sign = (reader.peek if reader.peek(subtype) else reader.take)("sign_after") or sign
    if first:
        number *= int(reader.take("short_scale") or 1)
    if reader.is_done and not first:
        return plain(number * int(sign or 1)), ""
    written = _take_unit(reader, subtype) or first
    if not written or (first and written != first):
        return None
    factor, unit = _with_factor(written)
    if subtype in _RATES and reader.take("per"):
        if not (below := reader.take("duration") or _take_unit(reader, subtype)):
            return None
        unit += f"/{_SYMBOLS.get(below, below)}"
    sign = reader.take("sign_after") or sign
    reader.skip("filler")
    return (plain(number * factor * int(sign or 1)), unit) if reader.is_done else None


def _take_unit(reader: Reader, subtype: str) -> str | None:
    """A pound is money or a weight, as the tag says."""
    kinds = [subtype, "duration"] if subtype == "AGE" else [subtype, *SUBTYPES["MSR"]]
    return next(filter(None, map(reader.take, kinds)), None)


def _with_factor(meaning: str) -> tuple[int, str]:
    """`1000000 SEK` is a million of that unit."""
    factor, _, unit = meaning.partition(" ")
    return (int(factor), unit) if factor.isdecimal() else (1, meaning)


def duration(reader: Reader) -> str | None:
    counts: dict[str, Number] = {}
    while not reader.is_done:
        reader.skip("filler")
        if counts:
            reader.take("and")
        if (number := take_number(reader)) is None:
            return None
        reader.skip("filler")
        # Unknown words may stand here, as in "tio förlorade år". After "ett" they may be a vague amount.
        while number > 1 and not reader.is_done and not reader.pieces[reader.at]:
            reader.at += 1
        if (meaning := reader.take("duration")) is None:
            return None
        factor, unit = _with_factor(meaning)
        if unit not in _ORDER or any(_ORDER.index(unit) <= _ORDER.index(longer) for longer in counts):
            return None
        counts[unit] = number * factor
        reader.skip("filler")
    if len(counts) > 1 and "week" in counts:  # ISO 8601 has weeks only by themselves
        counts["day"] = counts.get("day", 0) + 7 * counts.pop("week")
    date, time = (_written(counts, letters) for letters in (_DATE_LETTERS, _TIME_LETTERS))
    return f"P{date}{'T' if time else ''}{time}" if counts else None


def _written(counts: dict[str, Number], letters: dict[str, str]) -> str:
    return "".join(f"{Decimal(str(plain(counts[unit]))):f}{letters[unit]}" for unit in letters if unit in counts)
