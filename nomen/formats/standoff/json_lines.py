"""What nomen's JSON Lines shares with those of annotation tools: an object for each document, with fields to keep."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats import declarations, states
from nomen.formats.json_values import as_json, records
from nomen.storage.files import Input

T = TypeVar("T")
Fields = dict[str, Any]

_RECORDS_TO_JUDGE_BY = 200


def documents(
    source: Input, tags: TagSet, fill: Callable[[Document, int], None], text_keys: tuple[str, ...] = ("text",)
) -> Iterator[Document]:
    """`fill` gets each document with its line, and moves its entities out of its fields. It raises ValueError."""
    if source.text_column:
        text_keys = (source.text_column,)
    for position, (line, fields) in enumerate(records(source), 1):
        try:
            keys = (key for key in text_keys if isinstance(fields, dict) and isinstance(fields.get(key), str))
            if not (key := next(keys, None)):
                raise ValueError(_no_text(fields, source.text_column))
            id_ = str(fields.get("id", f"{source.plain_name}:{line or position}"))
            # A field that the user has named stays, so that the output has all that the input had.
            text = fields[key] if key == source.text_column != "text" else fields.pop(key)
            if source.text_column and fields.get("text") == text:
                del fields["text"]
            document = Document(text, id_, fields=fields, new_tags=declarations.from_fields(tags, fields).new)
            fill(states.take_fields(document, fields), line or position)
        except ValueError as error:
            raise NomenError(("" if line else f"record {position}: ") + str(error), source.name, line) from None
        yield document


def _no_text(fields: Any, wanted: str) -> str:
    cause = f"expected an object with a string in {as_json(wanted or 'text').decode()}"
    strings = [key for key, value in fields.items() if isinstance(value, str)] if isinstance(fields, dict) else []
    if not strings or (wanted or "text") in fields:
        return cause
    return f"{cause}; --text-column names another field: {', '.join(repr(key[:80]) for key in strings[:30])}"


def each(read: Callable[[Any], T], listed: Any, noun: str) -> list[T]:
    """A fault tells which of them it is in."""
    if not isinstance(listed, list):
        raise ValueError(f"expected a list in place of {as_json(listed).decode()[:40]}")
    done: list[T] = []
    try:
        done.extend(map(read, listed))
    except ValueError as error:
        raise ValueError(f"{noun} {len(done) + 1}: {error}") from None
    return done


def line_of(document: Document, own: Fields) -> bytes:
    return as_json(record_of(document, own)) + b"\n"


def record_of(document: Document, own: Fields) -> Fields:
    """A user's field gives way to one of the format's `own` of the same name."""
    fields = dict(declarations.fields_of(document))
    for key in sorted(fields.keys() & {"text", *own}):
        set_aside(fields, key, fields.pop(key))
    return {"id": document.id, "text": document.text, **fields, **own}


def set_aside(fields: Fields, key: str, value: Any) -> None:
    while (key := f"original_{key}") in fields:
        pass
    fields[key] = value


def whole(number: Any) -> Any:
    """Data frames write 10 as 10.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def others(record: Fields, known: Iterable[str]) -> Fields:
    unknown = record.keys() - known
    return {key: value for key, value in record.items() if key in unknown} if unknown else {}


def probability(score: Any) -> float | None:
    """Other taggers' scores need not be."""
    return float(score) if type(score) in (int, float) and 0 <= score <= 1 else None


def first_records(head: str, *marks: str) -> list[Fields]:
    """The objects that a file's head has whole, if it has one of the marks."""
    found: list[Any] = []
    if head.lstrip()[:1] in ("{", "[") and any(mark in head for mark in marks):
        decode, end = json.JSONDecoder().raw_decode, 0
        with suppress(ValueError, RecursionError):
            while len(found) < _RECORDS_TO_JUDGE_BY:
                value, end = decode(head, head.index("{", end))
                found.append(value)
    return found
