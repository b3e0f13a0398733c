"""CSV and TSV with a column of names. A file that came as such keeps every other byte."""

import json
import re
from collections.abc import Iterable
from itertools import chain, islice
from typing import IO, Any

from nomen.core.document import Document
from nomen.formats.reports.mentions import as_no_formula
from nomen.formats.tables.delimited import Written
from nomen.formats.tables.gathering import gathered
from nomen.formats.tables.rows import Row, as_field, as_text, names_cell

_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_QUOTED = re.compile(r'["\r\n\t;,|]')


def write(documents: Iterable[Document], out: IO[bytes], separator: str = ",", source: str = "") -> None:
    """`source` is "one" where all the documents are known to be those of one file. They then need not wait."""
    first = list(islice(rest := iter(documents), 1))
    if source == "one" and first and _keeps_its_form(first[0].original, separator):
        _write_as_read(chain(first, rest), out, separator)
        return
    with gathered(chain(first, rest)) as table:
        if _keeps_its_form(table.first_row, separator):
            _write_as_read(table, out, separator)
            return
        # Without a byte order mark, Excel takes UTF-8 for Windows-1252.
        out.write("\ufeff".encode() + line_of([*table.columns, table.names_column], separator))
        out.writelines(line_of([*cells, names_cell(document)], separator) for cells, document in table.rows())


def line_of(cells: Iterable[Any], separator: str) -> bytes:
    return (separator.join(map(_cell, cells)) + "\r\n").encode("utf-8", "replace")


def _keeps_its_form(row: object, separator: str) -> bool:
    """A file called .csv may have any separator, and one called .tsv has tabs."""
    if not (isinstance(row, Row) and isinstance(row.stored, Written)):
        return False
    was_tsv = bool(re.search(r"(?i)\.(?:tsv|tab)(?:\.\w+)?$", row.table.file))
    return row.stored.separator[:1] in ("\t", "") if separator == "\t" else not was_tsv


def _write_as_read(documents: Iterable[Document], out: IO[bytes], usual: str) -> None:
    for document in documents:
        row = document.original
        assert isinstance(row, Row)
        written: Written = row.stored
        record, separator = written.record, written.separator or usual
        header_cells = len(row.table.columns)
        line, header = record.written, written.header
        if not written.separator:
            # Its one cell may hold what is now the separator.
            line, header = _requoted(line, record.cells[0]), header and _requoted(header, row.table.columns[0])
        for _ in range(len(record.cells) - header_cells):
            line = "".join(line.rpartition(separator[0])[::2])
        added = (
            separator * max(header_cells - len(record.cells), 0) + separator + _cell(names_cell(document), separator)
        )
        header = header and _extended(header, separator + row.table.names_column)
        text = written.before + header + written.below_header + _extended(line, added) + written.after
        out.write(text.encode(record.encoding, "replace"))


def _extended(line: str, added: str) -> str:
    end = len(line.rstrip("\r\n"))
    return line[:end] + added + line[end:]


def _requoted(line: str, cell: str) -> str:
    return _quoted(cell) + line[len(line.rstrip("\r\n")) :] if line.rstrip("\r\n") == cell else line


def _cell(value: Any, separator: str = "") -> str:
    if isinstance(value, list | tuple | dict):
        value = json.dumps(as_field(value), ensure_ascii=False)
    text = as_no_formula(value) if isinstance(value, str) and not _NUMBER.fullmatch(value) else as_text(value)
    return _quoted(text, separator)


def _quoted(text: str, separator: str = "") -> str:
    """Also for another separator than the file's: Excel goes by the computer's language."""
    needs_it = _QUOTED.search(text) or (separator and separator in text)
    return '"' + text.replace('"', '""') + '"' if needs_it else text
