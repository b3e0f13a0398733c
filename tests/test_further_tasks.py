"""Spans with labels of their own, and cues with scopes, learned by a tiny network from made-up sentences."""

import json
import re
import subprocess
import sys
from itertools import product

import pytest
from neural_support import QUICK, manifest, run, torch, transformers, write_corpus, write_encoder

import nomen
from nomen.core.document import MODEL_LABELS
from nomen.neural.scopes import Cue, Part
from nomen.notes import NomenWarning
from nomen.training.examples import read_examples
from nomen.training.recipe import Corpus

# Each line is one cue of the sentence: <the cue> and [its scope].
MARKED = [
    ["[{} sjunger] <inte> [här] ."],
    ["[{} är] <o>[glad] ."],
    ["[{} är hem]<lös> ."],
    ["[{} är] <inte> [oglad] .", "{} är inte <o>[glad] ."],
    ["[{}] <varken> [sjunger] <eller> [dansar] ."],
    ["<Nej> , {} dansar ."],
    ["{} sjunger eller dansar här ."],
    ["{} är glad ."],
]
SUBJECTS = ["Bo", "Ida"]


def cue_of(marked):
    found = {"cue": [], "scope": []}
    for count, match in enumerate(re.finditer(r"<.*?>|\[.*?\]", marked)):
        found["cue" if match[0][0] == "<" else "scope"].append([match.start() - 2 * count, match.end() - 2 * count - 2])
    return found


def record(lines, subject="Bo"):
    cues = [cue_of(line.format(subject)) for line in lines]
    return {"text": re.sub(r"[][<>]", "", lines[0].format(subject)), "negation": [cue for cue in cues if cue["cue"]]}


RECORDS = [record(lines, subject) for lines, subject in product(MARKED, SUBJECTS)]


def write_lines(path, records):
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


def offsets(answers):
    return [{key: [[s["start"], s["end"]] for s in answer[key]] for key in ("cue", "scope")} for answer in answers]


def cues_read(path, source="negation"):
    return [example.cues["negation"] for example in read_examples(Corpus([str(path)], cues={"negation": source}))[0]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cues")
    words = sorted({word for each in RECORDS for word in each["text"].split()})
    numbers = {word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "{", "}", *words])}
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 4, "intermediate_size": 64}
    torch.manual_seed(0)
    config = transformers.BertConfig(vocab_size=len(numbers), max_position_embeddings=40, **sizes)
    transformers.BertModel(config).save_pretrained(folder / "encoder")
    transformers.BertTokenizer(vocab=numbers, do_lower_case=False).save_pretrained(folder / "encoder")
    corpus = write_lines(folder / "negation.jsonl", RECORDS)
    (folder / "recipe.toml").write_text("dropout = false\npatience = 0\n")
    options = "--recipe", folder / "recipe.toml", "--model", folder / "encoder", *QUICK, "--epochs", 50
    run("train", corpus, "--cues", "negation", "--test", corpus, "-o", folder / "model", *options)
    return folder


@pytest.fixture(scope="module")
def tagger(folder):
    return nomen.load("sv", model=folder / "model")


def test_scopes_may_be_broken_or_overlap_and_cues_be_affixes_or_pairs(folder, tagger):
    for each, document in zip(RECORDS, tagger.tag_many(each["text"] for each in RECORDS), strict=True):
        assert list(document.fields[MODEL_LABELS]) == ["negation"]
        assert offsets(document.fields[MODEL_LABELS]["negation"]) == each["negation"]
    figures = {
        name.split(" negation ")[1]: score for name, score in manifest(folder / "model")["training"]["test"].items()
    }
    assert figures == {"cue F1": 100, "full F1": 100, "strict full F1": 100}


def test_an_affix_is_found_in_the_word_as_it_is_written(tagger):
    [answer] = tagger.tag("Ida är glad .\n\nBo är hem\xadlo\u0308s .").fields[MODEL_LABELS]["negation"]
    assert [span["text"] for span in answer["scope"] + answer["cue"]] == ["Bo är hem\xad", "lo\u0308s"]


def test_a_sentence_longer_than_the_window_keeps_its_scopes_near_their_cues(tagger):
    text = " ".join(["Bo sjunger inte här"] * 60)
    answers = tagger.tag(text).fields[MODEL_LABELS]["negation"]
    assert answers
    assert all(abs(span["start"] - answer["start"]) < 150 for answer in answers for span in answer["scope"])


def test_the_model_runs_without_torch(folder):
    code = "import nomen, sys; print(nomen.load('sv', model=sys.argv[1]).tag('Bo är oglad .').fields, *sys.modules)"
    said = subprocess.run([sys.executable, "-c", code, folder / "model"], capture_output=True, text=True, check=True)
    assert "'cue': [{'start': 6, 'end': 7, 'text': 'o'}]" in said.stdout
    assert "torch" not in said.stdout.split()


def test_what_is_written_can_be_learned_from(folder, tmp_path):
    corpus = folder / "negation.jsonl"
    rows, _ = run("tag", corpus, "--model", folder / "model", "--to", "conll")
    assert "är\tO\tscope1\ninte\tO\tcue1\noglad\tO\tscope1|cue2=o|scope2=glad\n.\tO\tO\n" in rows
    (tmp_path / "out.conll").write_text(rows, "utf-8")
    lines, _ = run("tag", corpus, "--model", folder / "model", "--to", "jsonl")
    written = [{"text": line["text"], **line[MODEL_LABELS]} for line in map(json.loads, lines.splitlines())]
    assert (
        cues_read(tmp_path / "out.conll", "3")
        == cues_read(write_lines(tmp_path / "out.jsonl", written))
        == cues_read(corpus)
    )


