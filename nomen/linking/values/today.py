"""Finds a document's own date among its fields."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from nomen.linking.values.calendar import Today, bounds
from nomen.linking.values.dates import read_point
from nomen.linking.values.numbers import Notation, Reader
from nomen.linking.values.words import Words

_TIME_OF_DAY = re.compile(r"(?:T|,?\s+)\d\d?:\d\d.*|T\d{4,6}(?:Z|[+-].*)?$")
_ISO = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?")
# Seconds or milliseconds since 1970, from 1973 on.
_TIMESTAMP = re.compile(r"(\d{10}|\d{9})(?:\d{3})?(?:\.\d+)?")
_NOT_A_LETTER = re.compile(r"[\W_]+")


def dated_fields(fields: dict[str, Any], words: Words) -> list[str]:
    """What the fields that may hold a date say, the likeliest first."""
    found = [(rank, str(value).strip()) for rank, value in _ranked(fields, words) if value]
    return [value for _, value in sorted(found, key=lambda pair: pair[0])]


def _ranked(fields: dict[str, Any], words: Words) -> Iterator[tuple[str, object]]:
    for name, value in fields.items():
        meanings = words.meanings(_NOT_A_LETTER.sub("", str(name)))
        if "date_field" in meanings:
            yield meanings["date_field"], value
        elif "fields_field" in meanings and isinstance(value, dict):
            yield from _ranked(value, words)


def read_today(written: str, words: Words, notation: Notation) -> Today | None:
    if stamp := _TIMESTAMP.fullmatch(written):
        written = datetime.fromtimestamp(int(stamp[1]), UTC).date().isoformat()
    # A spreadsheet gives the year 2011 as 2011.0.
    written = _TIME_OF_DAY.sub("", written).removesuffix(".0")
    if iso := _ISO.fullmatch(written):
        said = {slot: int(part) for slot, part in zip(Today._fields, iso.groups(), strict=True) if part}
    else:
        said = read_point(Reader(words.pieces(written), notation)) or {}
    ends = bounds(said, None)
    iso = _ISO.match(ends[0]) if ends and ends[0] == ends[1] else None
    if iso is None or not iso[3]:
        return iso and Today(int(iso[1]), int(iso[2]) if iso[2] else None)
    try:
        return Today(*datetime.fromisoformat(iso[0]).timetuple()[:3])
    except ValueError:  # a leap day of the old calendar
        return None
