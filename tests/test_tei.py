"""TEI's names are read whatever their style, and are written in the style that suits the file."""

import re

import pytest
from format_support import marked, read, written
from hypothesis import given
from hypothesis import strategies as st
from support import assert_refused, nomen

from nomen import Document, Entity
from nomen.core.nesting import all_spans, nested
from nomen.formats.table import FORMATS
from nomen.notes import collecting, summary


def tei(body, header=""):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader><text><p>{body}</p></text></TEI>'


def body_of(content):
    return re.search(r"<text>(?:<body[^>]*>)?<p>(.*)</p>", content, re.S)[1]


def with_names(body, header="", style=None, **tags):
    """The body, once each of the words has been found as a name with its tag."""
    [document] = read("a.xml", tei(body, header))
    for word, tag in tags.items():
        found = re.search(word.replace("_", " "), document.text)
        document.entities.append(Entity(*found.span(), found[0], *tag.split("/"), "grammar"))
    document.entities.sort(key=lambda entity: entity.start)
    [(_, content)] = FORMATS["tei"].in_style(style).files([document])
    return body_of(content.decode())


def names(body):
    return [(e.text, e.type, e.label) for e in all_spans(read("a.xml", tei(body))[0].entities)]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<rs type="person">Ylva</rs> i <rs type="LOC">Hjo</rs>', [("Ylva", "PRS", "person"), ("Hjo", "LOC", "")]),
        ('<name type="MISC">OS</name> i <name type="city">Lund</name>', [("OS", "", "MISC"), ("Lund", "LOC", "city")]),
        ("<rs>hon</rs> och <name>Rex</name>", [("hon", "", "name"), ("Rex", "", "name")]),
        ('<persName type="fictional" n="2">Ylva</persName>', [("Ylva", "PRS", "")]),
        ("<name><forename>Ylva</forename> <surname>Berg</surname></name>", [("Ylva Berg", "PRS", "")]),
        ("<rs>hon från <placeName>Hjo</placeName></rs>", [("Hjo", "LOC", "")]),
        ("<orgName><placeName>Hjo</placeName> IF</orgName>", [("Hjo IF", "ORG", ""), ("Hjo", "LOC", "")]),
        (
            '<hi><rs type="PER" next="#b">Ylva</rs></hi> <rs type="PER" xml:id="b">Berg</rs>',
            [("Ylva Berg", "PRS", "PER")],
        ),
    ],
)
def test_every_way_to_mark_a_name_is_read(body, expected):
    assert names(body) == expected


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('Göteborg<hi rend="sup">1</hi> och Volvo<ref target="#n">2</ref> nu', "Göteborg och Volvo nu\n\n1\n\n2"),
        ('Ylva<hi rendition="#sup">*)</hi> Berg <ref><hi rend="super">a</hi></ref>', "Ylva Berg\n\n*)\n\na"),
        ('Lund <ref type="noteAnchor">[12]</ref>.', "Lund .\n\n[12]"),
        ('S<hi rend="sup">t</hi> Olof, 5 km<hi rend="sup">2</hi>, sid. <ref>12</ref>', "St Olof, 5 km2, sid. 12"),
        (
            '<w join="right">Berg</w>\n<pc>,</pc>\n<pc join="right">(</pc>\n<w>Hjo</w>\n<pc join="left">)</pc>',
            "Berg, (Hjo)",
        ),
        ('<w>Malmö</w>\n<pc join="both">-</pc>\n<w>Lund</w><w join="left">s</w>', "Malmö-Lunds"),
        ("<w>barn-</w>\n<w>och</w>", "barn- och"),
        ("<list><item><w>i</w> <name><w>Hjo</w></name> <w>nu</w></item></list>", "i Hjo nu"),
    ],
)
def test_note_marks_and_joined_words(body, text):
    assert read("a.xml", tei(body))[0].text == text


@pytest.mark.parametrize(
    "expected",
    [
        "{<w>Malmö/Lund</w>}",
        "{<w>Lund,</w>} {<w><hi>Malmö</hi></w>}",
        "i {<ident>Lund</ident>} <w>Malmö-bo</w>",
        "<address><postCode>1 Lund</postCode><postBox>Malmö</postBox></address>",
    ],
)
def test_a_tag_goes_around_what_may_not_hold_it_or_is_counted(expected):
    plain = re.sub("[{}]", "", expected)
    with collecting() as notes:
        result = with_names(plain, style="plain", Lund="LOC/PPL", Malmö="LOC/PPL")
    assert result == expected.replace("{", "<placeName>").replace("}", "</placeName>")
    left_out = len(re.findall("Lund|Malmö", re.sub("{.*?}", "", expected)))
    assert [line[:13] for line in summary(notes)] == [f"a.xml: left {left_out}"] * bool(left_out)


