"""The tools in bench/ that label text and fit weights."""

import pytest
from support import tags

import nomen

pytest.importorskip("scipy", reason="needs the extra `test`")

from bench.fitting.rounds import as_weights, fit_rounds
from bench.fitting.texts import Text
from bench.labelling import passages
from bench.labelling.answers import apply_answers


def test_the_fitting_learns_a_context_that_no_rule_has():
    tagger, texts = nomen.load("sv"), []
    for name in (f"Zq{a}r{b}" for a in "aeiouy" for b in "bdfgklmnpt"):
        texts.append(Text(f"Vi kölhalar {name} nu.", {(12, 17): frozenset(["OBJ/VHW"])}, frozenset()))
        texts.append(Text(f"Vi stavar {name} fel.", {}, frozenset()))
    assert tags(tagger.tag("Vi kölhalar Xwyz nu.")) != [("Xwyz", "OBJ/VHW")]
    tagger.use_weights(as_weights(fit_rounds(texts, [tagger.gather_evidence(each.text) for each in texts], bool)))
    assert tags(tagger.tag("Vi kölhalar Xwyz nu.")) == [("Xwyz", "OBJ/VHW")]
    assert tags(tagger.tag("Vi stavar Xwyz fel.")) == []


def test_answers_become_offsets(monkeypatch):
    text = "Björn Vrenk bor i Hjo. Björn syns sällan. Vrenks Hjo-hus är Tallmo."
    monkeypatch.setattr(passages, "source_texts", lambda _: [text])
    passage = passages.Passage("", 0, 0, len(text), passages.text_hash(text), "news", "train")
    answers = "== 1\nBjörn Vrenk | PRS/HUM\nBjörn | PRS/HUM\n[Björn] syns | -\nVrenk | PRS/HUM | Björn Vrenk\n"
    faults = apply_answers(answers + "Hjo | LOC/PPL ORG\nTallmo | ?\nLund | LOC/PPL\n", [passage])
    assert faults == ["== 1: not in the text as whole words: Lund | LOC/PPL"]
    assert passage.mentions == [(0, 11, "PRS/HUM", "", 0), (18, 21, "LOC/PPL", "ORG", 1), (42, 48, "PRS/HUM", "", 0)]
    assert passage.doubtful == [(60, 66)]
