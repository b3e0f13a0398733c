"""HTML, EPUB, PDF, RTF, ODT and subtitles: their text, their fields, and the files that cannot be read."""

import csv
import gzip
import io
import json
import sys
import zipfile

import pytest
from format_support import read, refusal, written
from hypothesis import given
from hypothesis import strategies as st
from support import nomen, shared

from bench.formats_inputs import MAKERS, epub_of, odt_of, pdf_lines, pdf_of
from nomen import NomenError
from nomen.core.corrections import is_edited
from nomen.corpora import read_corpus
from nomen.formats.documents import package
from nomen.formats.table import FORMATS
from nomen.notes import NomenWarning
from nomen.storage import confinement
from nomen.storage.limits import Limit

TEXT = "Juristen Ylva Öberg bor i Lund."
PICTURE = b"BI/W 1/H 1/BPC 8/CS/G ID \0 EI\n"
NEW = ["alto", "page", "hocr", "html", "epub", "odt", "pdf", "rtf", "srt", "vtt"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="parsers are confined only on Linux")


def one(name, content):
    [document] = read(name, content)
    return document


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<title>T</title><style>p{}</style><script>'<p>x'</script><p>&Aring;<b>sa</b>\n ler<p>Hjo", "Åsa ler\n\nHjo"),
        ("<p>a</p></body></html><p>b</p>c</br>d", "a\n\nb\n\nc\nd"),
        ("<table>a<tr><td>b<td>c</table><!-- x --><template>x</template><noscript>x</noscript>", "a\n\nb\n\nc"),
        ("<p hidden>x</p><p style='display: none'>x</p><select><option>x</select>Göte&shy;borg&#150;", "Göteborg–"),
        ("<a>Lund</a><a>Malmö</a> <span>Up</span><span>psala</span>", "Lund\n\nMalmö Uppsala"),
        ("<p>Lund<sup>2</sup> har 3 km<sup>2</sup><pre>a\nb    c</pre>", "Lund ² har 3 km²\n\na\nb\tc"),
        ("<div>" * 3000 + "djupt", "djupt"),
    ],
    ids=range(7),
)
def test_html_is_read_as_a_browser_shows_it(page, text):
    assert one("a.html", page).text == text


@pytest.mark.parametrize(
    ("head", "encoding", "text"),
    [
        ("<meta charset=ISO-8859-1>", "cp1252", "”Åre”"),
        ("<!-- <meta charset=koi8-r> --><META content='text/html; charset=latin2'>", "iso-8859-2", "Łódź"),
        ("<meta charset=iso-8859-1>", "utf-8", "Åre"),
        ("<meta charset=utf-8>", "cp1252", "Vi åker till Åre"),
        ("<meta charset=utf-8>", "utf-16", "Åre"),
        ("<meta charset=nonsense>", "utf-8-sig", "Åre"),
    ],
)
def test_a_pages_encoding(head, encoding, text):
    assert one("a.html", f"{head}<p>{text}".encode(encoding)).text == text


def test_a_pages_fields():
    head = '<html lang="de"><title>A | B</title><meta name=Author content="Åsa"><meta property=og:title content=A>'
    document = one("a.html", f'{head}<script type="application/ld+json">{{"datePublished": "2001-02-03T04"}}</script>')
    assert (document.lang, document.fields) == ("de", {"title": "A", "author": "Åsa", "date": "2001-02-03"})
    assert one("a.html", "<title>Untitled Document</title><meta name=date content=soon>").fields == {}


def test_epub_follows_its_spine_and_knows_printed_pages(tagger):
    mark = '<span epub:type="pagebreak" title="xiv"/>'
    chapters = {"z%20z.xhtml": f"<p>Ylva {mark} Öberg&nbsp;ler<a id='a'/></p>", "a.xhtml": "<script/>Vi bor i Lund."}
    about = "<dc:title>T</dc:title><dc:creator>A</dc:creator><dc:creator id='b'>B</dc:creator><dc:date>1892</dc:date>"
    document = tagger.tag(one("a.epub", epub_of(chapters, f"{about}<meta refines='#b' property='role'>trl</meta>")))
    assert document.text == "Ylva Öberg\xa0ler\n\nVi bor i Lund."
    assert (document.fields, document.entities[-1].page) == ({"title": "T", "author": "A", "date": "1892"}, "xiv")


