"""An Excel workbook with a column of names. No text is ever written as a formula."""

import datetime
import io
import json
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, Any

from nomen.core.document import Document
from nomen.errors import NomenError
from nomen.formats.tables.gathering import Gathered, gathered
from nomen.formats.tables.header import MAX_COLUMNS
from nomen.formats.tables.rows import Row, as_field, as_text, names_cell
from nomen.formats.tables.sheet_splicing import Added, with_columns
from nomen.formats.tables.workbook import InSheet, Sheet, sheets_of
from nomen.notes import note

_MAX_CELL_CHARACTERS = 32_767
_MAX_ROWS = 1 << 20
_LARGEST_EXACT = 10**15
_TIMES = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}
_INSTEAD = "write CSV, Parquet or JSON Lines"


def write(documents: Iterable[Document], out: IO[bytes], source: str = "") -> None:
    with gathered(documents) as table:
        first = table.first_row
        if not (first and isinstance(first.stored, InSheet)):
            rows = chain([[*table.columns, table.names_column]], ([*cells, _names(d)] for cells, d in table.rows()))
            _write_new([("Sheet1", True, 0, enumerate(rows))], out)
        elif _is_xlsx(first.stored.book):
            with_columns(first.stored.book, _added(table), first.table.file, out)
        else:
            note("wrote the values of its cells, without their formulas and looks", first.table.file)
            added = _added(table)
            _write_new((_extended(sheet, added) for sheet in sheets_of(first.stored.book, first.table.file)), out)


def _is_xlsx(book: bytes) -> bool:
    """A workbook with macros would not open under the name .xlsx."""
    with (
        suppress(zipfile.BadZipFile, KeyError),
        zipfile.ZipFile(io.BytesIO(book)) as archive,
        archive.open("[Content_Types].xml") as types,
    ):
        return b"spreadsheetml.sheet.main+xml" in types.read(1 << 20) and "xl/workbook.xml" in archive.namelist()
    return False


def _added(documents: Gathered) -> Added:
    added: Added = {}
    for document in documents:
        row = document.original
        assert isinstance(row, Row)
        column = added.setdefault(row.stored.sheet, {})
        if row.number == 1 and row.stored.header_row is not None:
            column[row.stored.header_row] = row.table.names_column
        if document.entities:
            column[row.stored.row] = _names(document)
    return added


def _extended(sheet: Sheet, added: Added) -> tuple[str, bool, int, Iterator[tuple[int, list[Any]]]]:
    column = added.get(sheet.name, {})
    return sheet.name, sheet.is_visible, sheet.left, ((at, [*cells, column.get(at)]) for at, cells in sheet.rows)


def _names(document: Document) -> str:
    cell = names_cell(document)
    if len(cell) <= _MAX_CELL_CHARACTERS:
        return cell
    note("cut the names of {count} row{s} to what a cell holds; --to mentions gives all", document.id)
    return cell[: _MAX_CELL_CHARACTERS - 3].rpartition("; ")[0] + "; …"


def _write_new(sheets: Iterable[tuple[str, bool, int, Iterable[tuple[int, list[Any]]]]], out: IO[bytes]) -> None:
    import shutil

    import xlsxwriter

    with tempfile.TemporaryDirectory(prefix="nomen-") as folder, tempfile.TemporaryFile(dir=folder) as file:
        options = {"constant_memory": True, "tmpdir": folder, "remove_timezone": True, "use_zip64": True}
        with xlsxwriter.Workbook(file, options) as book:
            # A fixed date makes the same content give the same bytes.
            book.set_properties({"created": datetime.datetime(2000, 1, 1)})
            looks = {type_: book.add_format({"num_format": look}) for type_, look in _TIMES.items()}
            for name, is_visible, left, rows in sheets:
                try:
                    sheet = book.add_worksheet(name)
                except xlsxwriter.exceptions.XlsxInputError:
                    # OpenDocument allows names that Excel does not.
                    sheet = book.add_worksheet()
                if not is_visible:
                    sheet.hide()
                for at, cells in rows:
                    if at >= _MAX_ROWS or left + len(cells) > MAX_COLUMNS:
                        raise NomenError(f"a sheet holds {_MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns; {_INSTEAD}")
                    for column, value in enumerate(cells, left):
                        _put(sheet, at, column, value, looks)
        file.seek(0)
        shutil.copyfileobj(file, out)


def _put(sheet: Any, row: int, column: int, value: Any, looks: dict[Any, Any]) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float) and abs(value) < _LARGEST_EXACT:
        sheet.write_number(row, column, value)
    # Excel has no dates before 1900.
    elif type(value) in looks and getattr(value, "year", 1901) > 1900:
        sheet.write_datetime(row, column, value, looks[type(value)])
    elif text := json.dumps(as_field(value), ensure_ascii=False) if isinstance(value, list | dict) else as_text(value):
        if len(text) > _MAX_CELL_CHARACTERS:
            raise NomenError(
                f"row {row + 1} has more than the {_MAX_CELL_CHARACTERS:,} characters of a cell; {_INSTEAD}"
            )
        text = text.encode("utf-8", "replace").decode()
        if text.startswith("<r>") and text.endswith("</r>"):
            # The library would take it for its own markup.
            sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
        else:
            sheet.write_string(row, column, text)
