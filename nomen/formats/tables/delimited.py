"""CSV and TSV. They are streamed, and each row keeps the text that it was written as."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.tables.header import ROWS_TO_JUDGE_BY, table_of
from nomen.formats.tables.records import Record, Records
from nomen.formats.tables.rows import Row, Table
from nomen.storage.encodings import wide_encoding
from nomen.storage.files import Input

_CHARACTERS_TO_JUDGE_BY = 1 << 22


class Written(NamedTuple):
    """A row in its file. The first has all that stands above it, and the last all that stands below."""

    record: Record
    separator: str
    # Empty rows, and before the first row the titles.
    before: str = ""
    header: str = ""
    below_header: str = ""
    after: str = ""


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    records, name = Records(source, source.text_column), source.plain_name
    head = _head(records)
    if not (filled := [record for record in head if _is_filled(record)]):
        return
    table, above = table_of([record.cells for record in filled], source.text_column, source.name)
    top = filled[above - table.has_header]
    if len(top.cells) > 1 and all(cell.startswith(" ") for cell in top.cells[1:]):
        records.is_spaced = True
        records.again(head)
        head = _head(records)
        filled = [record for record in head if _is_filled(record)]
        table, above = table_of([record.cells for record in filled], source.text_column, source.name)
    records.again(head)
    stream = iter(records)
    opening = list(islice(stream, head.index(filled[above])))
    records.width = len(table.columns)
    is_seen = source.data is not None or (source.path and source.path.is_file())
    wide = wide_encoding(replace(source).start(), source.encoding) if is_seen else ""
    for row in _rows(stream, table, records.separator + " " * records.is_spaced, wide):
        if row.number == 1:
            at = next(n for n, record in enumerate(chain(opening, [top])) if record.line == top.line)
            before, header, below = (
                "".join(record.written for record in some)
                for some in (opening[:at], opening[at:][:1], opening[at + 1 :])
            )
            row.stored = row.stored._replace(
                before="\ufeff" * records.has_mark + before, header=header, below_header=below
            )
        yield row.document(name)


def _head(records: Records) -> list[Record]:
    head, rows, size = [], 0, 0
    for record in records:
        head.append(record)
        rows += _is_filled(record)
        size += len(record.written)
        if rows >= ROWS_TO_JUDGE_BY or (rows > 2 and size > _CHARACTERS_TO_JUDGE_BY):
            break
    return head


def _rows(records: Iterator[Record], table: Table, separator: str, wide: str) -> Iterator[Row]:
    """One behind, since the last has what follows it."""
    width, held, empty = len(table.columns), None, list[str]()
    for record in records:
        if not _is_filled(record):
            empty.append(record.written)
            continue
        if held:
            yield held
        cells = record.cells
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                cause = f"the row has {len(cells)} cells, and the table {width} columns"
                raise NomenError(
                    f"{cause}; put a cell with {separator[:1]!r} in it in quotation marks", table.file, record.line
                )
            cells = cells[:width] + [""] * (width - len(cells))
        written = Written(record._replace(encoding=wide) if wide else record, separator, "".join(empty))
        held = Row(table, held.number + 1 if held else 1, cells, stored=written, weight=len(record.written))
        empty = []
    if held:
        held.is_last, held.stored = True, held.stored._replace(after="".join(empty))
        yield held


def _is_filled(record: Record) -> bool:
    # Old programs end a file with Ctrl-Z.
    return any(cell.strip() not in ("", "\x1a") for cell in record.cells)
