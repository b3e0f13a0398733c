"""Word's .docx, read with python-docx. Tracked changes count as accepted."""

import io
import zlib
from collections.abc import Iterator
from typing import Any
from zipfile import BadZipFile

from lxml import etree

from nomen.core.document import Document
from nomen.errors import NomenError, from_extra
from nomen.storage.files import ZIP_HEAD, Input

with from_extra("docx"):
    import docx
    from docx.oxml.ns import qn
    from docx.oxml.parser import parse_xml

_PARAGRAPH = qn("w:p")
_RUN = qn("w:r")
# A fallback repeats a text box for older programs.
_NOT_SHOWN = (qn("w:del"), qn("w:moveFrom"), "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")
_NOTES = ("/footnotes", "/endnotes")


def read(source: Input) -> Iterator[Document]:
    source = source.in_memory()
    if not source.head().startswith(ZIP_HEAD):
        raise NomenError("not a .docx file; save it as a Word document with no password", source.name)
    try:
        document = docx.Document(io.BytesIO(source.content()))
        parts = [link.target_part for link in document.part.rels.values() if link.reltype.endswith(_NOTES)]
        roots = [document.element, *(parse_xml(part.blob) for part in parts)]
    except etree.XMLSyntaxError as error:
        raise NomenError(f"not a sound .docx file: {error.msg}", source.name) from None
    except (KeyError, ValueError, BadZipFile, zlib.error):
        raise NomenError("not a .docx file, or a damaged one", source.name) from None
    yield Document("\n\n".join(text for root in roots for text in _paragraphs(root) if text.strip()), source.plain_name)


def _paragraphs(root: Any) -> Iterator[str]:
    """Those in tables and text boxes too, which `Document.paragraphs` leaves out."""
    etree.strip_elements(root, *_NOT_SHOWN)
    for paragraph in root.iter(_PARAGRAPH):
        runs = (run for run in paragraph.iter(_RUN) if next(run.iterancestors(_PARAGRAPH)) is paragraph)
        yield "".join(run.text for run in runs)
