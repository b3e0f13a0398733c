"""A table's row as a document, and what a writer needs to give the table back."""

import datetime
from base64 import b64encode
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import isfinite
from typing import Any

from nomen.core.document import Document, Entity
from nomen.formats import link_values
from nomen.formats.annotations import label_of

NAMES = "names"


@dataclass(frozen=True)
class Table:
    file: str
    # No two are alike.
    columns: tuple[str, ...]
    text_column: int
    has_header: bool = True
    # Only where a workbook has several that are read.
    sheet: str = ""
    is_first_in_file: bool = True

    @property
    def names_column(self) -> str:
        return unused(NAMES, self.columns)


@dataclass(slots=True)
class Row:
    table: Table
    # Counted from 1, without the header and the empty rows.
    number: int
    cells: Sequence[Any]
    is_last: bool = False
    # How it stands in its file, in the terms of that format's module.
    stored: Any = None
    # About how many bytes it holds beside its text.
    weight: int = 0

    @property
    def text(self) -> str:
        return as_text(self.cells[self.table.text_column])

    @property
    def fields(self) -> dict[str, Any]:
        table = self.table
        fields = dict(zip(table.columns, map(as_field, self.cells), strict=True))
        del fields[table.columns[table.text_column]]
        return fields | {unused("sheet", table.columns): table.sheet} if table.sheet else fields

    def document(self, file_name: str) -> Document:
        fields = self.fields
        own = next((as_text(fields[key]) for key in ("id", "ID", "Id") if key in fields), "")
        id_ = own or ":".join(filter(None, (file_name, self.table.sheet, str(self.number))))
        return Document(self.text, id_, fields=fields, original=self)


def row_of(document: Document) -> Row | None:
    """Its row, unless a program has changed the text or the fields since."""
    row = document.original
    return row if isinstance(row, Row) and row.text == document.text and row.fields == document.fields else None


def cells_of(document: Document) -> dict[str, Any]:
    """Any document as a row, by column."""
    if row := row_of(document):
        cells = dict(zip(row.table.columns, row.cells, strict=True))
        return cells | {unused("sheet", cells): row.table.sheet} if row.table.sheet else cells
    fields = document.fields
    own = {unused("original_text", fields) if key == "text" else key: value for key, value in fields.items()}
    return {"id": document.id, "text": document.text} | own


def names_cell(document: Document) -> str:
    return "; ".join(map(_name_in_cell, document.entities))


def _name_in_cell(entity: Entity) -> str:
    """Such as `Sveriges (LOC/PPL) = Sverige [geonames:2661886]`."""
    name = " ".join(entity.text.split())
    return f"{name} ({label_of(entity)}){link_values.as_words(entity)}"


def distinct(headings: Iterable[Any]) -> tuple[str, ...]:
    """A column with no heading is called by its number."""
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        names[unused(" ".join(as_text(heading).split()) or str(number), names)] = None
    return tuple(names)


def unused(name: str, taken: Container[str]) -> str:
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name}_{number}"
    return free


def is_filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def as_text(cell: Any) -> str:
    value = as_field(cell)
    return "" if value is None else str(value)


def as_field(cell: Any) -> Any:
    """A value that JSON can hold. Dates and times are in ISO 8601."""
    match cell:
        case str() | int() | None:
            return cell
        case float():
            return cell if isfinite(cell) else None
        case datetime.date() | datetime.time():
            return cell.isoformat()
        case Decimal():
            return format(cell, "f")
        case bytes():
            return b64encode(cell).decode()
        case list() | tuple():
            return list(map(as_field, cell))
        case dict():
            return {str(key): as_field(value) for key, value in cell.items()}
    return str(cell)
