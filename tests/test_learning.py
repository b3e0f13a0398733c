"""The tools in bench/ that bring any language's text to nomen's terms, and learn from it."""

import pytest

import nomen
from bench.fitting.conventions import in_own_terms
from bench.fitting.texts import Text, of_written
from bench.learning.words import Usage
from bench.plans import Corpus, plan_of
from nomen.core.document import Entity
from nomen.core.tags import TAGS
from nomen.lists.loading import Lists
from nomen.rules.compiler import read_rules
from nomen.text.language import language_codes, load_language


def test_a_corpus_s_conventions_give_way_to_the_guidelines():
    line = "General Dr. Anna Qvirlow fiel in der Schlacht bei Ulm. Die SPD schwieg."
    titled, town, party = (0, 24), (50, 53), (59, 62)
    corpus = Corpus("germeval", departs_from=["event.battle"], overlooks=True)
    text = Text(line, {town: frozenset(["LOC/PPL"])}, frozenset(), [titled], with_titles=[titled], corpus=corpus)
    text = in_own_terms(text, nomen.load("de").gather_evidence(line))
    names = {line[start:end]: tags for (start, end), tags in text.names.items()}
    assert names == {"Anna Qvirlow": {"PRS/HUM"}, "Schlacht bei Ulm": {"EVN/HPL"}}
    assert party in text.doubtful and titled not in text.doubtful


@pytest.mark.parametrize("lang", language_codes())
def test_a_plan_names_only_rules_lists_and_tags_that_exist(lang):
    language = load_language(lang)
    known = {*TAGS, *read_rules(language.grammar_layers(None))[1], *(f"list.{p.stem}" for p in language.list_files())}
    assert {name for corpus in plan_of(lang).corpora for name in corpus.departs_from} <= known
    assert all(tags.issubset(TAGS) for text in of_written(lang) for tags in text.names.values())


def test_a_word_outside_the_names_is_ordinary_where_nouns_have_capitals():
    usage = Usage(Lists(load_language("de")).segmenter(), capital_nouns=True)
    usage.add("Das Qvirlbrett gehört Zabu.", [Entity(22, 26, "Zabu", "PRS", "HUM")])
    usage.add("Das Qvirlfass gehört Zorvan.")
    assert (usage.small["qvirlbrett"], usage.capital["zabu"]) == (1, 1)
    assert not (usage.small["qvirlfass"] or usage.capital["zorvan"])
