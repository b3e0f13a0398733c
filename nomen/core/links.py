"""What linking adds to an entity, beside its id."""

from math import isfinite
from operator import attrgetter
from typing import Any

from nomen.core.document import Entity

KEYS = ("base", "referent", "value", "unit", "coordinates")
NONE: dict[str, Any] = {"base": "", "referent": "", "value": None, "unit": "", "coordinates": None}
_NO_VALUES = tuple(NONE.values())
_values = attrgetter(*KEYS)


def has_links(entity: Entity) -> bool:
    return bool(_values(entity) != _NO_VALUES)


def links_of(entity: Entity) -> dict[str, Any]:
    """Those that it has."""
    return {key: value for key, value in zip(KEYS, _values(entity), strict=True) if value or value == 0}


def as_number(written: object) -> int | float:
    """Raises ValueError."""
    try:
        if not isinstance(written, bool) and isinstance(written, str | int | float) and isfinite(float(written)):
            number = written if isinstance(written, int) else float(written)
            return int(number) if number == int(number) and abs(number) < 1 << 53 else number
    except (ValueError, OverflowError):
        pass
    raise ValueError(f"the value {written!r:.40} of a measure is no number")


def as_coordinates(numbers: Any) -> tuple[float, float]:
    """Raises ValueError."""
    try:
        latitude, longitude = map(float, numbers)
        if abs(latitude) <= 90 and abs(longitude) <= 180 and not isinstance(numbers, str):
            return latitude, longitude
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError("coordinates are two numbers: a latitude up to 90, and a longitude up to 180")
