"""Tagging with a network: the shipped one, and models in the format of transformers."""

import json
import shutil
import subprocess
import sys
from itertools import pairwise, product

import huggingface_hub
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from neural_support import NETWORK_ALONE, run, write_classifier, write_encoder
from support import nomen as run_apart
from support import tags

import nomen
from nomen.core.tags import TAGS
from nomen.neural import SHIPPED, prediction
from nomen.neural.decoding import decode, span_chances
from nomen.neural.judge import Judge
from nomen.neural.windows import windows

# No list has these names, and no capital shows them.
IN_DOUBT = "igår åkte vrenkhed till krakvik med tåget"


@pytest.fixture(scope="module")
def neural():
    return nomen.load("sv", neural=True)


@pytest.fixture
def sent(monkeypatch):
    """The sentences of each call to the network."""
    calls = []

    def predict(network, sentences, tasks):
        calls.append([" ".join(words) for words in sentences])
        return prediction.predict(network, sentences, tasks)

    monkeypatch.setattr("nomen.neural.fallback.predict", predict)
    return calls


def test_tagging_without_the_network_never_imports_torch():
    code = "import sys, nomen.cli.tag, nomen.cli.train, nomen; nomen.load('sv').tag('Anna'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"torch", "transformers", "numpy"}.isdisjoint(modules)


def test_the_shipped_model_is_small_and_has_a_card():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 40_000_000
    assert "Licence" in (SHIPPED / "README.md").read_text("utf-8")


def test_the_command_line_gives_neural_names_a_subtype_and_a_confidence():
    result = run_apart("tag", "--neural", "--skip", "grammar", "--to", "jsonl", stdin=IN_DOUBT)
    assert result.stderr == ""
    names = [entity for entity in json.loads(result.stdout)["entities"] if entity["type"] != "TME"]
    assert [(e["text"], e["type"], e["subtype"]) for e in names] == [
        ("vrenkhed", "PRS", "HUM"),
        ("krakvik", "LOC", "PPL"),
    ]
    assert names[0]["method"] == "neural"
    assert 0.3 < names[0]["confidence"] < names[1]["confidence"] <= 1


def test_one_model_serves_every_language():
    alone = nomen.load("sv", **NETWORK_ALONE)
    for text in (
        "I går reiste Ylva Vrenkhed til Krakvik.",
        "Ylva Vrenkhed bur ikkje i Krakvik lenger.",
        "Gestern fuhr Ylva Vrenkhed nach Krakvik.",
        "De Schauspuierin Ylva Vrenkhed is z Krakvik geborn worn.",
    ):
        found = [(entity.text, entity.type) for entity in alone.tag(text).entities]
        assert found == [("Ylva Vrenkhed", "PRS"), ("Krakvik", "LOC")]


def test_a_scheme_selects_the_convention():
    text = "Norge avviste kravet, sa Oslo-mannen."
    entities = nomen.load("nb", scheme="norne", **NETWORK_ALONE).tag(text).entities
    assert [(entity.text, entity.label) for entity in entities] == [("Norge", "GPE_ORG"), ("Oslo-mannen", "DRV")]


def test_only_doubtful_sentences_are_sent_and_documents_share_a_batch(neural, sent):
    list(neural.tag_many(["Det regnar. Hon bor i Stockholm.", "Det var Zqarb. Vi gick hem.", IN_DOUBT]))
    assert sent == [["Det var Zqarb .", IN_DOUBT]]


def test_the_highest_handover_sends_every_sentence(neural, sent, monkeypatch):
    monkeypatch.setattr(neural.fallback, "handover", 100)
    neural.tag("Det regnar. Vi gick hem.")
    assert sent == [["Det regnar .", "Vi gick hem ."]]


def test_a_few_mentions_of_a_name_are_asked_about_and_answer_for_the_rest(neural, sent):
    analysis = neural.analyse(" ".join(f"Det var Zqarb som kom {n} gånger." for n in range(30)))
    assert len(sent[0]) == 2
    explanations = [each for each in neural.explain(analysis) if each.entity.text == "Zqarb"]
    assert len(explanations) == 30
    assert all(any("the network" in cue for cue, _ in each.cues) for each in explanations)


