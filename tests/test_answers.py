"""What is counted over a corpus: the index, pairs and the map."""

import csv
import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from format_support import marked, written
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from support import in_process

import nomen
from nomen.batch import portions
from nomen.formats.answers import scratch

SPEECHES = [
    {"text": "Ylva Öberg (M) talade om EU i Lund. Öberg bor i Umeå.", "datum": "3 maj 2011", "who": {"name": "A"}},
    {"text": "Europeiska unionen och Moderaterna möttes i Lund år 1998.", "datum": "2011-09-01", "who": {"name": "=B"}},
    {"text": "Ylva Öbergs parti sa nej till EU.", "datum": "15.10.2009", "who": {"name": "A"}},
    {"text": "Hon bor i Lund."},
]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.jsonl").write_text("".join(json.dumps(each) + "\n" for each in SPEECHES))


def cells(output, *columns):
    text = output.decode() if isinstance(output, bytes) else output
    table = csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline=""))
    return [tuple(row[column] for column in columns) for row in table]


def answer(to, *options):
    return in_process("tag", "a.jsonl", "--to", to, *options)[0]


def index(*documents):
    return sorted(cells(written("index", *documents), "name", "mentions", "only_in"))


def test_aliases_join_across_documents():
    assert cells(answer("index"), "name", "mentions", "documents", "forms")[:3] == [
        ("Europeiska unionen", "3", "3", "EU (2) | Europeiska unionen (1)"),
        ("Lund", "3", "3", "Lund (3)"),
        ("Ylva Öberg", "3", "2", "Ylva Öberg (1) | Ylva Öbergs (1) | Öberg (1)"),
    ]


def test_the_index_invents_no_identity():
    text = "Herr [Vrenk PRS/HUM] kom in. [Vrenk PRS/HUM] log. Han tänkte på sin syster [Antoinette Vrenk PRS/HUM]."
    assert index(marked(text)) == [("Antoinette Vrenk", "1", ""), ("Vrenk", "2", "a")]


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("[Vrenk PRS/HUM]", "sv"),
        ("[N. O. Vrenk PRS/HUM]", "sv"),
        ("[von Vrenk PRS/HUM]", "sv"),
        ("Herr [Vrenk PRS/HUM] und Frau [Vrenk PRS/HUM]", "de"),
    ],
)
def test_a_lone_name_is_counted_in_each_document_apart(text, lang):
    found = index(*(replace(marked(text, id_), lang=lang) for id_ in "aab"))
    assert {mentions for _, mentions, _ in found} == {"1"} and {where for *_, where in found} == {"a", "b"}


@pytest.mark.parametrize(("id_", "rows"), [("p1", 1), ("#p1", 2)])
def test_an_id_joins_unless_it_points_into_its_own_file(id_, rows):
    documents = [marked("[Vrenk PRS/HUM]"), marked("[Drottningen PRS/HUM]")]
    for document in documents:
        document.entities[0].id = id_
    assert len(index(*documents)) == rows


def test_an_id_joins_across_languages():
    documents = marked("[Köpenhamn LOC/PPL] [Köpenhamns LOC/PPL]"), replace(marked("[Kopenhagen LOC/PPL]"), lang="de")
    assert index(*documents) == [("Köpenhamn", "3", "")]


@pytest.mark.parametrize(
    ("group_by", "column", "expected"),
    [
        ("year", "year", [("2009", "1"), ("2011", "2")]),
        ("datum:month", "month", [("2009-10", "1"), ("2011-05", "2")]),
        ("who.name", "who.name", [("A", "3")]),
        ("document", "document", [("a.jsonl:1", "2"), ("a.jsonl:3", "1")]),
    ],
)
def test_groups(group_by, column, expected):
    assert cells(answer("index", "--group-by", group_by, "--type", "person"), column, "mentions") == expected


def test_a_document_with_no_group_is_counted_last_and_told_of():
    output, notes = in_process("tag", "a.jsonl", "--to", "index", "--group-by", "who.name", "--type", "LOC")
    assert [row for row in cells(output, "who.name", "name", "per_million_words") if row[1] == "Lund"] == [
        ("'=B", "Lund", "111111.1"),
        ("A", "Lund", "52631.6"),
        ("", "Lund", "250000.0"),
    ]
    assert notes == ["the corpus: counted 1 document with no 'who.name' in a group with no name"]


def test_folders_are_groups_by_every_way():
    with zipfile.ZipFile("c.zip", "w") as archive:
        for name in ("10/a.txt", "9/a.txt", "9/b.txt", "c.txt"):
            archive.writestr(name, "Hon bor i Lund.")
        archive.extractall("c")
    in_process("tag", "c", "-o", "tagged/")
    options = ("--to", "index", "--group-by", "folder", "-o")
    for number, run in enumerate((("tag", "c"), ("tag", "c.zip"), ("convert", "tagged"))):
        in_process(*run, *options, f"{number}.csv")
    nomen.write(nomen.read("tagged"), "3.csv", "index", group_by="folder")
    for number in range(4):
        assert cells(Path(f"{number}.csv").read_bytes(), "folder", "mentions") == [(".", "1"), ("9", "2"), ("10", "1")]


