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
_AS_DOCX = "save it as .docx, .odt or plain text"
_FROM_OCR = "export ALTO, hOCR or plain text from the program that made it"
_TABBED = (".tsv", ".tab")
_AS_TABLE = "save its texts as CSV, Excel or JSON Lines, or as a .txt file each"
_UNPACK = "unpack it, and give the files"
_AS_SRT = "convert them to SRT or WebVTT, as ffmpeg does"
_RUN_OCR = "get its text with an OCR program first, as ALTO, PAGE or hOCR"
_AS_IT_IS = "; --from text reads it as it stands"
_OFFICE = "application/vnd.openxmlformats-officedocument."
_OPEN_DOCUMENT = "application/vnd.oasis.opendocument."
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_HTML = re.compile(r"(?:<\?.*?\?>|<!--.*?-->|\s+)*+<(?:!doctype\s+html|(?:html|head|body)[\s>]|meta\s)", re.I | re.S)
_HOCR = re.compile(r"""class\s*=\s*["']?ocr_page|name\s*=\s*["']ocr-(?:system|capabilities)""")
_TIME = r"\d{1,4}:\d\d?:\d\d?(?:[,.]\d+)?"
_CUE = rf"{_TIME} *-+> *{_TIME}"
_SUBTITLES = rf"{_TIME},{_TIME}\r?\n|\[Script Info\]|\{{\d+\}}\{{\d+\}}|<SAMI>"
_MAIL = r"(?:From .*\n)?(?=[\w-]+:)(?:(?:[\w-]+:|[ \t]).*\n)*?(?i:MIME-Version|Content-Transfer-Encoding):"


class Kind(NamedTuple):
    name: str
    # It may have a place for the media type's own name, and one for the article before that.
    called: str
    advice: str
    test: Test
    # One that is not sure holds only for a file that no format recognises.
    is_sure: bool = True

    def refusal(self, file: str) -> NomenError:
        return NomenError(f"is {self.called}, which nomen does not read; {self.advice}", file)


def kind_of(sample: Sample) -> Kind | None:
    kind = next((kind for kind in KINDS if kind.test(sample)), None)
    if kind and "{" in kind.called:
        subtype = sample.media_type.partition("/")[2].removeprefix("x-").removeprefix("vnd.").upper()
        article = "an" if subtype[0] in "AEIO" else "a"
        return kind._replace(called=kind.called.format(subtype.removesuffix("-COMPRESSED"), a=article))
    return kind


def _begins(pattern: str) -> Test:
    return lambda sample: re.match(pattern, sample.text)


def _root(*names: str, namespace: str = "") -> Test:
    return lambda sample: sample.root in names and re.search(namespace, sample.attributes)


def _media(*beginnings: str, member: str | None = None) -> Test:
    """The first bytes of a zip file may not tell, since its members come in any order."""
    return lambda sample: sample.is_binary and (sample.media_type.startswith(beginnings) or member in sample.members)


def _mark(signature: bytes, at: int = 0) -> Test:
    return lambda sample: sample.is_binary and sample.start.startswith(signature, at)


def _is_pdf(sample: Sample) -> object:
    """Programs that show PDF pass over what stands before its mark, such as a web server's header."""
    is_likely = sample.is_binary or sample.suffix == ".pdf"
    return re.match(r"%PDF-\d", sample.text) or (
        is_likely and not sample.media_type and b"%PDF-" in sample.start[:1024]
    )


def _is_odt(sample: Sample) -> object:
    is_flat = sample.root == "document" and f"{_OPEN_DOCUMENT}text" in sample.attributes
    return is_flat or _media(f"{_OPEN_DOCUMENT}text")(sample)


def _is_srt(sample: Sample) -> object:
    return re.match(rf"(?:\d+\s+)?{_CUE}", sample.text) or (sample.suffix in (".srt", ".vtt") and "-->" in sample.text)


def _is_hocr(sample: Sample) -> object:
    is_markup = sample.root.lower() in ("html", "head", "body", "div") or _HTML.match(sample.text)
    return (is_markup and _HOCR.search(sample.text)) or (sample.root and sample.suffix == ".hocr")


def _is_html(sample: Sample) -> bool:
    """XHTML is XML, and is tagged in place, unless its name would make a browser take it for HTML."""
    if sample.is_binary or sample.suffix == ".xhtml":
        return False
    if sample.suffix in (".html", ".htm"):
        return "<" in sample.text or "&" in sample.text
    is_xml = sample.says_it_is_xml or sample.suffix == ".xml"
    return bool(_HTML.match(sample.text)) and not (is_xml and sample.is_well_formed_so_far)


def _is_table(sample: Sample) -> bool:
    if sample.is_binary or sample.text.startswith(("{", "<", "#FORMAT=WebAnno")):
        return False
    is_declared = bool(re.match(r'(?i)"?sep=."?[\t;,]*[\r\n]', sample.text)) or sample.names_the_text_column
    return is_declared or sample.is_text_under_a_header or (sample.suffix in _TABBED and sample.has_cells_of(words=4))


def _may_be_table(sample: Sample) -> bool:
    has_cells = sample.suffix in _TABBED and (" " in sample.text or sample.names_the_text_column)
    return not sample.is_binary and (sample.suffix == ".csv" or has_cells)


def _is_old_workbook(sample: Sample) -> object:
    """The list of an old Office file's parts may stand at its end."""
    if sample.start.startswith(_COMPOUND_FILE) and sample.suffix == ".xls":
        return True
    return _media("application/vnd.ms-excel", member="xl/workbook.bin")(sample)