def test_only_the_words_around_a_doubt_are_sent(neural, sent):
    filler = "och sedan gick vi hem " * 10
    neural.tag(f"Vi åt {filler}med Zqarb {filler}igen.")
    ((excerpt,),) = sent
    assert "med Zqarb och" in excerpt
    assert len(excerpt.split()) < 10


def test_a_long_document_is_read_twice_and_asked_about_once(neural, sent, monkeypatch):
    monkeypatch.setattr("nomen.text.sections.MAX_UNCUT_CHARACTERS", 100)
    monkeypatch.setattr("nomen.text.sections.SECTION_CHARACTERS", 60)
    texts = [f"Det var Zqarb{letter} som kom." for letter in "aeiouy"]
    assert len(neural.tag("\n\n".join(texts)).entities) == len(texts)
    assert sum(map(len, sent)) == len(texts)


def test_an_endless_word_is_no_name(neural, tagger):
    for word in ("a" * 20_000, "Ab" + "c" * 20_000 + "vik"):
        for each in neural, tagger:
            assert tags(each.tag(f"Hon reste till {word} och bor i staden {word}.")) == []


def test_an_endless_word_is_no_name_to_a_schemes_head():
    assert tags(nomen.load("sv", scheme="suc", neural=True).tag(f"Hon reste till Ab{'c' * 20_000}vik i går.")) == []


def test_the_judge_goes_by_the_rules_evidence_and_by_the_encoders_states(neural, monkeypatch):
    seen = []
    judge = Judge.__call__
    monkeypatch.setattr(Judge, "__call__", lambda *given: seen.append(given) or judge(*given))
    neural.tag(IN_DOUBT)
    ((own, facts, states),) = seen
    moves = judge(own, facts, states)
    assert np.abs(moves - judge(own, 0 * facts, states)).max() > 1
    assert np.abs(moves - judge(own, facts, 0 * states)).max() > 1
    # To the last bit, so that a document in sections gives what a whole one does.
    assert np.array_equal(moves[:1], judge(own, facts[:1], states[:1]))


@pytest.mark.parametrize(
    ("options", "voice"),
    [
        ({"neural": True}, "the network"),
        ({"neural": True, "scheme": "uner"}, "the network"),
        ({"neural": True, "scheme": "suc"}, "the taught head"),
        ({"model": SHIPPED}, "the taught head"),
    ],
)
def test_a_head_is_heard_where_it_may_know_more_than_the_judge(options, voice):
    tagger = nomen.load("sv", **options)
    *_, place = tagger.explain(tagger.analyse(IN_DOUBT))
    assert place.entity.text == "krakvik"
    assert f"{voice} is for it" in dict(place.cues)


def test_names_that_the_corpora_leave_unmarked_stand(neural):
    assert ("andra världskriget", "EVN/HPL") in tags(neural.tag("Efter andra världskriget kom Zqarb hem."))


def test_the_batch_size_and_the_company_change_nothing(neural):
    texts = [f"{IN_DOUBT} {'och hem ' * (n % 4)}{n}" for n in range(12)]
    assert list(neural.tag_many(texts)) == [neural.tag(text) for text in texts]


def test_no_text_is_dropped_past_the_window(neural):
    text = " och ".join([IN_DOUBT] * 40)
    assert [entity.text for entity in neural.tag(text).entities].count("krakvik") == 40


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from([*IN_DOUBT.split(), "Zqarb", "<s>", "❤️", "\ud800", "\x00", "\r\n", "x" * 300, "."]), max_size=12
    )
)
def test_any_text_gives_whole_words_at_exact_offsets(neural, words):
    text = " ".join(words)
    entities = neural.tag(text).entities
    edges = {edge for tokens in neural.sentences(text) for token in tokens for edge in token}
    assert all(before.end <= after.start for before, after in pairwise(entities))
    for entity in entities:
        assert entity.text == text[entity.start : entity.end]
        assert {entity.start, entity.end} <= edges
        assert f"{entity.type}/{entity.subtype}" in TAGS
        assert any(map(str.isalnum, entity.text))