def test_times_are_counted_by_value_where_asked_for():
    assert cells(answer("index", "--type", "TME,LOC/GPL"), "name", "forms") == [("1998", "år 1998 (1)")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--to", "index", "--group-by", "talare"], "the fields are 'datum', 'who.name'"),
        (["--to", "index", "--type", "PSR"], "unknown type 'PSR'; the types are PRS"),
        (["--to", "index", "--type", "PRS/PPL"], "PRS has the subtypes HUM"),
        (["--to", "index", "--within", "document"], "--within is for --to pairs"),
        (["--to", "xml", "--group-by", "year"], "--group-by is for --to index"),
    ],
)
def test_a_question_that_cannot_be_answered_writes_nothing(options, cause):
    with pytest.raises(nomen.NomenError, match=cause):
        in_process("tag", "a.jsonl", "-o", "out.x", *options)
    assert not Path("out.x").exists()


@pytest.mark.parametrize("to", ["index", "pairs", "geojson", "html"])
def test_neither_jobs_nor_memory_changes_the_answer(monkeypatch, to):
    Path("a.jsonl").write_text(Path("a.jsonl").read_text() * 30 + '{"text": "Herr Vrenk kom till Hjo."}\n' * 3)
    whole = answer(to, "--group-by", "year", "-j1")
    monkeypatch.setattr(portions, "BATCH_BYTES", 1000)
    monkeypatch.setattr(scratch, "ROWS_IN_MEMORY", 3)
    assert answer(to, "--group-by", "year", "-j2") == whole


@given(st.lists(st.lists(st.sampled_from(["Qva Zet", "Zet", "QVA ZET", "Ny Ord", "Ord"]), max_size=6), max_size=4))
def test_every_mention_is_counted_once(names):
    documents = [marked(" och ".join(f"[{name} PRS/HUM]" for name in each)) for each in names]
    assert sum(int(mentions) for _, mentions, _ in index(*documents)) == sum(map(len, names))


@pytest.mark.parametrize(("within", "count"), [("sentence", 1), ("paragraph", 3), ("document", 6)])
def test_what_together_means(within, count):
    document = marked(
        "[Hjo LOC/PPL] och [Lund LOC/PPL] och [Hjo LOC/PPL]. Så\nkom [Umeå LOC/PPL].\n\n[Ystad LOC/PPL] låg."
    )
    nomen.write([document, document], "p.csv", "pairs", within=within)
    found = cells(Path("p.csv").read_bytes(), "Source", "Target", "Type", "Weight", "documents")
    assert found[0] == ("Hjo", "Lund", "Undirected", "2", "2") and len(found) == count


def test_a_pair_counts_sentences_and_documents():
    document = marked("[Hjo LOC/PPL] och [Lund LOC/PPL]. Så kom [Lund LOC/PPL] och [Hjo LOC/PPL].")
    assert cells(written("pairs", document), "Weight", "documents") == [("2", "1")]


def test_namesakes_are_different_nodes():
    documents = [marked("[Vrenk PRS/HUM] i [Hjo LOC/PPL]", id_) for id_ in "abb"]
    assert cells(written("pairs", *documents), "Target") == [("Vrenk",), ("Vrenk (b)",), ("Vrenk (b) 2",)]


def test_a_list_of_thousands_gives_few_pairs():
    with pytest.warns(UserWarning, match="only the 50 most mentioned names in 1 sentence"):
        output = written("pairs", marked(", ".join(f"[Q{number} ORG/CRP]" for number in range(2000))))
    assert len(cells(output, "Source")) == 50 * 49 / 2


def test_gexf_has_the_same_edges_and_keeps_text_as_text():
    in_process("tag", "a.jsonl", "--to", "pairs", "--group-by", "year", "-o", "p.gexf")
    graph = etree.parse("p.gexf")
    labels = {node.get("id"): node.get("label") for node in graph.iter("{*}node")}
    edges = [
        (labels[e.get("source")], labels[e.get("target")], e.get("weight"), e.get("kind"))
        for e in graph.iter("{*}edge")
    ]
    assert edges == cells(answer("pairs", "--group-by", "year"), "Source", "Target", "Weight", "year") != []
    odd = etree.fromstring(written("gexf", marked('[<a "&"> ORG/CRP] och [Hjo LOC/PPL]')))
    assert '<a "&">' in odd.xpath("//@label")


def test_the_map_has_longitude_first_and_tells_what_it_lacks():
    Path("b.txt").write_text("Hon bor på Qvarnvägen 3 i Lund.", "utf-8")
    _, notes = in_process("tag", "b.txt", "-o", "b.geojson")
    collection = json.loads(Path("b.geojson").read_bytes())
    [feature] = collection["features"]
    assert (collection["type"], feature["type"], feature["geometry"]["type"]) == (
        "FeatureCollection",
        "Feature",
        "Point",
    )
    assert feature["geometry"]["coordinates"] == pytest.approx([13.19, 55.71], abs=0.02)
    assert (feature["properties"]["name"], feature["properties"]["mentions"]) == ("Lund", 1)
    assert "left out 1 place with no known coordinates" in notes[0]
    assert json.loads(written("geojson"))["features"] == []
