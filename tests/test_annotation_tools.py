"""Label Studio, doccano and Prodigy: what is read from their files, and which of it is gold."""

import json

import pytest
from batch_support import make
from format_support import read, refusal, written
from support import assert_refused, in_process, nomen

from nomen.corpora import read_corpus
from nomen.training.examples import read_examples
from nomen.training.recipe import Corpus

TEXTS = ["Ylva bor i Göteborg.", "Åsa bor i Malmö.", "Pelle bor i Umeå."]
LEFT_OUT = "left out 2 tasks that no annotator has submitted"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def names(document):
    return [(entity.text, entity.label or entity.tag) for entity in document.entities]


def annotation(*more, by=1, label="ORG/CRP"):
    value = {"start": 0, "end": 4, "labels": [label]}
    return {"completed_by": by, "result": [{"id": "a", "type": "labels", "value": value}, *more]}


@pytest.fixture
def export(tagger, tmp_path):
    """The first task is submitted, the second skipped, and the third has only a draft."""
    tasks = json.loads(written("label-studio", *tagger.tag_many(TEXTS)))
    tasks[0]["annotations"], tasks[1]["annotations"] = [annotation()], [{"was_cancelled": True, "result": []}]
    tasks[2]["drafts"] = [annotation()]
    make(tmp_path, {"export.json": json.dumps(tasks)})
    return tmp_path / "export.json"


@pytest.mark.parametrize(
    "steps", [[], ["convert a.conll"], ["convert a.jsonl"], ["tag a.xml"], ["tag a.json"], ["tag a.jsonl", "convert b"]]
)
def test_only_submitted_annotations_are_gold(export, steps):
    gold, told = export, []
    for command, name in map(str.split, steps):
        told += in_process(command, gold, "-o", gold := export.with_name(name), *["--to", "brat"] * (name == "b"))[1]
    report, notes = in_process("eval", gold)
    assert report.startswith("1 document") and "Strict F1 0.0" in report
    assert sum(LEFT_OUT in note for note in told + notes) == 1


def test_nor_is_a_network_taught_anything_else(export):
    with pytest.warns(UserWarning, match=LEFT_OUT):
        [[example], [], []] = read_examples(Corpus(train=[str(export)]))
    assert (example.words[0], [mention[:2] for mention in example.mentions]) == ("Ylva", [(0, 1)])


def test_an_unchecked_document_becomes_gold_when_it_is_edited(export):
    output, _ = in_process("tag", export)
    make(export.parent, {"a.xml": output.replace('SBT="HUM"', 'SBT="ANM"', 1)})
    with pytest.warns(UserWarning, match="left out 1 task "):
        assert [document.text for document in read_corpus(export.with_name("a.xml"))] == TEXTS[:2]


def test_files_with_other_tasks_skipped_are_compared_on_the_rest(tagger, export):
    tasks = json.loads(export.read_bytes())
    tasks[2]["annotations"] = [annotation()]
    make(export.parent, {"all.xml": written("xml", *tagger.tag_many(TEXTS)), "other.json": json.dumps(tasks)})
    assert in_process("eval", export, "--predicted", export.with_name("all.xml"))[0].startswith("1 document")
    [pair] = json.loads(in_process("agree", export, export.with_name("other.json"), "--json")[0])["pairs"]
    assert (pair["names"], pair["typed_f1"]) == ([1, 1], 1)


@pytest.mark.parametrize(("name", "file"), [("label-studio", "a.json"), ("prodigy", "a.jsonl")])
def test_tasks_that_were_never_sent_convert_but_are_no_gold(tagger, tmp_path, name, file):
    make(tmp_path, {file: written(name, *tagger.tag_many(TEXTS))})
    assert in_process("convert", tmp_path / file)[0].count("<ENAMEX") == 6
    assert_refused(nomen("eval", file, cwd=tmp_path), "no annotator has submitted")


def test_annotators_who_agree_on_the_spans_agree_and_their_work_goes_back_whole():
    others = [{"type": "relation", "from_id": "a", "to_id": "a"}, {"type": "choices", "value": {"choices": ["Glad"]}}]
    earlier = annotation(by=2, label="LOC") | {"updated_at": "2020"}
    annotations = [annotation(*others), annotation(by=2) | {"updated_at": "2021"}, earlier]
    [document] = read("a.json", json.dumps([{"data": {"text": TEXTS[0]}, "annotations": annotations}]))
    assert names(document) == [("Ylva", "ORG/CRP")]
    assert json.loads(written("label-studio", document))[0]["annotations"] == annotations


@pytest.mark.parametrize(
    "record",
    [
        {"text": "Ylva ler", "label": [[0, 4, "PER"]]},
        {"data": "Ylva ler", "label": [[0, 4, "PER"]]},
        {"text": "Ylva ler", "labels": [[0, 5, "PER"]]},
        {"text": "Ylva ler", "entities": [{"start": 5, "end": 8}], "label": [[0, 4, "PER"]], "Comments": []},
        {"text": "Ylva ler", "entities": [{"id": 1, "label": "PER", "start_offset": 0, "end_offset": 4}]},
        {"text": "Ylva ler" + " x" * 40_000, "label": [[0, 4, "PER"]]},
        {"text": "Ylva ler", "spans": [{"start": 0, "end": 4, "label": "PER"}]},
        {"text": "Ylva ler", "entities": [], "spans": [{"start": 0, "end": 4, "label": "PER"}], "answer": "accept"},
    ],
    ids=lambda record: " ".join(record),
)
def test_the_layouts_of_doccano_and_prodigy_are_told_by_their_content(record):
    for content in (lines(record), json.dumps([record] if len(str(record)) < 999 else record)):
        [document] = read("a.jsonl", content)
        assert names(document) == [("Ylva", "PER")]
        assert [names(back) for back in read("b.jsonl", written("jsonl", document))] == [[("Ylva", "PER")]]


