"""What a tagger remembers, is handed or forgets makes it quicker, and changes no tag."""

import random

import pytest
from case_files import FOLDER, read_cases

import nomen
from nomen.engine import workings
from nomen.engine.warm_start import WORTH_IT_FROM_CHARACTERS
from nomen.text.language import load_language


@pytest.fixture(scope="module")
def texts():
    sentences = [case.text for path in sorted(FOLDER.glob("sv*")) for case in read_cases(path)]
    choose = random.Random(1).sample
    found = [" ".join(choose(sentences, 20)) for _ in range(80)]
    assert sum(map(len, found)) > WORTH_IT_FROM_CHARACTERS
    return found


def _entities(tagger, texts):
    return [document.entities for document in tagger.tag_many(texts)]


def _cold(**options):
    """A language that is given as an object may have other data than the rehearsal had."""
    return nomen.Tagger(load_language("sv"), **options)


def test_a_long_run_starts_warm_and_gives_the_same(texts):
    warm, cold = nomen.load("sv"), _cold()
    assert _entities(warm, texts) == _entities(cold, texts)
    states = [len(tagger._workings.automata["grammar"].states) for tagger in (warm, cold)]
    assert states[0] > 1.5 * states[1]


def test_the_warm_start_may_come_in_the_middle_of_a_stream(texts):
    assert _entities(nomen.load("sv"), iter(texts)) == _entities(_cold(), texts)


def test_a_users_list_holds_for_the_rehearsed_words(texts, tmp_path):
    (tmp_path / "own.txt").write_text("Stockholm\nregeringen\nSverige\n", "utf-8")
    lists, texts = [nomen.Gazetteer(tmp_path / "own.txt", "WRK/WRT")], [*texts, "Hon bor i Stockholm."]
    found = _entities(nomen.load("sv", gazetteers=lists), texts)
    assert found == _entities(_cold(gazetteers=lists), texts)
    assert [entity.tag for entity in found[-1]] == ["WRK/WRT"]


@pytest.mark.parametrize("limit", ["_MAX_WORDS", "_MAX_SUMS", "_MAX_STATES", "_MAX_SYMBOLS"])
def test_making_room_changes_nothing(texts, limit, monkeypatch, tagger):
    expected = _entities(tagger, texts[:25])
    monkeypatch.setattr(workings, limit, 600)
    assert _entities(_cold(), texts[:25]) == expected
