"""What annotators have marked comes through every step: nested, crossing, stacked and linked spans too."""

import gzip
import io
import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import cassis
import pytest
from format_support import read, written
from inception_support import NAMES, as_cas_json, as_tsv, as_xmi, everything, types, zipped
from lxml import etree
from support import nomen, shared

from nomen import Document, Entity, load
from nomen.core.nesting import nested
from nomen.corpora import read_corpus
from nomen.formats.annotations import full_id
from nomen.formats.table import FORMATS
from nomen.formats.xml.validation import faults
from nomen.notes import NomenWarning
from nomen.scoring import compare
from nomen.storage.files import Input
from nomen.text import sections

TEXT = "Juristen Ylva Öberg 😀 körde sin Volvo från Lunds universitet till Hjo\nden 3 maj och Åsa Lind ringde Ericsson"
WORDS = [word.span() for word in re.finditer(r"\S+", TEXT)]
LABELS = ["PRS/HUM", "ORG/CRP", "LOC/PPL as ORG", "OBJ/VHG", "TME/DAT", "PER.ind", "COMP.title", "LOC/ORG"]
IDS = ["", "", "wikidata:Q2167", "geonames:2693678", "https://example.org/a", "row 12"]
FILES = {"xml": "a.xml", "jsonl": "a.jsonl", "xmi": "a.xmi", "brat": "a.zip"}


def corrected(spans, random):
    """Adds, deletes, retypes, resizes, nests and stacks."""
    spans = list(spans)
    for _ in range(random.randint(1, 8)):
        first, last = sorted(random.choices(range(len(WORDS)), k=2))
        new = (WORDS[first][0], WORDS[min(last, first + 4)][1], random.choice(LABELS), random.choice(IDS))
        old = spans.pop(random.randrange(len(spans))) if spans else new
        words = [word for word in WORDS if old[0] <= word[0] < old[1]]
        retyped, resized = (*old[:2], *new[2:]), (min(old[0], new[0]), random.choice(words)[1], *old[2:])
        inner = (*random.choice(words), *new[2:])
        spans += random.choice([[old, new], [], [retyped], [resized], [old, inner], [old, retyped]])
    return sorted({*spans, (*WORDS[-1], "ORG/CRP", "")})


def from_inception(export):
    def edited(tagged, spans):
        return read("a", export(TEXT, [(*span[:3], full_id(span[3])) for span in spans]))[0]

    return edited


def from_brat(tagged, spans):
    lines = []
    for number, (start, end, label, id_) in enumerate(spans, 1):
        parts = [part.span() for part in re.compile(".+").finditer(TEXT, start, end)]
        offsets, name = ";".join(f"{a} {b}" for a, b in parts), TEXT[start:end].replace("\n", " ")
        lines.append(f"T{number}\t{re.sub('[ /.]', '-', label)} {offsets}\t{name}")
        lines += [f"N{number}\tReference T{number} {id_.replace('row ', 'id:row%20')}\t{name}"] * bool(id_)
    offered = replace(tagged, entities=[Entity(n, n + 1, "", "", label=label) for n, label in enumerate(LABELS)])
    return read("a.zip", zipped(dict(FORMATS["brat"].code.files([offered])) | {"a.ann": "\n".join(lines)}))[0]


TOOLS = {
    "xmi": from_inception(as_xmi),
    "cas-json": from_inception(as_cas_json),
    "webanno": from_inception(as_tsv),
    "brat": from_brat,
}


@pytest.mark.parametrize("tool", TOOLS)
def test_random_corrections_survive_tagging_converting_and_scoring(tagger, tool):
    tagged = tagger.tag(Document(TEXT, "a"))
    on_words = [span for span in sorted(everything(tagged)) if {span[0], span[1]} <= {e for w in WORDS for e in w}]
    for seed in range(25):
        random = Random(seed)
        spans = corrected(on_words, random)
        document = TOOLS[tool](tagged, spans)
        assert everything(document) == set(spans)
        again = tagger.tag(document)
        assert [entity for entity in again.entities if entity.method == "manual"] == document.entities
        converted = document
        for name in random.sample(sorted(FILES), len(FILES)):
            [converted] = read(FILES[name], written(name, converted))
            assert (converted.text, converted.entities) == (TEXT, document.entities), (seed, name)
        tally = compare([document], [converted])
        assert not tally.disagreements


