"""An entity's links, as XML, JSON and tables give them."""

import re
from collections.abc import Mapping
from typing import Any

from nomen.core.document import Entity
from nomen.core.links import KEYS, as_coordinates, as_number, links_of

ATTRIBUTES = tuple(key.upper() for key in KEYS)
COLUMNS = ("base", "referent", "id", "value", "unit", "latitude", "longitude")
# It tells these keys in JSON from a user's own keys of the same names.
FLAG = "nomen_links"
_ASIDE = "original_"
_NAMESAKE = re.compile(f"(?:{_ASIDE})*(?:id|{'|'.join(KEYS)})")


def as_attributes(entity: Entity) -> dict[str, str]:
    links = links_of(entity)
    if entity.coordinates:
        links["coordinates"] = " ".join(f"{degrees:.9f}".rstrip("0").rstrip(".") for degrees in entity.coordinates)
    return {key.upper(): str(value) for key, value in links.items()}


def from_attributes(attributes: Mapping[str, str], type_: str) -> dict[str, Any]:
    """Keywords for `Entity`. Raises ValueError."""
    given: dict[str, Any] = {name.lower(): attributes.get(name) for name in ATTRIBUTES}
    return _checked(given | {"coordinates": (given["coordinates"] or "").split()}, type_)


def as_keys(entity: Entity) -> dict[str, Any]:
    links = links_of(entity)
    return links | {"coordinates": list(entity.coordinates)} if entity.coordinates else links


def set_aside(fields: dict[str, Any]) -> dict[str, Any]:
    """A user's own keys, under names that leave room for the links."""
    return {_ASIDE + key if _NAMESAKE.fullmatch(key) else key: value for key, value in fields.items()}


def take_keys(entity: Entity) -> None:
    """Moves the keys of `as_keys` out of its fields, and undoes `set_aside`. Raises ValueError."""
    for key, value in _checked({key: entity.fields.pop(key, None) for key in KEYS}, entity.type).items():
        setattr(entity, key, value)
    entity.fields = {
        key.removeprefix(_ASIDE) if _NAMESAKE.fullmatch(key) else key: value for key, value in entity.fields.items()
    }


def as_cells(entity: Entity) -> tuple[Any, ...]:
    return entity.base, entity.referent, entity.id, entity.value, entity.unit, *(entity.coordinates or (None, None))


def as_words(entity: Entity) -> str:
    """Such as ` = Sverige [geonames:2661886]`, to stand after a name. What the name says itself is left out."""
    meaning = entity.referent if entity.value is None else f"{entity.value} {entity.unit}".strip()
    return f" = {meaning}" * (meaning not in ("", entity.text)) + f" [{entity.id}]" * bool(entity.id)


def _checked(given: dict[str, Any], type_: str) -> dict[str, Any]:
    # A person who has changed a type may have left the value.
    unfit = () if type_ == "MSR" else ("unit",) if type_ == "TME" else ("value", "unit")
    readers = {"coordinates": as_coordinates, "value": as_number if type_ == "MSR" else str}
    return {
        key: readers.get(key, str)(value) for key, value in given.items() if (value or value == 0) and key not in unfit
    }