@given(st.lists(st.integers(1, 12), max_size=80), st.integers(36, 160))
def test_windows_fit_and_keep_each_word_once(sizes, size):
    found = list(windows([[0] * n for n in sizes], size))
    assert [word for w in found for word in range(w.keep_from, w.keep_to)] == list(range(len(sizes)))
    assert all(w.start <= w.keep_from < w.keep_to <= w.end and sum(sizes[w.start : w.end]) <= size for w in found)


@given(st.integers(0, 10_000), st.integers(1, 4))
def test_decoding_finds_the_best_legal_tag_sequence(seed, length):
    scores = np.random.default_rng(seed).normal(size=(length, 5))
    paths = product(range(5), repeat=length)
    legal = [p for p in paths if all(b % 2 or not b or a in (b - 1, b) for a, b in pairwise((0, *p)))]
    path = [0] * length
    for start, end, label in decode(scores):
        path[start:end] = [2 * label + 1] + [2 * label + 2] * (end - start - 1)
    assert tuple(path) == max(legal, key=lambda p: scores[range(length), p].sum())


@given(st.integers(0, 10_000), st.integers(1, 4))
def test_a_spans_probability_is_its_share_of_the_legal_tag_sequences(seed, length):
    chances = np.random.default_rng(seed).dirichlet(np.ones(5), length)
    expected, whole = np.zeros((length, length + 1, 2)), 0
    for path in product(range(5), repeat=length):
        if all(b % 2 or not b or a in (b - 1, b) for a, b in pairwise((0, *path))):
            names = decode(np.eye(5)[list(path)] * 9)
            touching = [1 - 0.85 * chances[a - 1, 2 * n + 1 : 2 * n + 3].sum() for a, _, n in names if a]
            weight = chances[range(length), path].prod() * np.prod(touching)
            whole += weight
            for name in names:
                expected[name] += weight
    found = span_chances(np.log(chances), 1e-30)
    assert len(found) == length * (length + 1) // 2
    for span, labels in found.items():
        np.testing.assert_allclose(labels, expected[span] / whole, rtol=1e-4)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["B-PER", "I-PER", "B-LOC"], [("Lo Brink", "PRS/HUM"), ("Ulvsta", "LOC/PPL")]),
        (["I-PER", "I-PER", "I-ORG"], [("Lo Brink", "PRS/HUM"), ("Ulvsta", "ORG/CRP")]),
        (["B-person", "E-person", "S-myth"], [("Lo Brink", "PRS/HUM"), ("Ulvsta", "PRS/MTH")]),
        (["PRS", "PRS", "WRK"], [("Lo Brink", "PRS/HUM"), ("Ulvsta", "WRK/WRT")]),
        (["OBJ", "OBJ", "EVN"], [("Lo Brink", "OBJ/PRD"), ("Ulvsta", "EVN/CLU")]),
        (["TME", "MSR", "LOC/ORG"], [("Lo", "TME/DAT"), ("Brink", "MSR/CUR"), ("Ulvsta", "LOC/PPL")]),
        (["B-PER", "B-PER", "B-MISC"], [("Lo", "PRS/HUM"), ("Brink", "PRS/HUM")]),
    ],
)
def test_a_foreign_models_labels_are_mapped(labels, expected, tmp_path):
    model = write_classifier(tmp_path, dict(zip(["Lo", "Brink", "Ulvsta"], labels, strict=True)))
    assert tags(nomen.load("sv", model=model, **NETWORK_ALONE).tag("Lo Brink bor i Ulvsta.")) == expected


@pytest.fixture(scope="module")
def stubborn(tmp_path_factory):
    """It is sure that Olbo and Tallmo are organisations, and that nothing else is a name."""
    return write_classifier(tmp_path_factory.mktemp("stubborn"), {"Olbo": "B-ORG", "Tallmo": "B-ORG"})