def test_nested_xml_is_valid_and_says_where_a_span_crosses():
    [document] = read("a.xmi", as_xmi("Hr Bo i Hjo stad", [(0, 11, "PER"), (0, 2, "COMP.title"), (8, 16, "LOC/PPL")]))
    content = written("xml", document)
    assert not list(faults(Input(Path("a.xml"), content)))
    assert (
        '<ENAMEX TYPE="PRS" METHOD="manual" LABEL="PER"><span METHOD="manual" LABEL="COMP.title">Hr</span> Bo i '
        '<ENAMEX TYPE="LOC" SBT="PPL" METHOD="manual" OVERHANG="5">Hjo</ENAMEX></ENAMEX> stad'
    ) in content.decode()


def test_of_two_labels_on_a_span_the_one_with_a_type_is_scored():
    part, person, firm = Entity(0, 2, "Bo", "", label="COMP.name"), Entity(0, 2, "Bo", "PRS"), Entity(0, 2, "Bo", "ORG")
    assert nested([part, person, firm, replace(person)]) == [replace(person, inner=(firm, part))]


def test_a_persons_span_inside_a_tag_of_nomens_stays():
    inner = Entity(0, 5, "Lunds", "LOC", "PPL", id="wikidata:Q2167")
    outer = Entity(0, 17, "Lunds universitet", "ORG", "EDU", "gazetteer", inner=(inner,))
    assert inner in load("sv", retag=True).tag(Document("Lunds universitet", entities=[outer])).entities


def test_inner_spans_keep_their_places_in_a_long_document(tagger, monkeypatch):
    monkeypatch.setattr(sections, "MAX_UNCUT_CHARACTERS", 100)
    monkeypatch.setattr(sections, "SECTION_CHARACTERS", 30)
    spans = [(n * 21 + a, n * 21 + b, "LOC") for n in range(20) for a, b in ((0, 9), (3, 9), (6, 19))]
    [document] = read("a.xmi", as_xmi("vid qx zy. och wv då " * 20, spans))
    assert tagger.tag(document).entities == document.entities
    monkeypatch.setattr("nomen.formats.xml.nomen_xml_output._BATCH_CHARACTERS", 100)
    assert read("a.xml", written("xml", document))[0].entities == document.entities


def test_what_is_left_out_is_counted_in_one_line_from_workers_too(tmp_path):
    content = as_xmi("Ylva bor i Hjo. " * 4_000, [(0, 4, "PER"), (0, 2, "PER"), (5, 8, None), (9, 9, "LOC")])
    for name in "abcd":
        (tmp_path / f"{name}.xmi").write_text(content)
    result = nomen("tag", ".", "--jobs", "2", "--to", "jsonl", cwd=tmp_path)
    assert result.stderr.count("a.xmi and 3 more files: left out 8 spans with no label or no width\n") == 1
    with pytest.warns(NomenWarning, match="2 spans"):
        [document] = read_corpus(tmp_path / "a.xmi")
    with pytest.warns(NomenWarning, match="1 nested span,"):
        written("conll", replace(document, text="Ylva"))


def test_the_reichsanzeiger_goes_to_xmi_and_back_with_its_nested_spans_and_ids():
    def names(content):
        found = etree.fromstring(content).iter("{*}NamedEntity")
        return sorted((n.get("begin"), n.get("end"), n.get("value"), n.get("identifier", "")) for n in found)

    inner = 0
    for path in sorted(shared("data/de/reichsanzeiger/dev").iterdir())[::7]:
        [document] = read_corpus(path)
        inner += sum(len(entity.inner) for entity in document.entities)
        [through_xml] = read("a.xml", written("xml", document))
        for version in (document, through_xml):
            assert names(written("xmi", version)) == names(gzip.decompress(path.read_bytes()))
    assert inner
    files = dict(FORMATS["xmi"].code.files([document]))
    own_types = cassis.load_typesystem(files["TypeSystem.xml"].decode())
    cas = cassis.load_cas_from_xmi(io.BytesIO(next(iter(files.values()))), own_types)
    assert len(cas.select(NAMES)) == len(everything(document))


def test_a_label_of_two_types_has_the_first(tmp_path):
    [document] = read("a.conll", "Litauen\tB-LOC/ORG\nsade\tO\nYlva\tB-PRS/WRK\n")
    for name, file in FILES.items():
        [back] = read(file, written(name, document))
        assert [(entity.type, entity.label) for entity in back.entities] == [("LOC", "LOC/ORG"), ("PRS", "PRS/WRK")]


