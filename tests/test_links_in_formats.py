"""`--link` on the command line, and the links' way through the formats."""

import csv
import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from format_support import marked, read, refusal, written
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from support import in_process

import nomen
from nomen.core.corrections import checksum_of, may_be_corrected

TEXT = "Ylva Öberg (M) reste till Sveriges kust den 3 maj 2011 med tre kilo mjöl. Öberg bor i Lund."
LUND = "geonames:2693678"
LUND_ADDRESS = "https://sws.geonames.org/2693678/"
TEI = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>A</title></titleStmt></fileDesc>'
    "</teiHeader><text><body><p>{}</p></body></text></TEI>"
)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXT, "utf-8")


@pytest.fixture(scope="module")
def linked():
    return nomen.load("sv", link=True).tag(nomen.Document(TEXT, "a.txt"))


def links(document):
    return [(e.base, e.referent, e.id, e.value, e.unit, e.coordinates) for e in document.entities]


def rows(output):
    return list(csv.DictReader(io.StringIO(output.removeprefix("\ufeff"), newline="")))


@pytest.mark.parametrize("name", ["a.xml", "a.jsonl"])
def test_links_are_stored_and_the_file_stays_untouched(linked, name):
    in_process("tag", "a.txt", "--link", "-o", name)
    in_process("tag", "a.txt", "-o", f"plain-{name}")
    in_process("convert", f"plain-{name}", "--link", "-o", f"later-{name}")
    assert Path(f"later-{name}").read_bytes() == Path(name).read_bytes()
    assert not re.search("(?i)referent|nomen_links", Path(f"plain-{name}").read_text("utf-8"))
    in_process("convert", name, "-o", "b.jsonl")
    in_process("convert", "b.jsonl", "-o", "b.xml")
    in_process("validate", "b.xml")
    [document] = nomen.read("b.xml")
    assert links(document) == links(linked)
    assert ("Sverige", "Sverige") in [each[:2] for each in links(document)]
    assert not may_be_corrected(document)


@pytest.mark.parametrize("to", ["prodigy", "label-studio"])
def test_a_task_for_a_tool_does_not_look_corrected(linked, to):
    [document] = read("a.json", written(to, linked))
    assert not may_be_corrected(document)


@pytest.mark.parametrize(
    ("old", "new"), [(LUND, "my:7"), ('REFERENT="Lund"', 'REFERENT="Lund i Skåne"'), ("2011-05-03", "2011-05-04")]
)
@pytest.mark.parametrize("command", ["tag", "convert"])
def test_a_persons_change_to_a_link_stays(linked, command, old, new):
    Path("a.xml").write_text(written("xml", linked).decode().replace(old, new), "utf-8")
    output, _ = in_process(command, "a.xml", "--link")
    assert new in output and old not in output
    assert may_be_corrected(read("a.xml", output)[0])


def test_an_entitys_own_keys_are_not_taken_for_links():
    own = {"id": 7, "value": "mine", "original_base": [1], "coordinates": "none"}
    line = {"text": "Hon bor i Lund.", "entities": [{"start": 10, "end": 14, "type": "LOC", **own}]}
    Path("a.jsonl").write_text(json.dumps(line))
    [document] = read("b.jsonl", in_process("tag", "a.jsonl", "--link", "--to", "jsonl")[0])
    assert (document.entities[0].fields, document.entities[0].id) == (own, LUND)
    assert not may_be_corrected(document)


@given(
    st.text(st.characters(codec="utf-8", exclude_categories=["Cc", "Cn"])),
    st.floats(allow_nan=False, allow_infinity=False) | st.integers(-(10**15), 10**15),
    st.tuples(st.integers(-90_000, 90_000), st.integers(-180_000, 180_000)),
    st.sampled_from(["xml", "jsonl"]),
)
def test_any_links_come_back(name, number, point, to):
    document = marked("[Åsa PRS/HUM] [tre MSR/CUR]")
    person, measure = document.entities
    coordinates = point[0] / 1000, point[1] / 1000
    document.entities = [
        replace(person, base=name, referent=name, coordinates=coordinates),
        replace(measure, value=number + 0, unit=name),
    ]
    document.checksum = checksum_of(document)
    [back] = read(f"a.{to}", written(to, document))
    assert links(back) == links(document) and not may_be_corrected(back)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('VALUE="3"', 'VALUE="tre"', "no number"), ('COORDINATES="55', 'COORDINATES="95', "latitude")],
)
def test_a_bad_link_is_told_with_its_line(linked, old, new, cause):
    told = refusal("a.xml", written("xml", linked).decode().replace(old, new))
    assert told.startswith("a.xml:3") and cause in told


def test_a_time_that_a_person_has_made_an_event_loses_its_value(linked):
    edited = written("jsonl", linked).replace(b'"TME", "subtype": "DAT"', b'"EVN", "subtype": "HPL"')
    assert b"2011-05-03" not in written("xml", *read("a.jsonl", edited))