@pytest.mark.parametrize(
    "fields", [{"label": "glad"}, {"label": []}, {"label": ["glad"], "Comments": []}, {"spans": [1], "answer": "Ja"}]
)
def test_a_users_own_fields_are_not_taken_for_them(fields):
    [document] = read("a.jsonl", lines({"text": "Ylva ler", **fields}))
    assert (document.fields, document.corrected) == (fields, False)


def test_spans_that_come_too_late_to_tell_the_format_are_told_of():
    with pytest.warns(UserWarning, match="--from doccano"):
        read("a.jsonl", lines(*[{"text": "Ja"}] * 300, {"text": "Ylva", "label": [[0, 4, "PER"]]}))


@pytest.mark.parametrize("start", [14, 10, 7], ids=["UTF-16", "code points", "visible characters"])
def test_doccanos_offsets_as_its_settings_count_them(start):
    [document] = read(
        "a.jsonl", lines({"text": "😀😀 👩‍🔬 e\u0301 Ylva ler åt oss alla", "label": [[start, start + 4, "PER"]]})
    )
    assert names(document) == [("Ylva", "PER")]
    assert json.loads(written("doccano", document))["label"] == [[14, 18, "PER"]]


def test_doccanos_relations_and_comments_are_kept(tmp_path):
    record = {
        "id": 1,
        "text": TEXTS[0],
        "entities": [
            {"id": 8, "start_offset": 0, "end_offset": 4, "label": "PER"},
            {"id": 5, "start_offset": 11, "end_offset": 19, "label": "TME"},
        ],
        "relations": [{"id": 1, "from_id": 8, "to_id": 5, "type": "bor i"}],
        "Comments": [{"id": 1, "comment": "osäker"}],
    }
    make(tmp_path, {"a.jsonl": lines(record)})
    in_process("tag", tmp_path / "a.jsonl", "-o", tmp_path / "b.jsonl")
    assert json.loads(in_process("convert", tmp_path / "b.jsonl", "--to", "doccano")[0]) == record
    output, [note] = in_process("convert", tmp_path / "b.jsonl", "--to", "doccano", "--scheme", "uner")
    assert json.loads(output)["relations"] == [] and "1 relation whose span is gone" in note


@pytest.mark.parametrize(
    "verdict", [{"answer": "reject"}, {"answer": "ignore"}, {"answer": "accept", "_view_id": "ner"}]
)
def test_prodigy_has_gold_only_where_a_whole_text_was_accepted(tmp_path, verdict):
    tasks = [{"text": text, "spans": [{"start": 0, "end": 3, "label": "ORG"}], **verdict} for text in TEXTS[1:]]
    make(tmp_path, {"a.jsonl": lines({"text": TEXTS[0], "_view_id": "ner_manual", "answer": "accept"}, *tasks)})
    in_process("tag", tmp_path / "a.jsonl", "--to", "prodigy", "-o", tmp_path / "b.jsonl")
    back = map(json.loads, (tmp_path / "b.jsonl").read_bytes().splitlines())
    assert [(task["answer"], len(task["spans"])) for task in back] == [("accept", 0), *[(verdict["answer"], 1)] * 2]
    output, [note] = in_process("convert", tmp_path / "b.jsonl", "--to", "jsonl")
    assert json.loads(output)["text"] == TEXTS[0] and LEFT_OUT in note
    assert '"answer"' not in in_process("tag", tmp_path / "a.jsonl", "--to", "prodigy", "--retag")[0]


def test_a_span_that_was_turned_down_in_prodigy_is_no_name():
    spans = [
        {"start": 0, "end": 4, "label": "PER", "kb_id": "Q1"},
        {"start": 5, "end": 8, "label": "LOC", "answer": "reject"},
    ]
    [document] = read("a.jsonl", lines({"text": "Ylva ler", "spans": spans, "answer": "accept"}))
    assert (names(document), document.entities[0].id) == ([("Ylva", "PER")], "Q1")
    assert document.fields["rejected_spans"] == spans[1:]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"label": [[0, 4, "PER"], [0, 99, "PER"]]}, "span 2: 0-99 is no span"),
        ({"label": [[0, 4, "PER"], [0, None]]}, "span 2: expected"),
        ({"spans": [{"start": 0, "end": 4, "label": "PER"}, 1]}, "span 2: expected"),
        ({"spans": [{"start": 0, "end": 4, "label": "PER", "text": "Berg"}]}, "not 'Berg'"),
        ({"spans": [{"start": 0, "end": 4, "label": "PER"}], "answer": "ok"}, "unknown answer"),
    ],
)
def test_a_faulty_span_gets_its_line(fields, cause):
    message = refusal("a.jsonl", "\n" + lines({"text": "Ylva ler", **fields}))
    assert message.startswith("a.jsonl:2: ") and cause in message