@pytest.mark.parametrize("mark", "\u200b\u200e\u202a\u202c\u2060\u2069\xa0\x0c")
def test_no_span_in_xmi_has_an_edge_that_inception_refuses(tagger, mark):
    document = tagger.tag(f"Hon kom.\n{mark}Ylva Vrenkhed{mark} bor i {mark}Hjo{mark}\n\n{mark}\n\n😀 Slut.{mark}")
    for version in (document, replace(document, sentences=tagger.sentences(document.text))):
        root = etree.fromstring(written("xmi", version))
        text = root.find("{*}Sofa").get("sofaString").encode("utf-16-le")
        for span in root.iter("{*}Sentence", "{*}Token", "{*}NamedEntity"):
            covered = text[2 * int(span.get("begin")) : 2 * int(span.get("end"))].decode("utf-16-le")
            assert covered == covered.strip(f"{mark} \n") != ""


def test_xmi_gets_a_tagset_that_a_folder_run_passes_by(tmp_path):
    result = nomen("tag", "--new-tag", "LAW", "-o", tmp_path / "a.xmi", stdin="Ylva bor i Hjo.")
    assert result.returncode == 0
    tagset = json.loads((tmp_path / "tagset.json").read_text())
    assert {"PRS/HUM", "LOC/PPL as ORG", "LAW"} < {tag["tag_name"] for tag in tagset["tags"]}
    assert len(list(read_corpus(tmp_path))) == 1


def test_xmi_to_xmi_keeps_other_layers_and_features():
    own = cassis.merge_typesystems(types())
    own.create_feature(own.get_type(NAMES), "comment", "uima.cas.String")
    knows = own.create_type("webanno.custom.Knows")
    for feature in ("Governor", "Dependent"):
        own.create_feature(knows, feature, NAMES)
    cas = cassis.Cas(own, sofa_string="😀 Ylva och Bo och Per i Hjo")
    names = [own.get_type(NAMES)(begin=a, end=b, value="PER", comment="sure") for a, b in ((2, 6), (11, 13), (18, 21))]
    cas.add_all([*names, knows(begin=11, end=13, Governor=names[0], Dependent=names[1])])
    [document] = read("a.xmi", cas.to_xmi())
    document.entities = [replace(document.entities[0], label="PRS"), Entity(24, 27, "Hjo", "LOC", id="wikidata:Q1")]
    back = cassis.load_cas_from_xmi(io.BytesIO(written("xmi", document)), own)
    assert [(name.get_covered_text(), name.value, name.comment, name.identifier) for name in back.select(NAMES)] == [
        ("Ylva", "PRS", "sure", None),
        ("Bo", "PER", "sure", None),
        ("Hjo", "LOC", None, "http://www.wikidata.org/entity/Q1"),
    ]
    assert back.select(knows.name)[0].Dependent.get_covered_text() == "Bo"


BRAT = """T7\tPerson 0 4\tYlva
T2\tLocation 16 19\tHjo
T3\tTravel 5 10;20 23\treste nog
N4\tReference T2 Wikidata:Q1\tHjo stad
N1\tReference T2 SCB:1497\tHjo
R1\tLives_in Arg1:T7 Arg2:T2\t
E1\tTravel:T3 Who:T7 To:T2
A1\tCertainty E1 High
#1\tAnnotatorNotes T7\tsame as T1?
*\tAlias T7 T2
"""


@pytest.mark.parametrize("command", ["convert", "tag"])
@pytest.mark.parametrize("settings", ["", "[entities]\nPerson\n[relations]\nLives_in\tArg1:Person, Arg2:Location\n"])
def test_brat_to_brat_keeps_relations_events_attributes_and_notes(tmp_path, command, settings):
    (tmp_path / "in").mkdir()
    files = {"a.txt": "Ylva reste till Hjo nog", "a.ann": BRAT} | ({"annotation.conf": settings} if settings else {})
    for name, content in files.items():
        (tmp_path / "in" / name).write_text(content)
    assert nomen(command, "in", "--to", "brat", "-o", "out", cwd=tmp_path).returncode == 0
    assert (tmp_path / "out/a.ann").read_text() == BRAT
    declared = (tmp_path / "out/annotation.conf").read_text().splitlines()
    assert {*settings.splitlines(), "Travel\tWho*:<ANY>, To*:<ANY>", "Certainty\tArg:<ANY>, Value:High"} < set(declared)
    assert sum(line.startswith("Lives_in") for line in declared) == 1
    [document] = read_corpus(tmp_path / "out")
    assert everything(document) == {(0, 4, "Person", ""), (16, 19, "Location", "wikidata:Q1")}
    document.entities = [Entity(11, 15, "till", "WRK", id="row 1")]
    lines = dict(FORMATS["brat"].code.files([document]))["a.ann"].decode().splitlines()
    assert set(lines) == {*BRAT.splitlines(), "T1\tWRK 11 15\ttill", "N2\tReference T1 id:row%201\ttill"}
