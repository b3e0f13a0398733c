"""Floors for strict F1 on the dev sets, about a point under what docs/accuracy.md gives."""

from functools import partial

import pytest

import nomen
from bench.datasets import DATA, SETS
from bench.labelling.gold import Scores, gold_document, passages_of

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the corpora in ../shared/data are absent")
FLOORS = {"webbnyheter": 89.5, "norne-nb": 93.5, "norne-nn": 90, "germeval": 81, "bar-wiki": 71}


@pytest.mark.parametrize(("name", "floor"), FLOORS.items())
def test_a_language_keeps_its_score(name, floor):
    assert 100 * SETS[name].score("dev", partial(nomen.load, SETS[name].lang)).strict.f1 >= floor


def test_whole_documents_keep_their_score_and_their_confidences_hold(tagger):
    scores = Scores()
    for passage in passages_of("dev"):
        gold = gold_document(passage)
        scores.add(passage, gold.entities, tagger.tag(gold.text).entities)
    assert 100 * scores.score().f1 >= 82.5
    assert scores.calibration.gap < 0.04