def test_a_users_list_rule_and_tag_always_win(stubborn, tmp_path):
    (tmp_path / "own.txt").write_text("# tag: PRS/ANM\nOlbo\nVrenk\n# tag: never\nTallmo\n")
    (tmp_path / "own.rules").write_text('rule own.boat -> OBJ/VHW 40\n    "med" [ "tallmo" ]\n')
    listed = nomen.load("sv", model=stubborn, handover=100, gazetteers=[tmp_path / "own.txt"])
    assert tags(listed.tag("Då såg Olbo och Vrenk mot Tallmo.")) == [("Olbo", "PRS/ANM"), ("Vrenk", "PRS/ANM")]
    ruled = nomen.load("sv", model=stubborn, handover=100, grammars=[tmp_path / "own.rules"])
    assert tags(ruled.tag("Vi for med Tallmo.")) == [("Tallmo", "OBJ/VHW")]
    marked = nomen.Document("Se Olbo.", entities=[nomen.Entity(3, 7, "Olbo", "WRK", "WAA")])
    assert tags(ruled.tag(marked)) == [("Olbo", "WRK/WAA")]


def test_a_users_model_outweighs_a_guess_of_the_rules(stubborn):
    text = "Vi träffade Olbo i går."
    assert ("Olbo", "PRS/HUM") in tags(nomen.load("sv").tag(text))
    found = nomen.load("sv", model=stubborn).tag(text).entities
    assert [(each.text, each.type) for each in found if each.method == "neural"] == [("Olbo", "ORG")]


def test_neural_names_feed_the_document_pass_and_the_revision_rules(stubborn, tmp_path):
    (tmp_path / "own.rules").write_text('stage revision\nrule own.club -> ORG/ATH 80\n    [ <ORG> ] "vann"\n')
    tagger = nomen.load("sv", model=stubborn, grammars=[tmp_path / "own.rules"])
    (entity,) = tagger.tag("Då Tallmo vann.").entities
    assert (entity.subtype, entity.rule) == ("ATH", "own.club")
    said = tagger.analyse("Det var Olbo. Det var Olbos.").proposals.by_span.values()
    assert any(each.method == "dca" and each.type == "ORG" for evidence in said for each in evidence)


def test_explain_shows_the_network_and_its_weight(stubborn, tmp_path):
    (tmp_path / "text.txt").write_text("Det var Olbo.")
    report, _ = run("explain", tmp_path / "text.txt", "--model", stubborn)
    assert "by    neural network.names" in report
    assert "the network's taught head (+" in report


def test_a_model_from_the_hub():
    name = "dslim/bert-base-NER"
    try:
        # The hub's own client says whether it can be reached, so that a fault in nomen's loader is no skip.
        huggingface_hub.hf_hub_download(name, "config.json")
    except huggingface_hub.errors.LocalEntryNotFoundError as error:
        pytest.skip(f"cannot reach the hub: {error}")
    tagger = nomen.load("sv", model=name, **NETWORK_ALONE)
    found = tags(tagger.tag("Peter Lindqvist works for Siemens in New York."))
    assert found == [("Peter Lindqvist", "PRS/HUM"), ("Siemens", "ORG/CRP"), ("New York", "LOC/PPL")]


def test_a_model_that_cannot_be_used_is_refused(tmp_path):
    def refusal(model):
        with pytest.raises(nomen.NomenError) as caught:
            nomen.load("sv", model=model)
        assert "\n" not in str(caught.value)
        return str(caught.value)

    assert "no such folder" in refusal(tmp_path / "absent")
    assert "cannot load the model" in refusal(tmp_path)
    write_encoder(tmp_path / "encoder")
    assert "nomen train --model" in refusal(tmp_path / "encoder")
    broken = shutil.copytree(SHIPPED, tmp_path / "broken", ignore=shutil.ignore_patterns("tokenizer.json"))
    assert "damaged" in refusal(broken)
    (broken / "nomen.json").write_text('{"format": 2}')
    assert "later release" in refusal(broken)