def test_a_column_of_cues_teaches_no_names(tmp_path):
    (tmp_path / "a.conll").write_text("Bo\tscope1\nsov\tscope1\nej\tcue1\n,\tO\nsa\tO\nIda\tO\n")
    [example] = read_examples(Corpus([str(tmp_path / "a.conll")], cues={"negation": "2"}))[0]
    assert (example.corpus.names, example.cues["negation"][0].parts) == (False, (Part(2, 0, 2),))


def test_the_user_is_told_of_a_scope_that_leaves_its_sentence(tmp_path):
    path = write_lines(tmp_path / "a.jsonl", [record(["[Bo sov. Ida sov] <inte>."])])
    with pytest.warns(NomenWarning, match="cut 1 scope at the edge"):
        assert cues_read(path) == [[], [Cue((Part(2, 0, 4),), (Part(0, 0, 3), Part(1, 0, 3)))]]


def test_cues_as_norec_writes_them(tmp_path):
    given = {"Cue": [["o"], ["6:7"]], "Scope": [["glad", "Bo är"], ["7:11", "0:5"]], "Affixal": True}
    bare = {"Cue": [["Nej"], ["0:3"]], "Scope": [[], []]}
    path = tmp_path / "a.json"
    path.write_text(json.dumps([{"text": "Bo är oglad .", "negation": [given]}, {"text": "Nej", "negation": [bare]}]))
    scope = Part(0, 0, 2), Part(1, 0, 2), Part(2, 1, 5)
    assert cues_read(path) == [[Cue((Part(2, 0, 1),), scope)], [Cue((Part(0, 0, 3),), ())]]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", {}, "a.jsonl:1: no field '2'"),
        ("a.jsonl", {"2": "ej"}, "expected a list"),
        ("a.jsonl", {"2": [{"cue": [[0, 2]]}]}, "cue 1: expected an object such as"),
        ("a.jsonl", {"2": [{"cue": [[0, 9]], "scope": []}]}, "0-9 is no span"),
        ("a.jsonl", {"2": [{"cue": "ej", "scope": []}]}, "expected a list of spans"),
        ("a.jsonl", {"2": [{"cue": ["ej"], "scope": []}]}, "expected a span"),
        ("a.jsonl", {"2": [{"cue": [[2, 3]], "scope": []}]}, "has no word in it"),
        ("a.jsonl", {"2": [{"cue": [["ej"], ["1:3"]], "scope": []}]}, "is 'j ', not 'ej'"),
        ("a.jsonl", {"2": [{"cue": [["ej"], ["0-2"]], "scope": []}]}, "expected offsets"),
        ("a.jsonl", {"2": []}, "no labels for the task"),
        ("a.conll", "ej\tneg\n", "'neg' beside 'ej' is no role"),
        ("a.conll", "ej\tcue1=o\n", "'o' is no part of 'ej'"),
        ("a.conll", "ej\tcue1\nnu\tscope2\n", "scope2 has no cue2"),
    ],
)
def test_a_fault_in_the_cues_is_named(folder, tmp_path, name, content, cause):
    (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps({"text": "ej nu"} | content))
    with pytest.raises(nomen.NomenError, match=cause):
        run("train", tmp_path / name, "--cues", "2", "--model", folder / "encoder", "-o", tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("source", ["aspects", "aspects=3"])
def test_spans_keep_their_labels_though_one_is_a_type_of_names(tmp_path, source):
    write_encoder(tmp_path / "encoder")
    corpus = write_corpus(tmp_path / "own.conll", person="WITNESS", place="LOC")
    run(
        "train",
        corpus,
        "--spans",
        source,
        "--test",
        corpus,
        "--model",
        tmp_path / "encoder",
        *QUICK,
        "-o",
        tmp_path / "m",
    )
    assert [task["name"] for task in manifest(tmp_path / "m")["tasks"]] == ["aspects"]
    assert list(manifest(tmp_path / "m")["training"]["test"].values()) == [100]
    records = nomen.load("sv", model=tmp_path / "m").tag("Lo Brink bor i Norra Ed .").fields[MODEL_LABELS]["aspects"]
    assert [(r["start"], r["end"], r["label"]) for r in records] == [(0, 8, "WITNESS"), (15, 23, "LOC")]


def test_a_column_of_spans_is_learned_beside_the_names(tmp_path):
    (tmp_path / "a.conll").write_text("Bo\tB-PER\tO\nlagar\tO\tO\ngod\tO\tI-praise\nmat\tO\tI-praise\n")
    [example] = read_examples(Corpus([str(tmp_path / "a.conll")], spans={"tone": "3"}))[0]
    assert (len(example.mentions), example.answers) == (1, {"tone": ["O", "O", "B-praise", "I-praise"]})


def test_sentences_with_nothing_marked_can_be_seen_less_often(folder):
    from nomen.neural.storage import load
    from nomen.training.batches import Epoch
    from nomen.training.recipe import Recipe

    network = load(folder / "model")
    for share, sentences in (1, 16), (0.5, 14), (0, 12):
        corpus = Corpus([str(folder / "negation.jsonl")], cues={"negation": "negation"}, repeat_empty=share)
        assert len(Epoch(read_examples(corpus)[0], Recipe(batch_size=1), 1, network, None, None)) == sentences


def test_scopes_keep_their_places_in_a_document_that_is_cut_into_sections(tagger, monkeypatch):
    text = "\n\n".join(each["text"] for each in RECORDS)
    whole = tagger.tag(text).fields[MODEL_LABELS]
    monkeypatch.setattr("nomen.text.sections.MAX_UNCUT_CHARACTERS", 100)
    monkeypatch.setattr("nomen.text.sections.SECTION_CHARACTERS", 100)
    assert tagger.tag(text).fields[MODEL_LABELS] == whole
