"""A mention's place in its source, as JSON and tables give it."""

from contextlib import suppress
from math import isfinite
from typing import Any

from nomen.core.places import Box, Place

COLUMNS = ("page", "box", "time", "end_time")
# It tells these keys from a user's own keys of the same names.
FLAG = "nomen_places"


def as_keys(place: Place) -> dict[str, Any]:
    keys = {
        "page": place.page,
        "box": list(place.box or ()),
        "boxes": list(map(list, place.boxes)) if len(place.boxes) > 1 else [],
        "time": place.time,
        "end_time": place.end_time,
    }
    return {key: value for key, value in keys.items() if value or value == 0}


def as_cells(place: Place) -> tuple[str, ...]:
    page = "" if place.page is None else str(place.page)
    return page, " ".join(map(str, place.box or ())), place.time, place.end_time


def taken_from(fields: dict[str, Any]) -> Place | None:
    """Removes the keys of `as_keys`. Raises ValueError."""
    page, box, boxes, time, end_time = (fields.pop(key, None) for key in ("page", "box", "boxes", "time", "end_time"))
    if not isinstance(boxes := boxes or ([box] if box else []), list):
        raise ValueError('expected a list in "boxes"')
    # Data frames write 10 as 10.0.
    page = int(page) if isinstance(page, float) and page.is_integer() else page
    page = page if isinstance(page, int | str) else None
    place = Place(page, tuple(map(_box, boxes)), str(time or ""), str(end_time or ""))
    return None if place == Place() else place


def _box(numbers: Any) -> Box:
    with suppress(TypeError, ValueError, OverflowError):
        left, top, width, height = numbers
        if isfinite(left + top + width + height):
            return left, top, width, height
    raise ValueError("a box is four numbers: left, top, width and height")
