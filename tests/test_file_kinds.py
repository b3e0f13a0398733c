"""A file that nomen cannot read is refused by the name of its kind, whatever it is called."""

import gzip
import io
import zipfile
from pathlib import Path

import pytest
from support import assert_refused, nomen

from bench.formats_inputs import zipped as zip_of
from nomen import NomenError
from nomen.formats.choosing import input_format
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


READ = [
    ("html", "<html><body><p>&Aring;sa bor i <b>Hjo</b></p></body></html>"),
    ("html", "<!-- saved -->\n<!doctype html>\n<title>Hjo</title><p>Åsa<br></p>".encode("utf-16")),
    ("html", XHTML.replace("Åsa", "Åsa<br>")),
    ("hocr", XHTML.replace("<p>", "<p class='ocr_page'>")),
    ("rtf", r"{\rtf1\ansi \'c5sa bor i Hjo}"),
    ("pdf", "%PDF-1.4\n1 0 obj\n"),
    ("pdf", b"HTTP/1.1 200 OK\r\n\r\n%PDF-1.4\n\0"),
    ("alto", '<?xml version="1.0"?><a:alto xmlns:a="urn:a"/>'),
    ("page", "<PcGts><Page/></PcGts>"),
    ("srt", "\ufeff1\r\n00:00:01,000 --> 00:00:02,000\r\nHej, Åsa.\r\n"),
    ("vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nHej\n"),
    ("csv", "id\tort\ttext\n1\tHjo\tYlva Öberg bor i Lund.\n"),
    ("csv", 'id,text\r\n1,"Ylva, som ler,\nbor i Lund."\r\n2,Vi bor i Hjo.\r\n'),
    ("xlsx", zipped("docProps/app.xml", "xl/workbook.xml")),
    ("xlsx", zipped("content.xml", mimetype="application/vnd.oasis.opendocument.spreadsheet")),
    ("epub", zipped("META-INF/container.xml", mimetype="application/epub+zip")),
    ("odt", zipped("content.xml", mimetype="application/vnd.oasis.opendocument.text")),
    ("odt", zip_of({"content.xml": "", "mimetype": "application/vnd.oasis.opendocument.text"})),
]
REFUSED = [
    ("SVG", '<svg xmlns="http://www.w3.org/2000/svg"><text>Hjo</text></svg>'),
    ("Word", '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"/>'),
    ("e-mail", "From: Ylva\nSubject: Hej\nMIME-Version: 1.0\n\n=C3=85sa\n"),
    ("LaTeX", "% thesis\n\\documentclass{article}"),
    ("presentation", zipped("ppt/presentation.xml")),
    (".doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(1000)),
    ("a PNG image", PNG),
    ("a JPEG image", b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(100)),
    ("compressed", gzip.compress(b"Hjo")),
    ("subtitles", "[Script Info]\nTitle: Hjo"),
    ("DjVu", b"AT&TFORM" + bytes(100)),
]


@pytest.mark.parametrize(("called", "content"), REFUSED, ids=[called for called, _ in REFUSED])
@pytest.mark.parametrize("name", [None, "a.txt", "a.xml", "a.tsv", "a.jsonl"])
def test_a_kind_is_told_from_the_content(name, called, content):
    with pytest.raises(NomenError, match=f"is .*{called}.*, which nomen does not read; "):
        format_of(name, content)


@pytest.mark.parametrize(
    ("name", "content", "format_name"),
    [
        ("a.csv", "namn,ort\nÅsa,Hjo\n", "csv"),
        ("a.tsv", "Åsa Öberg\tHjo\nYlva Berg\tLund\n", "tsv"),
    ],
)
def test_a_name_tells_what_the_content_leaves_open(name, content, format_name):
    assert format_of(name, content) == format_name


@pytest.mark.parametrize(("format_name", "content"), READ, ids=[name for name, _ in READ])
@pytest.mark.parametrize("name", [None, "a.txt", "a.xml", "a.doc", "a.jsonl"])
def test_a_kind_is_read_whatever_the_file_is_called(name, format_name, content):
    assert format_of(name, content) == format_name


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
        *((name, XHTML, "any-xml") for name in ("a.xhtml", "a.xml", None)),
        ("a.html", XHTML, "html"),
        ("a.html", "<p>Åsa bor i Hjo", "html"),
        ("a.srt", "Film\n\n1\n00:00:01,000 --> 00:00:02,000\nHej", "srt"),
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


@pytest.mark.parametrize("name", [None, "a.txt"])
def test_the_kind_is_told_before_the_size(tmp_path, monkeypatch, name):
    def source(content):
        (tmp_path / "a.txt").write_bytes(content)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
        return Input(name and tmp_path / name)

    monkeypatch.setattr(files, "MAX_WHOLE_BYTES", 100_000)
    with pytest.raises(NomenError, match="a PNG image"):
        input_format(source(PNG + bytes(200_000)))
    text = source(b"Hjo\n" * 50_000)
    with pytest.raises(NomenError, match="larger than"):
        list(input_format(text).read(text))


def test_the_command_refuses_latex_and_reads_it_as_text_when_told_to():
    assert_refused(nomen("tag", stdin="\\documentclass{a}"), "stdin: is LaTeX", "--from text")
    assert "documentclass" in nomen("tag", "--from", "text", stdin="\\documentclass{a}").stdout
