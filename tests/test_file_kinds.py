"""A file that nomen cannot read is refused by the name of its kind, whatever it is called."""

import gzip
import io
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from format_support import refusal
from support import assert_refused, nomen, shared

from nomen import NomenError
from nomen.formats import choosing
from nomen.formats.choosing import input_format
from nomen.formats.table import FORMATS
from nomen.storage import files
from nomen.storage.files import Input

XHTML = '<html xmlns="http://www.w3.org/1999/xhtml"><body><p>Åsa bor i Hjo</p></body></html>'
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(100)


def zipped(*names, mimetype=""):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name in ("mimetype", *names) if mimetype else names:
            archive.writestr(name, mimetype)
    return out.getvalue()


def format_of(name, content):
    return input_format(Input(name and Path(name), content.encode() if isinstance(content, str) else content)).name


REFUSED = [
    ("HTML", "<html><body><p>&Aring;sa bor i <b>Hjo</b></p></body></html>"),
    ("HTML", "<!-- saved -->\n<!doctype html>\n<title>Hjo</title><p>Åsa<br></p>".encode("utf-16")),
    ("HTML", XHTML.replace("Åsa", "Åsa<br>")),
    ("hOCR", XHTML.replace("<p>", "<p class='ocr_page'>")),
    ("RTF", r"{\rtf1\ansi \'c5sa bor i Hjo}"),
    ("PDF", "%PDF-1.4\n1 0 obj\n"),
    ("table", "id\tort\ttext\n1\tHjo\tYlva Öberg bor i Lund.\n"),
    ("table", 'id,text\r\n1,"Ylva, som ler,\nbor i Lund."\r\n2,Vi bor i Hjo.\r\n'),
    ("ALTO", '<?xml version="1.0"?><a:alto xmlns:a="urn:a"/>'),
    ("PAGE", "<PcGts><Page/></PcGts>"),
    ("SVG", '<svg xmlns="http://www.w3.org/2000/svg"><text>Hjo</text></svg>'),
    ("Word", '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"/>'),
    ("subtitles", "\ufeff1\r\n00:00:01,000 --> 00:00:02,000\r\nHej, Åsa.\r\n"),
    ("subtitles", "WEBVTT\n\n00:01.000 --> 00:02.000\nHej\n"),
    ("e-mail", "From: Ylva\nSubject: Hej\nMIME-Version: 1.0\n\n=C3=85sa\n"),
    ("LaTeX", "% thesis\n\\documentclass{article}"),
    ("EPUB", zipped("META-INF/container.xml", mimetype="application/epub+zip")),
    ("ODT", zipped("content.xml", mimetype="application/vnd.oasis.opendocument.text")),
    ("spreadsheet", zipped("docProps/app.xml", "xl/workbook.xml")),
    ("spreadsheet", zipped("content.xml", mimetype="application/vnd.oasis.opendocument.spreadsheet")),
    ("presentation", zipped("ppt/presentation.xml")),
    (".doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(1000)),
    ("image", PNG),
    ("image", b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(100)),
    ("compressed", gzip.compress(b"Hjo")),
]


@pytest.mark.parametrize(("called", "content"), REFUSED, ids=[called for called, _ in REFUSED])
@pytest.mark.parametrize("name", [None, "a.txt", "a.xml", "a.tsv", "a.jsonl"])
def test_a_kind_is_told_from_the_content(name, called, content):
    with pytest.raises(NomenError, match=f"is .*{called}.*, which nomen does not read; "):
        format_of(name, content)


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("a.html", "<p>Åsa bor i Hjo", "HTML"),
        ("a.csv", "namn,ort\nÅsa,Hjo\n", "table"),
        ("a.tsv", "Åsa Öberg\tHjo\nYlva Berg\tLund\n", "table"),
        ("a.zip", zipped("a.txt"), "zip file"),
    ],
)
def test_a_name_tells_what_the_content_leaves_open(name, content, called):
    assert called in refusal(name, content)


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("bill.hocr.html.gz", "hOCR"),
        ("book.epub", "EPUB"),
        ("directive.pdf", "PDF"),
        ("letter.alto.xml", "ALTO"),
        ("german-newspaper.page.xml.gz", "PAGE"),
    ],
)
def test_real_files_are_refused(name, called):
    assert called in refusal("a.txt", Input(shared(f"formats/{name}")).content())


@pytest.mark.parametrize(
    ("name", "content", "format_name"),
    [
        *(
            (None, text, "text")
            for text in ("GIF Sundsvall vann.", "BMW", "MZ", "<b>Åsa</b> ler", "", "1\tVi bor i Hjo")
        ),
        (None, "Hej, Åsa\nVi ses i Lund, och sedan i Hjo.\n", "text"),
        (None, "Från: Åsa\nTill: Ylva\n\nHej", "text"),
        ("a.pdf", "Åsa bor i Hjo.", "text"),
        *((name, XHTML, "any-xml") for name in ("a.xhtml", "a.xml", "a.html", None)),
        ("a.xml", "<html><body>Hjo</body></html>", "any-xml"),
        ("a.xml", "<document><page>class='ocr_page'</page></document>", "any-xml"),
        (None, '<?xml version="1.0"?><TEI/>', "tei"),
        ("a.csv", "token;tag\nÅsa;B-PER\nler;O\n", "conll"),
        ("a.tsv", "New York\tB-LOC\n", "conll"),
        ("a.tsv", 'Se\tO\n"\tO\nÅsa\tB-PER\nler\tO\n"\tO\n', "conll"),
        ("a.doc", zipped("word/document.xml"), "docx"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_what_nomen_reads_is_not_refused(name, content, format_name):
    assert format_of(name, content) == format_name


def test_a_format_that_claims_a_kind_gets_it(monkeypatch):
    monkeypatch.setattr(choosing, "_READABLE", [replace(FORMATS["docx"], name="pdf", kinds=("pdf",))])
    assert format_of("a.txt", "%PDF-1.4") == "pdf"


@pytest.mark.parametrize("name", [None, "a.txt"])
def test_the_kind_is_told_before_the_size(tmp_path, monkeypatch, name):
    def source(content):
        (tmp_path / "a.txt").write_bytes(content)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
        return Input(name and tmp_path / name)

    monkeypatch.setattr(files, "MAX_WHOLE_BYTES", 100_000)
    with pytest.raises(NomenError, match="an image"):
        input_format(source(PNG + bytes(200_000)))
    text = source(b"Hjo\n" * 50_000)
    with pytest.raises(NomenError, match="larger than"):
        list(input_format(text).read(text))


def test_the_command_refuses_a_page_and_reads_it_as_text_when_told_to():
    assert_refused(nomen("tag", stdin=REFUSED[0][1]), "stdin: is an HTML page", "--from text")
    assert "&lt;html&gt;" in nomen("tag", "--from", "text", stdin=REFUSED[0][1]).stdout
