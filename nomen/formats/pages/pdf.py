"""The text layer of a PDF file, read with PDFium."""

import re
from collections.abc import Iterator
from typing import Any

import pypdfium2  # type: ignore[import-untyped]
import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.metadata import by_file_properties
from nomen.formats.pages.lines import Line, composed
from nomen.formats.pages.pdf_page import lines_of
from nomen.formats.pages.pdf_paragraphs import mark_paragraphs
from nomen.notes import note
from nomen.storage.confinement import confined
from nomen.storage.files import Input
from nomen.storage.limits import PDF_TEXT

_RUN_OCR = "run OCR on it first, as ocrmypdf does"
_UNREADABLE = re.compile("[\x80-\x9f\ue000-\uf8ff\ufffd]")
_LOCKED = {
    pdfium.FPDF_ERR_PASSWORD: "has a password; save a copy without one, as qpdf --decrypt does",
    pdfium.FPDF_ERR_SECURITY: "is copy-protected, so its text cannot be read; get a copy without that",
}


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    data = source.content()
    yield confined(lambda: _document(data, source), len(data), source.name)


def _document(data: bytes, source: Input) -> Document:
    try:
        file = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError:
        cause = _LOCKED.get(pdfium.FPDF_GetLastError(), "not a PDF file, or a damaged one; get a whole copy")
        raise NomenError(cause, source.name) from None
    try:
        pages, pictured = _pages(file, source.name)
        title, author = (_property(file, key) for key in ("Title", "Author"))
    finally:
        file.close()
    mark_paragraphs(pages)
    text, layout, _ = composed(line for page in pages for line in page)
    # A scanner's stamp on each page is no text layer.
    scanned = [number for number in pictured if all(line.is_aside for line in pages[number])]
    if not text or len(scanned) == len(pages):
        raise NomenError(f"is a scan, or has no text layer; {_RUN_OCR}", source.name)
    if 3 * len(_UNREADABLE.findall(text)) > len(text):
        raise NomenError(f"its fonts do not say which letters they show; {_RUN_OCR}", source.name)
    note(f"found only a picture and no text on {{count}} page{{s}}; for those, {_RUN_OCR}", source.name, len(scanned))
    return Document(text, source.plain_name, fields=by_file_properties(title, author), layout=layout)


def _pages(file: Any, name: str) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the indexes of the pages that have a picture and next to no text."""
    pages, pictured, size = [], [], 0
    for index in range(len(file)):
        try:
            page = file[index]
            pages.append(lines := list(lines_of(page, index + 1)))
        except pypdfium2.PdfiumError:
            raise NomenError(f"page {index + 1} is damaged; get a whole copy", name) from None
        if len(lines) <= 2 and next(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]), None):
            pictured.append(index)
        page.close()
        size += sum(len(line.text) for line in lines)
        PDF_TEXT.check(size, "its text", name)
    return pages, pictured


def _property(file: Any, key: str) -> str:
    try:
        return str(file.get_metadata_value(key)).strip("\0")
    except UnicodeError:
        return ""