def test_a_name_does_not_hold_a_stage_direction():
    result = with_names("Ylva <stage>ler</stage> Berg", Ylva_Berg="PRS/HUM")
    assert re.fullmatch("<persName .*next.*>Ylva</persName> <stage>ler</stage> <persName .*>Berg</persName>", result)
    assert names(result) == [("Ylva Berg", "PRS", "")]


@pytest.mark.parametrize(
    ("own", "header", "style", "place", "time"),
    [
        ("", "<persName>Eva</persName>", None, 'placeName type="LOC" subtype="PPL"', 'date type="TME" subtype="DAT"'),
        ("", "", "plain", "placeName", "date"),
        ("", "", "rs", 'rs type="LOC"', 'rs type="TME"'),
        ('<persName ref="#e">Eva</persName>', "", None, "placeName", "date"),
        ('<rs type="person">Eva</rs>', "", None, 'rs type="place"', "date"),
        ('<name type="PER">Eva</name>', "", None, 'name type="LOC"', "date"),
        ('<name type="city">Åre</name>', "", None, 'name type="city"', "date"),
        ("<persName>Eva</persName>", "", "name", 'name type="LOC"', 'name type="TME"'),
        ("", '<encodingDesc n="eltec-1"/>', None, 'rs type="LOC"', 'rs type="TME"'),
        ("", '<idno type="DTADirName">a</idno>', None, "placeName", "date"),
    ],
)
def test_the_style(own, header, style, place, time):
    result = with_names(f"{own} Hjo 1901", header, style, Hjo="LOC/PPL", **{"1901": "TME/DAT"})
    assert result == f"{own} <{place}>Hjo</{place.split()[0]}> <{time}>1901</{time.split()[0]}>"


@pytest.mark.parametrize("style", [None, "name", "rs"])
@pytest.mark.parametrize("label", ["LAW", "MISC", "city", "PER", "an old law", "WRK/LAW", 'å<"&'])
def test_a_label_comes_back_undeclared(style, label):
    type_ = {"city": "LOC", "PER": "PRS", "WRK/LAW": "WRK"}.get(label, "")
    document = Document("Lagen", entities=[Entity(0, 5, "Lagen", type_, label=label)])
    [(_, content)] = FORMATS["tei"].in_style(style).files([document])
    assert [(e.type, e.label) for e in read("a.xml", content)[0].entities] == [(type_, label)]


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(1, 5), st.sampled_from(["PRS", "LOC", "WRK"])), max_size=5))
def test_nested_and_crossing_spans_come_back_with_their_ids(given_spans):
    text = "abcdefghijkl"
    entities = nested(Entity(a, a + n, text[a : a + n], type_, id=f"wikidata:Q{n}") for a, n, type_ in given_spans)
    assert read("a.xml", written("tei", Document(text, entities=entities)))[0].entities == entities


def test_the_option_in_convert_restyles_only_what_nomen_wrote():
    content = written("tei", marked("[Ylva PRS/HUM] kom [1901 TME/DAT] ")).decode()
    content = content.replace(" </p>", ' <placeName ref="#h">Hjo</placeName></p>')
    result = nomen("convert", "--tei-style", "name", "--scheme", "conll", stdin=content)
    assert body_of(result.stdout) == '<name type="PER">Ylva</name> kom 1901 <placeName ref="#h">Hjo</placeName>'
    assert_refused(nomen("convert", "--tei-style", "rs", "--to", "jsonl", stdin=content), "--tei-style is for TEI")


def test_a_folder_is_done_again_in_another_style(tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("a.xml", "b.xml"):
        (tmp_path / "in" / name).write_text(tei("Hon bor i Uppsala."))
    for style, tag in (("rs", '<rs type="LOC">'), ("plain", "<placeName>")):
        assert nomen("tag", "in", "-o", "out/", "--tei-style", style, "-j", "2", cwd=tmp_path).stderr == ""
        assert f"{tag}Uppsala" in (tmp_path / "out/b.xml").read_text()


def test_a_kind_of_name_that_nomen_lacks_goes_to_its_own_xml_and_back():
    [document] = read("a.xml", tei('<rs type="hand">tofflorna</rs>'))
    [back] = read("a.xml", written("xml", document))
    assert read("a.xml", written("xml", back))[0].entities == document.entities
