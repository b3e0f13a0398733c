"""What users have stored must open in every later release. Add files to stored/, and never change one."""

import json

import pytest
from support import ROOT, nomen

STORED = ROOT / "tests" / "stored"


@pytest.mark.parametrize("name", ["documents-1.xml", "documents-1.jsonl"])
def test_documents_of_version_1_open_whole(name):
    record = json.loads(nomen("convert", STORED / name, "--to", "jsonl").stdout)
    assert record == json.loads((STORED / "documents-1.jsonl").read_bytes())
    assert {entity["type"] for entity in record["entities"]} >= {"PRS", "LOC", "MSR", "TME"}


def test_xml_of_version_1_is_valid():
    assert nomen("validate", STORED / "documents-1.xml").returncode == 0


def test_a_list_and_a_grammar_of_version_1_work():
    options = ("--gazetteer", STORED / "list-1.txt", "--grammar", STORED / "grammar-1.rules")
    assert nomen("check", *options).returncode == 0
    record = json.loads(nomen("tag", "--to", "jsonl", *options, stdin="Vi såg Qvirl Kredit och Zabu i Lund.").stdout)
    assert [(e["text"], e["subtype"]) for e in record["entities"]] == [("Qvirl Kredit", "FIN"), ("Zabu", "FIN")]
