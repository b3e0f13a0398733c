"""Reads a scheme's file, and tells what is wrong with it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from nomen.core.tags import ROLES
from nomen.errors import NomenError
from nomen.storage.files import Input
from nomen.storage.resources import shown

_LIST = list, 'a list in brackets, such as ["other"]'
_SWITCH = bool, "true or false"
_KEYS: dict[str, tuple[type, str]] = {
    "labels": (dict, 'a line [labels] with rows such as PRS = "person" under it'),
    "renamed": (dict, 'a line [renamed] with rows such as pers = "person" under it'),
    "unmatched": _LIST,
    "formats": _LIST,
    "lang": (str, 'a code in quotation marks, such as "sv"'),
    "guessed": _SWITCH,
    "every_tag": _SWITCH,
}
_ROW = re.compile(r"\s*(\S*)(?:\s+AS\s+(\S+))?\s*")
_PLACE = re.compile(r" \(at line (\d+), column \d+\)")
_QUOTING = 'a row is written as "WRK/WRT" = "book", with the quotation marks'


def read_settings(path: Path) -> dict[str, Any]:
    try:
        return _checked(tomllib.loads("\n".join(Input(path).lines())))
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        cause = f"not valid TOML: {_PLACE.sub('', str(error))}; {_QUOTING}, and once only"
        raise NomenError(cause, shown(path), int(place[1]) if place else None) from None
    except (ValueError, RecursionError) as error:
        raise NomenError(str(error), shown(path)) from None


def _checked(settings: dict[str, Any]) -> dict[str, Any]:
    for key, value in settings.items():
        if key not in _KEYS:
            raise ValueError(f"unknown key {key!r}; rows go under a line [labels], and the keys are {', '.join(_KEYS)}")
        if not isinstance(value, _KEYS[key][0]):
            raise ValueError(f"{key} must be {_KEYS[key][1]}")
    for key, label in [*settings.get("labels", {}).items(), *settings.get("renamed", {}).items()]:
        if key in _KEYS and not isinstance(label, str):
            raise ValueError(f"{key} must stand above the line [labels]")
        _check_label(label, key)
    for key in ("unmatched", "formats"):
        for label in settings.get(key, ()):
            _check_label(label, key)
    rows: dict[str, str] = {}
    for written, label in settings.get("labels", {}).items():
        if rows.setdefault(_row(written), label) != label:
            raise ValueError(f"in [labels]: {_row(written)} has two rows")
    if not (any(rows.values()) or settings.get("every_tag")):
        raise ValueError(f"it gives no label; a scheme needs {_KEYS['labels'][1]}")
    return settings | {"labels": rows}


def _check_label(label: object, key: str) -> None:
    if not isinstance(label, str) or not label.isprintable() or label != label.strip():
        raise ValueError(f"{key} has {label!r}, but a label is a word in quotation marks")


def _row(written: str) -> str:
    """In capitals, as in `LOC/PPL as ORG`."""
    found = _ROW.fullmatch(written.upper())
    if not found:
        raise ValueError(f'in [labels]: {written!r} is no tag; write one such as "LOC", "LOC/PPL" or "LOC as ORG"')
    if found[2] and found[2] not in ROLES:
        raise ValueError(f"in [labels]: unknown role {found[2]!r}; the roles are {', '.join(ROLES)}")
    return " as ".join(filter(None, found.groups()))
