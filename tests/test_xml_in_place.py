"""Users' own XML and TEI get tags, and nothing else changes."""

import re
from dataclasses import replace

import pytest
from format_support import read, refusal, spans, written
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from support import shared

from nomen import Entity, load

OPENING = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Ylva Berg</title></teiHeader><text><p>'
CLOSING = "</p></text></TEI>"
ADDED = re.compile(rb'<(persName|placeName|orgName|name|date|measure) type="[A-Z]{3}"[^>]*>(.*?)</\1>', re.S)


def with_person(document, pattern=r"Ylva\sBerg"):
    found = [Entity(*name.span(), name[0], "PRS", "HUM", "grammar") for name in re.finditer(pattern, document.text)]
    return replace(document, entities=found)


def tagged(content, format_name="tei", **name):
    return written(format_name, *(with_person(document, **name) for document in read("a.xml", content)))


@pytest.mark.parametrize(
    "expected",
    [
        "av {Ylva\r\n     Berg}, <!-- Ylva Berg --><?pi Ylva Berg?>&amp; <ref  n = 'Ylva Berg >' />",
        "{Ylva<lb/>Berg}",
        "{Ylva <pb n='2'/><fw>Sida 2</fw> Berg}",
        "{Ylva Be<lb break='no'/>\n  rg}",
        "{<hi>Y</hi>lva <hi><emph>Berg</emph></hi>}",
        "<hi>av {Ylva Berg}</hi>",
        "{<w>Ylva</w><w>Berg</w>}<pc>.</pc>",
        "{Ylva <choice><sic>Bärg</sic><corr>Berg</corr></choice>}",
        "{Ylva<note>om {Ylva Berg}</note> Berg}",
        "{&#89;lva&#xA0;Ber&#103;}",
        "Ylva</p><p>Berg",
        "<persName ref='#y'>Ylva</persName> Berg och <name>Ylva Berg</name>",
        "<m:math xmlns:m='urn:m'>Ylva Berg</m:math><idno>Ylva Berg</idno>",
    ],
)
def test_a_name_is_found_across_markup(expected):
    plain = re.sub("[{}]", "", expected)
    expected = expected.replace("{", '<persName type="PRS" subtype="HUM">').replace("}", "</persName>")
    assert tagged(OPENING + plain + CLOSING).decode() == OPENING + expected + CLOSING


def test_a_name_that_an_element_cuts_is_tagged_in_linked_parts():
    result = tagged(f"{OPENING}<hi>av Ylva</hi> Berg{CLOSING}")
    first, second = etree.fromstring(result).iter("{*}persName")
    id_ = "{http://www.w3.org/XML/1998/namespace}id"
    assert (first.text, second.text) == ("Ylva", "Berg")
    assert (first.get("next"), second.get("prev")) == (f"#{second.get(id_)}", f"#{first.get(id_)}")
    assert spans(read("a.xml", result)[0]) == [(3, 12, "Ylva Berg", "PRS", "HUM", "")]


def test_the_tagger_joins_a_word_hyphenated_at_a_line_break(tagger):
    [document] = read("a.xml", f"{OPENING}Hon bor i Stock-<lb/>holm nu.{CLOSING}")
    assert b'subtype="PPL">Stock-<lb/>holm</placeName>' in written("tei", tagger.tag(document))


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [("utf-8-sig", "UTF-8"), ("utf-16", "UTF-16"), ("latin-1", "ISO-8859-1"), ("cp1252", "windows-1252")],
)
def test_the_encoding_and_the_prolog_stay(encoding, declared):
    prolog = f"<?xml version='1.0' encoding='{declared}'?>\r\n<!DOCTYPE brev [<!ENTITY y 'Ylva'><!-- ]> ' -->]>\r\n"
    expected = f'{prolog}<brev>Åt <ENAMEX TYPE="PRS" SBT="HUM" METHOD="grammar">&y; Berg</ENAMEX></brev>\r\n'
    assert tagged(f"{prolog}<brev>Åt &y; Berg</brev>\r\n".encode(encoding), "any-xml") == expected.encode(encoding)


def test_a_prefix_is_taken_over_and_each_text_of_a_corpus_is_a_document():
    text = "<t:TEI><t:text><t:p>Ylva Berg</t:p></t:text></t:TEI>"
    corpus = f'<t:teiCorpus xmlns:t="http://www.tei-c.org/ns/1.0">\n{text}\n{text}\n</t:teiCorpus>'
    assert [document.id for document in read("a.xml", corpus)] == ["a.xml:1", "a.xml:2"]
    name = '<t:persName type="PRS" subtype="HUM">Ylva Berg</t:persName>'
    assert tagged(corpus).decode() == corpus.replace("Ylva Berg", name)


