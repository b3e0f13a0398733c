"""Kinds of file that are no plain text, and that would be misread as such.

A format that names a kind in its entry reads it. Any other kind is refused, with the advice that stands here.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from nomen.errors import NomenError
from nomen.storage.sample import Sample

Test = Callable[[Sample], object]

_AS_TEXT = "save its text as a .txt file"
_AS_DOCX = "save it as .docx or as plain text"
_FROM_OCR = "export plain text or TEI from the program that made it"
_AS_JSONL = 'save its texts as JSON Lines with a field "text", or as a .txt file each'
_UNPACK = "unpack it, and give the files"
_AS_IT_IS = "; --from text reads it as it stands"
_OFFICE = "application/vnd.openxmlformats-officedocument."
_OPEN_DOCUMENT = "application/vnd.oasis.opendocument."
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_HTML = re.compile(r"(?:<\?.*?\?>|<!--.*?-->|\s+)*+<(?:!doctype\s+html|(?:html|head|body)[\s>]|meta\s)", re.I | re.S)
_HOCR = re.compile(r"""class\s*=\s*["']?ocr_page|name\s*=\s*["']ocr-(?:system|capabilities)""")
_TIME = r"\d+:\d\d:\d\d[,.]\d+"
_SUBTITLES = rf"(?:\d+\s+)?{_TIME} *(?:-->|,) *{_TIME}|WEBVTT\b|\[Script Info\]|\{{\d+\}}\{{\d+\}}|<SAMI>"
_MAIL = r"(?:From .*\n)?(?=[\w-]+:)(?:(?:[\w-]+:|[ \t]).*\n)*?(?i:MIME-Version|Content-Transfer-Encoding):"


class Kind(NamedTuple):
    name: str
    called: str
    advice: str
    test: Test
    # One that is not sure holds only for a file that no format recognises.
    is_sure: bool = True

    def refusal(self, file: str) -> NomenError:
        return NomenError(f"is {self.called}, which nomen does not read; {self.advice}", file)


def kind_of(sample: Sample) -> Kind | None:
    return next((kind for kind in KINDS if kind.test(sample)), None)


def _begins(pattern: str) -> Test:
    return lambda sample: re.match(pattern, sample.text)


def _root(*names: str, namespace: str = "") -> Test:
    return lambda sample: sample.root in names and re.search(namespace, sample.attributes)


def _media(*beginnings: str, member: str | None = None) -> Test:
    """The first bytes of a zip file may not tell, since its members come in any order."""
    return lambda sample: sample.is_binary and (sample.media_type.startswith(beginnings) or member in sample.members)


def _is_html(sample: Sample) -> bool:
    """XHTML is XML, and is tagged in place."""
    if sample.is_binary or sample.suffix == ".xhtml":
        return False
    if not (_HTML.match(sample.text) or (sample.suffix in (".html", ".htm") and "<" in sample.text)):
        return False
    return not ((sample.says_it_is_xml or sample.suffix == ".xml") and sample.is_well_formed_so_far)


def _is_table(sample: Sample) -> bool:
    return sample.is_text_under_a_header or (sample.suffix == ".tsv" and sample.has_cells_of(words=4))


def _may_be_table(sample: Sample) -> bool:
    return not sample.is_binary and (
        sample.suffix == ".csv" or (sample.suffix == ".tsv" and sample.has_cells_of(words=2))
    )


_TABLE = Kind("table", "a table (CSV or TSV)", _AS_JSONL + _AS_IT_IS, _is_table)
_SHEETS = (f"{_OFFICE}spreadsheet", f"{_OPEN_DOCUMENT}spreadsheet", "application/vnd.ms-excel")
_SLIDES = (f"{_OFFICE}presentation", f"{_OPEN_DOCUMENT}presentation", "application/vnd.ms-powerpoint")
_COMPRESSED = ("application/gzip", "application/x-bzip2", "application/x-xz")
_ARCHIVES = tuple(f"application/{name}" for name in ("x-tar", "x-rar", "x-7z", "zstd", "x-lz", "x-compress"))

# The first that fits is taken.
KINDS = (
    Kind("pdf", "a PDF file", f"{_AS_TEXT}, as pdftotext does", _begins(r"%PDF-\d")),
    Kind("postscript", "a PostScript file", _AS_TEXT, _begins("%!PS")),
    Kind("rtf", "an RTF document", _AS_DOCX, _begins(r"\{\\rtf")),
    Kind("docx", "a Word document", _AS_TEXT, _media(f"{_OFFICE}word", member="word/document.xml")),
    Kind("odt", "an OpenDocument text (ODT)", _AS_DOCX, _media(f"{_OPEN_DOCUMENT}text")),
    Kind("epub", "an EPUB book", _AS_TEXT, _media("application/epub", member="META-INF/container.xml")),
    Kind("spreadsheet", "a spreadsheet", _AS_JSONL, _media(*_SHEETS, member="xl/workbook.xml")),
    Kind("slides", "a presentation", _AS_TEXT, _media(*_SLIDES, member="ppt/presentation.xml")),
    Kind("doc", "an old Word document (.doc)", _AS_DOCX, _media("application/msword")),
    Kind(
        "compound",
        "an old Office file (.doc, .xls, .ppt or .msg), or one with a password",
        f"{_AS_DOCX}, with no password",
        lambda sample: sample.start.startswith(_COMPOUND_FILE),
    ),
    Kind("parquet", "a Parquet table", _AS_JSONL, lambda sample: sample.is_binary and sample.start[:4] == b"PAR1"),
    Kind("database", "an SQLite database", _AS_JSONL, _media("application/x-sqlite3")),
    Kind("image", "an image", "get its text with an OCR program first", _media("image/")),
    Kind("recording", "a sound or video file", "transcribe it first", _media("audio/", "video/")),
    Kind("compressed", "compressed data", "unpack it, or end its name in .gz, .bz2 or .xz", _media(*_COMPRESSED)),
    Kind("archive", "an archive of files", _UNPACK, _media(*_ARCHIVES)),
    Kind("alto", "ALTO XML", _FROM_OCR, _root("alto")),
    Kind("page", "PAGE XML", _FROM_OCR, _root("PcGts")),
    Kind("abbyy", "ABBYY FineReader's XML", _FROM_OCR, _root("document", namespace="abbyy.com")),
    Kind(
        "hocr", "hOCR", _FROM_OCR, lambda sample: sample.root.lower() in ("html", "div") and _HOCR.search(sample.text)
    ),
    Kind("mets", "METS, a list of a work's files", "give the files that hold the text", _root("mets")),
    Kind("svg", "an SVG image", _AS_TEXT, _root("svg")),
    Kind(
        "word-xml", "Word's own XML", _AS_DOCX, _root("wordDocument", "document", namespace="wordml|wordprocessingml")
    ),
    Kind("office-xml", "an Office file in XML", _AS_DOCX, _root("package", namespace="/xmlPackage")),
    Kind("odf-xml", "OpenDocument's XML", _AS_DOCX, _root("document", "document-content", namespace=":opendocument:")),
    Kind("sheet-xml", "a spreadsheet in XML", _AS_JSONL, _root("Workbook", namespace=":spreadsheet")),
    Kind("ttml", "subtitles (TTML)", _AS_TEXT, _root("tt", namespace="www.w3.org")),
    Kind("subtitles", "subtitles", _AS_TEXT + _AS_IT_IS, _begins(_SUBTITLES)),
    Kind("html", "an HTML page", _AS_TEXT + _AS_IT_IS, _is_html),
    Kind("mail", "an e-mail or a web archive (MIME)", _AS_TEXT + _AS_IT_IS, _begins(_MAIL)),
    Kind("warc", "a web archive (WARC)", _AS_JSONL, _begins(r"WARC/\d")),
    Kind("latex", "LaTeX", _AS_TEXT + _AS_IT_IS, _begins(r"(?:%.*\s+)*+\\documentclass")),
    Kind("textgrid", "a Praat TextGrid", _AS_TEXT + _AS_IT_IS, _begins('File type = "ooTextFile')),
    _TABLE,
    _TABLE._replace(test=_may_be_table, is_sure=False),
    Kind("zip", "a zip file of other things than annotations", _UNPACK, lambda sample: sample.is_zip, is_sure=False),
)
