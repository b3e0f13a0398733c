"""`nomen tag` and `nomen explain` on text and JSON Lines."""

import gzip
import json
import re

import pytest
from lxml import etree
from support import ROOT, assert_refused, nomen, shared

from nomen.core.tags import METHODS, NAME_TYPES, ROLES, SUBTYPES
from nomen.storage.resources import SCHEMAS

TEXT = "Juristen Ylva Vrenkhed tiger i Växjö.\r\nVrenkhed <ler> & går.\n"


def documents(xml):
    """The string value of each document, once the XSD has passed them."""
    root = etree.fromstring(xml.encode() if isinstance(xml, str) else xml)
    etree.XMLSchema(file=str(SCHEMAS / "nomen.xsd")).assertValid(root)
    return ["".join(document.itertext()) for document in root]


def test_text_in_gives_xml_out(tmp_path):
    (tmp_path / "news.txt").write_text("Juristen Ylva Vrenkhed tiger.", "utf-8")
    assert re.sub(' (checksum|CONFIDENCE)="[^"]+"', "", nomen("tag", "news.txt", cwd=tmp_path).stdout) == (
        '<?xml version="1.0" encoding="UTF-8"?>\n<nomen version="1">\n<document id="news.txt" xml:lang="sv">Juristen '
        '<ENAMEX TYPE="PRS" SBT="HUM" METHOD="grammar" RULE="person.occupation">Ylva Vrenkhed</ENAMEX> tiger.'
        "</document>\n</nomen>\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_gives_the_same_text_back(encoding):
    result = nomen("tag", stdin=TEXT.encode(encoding))
    assert documents(result.stdout) == [TEXT]
    assert result.stdout.count("<ENAMEX") == 3


def test_an_empty_file_gives_an_empty_document(tmp_path):
    (tmp_path / "empty.txt").touch()
    assert documents(nomen("tag", tmp_path / "empty.txt").stdout) == [""]


def test_a_character_that_xml_cannot_hold_keeps_its_place():
    assert 'slut.<char code="12"> </char>Ny' in nomen("tag", stdin="Det är slut.\fNy sida.").stdout


def test_json_lines_keep_other_fields_and_count_code_points():
    line = json.dumps({"id": 7, "text": "😀 Litauen vägrar.", "year": 1990})
    record = json.loads(nomen("tag", "--from", "jsonl", "--to", "jsonl", "--scheme", "suc", stdin=line).stdout)
    [entity] = record.pop("entities")
    assert record.pop("nomen_checksum") and record == json.loads(line)
    assert entity.pop("rule")
    assert 0 < entity.pop("confidence") <= 1
    assert entity == {
        **{"start": 2, "end": 9, "text": "Litauen", "type": "LOC", "subtype": "PPL"},
        **{"method": "revision", "role": "ORG", "label": "inst"},
    }


def test_bad_input_is_told_in_one_line_and_leaves_the_output_alone(tmp_path):
    (tmp_path / "photo.txt").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    (tmp_path / "out.xml").write_text("earlier")
    assert_refused(nomen("tag", "missing.txt", "-o", "out.xml", cwd=tmp_path), "missing.txt", "No such file")
    assert_refused(nomen("tag", "photo.txt", "-o", "out.xml", cwd=tmp_path), "photo.txt", "a PNG image")
    assert_refused(nomen("tag", "out.xml", "-o", "out.xml", cwd=tmp_path), "overwrite an input")
    assert {path.name for path in tmp_path.iterdir()} == {"photo.txt", "out.xml"}
    assert (tmp_path / "out.xml").read_text() == "earlier"


def test_an_unknown_language_or_scheme_lists_the_known_ones():
    assert_refused(nomen("tag", "--lang", "xx"), "'xx'", "bar, de, nb, nn, sv")
    assert_refused(nomen("tag", "--scheme", "xx"), "'xx'", "conll", "suc")


def test_a_broken_list_line_is_told_with_its_number(tmp_path):
    (tmp_path / "my.txt").write_text("# tag: ORG/CRP\nQvintel\n# strength: lots\nZabu\n")
    assert_refused(nomen("check", "--gazetteer", "my.txt", cwd=tmp_path), "my.txt:3", "strength")


def test_the_xsd_and_the_engine_have_the_same_tags():
    schemas = [etree.parse(SCHEMAS / name) for name in ("elements.xsd", "tags.xsd")]
    values = {value for schema in schemas for value in schema.xpath("//*[local-name() = 'enumeration']/@value")}
    assert values == {*METHODS, *ROLES, *NAME_TYPES, *(name for names in SUBTYPES.values() for name in names)}


def test_explain_points_at_the_lines_that_decided():
    report = nomen("explain", stdin=TEXT).stdout
    assert "stdin:1:10  Ylva Vrenkhed  PRS/HUM" in report
    assert 'learned from "Ylva Vrenkhed" at 1:10, by person.occupation' in report
    assert "beat  “Ylva” as a person, though it is in a list of given names" in report
    sources = re.findall(r"(grammar|gazetteer) (\S+) \(\d+\), (\S+):(\d+)", report)
    assert {kind for kind, *_ in sources} == {"grammar", "gazetteer"}
    for kind, rule, file, number in sources:
        line = (ROOT / file).read_text("utf-8").split("\n")[int(number) - 1]
        assert line.startswith(f"rule {rule} ") if kind == "grammar" else line.split("\t")[0] in TEXT


def test_explain_finds_the_list_line_of_a_genitive_and_an_old_spelling():
    record = json.loads(nomen("explain", "--json", stdin="Hon gillar Nya Zeelands och Wisbys natur.").stdout)
    for explanation, listed in zip(record["explanations"], ["Nya Zeeland", "Visby"], strict=True):
        by = explanation["decided_by"]
        assert (ROOT / by["file"]).read_text("utf-8").split("\n")[by["line"] - 1].split("\t")[0] == listed


def test_explain_lists_the_features_of_tokens():
    [features] = [line for line in nomen("explain", "--tokens", stdin=TEXT).stdout.split("\n") if "Juristen" in line]
    assert {"@occupation", "CAPITAL", "START"} <= set(features.split())


def test_the_interpellations_come_back_exactly(tmp_path):
    corpus = shared("data/sv/riksdag/interpellations.jsonl.gz")
    assert nomen("tag", corpus, "-o", tmp_path / "out.xml").returncode == 0
    with gzip.open(corpus, "rt", encoding="utf-8") as lines:
        assert documents((tmp_path / "out.xml").read_bytes()) == [json.loads(line)["text"] for line in lines]