def test_records_are_kept_apart_and_the_header_is_skipped():
    [document] = read("a.xml", "<r><header>Ylva</header><head>Ylva</head><b><![CDATA[Berg & <i>]]></b></r>")
    assert document.text == "Ylva\n\nBerg & <i>"


def test_entities_of_a_dtd_that_is_not_loaded_stay():
    content = "<!DOCTYPE r SYSTEM 'absent.dtd'><r>&Aring;re &own;</r>"
    [document] = read("a.xml", content)
    assert (document.text, written("any-xml", document).decode()) == ("Åre \ufffc", content)


def test_tagging_again_replaces_the_taggers_tags_and_keeps_a_persons():
    kept = '<ENAMEX TYPE="ORG" note="x">Malmö</ENAMEX>'
    [document] = read("a.xml", f'<r>{kept} slog <ENAMEX TYPE="PRS" METHOD="dca">dem i</ENAMEX> Uppsala.</r>')
    result = written("any-xml", load("sv", retag=True).tag(document)).decode()
    assert re.fullmatch(f'<r>{kept} slog dem i <ENAMEX TYPE="LOC"[^>]*>Uppsala</ENAMEX>.</r>', result)


def _nested(inner):
    wrapped = st.tuples(st.sampled_from(["hi", "p", "note", "w"]), inner).map(lambda p: f"<{p[0]}>{p[1]}</{p[0]}>")
    return st.lists(inner | wrapped, max_size=4).map("".join)


PIECES = ["Ylva", "😀", "A\u030a", " ", "\r\n  ", "&amp;", "&#229;", "<lb/>", "<!-- c -->", "<![CDATA[a <b]]>"]


@given(st.recursive(st.sampled_from(PIECES), _nested, max_leaves=12), st.data())
def test_any_span_in_any_markup_comes_back_and_leaves_the_rest(body, data):
    content = f"<r>x {body} y</r>"
    [document] = read("a.xml", content)
    starts = [found.start() for found in re.finditer(r"\S", document.text)]
    start, last = sorted(data.draw(st.tuples(st.sampled_from(starts), st.sampled_from(starts))))
    name = document.text[start : last + 1].partition("\n\n")[0]
    document.entities = [Entity(start, start + len(name), name, "PRS", "HUM", "grammar")]
    result = written("any-xml", document)
    assert re.sub(r"\]\]></?ENAMEX[^>]*><!\[CDATA\[|</?ENAMEX[^>]*>", "", result.decode()) == content
    [back] = read("a.xml", result)
    assert (back.text, spans(back)) == (document.text, spans(document))


def test_the_riksdags_tei_changes_only_by_its_tags(tagger):
    for path in sorted(shared("data/sv/riksdag/tei").iterdir()):
        [document] = map(tagger.tag, read(path.name, path.read_bytes()))
        result = written("tei", document)
        assert ADDED.sub(rb"\2", result) == path.read_bytes() != result
        assert spans(read(path.name, result)[0]) == spans(document)
        assert written("tei", *map(tagger.tag, read(path.name, result))).count(b"<persName") >= result.count(
            b"<persName"
        )


@pytest.mark.parametrize("root", ["<r>{}</r>", '<nomen version="1"><document id="a">{}</document></nomen>'])
def test_an_external_entity_is_never_loaded(tmp_path, root):
    (tmp_path / "other.txt").write_text("not to be read")
    content = f'<!DOCTYPE r [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>\n{root.format("&e;")}'
    if "nomen" in root:
        assert "a.xml:2: " in refusal("a.xml", content) and "never loaded" in refusal("a.xml", content)
    else:
        assert read("a.xml", content)[0].text == "\ufffc"


@pytest.mark.parametrize("root", ["<r>{}</r>", '<nomen version="1"><document id="a">{}</document></nomen>'])
def test_entities_that_expand_too_far_are_refused(root):
    nested = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    assert "expand" in refusal("a.xml", f'<!DOCTYPE r [<!ENTITY e0 "ha">{nested}]>{root.format("&e9;")}')
    assert "expand" in refusal("a.xml", f'<!DOCTYPE r [<!ENTITY e "{"a" * 50_000}">]>{root.format("&e;" * 5_000)}')


def test_the_limit_on_depth():
    assert read("a.xml", "<a>x" * 256 + "</a>" * 256)[0].text == "x" * 256
    for depth in (257, 5_000):
        assert "nested more than 256 deep" in refusal("a.xml", "<a>" * depth + "</a>" * depth)


def test_an_undefined_entity_is_refused_in_a_long_file():
    assert "'own' not defined" in refusal("a.xml", f"<r>&own;{' ' * 300_000}<a/>")


def test_malformed_xml_gets_its_line():
    assert refusal("a.xml", "<r>\n<p>a\n</r>").startswith("a.xml:3: not well-formed XML: Opening and ending tag")
