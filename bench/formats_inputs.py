"""Files in the formats that nomen does not make from text, with about as much markup as real ones have."""

import io
import textwrap
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from html import escape
from itertools import count

_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_LINES_A_PAGE = 50


def zipped(members: Mapping[str, str | bytes]) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return out.getvalue()


def epub_of(chapters: Mapping[str, str], metadata: str = "", **others: str) -> bytes:
    """`chapters` has the body of each, by its address."""
    items = "".join(f'<item id="c{n}" href="{address}"/>' for n, address in enumerate(chapters))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<metadata>{metadata}</metadata><manifest>{items}</manifest><spine>{spine}</spine></package>"
    )
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{}</body></html>'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
            **{f"META-INF/{name}.xml": content for name, content in others.items()},
            "book/a.opf": package,
            **{f"book/{address.replace('%20', ' ')}": page.format(body) for address, body in chapters.items()},
        }
    )


def odt_of(body: str, before: str = "", **others: str) -> bytes:
    names = "".join(f' xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "text", "style", "table", "meta"))
    content = (
        f'<office:document-content{names} xmlns:draw="{_ODF}:drawing:1.0" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"{before}<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    beside = {f"META-INF/{name}.xml": content for name, content in others.items()}
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content, **beside})


def pdf_of(pages: Iterable[bytes], about: bytes = b"", each_page: bytes = b"") -> bytes:
    """`pages` are content streams, with the font /F. Readers rebuild the table of offsets, which it lacks."""
    streams = list(map(zlib.compress, pages))
    font = b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = b" ".join(b"%d 0 R" % (5 + 2 * number) for number in range(len(streams)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Count %d/Kids[%b]>>" % (len(streams), kids)]
    objects += b"<<%b>>" % about, font
    for stream in streams:
        page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 4 0 R>>>>/Contents %d 0 R%b>>"
        objects.append(page % (len(objects) + 2, each_page))
        objects.append(b"<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream" % (len(stream), stream))
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R/Info 3 0 R>>\n%%EOF\n"


def pdf_lines(lines: Iterable[str], top: int = 760, size: int = 10) -> bytes:
    shown = (b"<%b>Tj T*" % line.encode("cp1252", "replace").hex().encode() for line in lines)
    return b"BT/F %d Tf %d TL 50 %d Td %b ET\n" % (size, size + 2, top, b" ".join(shown))


def _paragraphs(text: str, width: int = 70) -> Iterator[list[str]]:
    wrapped = (textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False) for line in text.splitlines())
    return filter(None, wrapped)


def _marked_up(
    head: str, paragraph: str, tail: str, line: str = "\n    {text}", word: str = ""
) -> Callable[[str], bytes]:
    def make(text: str) -> bytes:
        numbers = count(1000)

        def written(text: str) -> str:
            words = [word.format(text=each, n=next(numbers)) for each in text.split()] if word else []
            return line.format(text=text, words="".join(words), n=next(numbers))

        blocks = (paragraph.format("".join(written(escape(each)) for each in lines)) for lines in _paragraphs(text))
        return (head + "".join(blocks) + tail).encode()

    return make


def _docx(text: str) -> bytes:
    import docx

    document = docx.Document()
    last = document.add_paragraph()
    for line in filter(None, text.splitlines()):
        last.insert_paragraph_before(line)
    document.save(out := io.BytesIO())
    return out.getvalue()


def _pdf(text: str) -> bytes:
    lines = [line for paragraph in _paragraphs(text) for line in (*paragraph, "")]
    return pdf_of(pdf_lines(lines[at : at + _LINES_A_PAGE]) for at in range(0, len(lines), _LINES_A_PAGE))


def _rtf(text: str) -> bytes:
    def letter(each: str) -> str:
        return each if each.isascii() and each not in "\\{}" else rf"\'{each.encode('cp1252', 'replace').hex()}"

    run = r"{\rtlch\fcs1 \af0 \ltrch\fcs0 \f0\lang1053\langfe1033\insrsid1234567 %s }" + "\r\n"
    paragraphs = ("".join(run % "".join(map(letter, line)) for line in lines) for lines in _paragraphs(text))
    return (r"{\rtf1\ansi{\fonttbl{\f0\fcharset0 Times;}}" + r"\par\pard\plain ".join(paragraphs) + "}").encode()


def _subtitles(head: str, comma: str) -> Callable[[str], bytes]:
    def make(text: str) -> bytes:
        def time(seconds: int) -> str:
            return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{comma}000"

        cues = ("\n".join(lines[at : at + 2]) for lines in _paragraphs(text, 38) for at in range(0, len(lines), 2))
        shown = (f"{n}\n{time(3 * n)} --> {time(3 * n + 2)}\n{cue}\n\n" for n, cue in enumerate(cues, 1))
        return (head + "".join(shown)).encode()

    return make


_P = "\n  <p>{}\n  </p>"
_BOX = 'HPOS="{n}" VPOS="1200" WIDTH="140" HEIGHT="30"'
_COORDS = '<Coords points="{n},100 2000,100 2000,160 {n},160"/>'
_READING = "<TextEquiv><Unicode>{text}</Unicode></TextEquiv>"
_body = _marked_up("", _P, "", '\n<span class="s1">{text}</span>')
_odt_body = _marked_up("", "<text:p>{}</text:p>", "", '<text:span text:style-name="T1">{text} </text:span>')

MAKERS: dict[str, Callable[[str], bytes]] = {
    "tei": _marked_up("<TEI><text>", _P, "</text></TEI>"),
    "any-xml": _marked_up("<letter>", _P, "</letter>"),
    "alto": _marked_up(
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Layout><Page><PrintSpace>',
        "\n<TextBlock>{}</TextBlock>",
        "</PrintSpace></Page></Layout></alto>",
        f"\n<TextLine {_BOX}>{{words}}</TextLine>",
        f'\n<String ID="s{{n}}" {_BOX} WC="0.96" CONTENT="{{text}}"/><SP HPOS="{{n}}" VPOS="1200" WIDTH="12"/>',
    ),
    "page": _marked_up(
        "<PcGts><Page>",
        "\n<TextRegion>{}</TextRegion>",
        "</Page></PcGts>",
        f'\n<TextLine id="l{{n}}">{_COORDS}{{words}}{_READING}</TextLine>',
        f'\n<Word id="w{{n}}">{_COORDS}{_READING}</Word>',
    ),
    "hocr": _marked_up(
        "<html><body><div class='ocr_page'>",
        "\n<p class='ocr_par'>{}</p>",
        "</div></body></html>",
        "\n<span class='ocr_line' title='bbox 100 {n} 2000 99999'>{words}</span>",
        "\n<span class='ocrx_word' id='w{n}' title='bbox {n} 100 99999 130; x_wconf 96'>{text}</span>",
    ),
    "html": lambda text: b"<!DOCTYPE html><title>A page</title>" + _body(text),
    "epub": lambda text: epub_of({"a.xhtml": _body(text).decode()}),
    "odt": lambda text: odt_of(_odt_body(text).decode()),
    "docx": _docx,
    "pdf": _pdf,
    "rtf": _rtf,
    "srt": _subtitles("", ","),
    "vtt": _subtitles("WEBVTT\n\n", "."),
}