def test_odt_with_notes_changes_and_frames():
    styles = '<style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>'
    about = "<office:meta><dc:title>T</dc:title><meta:initial-creator>A</meta:initial-creator></office:meta>"
    body = (
        "<text:tracked-changes><text:p>x</text:p></text:tracked-changes>"
        "<text:h>Ylva<text:s/>Ö<text:span>berg</text:span><text:note><text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>Not</text:p></text:note-body></text:note>\n ler<office:annotation><text:p>x</text:p>"
        "</office:annotation><draw:frame><draw:text-box><text:p>Ruta</text:p></draw:text-box></draw:frame>.</text:h>"
        '<table:table><text:p>Lund<text:span text:style-name="up">2</text:span><text:line-break/>'
        'a<text:s text:c="9999999999"/>b</text:p>'
        '</table:table><text:section text:display="none"><text:p>x</text:p></text:section>'
    )
    document = one("a.odt", odt_of(body, about + styles))
    assert document.text == "Ylva Öberg ler.\n\nRuta\n\nLund ²\na        b\n\nNot"
    assert document.fields == {"title": "T", "author": "A"}


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (rb"\'c5sa \u321\'3f\u243?d{\uc0\u378} \u-10179?\u-8704?\par Hjo", "Åsa Łódź 😀\n\nHjo"),
        (rb"{\fonttbl{\f1\fcharset238 A;}{\f2\fcharset128 B;}}{\f1\'a3}{\f2\'83A}\'a3", "Łア£"),
        (rb"\mac \'81re\line\{a\}\~b", "Åre\n{a}\xa0b"),
        (rb'{\field{\*\fldinst HYPERLINK "x"}{\fldrslt Lund}}{\*\new x}{\pict\bin3 }}}}{\v x}{\deleted x}', "Lund"),
        (rb"{\header x}Ylva{\*\footnote Not} ler{\upr{x}{\*\ud{!}}}\cell Hjo{\super 1}", "Ylva ler!\n\nHjo ¹\n\nNot"),
        (b"Up\r\npsala\\\nLund " + r"Åre \'e5".encode(), "Uppsala\n\nLund Åre å"),
    ],
    ids=range(6),
)
def test_rtf(body, text):
    assert one("a.rtf", rb"{\rtf1\ansi " + body + b"}\0").text == text


def test_pdf_joins_words_across_lines_and_pages(tagger):
    first = pdf_lines(["Här i landet bor juristen Ylva", "Öberg, som flyttade till Upp-", "sala och sedan till Stock-"])
    pages = [first + pdf_lines(["1 En not"], 100, 8) + pdf_lines(["1"], 40), pdf_lines(["holm och sedan till Lund."])]
    document = tagger.tag(one("a.pdf", pdf_of(pages, b"/Title(T)/Author(A)")))
    body = (
        "Här i landet bor juristen Ylva Öberg, som flyttade till Uppsala och sedan till Stockholm och sedan till Lund."
    )
    assert document.text.startswith(f"{body}\n\n1 En not") and document.fields == {"title": "T", "author": "A"}
    assert [(e.text, e.page) for e in document.entities[1:4]] == [("Uppsala", 1), ("Stockholm", 1), ("Lund", 2)]
    assert document.entities[0].place.boxes[1] == pytest.approx((50, 43, 31, 11), abs=2)


def test_pdf_keeps_columns_and_note_marks_apart_from_names():
    stream = b"BT/F 10 Tf 50 700 Td[(Anna Berg)-1000(Lund)]TJ/F 8 Tf 3 Ts(1)Tj/F 10 Tf 0 Ts( och Hjo)Tj ET"
    assert one("a.pdf", pdf_of([stream])).text == "Anna Berg\tLund ¹ och Hjo"
    stretched = b"BT/F 10 Tf 50 700 Td 25 Tw(sade juristen Ylva Berg)Tj ET"
    assert one("a.pdf", pdf_of([stretched])).text == "sade juristen Ylva Berg"


def test_a_box_is_on_the_page_as_it_is_shown(tagger):
    stream = b"BT/F 10 Tf 0 1 -1 0 100 50 Tm(Vi bor i Lund)Tj ET"
    [name] = tagger.tag(one("a.pdf", pdf_of([stream], b"/Title(Microsoft Word - a)/Author(b)", b"/Rotate 90"))).entities
    assert name.box == pytest.approx((84, 91, 22, 11), abs=2)


