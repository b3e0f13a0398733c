"""Tables as other programs save them, with a paragraph in each row."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from html import escape
from typing import Any

from bench.formats_inputs import zipped
from nomen.core.document import Document

Rows = Sequence[Sequence[Any]]

_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def rows_of(documents: Iterable[Document]) -> Rows:
    lines = [(document.id, line) for document in documents for line in document.text.splitlines() if line.strip()]
    return [("number", "source", "year", "text"), *((n, id_, 2020, line) for n, (id_, line) in enumerate(lines))]


def _delimited(separator: str, rows: Rows) -> bytes:
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(rows)
    return out.getvalue().encode()


def _xlsx(rows: Rows) -> bytes:
    import xlsxwriter

    with xlsxwriter.Workbook(out := io.BytesIO(), {"strings_to_formulas": False, "strings_to_urls": False}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return out.getvalue()


def _ods(rows: Rows) -> bytes:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = ("".join(cell.format(escape(str(value))) for value in row) for row in rows)
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    spaces = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            '<table:table table:name="A">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        }
    )


def _xls(rows: Rows) -> bytes:
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("A")
    # It holds no more.
    for number, row in enumerate(rows[: 1 << 16]):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    book.save(out := io.BytesIO())
    return out.getvalue()


def _parquet(rows: Rows) -> bytes:
    import pyarrow.parquet

    table = pyarrow.table(list(map(list, zip(*rows[1:], strict=True))), list(rows[0]))
    pyarrow.parquet.write_table(table, out := io.BytesIO())
    return out.getvalue()


TABLE_MAKERS: dict[str, Callable[[Rows], bytes]] = {
    "csv": partial(_delimited, ","),
    "tsv": partial(_delimited, "\t"),
    "xlsx": _xlsx,
    "xls": _xls,
    "ods": _ods,
    "parquet": _parquet,
}
