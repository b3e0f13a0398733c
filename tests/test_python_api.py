"""nomen in a program: files, notebooks, pickling, pandas and spaCy."""

import json
import multiprocessing
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, tags

import nomen
from bench.formats_inputs import MAKERS
from nomen.formats.table import FORMATS

TEXT = "Ylva Öberg bor i Lund."
OWN = "Vi såg Vrenkhed i går."


@pytest.fixture(scope="module")
def tagger():
    return nomen.load("sv")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ships.txt").write_text("Vrenkhed\n")


def example(heading):
    code = re.search(rf"## {heading}\n+```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)[1]
    exec(code, names := {})
    return names


@pytest.mark.parametrize("name", [name for name, each in FORMATS.items() if each.writes and not each.in_place])
def test_every_format_is_written(tagger, name):
    format_ = FORMATS[name]
    nomen.write(tagger.tag(TEXT), path := f"a{format_.suffixes[0]}", name)
    assert Path(path).stat().st_size
    if format_.reads and not format_.is_report:
        assert "Lund" in next(nomen.read(path, name)).text


@pytest.mark.parametrize(("name", "mark"), [("alto", b"NamedEntityTag"), ("page", b"place {")])
def test_a_file_gets_its_names_in_place(tagger, name, mark):
    Path("a.xml").write_bytes(MAKERS[name](TEXT))
    nomen.write(tagger.tag_many(nomen.read("a.xml")), "b.xml")
    assert mark in Path("b.xml").read_bytes()


def test_writing_spares_what_the_command_spares(tagger):
    for _ in range(2):
        nomen.write([tagger.tag(TEXT)], "a.jsonl")
    with pytest.raises(nomen.NomenError, match="overwrite an input"):
        nomen.write(tagger.tag_many(nomen.read("a.jsonl")), "a.jsonl", force=True)
    Path("a.jsonl").write_text("mine")
    with pytest.raises(nomen.NomenError, match="is there already"):
        nomen.write([tagger.tag(TEXT)], "a.jsonl")
    with pytest.raises(nomen.NomenError, match=r"expected a nomen\.Document"):
        nomen.write([tagger.tag(TEXT), TEXT], "a.jsonl", force=True)
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"a.jsonl": "mine", "ships.txt": "Vrenkhed\n"}


def test_a_mistake_in_reading_is_told_at_once():
    with pytest.raises(nomen.NomenError, match="cannot read"):
        nomen.read("missing.txt")
    with pytest.raises(nomen.NomenError, match="the formats are text, "):
        nomen.read("ships.txt", "excel")


def test_a_document_gives_its_json_line_and_its_colours(tagger):
    nomen.write(document := tagger.tag(f"<script>&</script> {TEXT}"), "a.jsonl")
    assert document.to_dict() == json.loads(Path("a.jsonl").read_text("utf-8"))
    shown = document._repr_html_()
    assert "&lt;script&gt;&amp;" in shown
    assert re.search(r'<mark style="[^"]*hsl\(135[^>]*>Lund<span[^>]*>LOC/PPL<', shown)


@pytest.mark.parametrize("lang", ["sv", None])
def test_a_pickled_tagger_brings_the_users_files(lang):
    Path("own.rules").write_text("")
    Path("own.toml").write_text('[labels]\nOBJ = "THING"\n')
    options = {"gazetteers": ["ships.txt=OBJ/VHW"], "grammars": [Path("own.rules")], "scheme": "own.toml"}
    tagger = nomen.load(lang, skip=iter(["dca"]), **options)
    fresh, expected = pickle.dumps(tagger), tagger.tag(OWN)
    for file in Path().iterdir():
        file.unlink()
    assert pickle.dumps(tagger) == fresh == pickle.dumps(pickle.loads(fresh))
    assert len(fresh) < 1000
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(tagger.tag, [OWN]) == [expected]
    assert tags(expected) == [("Vrenkhed", "OBJ/VHW")]


def test_the_pickle_is_the_same_in_another_process_and_the_import_stays_light():
    code = (
        "import nomen, sys, pickle; assert not {'nomen.formats.table', 'spacy', 'pyarrow'} & set(sys.modules);"
        "print(pickle.dumps(nomen.Tagger('sv', skip={'dca', 'revision', 'grammar'})).hex())"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "1"})
    assert printed.decode().strip() == pickle.dumps(nomen.load("sv", skip=["revision", "grammar", "dca"])).hex()


def test_the_examples_in_the_docs():
    Path("letters.csv").write_text(f"year,text\n1901,{TEXT}\n", "utf-8")
    example("Files")
    assert "Lund (LOC/PPL)" in next(nomen.read("tagged.xlsx")).fields["names"]
    frames = example("pandas")
    assert list(frames["letters"]["names"]) == [["Ylva Öberg", "Lund"], [], ["Lund"]]
    assert frames["places"].to_dict() == {"Lund": 2}
    found = example("spaCy")["found"]
    assert [each[:3] for each in found] == [("Ylva Öberg", "PRS", "HUM"), ("Lund", "LOC", "PPL")]
    assert all(rule for *_, rule in found)


def test_a_spacy_pipeline_is_saved_with_its_lists_and_runs_in_two_processes():
    import spacy

    nlp = spacy.blank("sv")
    nlp.add_pipe("nomen", config={"gazetteers": ["ships.txt=OBJ/VHW"]})
    nlp.to_disk("pipeline")
    Path("ships.txt").unlink()
    docs = list(spacy.load("pipeline").pipe([OWN, "", TEXT] * 2, n_process=2, batch_size=2))
    assert [[ent._.subtype for ent in doc.ents] for doc in docs] == [["VHW", "DAT"], [], ["HUM", "PPL"]] * 2


@pytest.mark.parametrize(("overwrites", "first"), [(False, ("Ylva", "OWN")), (True, ("Ylva Öberg", "PRS"))])
def test_names_need_not_follow_spacys_tokens(overwrites, first):
    import spacy

    nlp = spacy.blank("sv")
    doc = spacy.tokens.Doc(nlp.vocab, ["Ylva", "Öberg", "bor", "i", "Lund och Umeå."], ents=["B-OWN", *"OOOO"])
    doc = nlp.add_pipe("nomen", config={"overwrite_ents": overwrites})(doc)
    assert [(ent.text, ent.label_) for ent in doc.ents] == [first, ("Lund och Umeå.", "LOC")]
    assert doc.ents[1]._.name == "Lund"
    assert [name["text"] for name in doc._.names] == ["Ylva Öberg", "Lund", "Umeå"]
