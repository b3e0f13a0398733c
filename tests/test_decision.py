"""The one decision: its thresholds, the pooling over a document, and the probabilities."""

import csv
from itertools import combinations, pairwise
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import nomen as run
from support import tags

import nomen
from nomen.engine.decision.lattice import chances

SPANS = st.sets(st.tuples(st.integers(0, 7), st.integers(1, 3)).map(lambda pair: (pair[0], sum(pair))), max_size=8)


def explained(tagger, text):
    return tagger.explain(tagger.analyse(text))


def test_a_span_with_little_support_stays_untagged(tagger):
    analysis = tagger.analyse("Det blev en Mycket Lång dag, med Regn och Rusk. Slaskigt var det.")
    weak = {span for span, verdict in analysis.estimates.items() if verdict.support < 30}
    assert weak
    assert all(entity.confidence >= 0.35 for entity in tagger.result(analysis).entities)


def test_a_repetition_is_less_sure_than_what_it_repeats(tmp_path):
    (tmp_path / "my.rules").write_text('rule my.ship -> OBJ/VHW 60 "ekan" [ CAPITAL ]')
    first, second = explained(nomen.load("sv", grammars=[tmp_path / "my.rules"]), "Vi ror ekan Qzorp. Nu läker Qzorp.")
    assert (first.support, second.entity.subtype, second.decided_by.method) == (60, "VHW", "dca")
    assert second.decided_by.strength == 56


def test_many_mentions_outweigh_one(tagger):
    lines = ["Då rodde Qvarby hem.", "Det tror jag inte, sade Qvarby.", "Qvarby skrattade."] * 3
    assert tags(tagger.tag("Då for ilskan i Qvarby.")) == [("Qvarby", "LOC/PPL")]
    assert set(tags(tagger.tag(" ".join([*lines, "Då for ilskan i Qvarby."])))) == {("Qvarby", "PRS/HUM")}


def test_a_repeated_guess_gives_itself_no_evidence(tagger):
    analysis = tagger.analyse("Det var Zqarb. " * 20)
    assert {each.method for said in analysis.proposals.by_span.values() for each in said} == {"grammar"}


def test_names_in_a_list_are_evidence_for_each_other(tagger):
    assert tags(tagger.tag("Vi såg Kalmar, Zqarb och Visby."))[1] == ("Zqarb", "LOC/PPL")
    assert tags(tagger.tag("Vi såg Anna, Zqarb och Erik."))[1] == ("Zqarb", "PRS/HUM")


def test_evidence_that_lost_is_no_part_of_the_winners_support(tmp_path):
    (tmp_path / "a.rules").write_text('rule a -> OBJ/VHW 60 "ekan" [ CAPITAL ]\nrule b -> LOC/PPL 50 [ CAPITAL ] "nu"')
    [why] = explained(nomen.load("sv", grammars=[tmp_path / "a.rules"]), "Vi ror ekan Qzorp nu.")
    assert (why.support, "b" in [proposal.rule for proposal in why.beaten]) == (60, True)


def test_every_entity_has_a_confidence_in_every_output():
    text = "Anna Berg köpte 3 kilo äpplen i Lund den 3 maj."
    entities = nomen.load("sv").tag(text).entities
    assert len(entities) == 4
    assert all(0.3 <= entity.confidence <= 1 for entity in entities)
    rows = csv.DictReader(run("tag", "--to", "csv", stdin=text).stdout.splitlines())
    assert [float(row["confidence"]) for row in rows] == [entity.confidence for entity in entities]


def test_explain_gives_the_cues(tagger):
    [why] = explained(tagger, "Hon föddes i Zqarb.")
    assert dict(why.cues)["before: i"] > 0


def test_eval_tells_how_well_the_confidences_hold(tmp_path):
    def record(*spans):
        listed = ", ".join(f'{{"start": {a}, "end": {a + 1}, "type": "PRS", "confidence": 0.95}}' for a in spans)
        return f'{{"text": "a b c d", "entities": [{listed}]}}'

    (tmp_path / "gold.jsonl").write_text(record(0, 2, 4))
    (tmp_path / "theirs.jsonl").write_text(record(0, 2, 4, 6))
    report = run("eval", tmp_path / "gold.jsonl", "--predicted", tmp_path / "theirs.jsonl").stdout
    assert "0.9 to 1.0 4 95.0 75.0" in " ".join(report.split())
    assert "20.0 points apart" in report


@given(SPANS, st.randoms())
def test_rivals_share_out_the_probability_of_all_cuts(spans, random):
    spans = sorted(spans)
    odds = {span: random.uniform(0.01, 50) for span in spans}
    cuts = [cut for size in range(len(spans) + 1) for cut in combinations(spans, size)]
    weights = {cut: prod(map(odds.get, cut)) for cut in cuts if all(a[1] <= b[0] for a, b in pairwise(cut))}
    expected = [sum(weights[cut] for cut in weights if span in cut) / sum(weights.values()) for span in spans]
    assert chances(spans, list(odds.values())) == pytest.approx(expected)


def test_a_long_run_of_names_does_not_overflow(tagger):
    entities = tagger.tag("Anna Berg " * 3000).entities
    assert entities
    assert all(0 <= entity.confidence <= 1 for entity in entities)
