"""A CSV file with a row for each mention, in its context."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO

from nomen.core.document import Document
from nomen.formats import link_values, metadata, place_values
from nomen.formats.rendering import printable

COLUMNS = (
    "document",
    "start",
    "end",
    "before",
    "text",
    "after",
    "type",
    "subtype",
    "role",
    "label",
    "method",
    "rule",
    "confidence",
    *place_values.COLUMNS,
    *metadata.FIELDS,
    *link_values.COLUMNS,
)
_NO_PLACE = ("",) * len(place_values.COLUMNS)
_ROWS_AT_ONCE = 1000
_CONTEXT_CHARACTERS = 60
_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    write_header(COLUMNS, out)
    write_rows(chain.from_iterable(map(rows_of, documents)), out)


def rows_of(document: Document) -> Iterator[Sequence[object]]:
    text, id_ = printable(document.text), cell(printable(document.id))
    about = [_field_cell(document.fields.get(name)) for name in metadata.FIELDS]
    return (
        (
            *(id_, e.start, e.end, cell(text_before(text, e.start)), cell(text[e.start : e.end])),
            *(cell(text_after(text, e.end)), e.type, e.subtype, e.role, cell(e.label), e.method, cell(e.rule)),
            *(e.confidence, *(map(_field_cell, place_values.as_cells(e.place)) if e.place else _NO_PLACE), *about),
            *(cell(printable(each)) if each and isinstance(each, str) else each for each in link_values.as_cells(e)),
        )
        for e in document.entities
    )


def write_header(columns: Sequence[str], out: IO[bytes]) -> None:
    # Without a byte order mark, Excel takes UTF-8 for Windows-1252.
    out.write("\ufeff".encode())
    write_rows([columns], out, as_text=True)


def write_rows(rows: Iterable[Sequence[object]], out: IO[bytes], *, as_text: bool = False) -> None:
    """`as_text` keeps every string from being run as a formula."""
    rest = iter(([as_no_formula(c) if isinstance(c, str) else c for c in row] for row in rows) if as_text else rows)
    while some := list(islice(rest, _ROWS_AT_ONCE)):
        csv.writer(table := io.StringIO()).writerows(some)
        out.write(table.getvalue().encode("utf-8", "replace"))


def cell(text: str) -> str:
    """The text on one line."""
    return as_no_formula(" ".join(text.split()))


def as_no_formula(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running it."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_MARKS) else text


def _field_cell(value: object) -> str:
    """A JSON line's own field may hold anything."""
    values = value if isinstance(value, list) else [value]
    return cell(printable("; ".join(str(each) for each in values if isinstance(each, str | int))))


def text_before(text: str, start: int) -> str:
    if start <= _CONTEXT_CHARACTERS:
        return text[:start]
    return text[start - _CONTEXT_CHARACTERS : start].split(" ", 1)[-1]


def text_after(text: str, end: int) -> str:
    context = text[end : end + _CONTEXT_CHARACTERS]
    return context if end + _CONTEXT_CHARACTERS >= len(text) else context.rpartition(" ")[0] or context