def test_scanned_pages_are_told_of():
    for pages in ([PICTURE], [PICTURE + pdf_lines(["Scanned"])] * 2):
        assert "is a scan, or has no text layer; run OCR" in refusal("a.pdf", pdf_of(pages))
    with pytest.warns(NomenWarning, match="no text on 1 page;"):
        assert one("a.pdf", pdf_of([PICTURE, PICTURE + pdf_lines([TEXT])])).text == TEXT


def test_subtitles_give_the_speech_and_its_time(tagger):
    srt = (
        "1\r\n00:00:01,5 --> 00:00:02,000 X1:1\r\n{\\an8}<i>Jag mötte Ylva</i>\r\nÖberg i Lund-\r\n"
        "2\r\n00:00:02,100 --> 00:00:03,000\r\n\r\n-år\r\n1999\r\n\r\n\r\n"
        "3\r\n1:00:00,000 --> 1:00:01,000\r\n- Ja\r\n- 1 < 2"
    )
    document = tagger.tag(one("a.srt", srt.encode("cp1252")))
    assert document.text == "Jag mötte Ylva Öberg i Lund år 1999\n\n- Ja\n- 1 < 2"
    assert (document.entities[0].time, document.entities[0].place.end_time) == ("00:00:01.500", "00:00:02.000")
    vtt = (
        "WEBVTT - x\nKind: captions\n\nSTYLE\n::cue {}\n\nNOTE x\nx\n\nintro\n00:01.000 --> 00:02.000 align:left\n"
        "<v Åsa>A &amp; <c.red>B</c><00:01.500> C</v>\nett\n\n00:02.000 --> 00:03.000\nett\ntvå\n\nNOTE\nx"
    )
    assert one("a.vtt", vtt).text == "A & B C ett\ntvå"
    assert one("a.srt", "0:0:1 --> 0:0:2\nJa\n\n0:0:2 --> 0:0:3\nJa\n\n0:0:3 --> 0:0:3,01\nJa").text == "Ja\nJa"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", MAKERS["pdf"](TEXT)[:60], "damaged"),
        ("a.pdf", b"", "not a PDF file"),
        (
            "a.pdf",
            MAKERS["pdf"](TEXT).replace(
                b"/Info", b"/Encrypt<</Filter/Standard/V 1/R 2/P -1/O(%b)/U(%b)>>/Info" % (b"o" * 32, b"u" * 32)
            ),
            "has a password",
        ),
        ("a.rtf", rb"{\rtf1 a{b}", "cut off"),
        ("a.rtf", rb"{\rtf1" + b"{" * 3000, "nested more than"),
        ("a.odt", odt_of("", manifest="<m><encryption-data/></m>"), "has a password"),
        ("a.odt", MAKERS["odt"](TEXT)[:-30], "cannot read it as a zip file"),
        ("a.epub", epub_of({"a": "x"}, encryption='<e><CipherReference URI="book/a"/></e>'), "copy-protected"),
        ("a.epub", epub_of({"a#b": "x"}), "it lacks 'book/a'"),
        ("a.epub", epub_of({"a": "<img/>"}), "has no text"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\na\n\n2\n00:00:0x --> 3\nb", "a.srt:6: expected two times"),
        ("a.html", bytes(2000), "binary data"),
    ],
    ids=range(12),
)
def test_a_file_that_cannot_be_read_gets_its_cause(name, content, cause):
    assert cause in refusal(name, content)


@pytest.mark.filterwarnings("ignore::nomen.notes.NomenWarning")
@pytest.mark.parametrize("name", NEW)
@given(st.data())
def test_a_damaged_file_is_read_or_refused(name, data):
    content = MAKERS[name](TEXT)
    start, end = sorted(data.draw(st.integers(0, len(content))) for _ in range(2))
    damaged = content[:start] + data.draw(st.binary(max_size=3)) + content[min(end, start + 20) :]
    try:
        assert isinstance(one(f"a{FORMATS[name].suffixes[0]}", damaged).text, str)
    except NomenError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize("name", ["epub", "odt"])
def test_a_zip_bomb_stops_at_the_limit(monkeypatch, name):
    monkeypatch.setattr(package, "XML_TREE", Limit(1))
    assert "unzipped, its text is larger than 1 MB" in refusal(f"a.{name}", MAKERS[name]("a" * 2_000_000))
    with zipfile.ZipFile(io.BytesIO(MAKERS[name](TEXT))) as sound, zipfile.ZipFile(out := io.BytesIO(), "w") as other:
        for member in sound.namelist():
            other.writestr(member, sound.read(member), zipfile.ZIP_BZIP2)
    assert "does not allow" in refusal(f"a.{name}", out.getvalue())


