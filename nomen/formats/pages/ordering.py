"""The lines of ALTO and PAGE in the reading order that the file gives."""

from collections.abc import Callable, Iterable
from typing import Any


def in_reading_order(named: Iterable[Any], root: Any, lines_in: Callable[[Any], Iterable[Any]]) -> list[Any]:
    """Each line once: those of the `named` elements first, and then those that the order leaves out."""
    return list(dict.fromkeys(line for element in dict.fromkeys([*named, root]) for line in lines_in(element)))


def number(written: str | None, default: float) -> float:
    try:
        value = float(written or "")
    except ValueError:
        return default
    return value if abs(value) < 1e9 else default
