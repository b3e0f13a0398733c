"""JSON values from a file, each with its line, and back to bytes."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from nomen.errors import NomenError
from nomen.storage.files import Input

# What is much deeper can be read, but not written or sent to a worker.
MAX_DEPTH = 256
_PIECE = 1 << 20


def records(source: Input) -> Iterator[tuple[int | None, Any]]:
    """Each value with its line. A file that is one JSON array or one indented object gives its values with no line."""
    lines = enumerate(source.lines(), source.first_line)
    is_first = source.first_line == 1
    for number, line in lines:
        if not (stripped := line.strip()):
            continue
        if is_first and (stripped == "{" or stripped[0] == "["):
            whole = parsed("\n".join([line, *(rest for _, rest in lines)]), source, number)
            yield from ((None, value) for value in (whole if isinstance(whole, list) else [whole]))
        else:
            # Files that were joined with `cat` have a byte order mark where each begins.
            yield number, parsed(line.removeprefix("\ufeff"), source, number)
        is_first = False


def as_json(value: object) -> bytes:
    # A lone surrogate has no UTF-8 form, and its backslash form is also its JSON escape.
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace")


def in_pieces(fields: dict[str, Any]) -> Iterator[bytes]:
    """`as_json` of an object that is too long to be held twice. An iterator among its values is written as a list."""
    for number, (key, value) in enumerate(fields.items()):
        yield (b", " if number else b"{") + as_json(key) + b": "
        if isinstance(value, str):
            parts = (as_json(value[start : start + _PIECE])[1:-1] for start in range(0, len(value), _PIECE))
            yield from chain([b'"'], parts, [b'"'])
        elif isinstance(value, Iterator):
            yield from chain([b"["], (b", " * bool(n) + as_json(item) for n, item in enumerate(value)), [b"]"])
        else:
            yield as_json(value)
    yield b"}"


def parsed(text: str, source: Input, first_line: int) -> Any:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise NomenError(f"not valid JSON: {getattr(error, 'msg', error)}", source.name, line) from None
    if text.count("[") + text.count("{") > MAX_DEPTH and _is_too_deep(value):
        raise NomenError(f"values are nested more than {MAX_DEPTH} deep", source.name, first_line)
    return value


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        inner = (item for each in level for item in (each.values() if isinstance(each, dict) else each))
        if not (level := [item for item in inner if isinstance(item, dict | list)]):
            return False
    return True