def test_csv_implies_links_and_a_table_does_not():
    in_process("tag", "a.txt", "-o", "a.csv")
    found = {row["text"]: row for row in rows(Path("a.csv").read_text("utf-8"))}
    assert (found["Öberg"]["referent"], found["Lund"]["id"], found["Lund"]["latitude"][:4]) == (
        "Ylva Öberg",
        LUND,
        "55.7",
    )
    assert (found["tre kilo"]["value"], found["tre kilo"]["unit"]) == ("3", "kg")
    Path("t.csv").write_text("id,text\n1,Hon reste till Sveriges kust den 3 maj 2011.\n", "utf-8")
    in_process("tag", "t.csv", "-o", "u.csv")
    assert "=" not in Path("u.csv").read_text("utf-8")
    [row] = rows(in_process("tag", "t.csv", "--link")[0])
    assert row["names"] == "Sveriges (LOC/PPL) = Sverige [geonames:2661886]; den 3 maj 2011 (TME/DAT) = 2011-05-03"
    [row] = rows(in_process("tag", "t.csv", "--to", "mentions", "--type", "LOC")[0])
    assert (row["id"], row["referent_id"]) == ("1", "geonames:2661886")


def test_parquet_and_dictionaries_have_them(linked):
    assert linked.to_dict()["entities"][-1]["coordinates"] == list(linked.entities[-1].coordinates)
    parquet = pytest.importorskip("pyarrow.parquet")
    [names] = parquet.read_table(io.BytesIO(written("parquet", linked)))["names"].to_pylist()
    assert [(n["value"], n["number"]) for n in names if n["value"]] == [("2011-05-03", None), ("3", 3.0)]
    assert names[-1]["id"] == LUND


def test_converting_takes_ids_from_a_list():
    Path("register.csv").write_text("namn;typ;id\nYlva Öberg;person;p1\n", "utf-8")
    in_process("tag", "a.txt", "-o", "a.xml")
    output, _ = in_process("convert", "a.xml", "--gazetteer", "register.csv", "--to", "csv", "--type", "PRS")
    assert [row["id"] for row in rows(output)] == ["p1", "p1"]


def test_write_links_a_copy(tagger, linked):
    document = tagger.tag(TEXT)
    nomen.write(document, "a.xml", link=True)
    assert links(next(nomen.read("a.xml"))) == links(linked)
    assert not any(entity.referent for entity in document.entities)


def test_a_finished_folder_is_done_again_with_links():
    in_process("tag", "a.txt", "-o", "out/")
    in_process("tag", "a.txt", "-o", "out/", "--link")
    assert LUND in Path("out/a.xml").read_text("utf-8")


def test_tei_and_xmi_get_addresses(linked):
    tei = written("tei", linked).decode()
    for part in (f'ref="{LUND_ADDRESS}">Lund<', 'when="2011-05-03">', 'quantity="3" unit="kg">'):
        assert part in tei
    [back] = read("a.xml", tei)
    assert [each[2:5] for each in links(back)] == [each[2:5] for each in links(linked)]
    Path("a.xml").write_text(tei, "utf-8")
    assert f'<rs type="LOC" ref="{LUND_ADDRESS}">' in in_process("convert", "a.xml", "--tei-style", "rs")[0]
    assert etree.fromstring(written("xmi", linked)).xpath("//@identifier")[-1] == LUND_ADDRESS


@pytest.mark.parametrize(
    ("value", "attributes"),
    [
        ("1939/1945", 'from="1939" to="1945"'),
        ("--05-17", 'when="--05-17"'),
        ("T14:30", 'when-iso="T14:30"'),
        ("-0043", 'when-iso="-0043"'),
        ("P3W", 'dur-iso="P3W"'),
    ],
)
def test_tei_has_an_attribute_for_each_kind_of_time(value, attributes):
    document = marked("[då TME/DAT]")
    document.entities[0].value = value
    assert f"{attributes}>då<" in (tei := written("tei", document).decode())
    assert read("a.xml", tei)[0].entities[0].value == value


def test_names_that_tei_has_already_get_a_ref_unless_they_have_one():
    text = '<placeName{}>Lund</placeName>, <placeName key="U">Umeå</placeName> och <date notAfter="1900">1898</date>'
    Path("a.xml").write_text(TEI.format(text.format("")), "utf-8")
    assert in_process("convert", "a.xml")[0] == TEI.format(text.format(""))
    assert in_process("convert", "a.xml", "--link")[0] == TEI.format(text.format(f' ref="{LUND_ADDRESS}"'))


def test_own_xml_keeps_its_links():
    Path("a.xml").write_text(f"<brev>{TEXT}</brev>", "utf-8")
    output = in_process("tag", "a.xml", "--link")[0].replace('REFERENT="Lund"', 'REFERENT="Lund i Skåne"')
    assert links(read("a.xml", output)[0])[-1][1:3] == ("Lund i Skåne", LUND)


def test_alto_gets_an_address():
    words = "".join(f'<String CONTENT="{word}"/><SP/>' for word in ["Hon", "bor", "i", "Lund"])
    layout = (
        f"<Layout><Page><PrintSpace><TextBlock><TextLine>{words}</TextLine></TextBlock></PrintSpace></Page></Layout>"
    )
    Path("a.xml").write_text(f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">{layout}</alto>')
    in_process("tag", "a.xml", "-o", "b.xml")
    assert f'URI="{LUND_ADDRESS}"' in in_process("convert", "b.xml", "--link")[0]
    assert f'URI="{LUND_ADDRESS}"' in in_process("tag", "a.xml", "--link")[0]
