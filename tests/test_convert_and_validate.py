"""`nomen convert`, `nomen validate`, and where `nomen tag` puts each format."""

import json
from pathlib import Path

import pytest
from format_support import marked, written
from lxml import etree
from support import assert_refused, nomen

from nomen import NomenError
from nomen.core.tags import SUBTYPES
from nomen.formats.choosing import input_format, output_format
from nomen.formats.output import save
from nomen.formats.table import FORMATS
from nomen.formats.xml.validation import faults
from nomen.storage.files import Input

TEI = "<TEI><text><p>Hon bor i Uppsala.</p></text></TEI>"


@pytest.mark.parametrize(
    ("name", "content", "annotated", "expected"),
    [
        ("a.txt", TEI, False, "text"),
        ("a", TEI, False, "text"),
        ("a", TEI, True, "tei"),
        ("a.txt", "Hon bor här.", True, "text"),
        ("a.XML", f"<?xml version='1.0'?><!-- <nomen> --><!DOCTYPE TEI [<!ENTITY a 'b'>]>{TEI}", False, "tei"),
        ("a.xml", "<nomen version='1'/>", False, "xml"),
        ("a.xml", '<TEI><text><s><name type="person"><w n="1">Åsa</w></name></s></text></TEI>', False, "tei"),
        ("a.xml", "<xmi:XMI/>", False, "xmi"),
        ("a.xml", "<brev>Hej</brev>", False, "any-xml"),
        ("a.jsonl", '{"text": "a", "annotations": []}', False, "jsonl"),
        ("a.json", '[{"data": {"text": "' + "a" * 70_000, False, "label-studio"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_input_is_told_by_name_and_content(name, content, annotated, expected):
    assert input_format(Input(Path(name), content.encode()), annotated=annotated).name == expected


@pytest.mark.parametrize(
    ("source", "output", "expected"),
    [
        ("text", None, "xml"),
        ("text", "a.txt", "xml"),
        ("docx", "a.jsonl.gz", "jsonl"),
        ("tei", None, "tei"),
        ("tei", "a.xml", "tei"),
        ("tei", "a.csv", "csv"),
        ("any-xml", "a.xml", "any-xml"),
        ("xmi", "a.xml", "xml"),
        ("label-studio", "a.jsonl", "jsonl"),
    ],
)
def test_the_output_suits_the_input(source, output, expected):
    assert output_format(output and Path(output), FORMATS[source]).name == expected


def test_the_round_through_brat(tmp_path):
    (tmp_path / "brev.txt").write_bytes("Hon såg Pelle i Uppsala.\r\n".encode())
    assert nomen("tag", "brev.txt", "--to", "brat", "-o", "brat", cwd=tmp_path).returncode == 0
    corrected = tmp_path / "brat" / "brev.ann"
    corrected.write_text("T1\tPRS-ANM 8 13\tPelle\n")
    assert_refused(nomen("tag", "brev.txt", "--to", "brat", "-o", "brat", cwd=tmp_path), "brev.ann", "already")
    record = json.loads(nomen("convert", corrected.parent, "--to", "jsonl", "--scheme", "suc").stdout)
    assert record["text"].endswith("\r\n")
    assert [(e["text"], e["label"], e["method"]) for e in record["entities"]] == [("Pelle", "animal", "manual")]


def test_tei_in_gives_tei_out_and_several_files_need_a_folder(tmp_path):
    for name in ("a.xml", "b.xml"):
        (tmp_path / name).write_text(TEI)
    assert_refused(result := nomen("tag", "a.xml", "b.xml", cwd=tmp_path), "folder")
    assert result.stdout == ""
    nomen("tag", "a.xml", "b.xml", "-o", "out", cwd=tmp_path)
    expected = TEI.replace("Uppsala", '<placeName type="LOC" subtype="PPL">Uppsala</placeName>')
    assert {path.name: path.read_text() for path in (tmp_path / "out").glob("[!.]*")} == {
        "a.xml": expected,
        "b.xml": expected,
    }


def test_convert_tells_the_format_of_standard_input_and_spares_its_input(tmp_path):
    content = written("xml", marked("[Åsa PRS/HUM] ler"))
    assert nomen("convert", "--to", "text", stdin=content).stdout == "Åsa ler"
    (tmp_path / "a.xml").write_bytes(content)
    assert_refused(nomen("convert", "a.xml", "-o", "./a.xml", cwd=tmp_path), "overwrite")


def test_file_names_stay_in_the_folder_and_apart(tmp_path):
    ids = ["../up", "a.txt", "A", "a-2", "", "nul", "å" * 300, "Malmo\u0308"]
    save([marked(str(number), id_) for number, id_ in enumerate(ids)], FORMATS["text"], tmp_path / "out")
    names = sorted((path for path in tmp_path.rglob("*") if path.is_file()), key=Path.read_text)
    assert [path.stem for path in names] == ["up", "a", "A-2", "a-2-2", "document", "_nul", "å" * 90, "Malmö"]
    assert {path.parent.name for path in names} == {"out"}


@pytest.mark.parametrize(("format_name", "name"), [("brat", "out"), ("brat", "a.zip"), ("label-studio", "a.json")])
def test_a_failed_run_leaves_nothing(tmp_path, format_name, name):
    def documents():
        yield marked("a")
        raise NomenError("a fault in the second")

    with pytest.raises(NomenError):
        save(documents(), FORMATS[format_name], tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_an_output_can_point_at_a_copy_of_the_schema(tmp_path):
    save([marked("[Åsa PRS/HUM]")], FORMATS["xml"], tmp_path / "a.xml", xsd=True)
    tree = etree.parse(tmp_path / "a.xml")
    location = tree.getroot().get("{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation")
    etree.XMLSchema(file=tmp_path / location).assertValid(tree)
    result = nomen("validate", "a.xml", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "a.xml: valid\n")


def test_validate_names_the_line_of_every_fault():
    lines = {
        '<nomen version="2">': "version",
        '<document id="a"><ENAMEX TYPE="PRS" SBT="PPL">a</ENAMEX>': "PRS has the subtypes",
        '<ENAMEX TYPE="PRS" SBT="PPL">again</ENAMEX>': "PRS has the subtypes",
        '<ENAMEX TYPE="ORG"><TIMEX TYPE="TME" SBT="HUM">a</TIMEX></ENAMEX>': "TME has the subtypes",
        "<b>a</b>": "<b> is not allowed in <document>",
        '<ENAMEX SBT="HUM">a</ENAMEX>': "no TYPE",
        '<NUMEX TYPE="MSR"/></document>': "holds no text",
        "<document>a</document>": "'id'",
        '<document id="c"/>lost</nomen>': "outside",
    }
    result = nomen("validate", stdin="\n".join(lines))
    assert result.returncode == 1
    for number, (message, cause) in enumerate(zip(result.stderr.splitlines(), lines.values(), strict=True), 1):
        assert message.startswith(f"stdin:{number}: ") and cause in message


def test_the_schema_allows_exactly_the_tag_sets_pairs():
    pairs = [(type_, subtype) for type_ in SUBTYPES for subtypes in SUBTYPES.values() for subtype in subtypes]
    names = {"TME": "TIMEX", "MSR": "NUMEX"}
    lines = ['<{0} TYPE="{1}" SBT="{2}">a</{0}>'.format(names.get(pair[0], "ENAMEX"), *pair) for pair in pairs]
    content = '<nomen version="1"><document id="a">' + "\n".join(lines) + "</document></nomen>"
    refused = [pairs[fault.line - 1] for fault in faults(Input(data=content.encode()))]
    assert refused == [(type_, subtype) for type_, subtype in pairs if subtype not in SUBTYPES[type_]]