_TABLE = Kind("table", "a table (CSV or TSV)", "", _is_table)
_SLIDES = (f"{_OFFICE}presentation", f"{_OPEN_DOCUMENT}presentation", "application/vnd.ms-powerpoint")
_COMPRESSED = ("application/gzip", "application/x-bzip2", "application/x-xz")
_ARCHIVES = tuple(f"application/{name}" for name in ("x-tar", "x-rar", "x-7z", "zstd", "x-lz", "x-compress"))

# The first that fits is taken.
KINDS = (
    Kind("pdf", "a PDF file", "", _is_pdf),
    Kind("postscript", "a PostScript file", _AS_TEXT, _begins("%!PS")),
    Kind("rtf", "an RTF document", "", _begins(r"\{\\rtf")),
    Kind("docx", "a Word document", "", _media(f"{_OFFICE}word", member="word/document.xml")),
    Kind("odt", "an OpenDocument text (ODT)", "", _is_odt),
    Kind("epub", "an EPUB book", "", _media("application/epub", member="META-INF/container.xml")),
    Kind("spreadsheet", "an Excel workbook (.xls or .xlsb)", "", _is_old_workbook),
    Kind("spreadsheet", "an Excel workbook", "", _media(f"{_OFFICE}spreadsheet", member="xl/workbook.xml")),
    Kind("spreadsheet", "an OpenDocument spreadsheet", "", _media(f"{_OPEN_DOCUMENT}spreadsheet")),
    Kind("slides", "a presentation", _AS_TEXT, _media(*_SLIDES, member="ppt/presentation.xml")),
    Kind("doc", "an old Word document (.doc)", _AS_DOCX, _media("application/msword")),
    Kind(
        "compound",
        "an old Office file (.doc, .ppt or .msg), or one with a password",
        "save it as .docx, .xlsx or plain text, with no password",
        _mark(_COMPOUND_FILE),
    ),
    Kind("parquet", "a Parquet table", "", _mark(b"PAR1")),
    Kind("arrow", "an Arrow or Feather table", "save it as Parquet", _mark(b"ARROW1")),
    Kind("database", "an SQLite database", _AS_TABLE, _media("application/x-sqlite3")),
    Kind("image", "{a} {} image", _RUN_OCR, _media("image/")),
    Kind("djvu", "a DjVu scan", f"{_AS_TEXT}, as djvutxt does", _mark(b"AT&TFORM")),
    Kind("kindle", "a Kindle book", "convert it to EPUB", _mark(b"BOOKMOBI", at=60)),
    Kind("wordperfect", "a WordPerfect document", _AS_DOCX, _mark(b"\xffWPC")),
    Kind("pages", "a file from Apple's Pages, Numbers or Keynote", _AS_DOCX, _media(member="Index/Document.iwa")),
    Kind("recording", "a sound or video file ({})", "transcribe it first", _media("audio/", "video/")),
    Kind("compressed", "compressed data", "unpack it, or end its name in .gz, .bz2 or .xz", _media(*_COMPRESSED)),
    Kind("archive", "an archive of files ({})", _UNPACK, _media(*_ARCHIVES)),
    Kind("alto", "ALTO XML", "", _root("alto")),
    Kind("page", "PAGE XML", "", _root("PcGts")),
    Kind("abbyy", "ABBYY FineReader's XML", _FROM_OCR, _root("document", namespace="abbyy.com")),
    Kind("hocr", "hOCR", "", _is_hocr),
    Kind("mets", "METS, a list of a work's files", "give the files that hold the text", _root("mets")),
    Kind("svg", "an SVG image", _AS_TEXT, _root("svg")),
    Kind(
        "word-xml", "Word's own XML", _AS_DOCX, _root("wordDocument", "document", namespace="wordml|wordprocessingml")
    ),
    Kind("office-xml", "an Office file in XML", _AS_DOCX, _root("package", namespace="/xmlPackage")),
    Kind("odf-xml", "OpenDocument's XML", _AS_DOCX, _root("document", "document-content", namespace=":opendocument:")),
    Kind("sheet-xml", "a spreadsheet in XML", _AS_TABLE, _root("Workbook", namespace=":spreadsheet")),
    Kind("ttml", "subtitles (TTML)", _AS_SRT, _root("tt", namespace="www.w3.org")),
    Kind("vtt", "subtitles (WebVTT)", "", _begins(r"WEBVTT\b")),
    Kind("srt", "subtitles (SRT)", "", _is_srt),
    Kind("subtitles", "subtitles (ASS, SAMI, SBV or MicroDVD)", _AS_SRT + _AS_IT_IS, _begins(_SUBTITLES)),
    Kind("html", "an HTML page", "", _is_html),
    Kind("mail", "an e-mail or a web archive (MIME)", _AS_TEXT + _AS_IT_IS, _begins(_MAIL)),
    Kind("warc", "a web archive (WARC)", _AS_TABLE, _begins(r"WARC/\d")),
    Kind("latex", "LaTeX", _AS_TEXT + _AS_IT_IS, _begins(r"(?:%.*\s+)*+\\documentclass")),
    Kind("textgrid", "a Praat TextGrid", _AS_TEXT + _AS_IT_IS, _begins('File type = "ooTextFile')),
    _TABLE,
    _TABLE._replace(test=_may_be_table, is_sure=False),
    Kind("zip", "a zip file inside another, or a damaged one", _UNPACK, lambda sample: sample.is_zip, is_sure=False),
)
