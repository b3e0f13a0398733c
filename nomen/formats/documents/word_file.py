"""Word's .docx, read with python-docx. Tracked changes count as accepted."""

import io
import zlib
from collections.abc import Iterator
from typing import Any
from zipfile import BadZipFile

from lxml import etree

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError, from_extra
from nomen.formats.documents.paragraphs import as_text, raised
from nomen.formats.metadata import by_file_properties
from nomen.storage.files import ZIP_HEAD, Input
from nomen.storage.limits import XML_TREE, Limit, Meter

with from_extra("docx"):
    import docx
    from docx.oxml.ns import qn
    from docx.oxml.parser import parse_xml

_PARAGRAPH = qn("w:p")
_RUN = qn("w:r")
_TEXT = qn("w:t")
_BREAK = qn("w:br")
_SIGNS = {qn("w:cr"): "\n", qn("w:tab"): "\t", qn("w:ptab"): "\t", qn("w:noBreakHyphen"): "-"}
_SIGNS |= dict.fromkeys(map(qn, ("w:sym", "w:drawing", "w:pict", "w:object")), " ")
_SUPERSCRIPT = f"{qn('w:rPr')}/{qn('w:vertAlign')}[@{qn('w:val')}='superscript']"
# A fallback repeats a text box for older programs.
_NOT_SHOWN = (qn("w:del"), qn("w:moveFrom"), "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")
_UNZIPPED = Limit(256)
_NOTES = ("/footnotes", "/endnotes")


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    source = source.in_memory()
    if not source.head().startswith(ZIP_HEAD):
        raise NomenError("not a .docx file; save it as a Word document with no password", source.name)
    _check_size(source)
    try:
        document = docx.Document(io.BytesIO(source.content()))
        parts = [link.target_part for link in document.part.rels.values() if link.reltype.endswith(_NOTES)]
        roots = [document.element, *(parse_xml(part.blob) for part in parts)]
        about = document.core_properties
        # python-docx makes up properties for a file that has none.
        fields = by_file_properties(about.title, about.author) if about.last_modified_by != "python-docx" else {}
    except etree.XMLSyntaxError as error:
        raise NomenError(f"not a sound .docx file: {error.msg}", source.name) from None
    except (KeyError, ValueError, BadZipFile, zlib.error):
        raise NomenError("not a .docx file, or a damaged one", source.name) from None
    text = as_text(paragraph for root in roots for paragraph in _paragraphs(root))
    yield Document(text, source.plain_name, fields=fields)


def _check_size(source: Input) -> None:
    """python-docx holds every part, and builds a tree of those that are XML."""
    meter = Meter(XML_TREE, "its XML")
    with source.archive() as archive:
        _UNZIPPED.check(sum(member.file_size for member in archive.infolist()), "unzipped, it", source.name)
        for name in archive.namelist():
            with archive.open(name) as part:
                while name.lower().endswith((".xml", ".rels")) and (chunk := part.read(1 << 20)):
                    meter.count(chunk, source.name)


def _paragraphs(root: Any) -> Iterator[str]:
    """Those in tables and text boxes too, which `Document.paragraphs` leaves out."""
    etree.strip_elements(root, *_NOT_SHOWN)
    for paragraph in root.iter(_PARAGRAPH):
        runs = (run for run in paragraph.iter(_RUN) if next(run.iterancestors(_PARAGRAPH)) is paragraph)
        yield "".join(map(_run_text, runs))


def _run_text(run: Any) -> str:
    text = "".join(map(_part_text, run))
    return raised(text) if run.find(_SUPERSCRIPT) is not None else text


def _part_text(part: Any) -> str:
    if part.tag == _BREAK:
        return "\n\n" if part.get(qn("w:type")) in ("page", "column") else "\n"
    return (part.text or "") if part.tag == _TEXT else _SIGNS.get(part.tag, "")