@on_linux
def test_a_page_that_would_fill_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(confinement, "MEGABYTES", 50)
    page = "".join(f"<p><b id={number}>x</p>" for number in range(20_000))
    assert "cannot be read within 50 MB of memory" in refusal("a.html", page)


@on_linux
def test_a_page_that_would_take_for_ever_is_refused(monkeypatch):
    monkeypatch.setattr(confinement, "SECONDS", 1)
    monkeypatch.setattr(confinement, "SECONDS_A_MEGABYTE", 0)
    assert "and 1 seconds" in refusal("a.html", "<div>" * 400_000)


def test_a_tei_header_gives_fields_and_page_breaks_give_pages(tagger):
    header = (
        '<teiHeader><fileDesc><titleStmt><title type="sub">S</title><title>R &amp; <hi>T</hi></title><author><persName>'
        "<forename>A</forename><surname>B</surname></persName><idno>1</idno></author><author>C</author></titleStmt>"
        '<publicationStmt><date when="2020"/></publicationStmt><sourceDesc><bibl><date>1892.</date></bibl></sourceDesc>'
        "</fileDesc></teiHeader>"
    )
    body = '<p><pb n="3"/>Vi bor i Lund<note>Vi bor i Hjo.</note>. <pb n="4"/>De bor i Umeå.</p>'
    document = tagger.tag(one("a.xml", f"<TEI>{header}<text>{body}</text></TEI>"))
    rows = list(csv.DictReader(io.StringIO(written("csv", document).decode())))
    assert [(row["text"], row["page"]) for row in rows] == [("Lund", "3"), ("Umeå", "4"), ("Hjo", "3")]
    assert {(row["title"], row["author"], row["date"]) for row in rows} == {("R & T", "A B; C", "1892")}


@pytest.mark.parametrize("name", ["alto", "srt"])
def test_places_go_through_json_lines_and_another_tagging(tagger, name):
    document = tagger.tag(one("a", MAKERS[name](TEXT)))
    back = one("a.jsonl", lines := written("jsonl", document))
    assert [e.place for e in back.entities] == [e.place for e in document.entities] and not is_edited(back)
    assert written("jsonl", tagger.tag(back)) == lines


def test_a_users_own_key_called_page_stays_theirs():
    line = '{"text": "Lund", "entities": [{"start": 0, "end": 4, "type": "LOC", "page": 3}]}'
    assert one("a.jsonl", line).entities[0].fields == {"page": 3}


def test_every_kind_in_one_folder_with_workers(tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name in NEW:
        (folder / f"{name}{FORMATS[name].suffixes[0]}").write_bytes(MAKERS[name](TEXT))
    # Enough for a second batch, and so for a pool.
    (folder / "big.html.gz").write_bytes(gzip.compress(f"<!--{'x' * 70_000}--><p>{TEXT}".encode(), 0))
    (folder / "scan.pdf").write_bytes(pdf_of([PICTURE]))
    result = nomen("tag", folder, "--jobs", 2, "--to", "jsonl")
    assert result.returncode == 1 and result.stderr.count("scan.pdf: is a scan") == 1
    found = {line["id"].partition(".")[0]: line["entities"] for line in map(json.loads, result.stdout.splitlines())}
    assert {name: [e["text"] for e in entities] for name, entities in found.items()} == {
        name: ["Ylva Öberg", "Lund"] for name in [*NEW, "big"]
    }
    assert (found["pdf"][0]["page"], len(found["hocr"][0]["box"]), found["vtt"][0]["time"]) == (1, 4, "00:00:03.000")
    nomen("tag", folder, "--jobs", 2, "-o", f"{tmp_path}/out/")
    outputs = {name: (tmp_path / "out" / f"{name}.xml").read_text("utf-8") for name in NEW}
    assert "<NamedEntityTag" in outputs["alto"] and "place {" in outputs["page"] and "<ENAMEX" in outputs["epub"]


@pytest.mark.parametrize(
    ("file", "phrase"),
    [
        ("directive.pdf", "t.ex. studiestödsdatalagen (2009:287)"),
        ("directive.pdf", "den tjugonde dagen efter publicering"),
        ("book.epub", "Ett med finskan ganska nära beslägtadt språk"),
        ("bill.hocr.html.gz", "Regeringen föreslår riksdagen att anta de förslag som har tagits upp"),
    ],
)
def test_real_files(file, phrase):
    assert next(read_corpus(shared(f"formats/{file}"))).text.count(phrase) == 1
