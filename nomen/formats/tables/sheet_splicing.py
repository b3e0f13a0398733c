"""Adds a column to sheets of an .xlsx file. Formulas, looks, charts and all else stay as they are."""

import posixpath
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import IO

from nomen.errors import NomenError
from nomen.formats.documents.package import Package
from nomen.formats.tables.header import MAX_COLUMNS
from nomen.formats.xml.safe_xml import NOT_IN_XML
from nomen.storage.files import Input

# The new cells, by sheet and row. Rows and columns are counted from 0.
Added = dict[str, dict[int, str]]

_PREFIX = rb"(?:[\w.-]+:)?"
_ROW = re.compile(rb"<(%b)row(?=[\s/>])([^>]*?)(?:/>|>(.*?)</\1row\s*>)" % _PREFIX, re.DOTALL)
_CELL = re.compile(rb"<(%b)c(?=[\s/>])([^>]*?)(?:/>|>(.*?)</\1c\s*>)" % _PREFIX, re.DOTALL)
_ROW_END = re.compile(rb".*</%brow\s*>" % _PREFIX, re.DOTALL)
_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Z]*)(\d*)""")
_SPANS = re.compile(rb"""\sspans\s*=\s*["'][^"']*["']""")
_DIMENSION = re.compile(rb"""(<%bdimension\s+ref\s*=\s*["'])([A-Z]+\d+)(?::([A-Z]+)(\d+))?""" % _PREFIX)
_CHUNK_BYTES = 1 << 20


def with_columns(book: bytes, added: Added, name: str, out: IO[bytes]) -> None:
    source = Input(Path(name), book, is_compressed=False)
    with source.archive() as archive, tempfile.TemporaryFile(prefix="nomen-") as file:
        parts = {part: added[sheet] for sheet, part in _parts(Package(source, archive, "workbook")) if sheet in added}
        if len(parts) < len(added) or not parts.keys() <= set(archive.namelist()):
            raise NomenError("its sheets are not where it says; save it anew from a spreadsheet program", name)
        with zipfile.ZipFile(file, "w") as copy:
            for member in archive.infolist():
                same = zipfile.ZipInfo(member.filename, member.date_time)
                same.compress_type = zipfile.ZIP_DEFLATED
                with copy.open(same, "w") as stream:
                    if member.filename in parts:
                        column = _first_free_column(_pieces(archive, member))
                        if column >= MAX_COLUMNS:
                            raise NomenError("has no room for another column", name)
                        stream.writelines(_spliced(_pieces(archive, member), column, parts[member.filename]))
                    else:
                        with archive.open(member) as content:
                            shutil.copyfileobj(content, stream)
        file.seek(0)
        shutil.copyfileobj(file, out)


def _parts(package: Package) -> Iterator[tuple[str, str]]:
    targets = {each.get("Id"): each.get("Target", "") for each in package.xml("xl/_rels/workbook.xml.rels")}
    for sheet in package.xml("xl/workbook.xml").iter("{*}sheet"):
        id_ = next((value for key, value in sheet.items() if str(key).endswith("}id")), None)
        yield sheet.get("name", ""), posixpath.normpath(posixpath.join("/xl", targets.get(str(id_), ""))).lstrip("/")


def _pieces(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A sheet's XML, cut after rows."""
    held: list[bytes] = []
    with archive.open(member) as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            if whole := _ROW_END.match(chunk):
                yield b"".join([*held, whole[0]])
                held, chunk = [], chunk[whole.end() :]
            held.append(chunk)
    yield b"".join(held)


def _cells(row: bytes) -> Iterator[tuple[int, re.Match[bytes]]]:
    column = -1
    for cell in _CELL.finditer(row):
        place = _PLACE.search(cell[2])
        column = _number(place[1]) if place and place[1] else column + 1
        yield column, cell


def _first_free_column(pieces: Iterable[bytes]) -> int:
    """A cell with a look and no content is free. One with a formula that has not been worked out is not."""
    rows = (row[3] or b"" for piece in pieces for row in _ROW.finditer(piece))
    return 1 + max((column for row in rows for column, cell in _cells(row) if cell[3]), default=0)


def _spliced(pieces: Iterable[bytes], column: int, texts: dict[int, str]) -> Iterator[bytes]:
    letters, number = _letters(column), -1

    def with_cell(row: re.Match[bytes]) -> bytes:
        nonlocal number
        place = _PLACE.search(row[2])
        number = int(place[2]) - 1 if place and place[2] else number + 1
        if number not in texts:
            return row[0]
        prefix, cells = row[1], row[3] or b""
        at, cell = next(((at, cell) for at, cell in _cells(cells) if at >= column), (0, None))
        start = cell.start() if cell else cells.rfind(b"<%bextLst" % prefix) % (len(cells) + 1)
        end = cell.end() if cell and at == column else start
        text = escape(NOT_IN_XML.sub(" ", texts[number]), quote=False).replace("_x", "_x005F_x").encode()
        new = b'<@c r="%b%d" t="inlineStr"><@is><@t>%%b</@t></@is></@c>'.replace(b"@", prefix) % (letters, number + 1)
        return b"<%brow%b>%b</%brow>" % (
            prefix,
            _SPANS.sub(b"", row[2]),
            cells[:start] + new % text + cells[end:],
            prefix,
        )

    def widened(found: re.Match[bytes]) -> bytes:
        last = max(_number(found[3] or b"A"), column)
        return b"%b%b:%b%d" % (found[1], found[2], _letters(last), max(int(found[4] or 1), max(texts, default=0) + 1))

    for index, piece in enumerate(pieces):
        yield _ROW.sub(with_cell, piece if index else _DIMENSION.sub(widened, piece, 1))


def _number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number - 1


def _letters(column: int) -> bytes:
    return (_letters(column // 26 - 1) if column >= 26 else b"") + bytes([ord("A") + column % 26])
