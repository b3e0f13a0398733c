"""Excel and OpenDocument workbooks. Each visible sheet that has a column of text is read."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.tables.header import ROWS_TO_JUDGE_BY, table_of
from nomen.formats.tables.rows import Row, Table, is_filled
from nomen.formats.tables.text_columns import NoText
from nomen.notes import note
from nomen.storage.confinement import confined
from nomen.storage.files import Input
from nomen.storage.packed import packed

_LARGEST_EXACT = 1 << 53


class Sheet(NamedTuple):
    name: str
    is_visible: bool
    # The first column that is used. Rows and columns are counted from 0.
    left: int
    # Those that are not empty, each with its number.
    rows: Sequence[tuple[int, list[Any]]]


class InSheet(NamedTuple):
    sheet: str
    row: int
    header_row: int | None
    # With the first row, the file itself.
    book: bytes = b""


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    book, name = replace(source, meter=None).content(), source.plain_name
    tables = _tables(sheets_of(book, source.name), source)
    for index, (sheet, table, above) in enumerate(tables):
        table = replace(table, sheet=sheet.name if len(tables) > 1 else "", is_first_in_file=not index)
        header_row = sheet.rows[above - 1][0] if table.has_header else None
        for number, (at, cells) in enumerate(islice(sheet.rows, above, None), 1):
            is_last = index == len(tables) - 1 and above + number == len(sheet.rows)
            yield Row(
                table, number, cells, is_last, InSheet(sheet.name, at, header_row, book), 8 * len(cells)
            ).document(name)
            book = b""


def sheets_of(book: bytes, name: str) -> list[Sheet]:
    """The library holds a sheet's whole rectangle, so one far cell in a small file could take all the memory."""
    import python_calamine

    def parsed() -> list[Sheet]:
        try:
            opened = python_calamine.load_workbook(io.BytesIO(book))
            return [
                _sheet(opened.get_sheet_by_name(about.name), about.visible == python_calamine.SheetVisibleEnum.Visible)
                for about in opened.sheets_metadata
                if about.typ == python_calamine.SheetTypeEnum.WorkSheet
            ]
        except python_calamine.PasswordError:
            raise NomenError("has a password; save a copy without one", name) from None
        except (python_calamine.CalamineError, OSError, ValueError, OverflowError) as error:
            raise NomenError(f"not a sound workbook: {error}".partition("\n")[0], name) from None

    return confined(parsed, len(book), name)


def _sheet(sheet: Any, is_visible: bool) -> Sheet:
    if sheet.start is None:
        return Sheet(sheet.name, is_visible, 0, [])
    rows = ((at, list(map(_value, cells))) for at, cells in enumerate(sheet.iter_rows()) if any(map(is_filled, cells)))
    kept = packed(rows, lambda row: sum(1 + len(cell) // 50 if isinstance(cell, str) else 1 for cell in row[1]))
    return Sheet(sheet.name, is_visible, sheet.start[1], kept)


def _value(cell: Any) -> Any:
    """A workbook stores 7 as 7.0."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < _LARGEST_EXACT else cell


def _tables(sheets: list[Sheet], source: Input) -> list[tuple[Sheet, Table, int]]:
    used = [sheet for sheet in sheets if sheet.rows]
    tables, faults = [], []
    for sheet in used:
        try:
            if sheet.is_visible:
                rows = [cells for _, cells in sheet.rows[:ROWS_TO_JUDGE_BY]]
                tables.append((sheet, *table_of(rows, source.text_column, source.name, sheet.name * (len(used) > 1))))
        except NoText as fault:
            faults.append((len(sheet.rows), fault))
    if faults and not tables:
        raise max(faults, key=lambda each: each[0])[1]
    note("passed over {count} sheet{s}, hidden or with no column of text", source.name, len(used) - len(tables))
    return tables
