"""Lists, the document pass and revision, through the Python API."""

import pytest
from support import tags

import nomen
from nomen import Document, Entity
from nomen.core.tags import NAME_TYPES, TAGS
from nomen.storage.resources import GAZETTEERS


def methods(document):
    return [(entity.text, f"{entity.type}/{entity.subtype}", entity.method) for entity in document.entities]


def test_a_listed_name_of_several_words_takes_a_genitive_and_keeps_to_whole_words(tagger):
    assert methods(tagger.tag("Hon gillar Nya Zeelands natur.")) == [("Nya Zeelands", "LOC/PPL", "gazetteer")]
    assert tags(tagger.tag("Hon gillar andra världskrigets filmer, inte andra världskrigetsfilmer.")) == [
        ("andra världskrigets", "EVN/HPL")
    ]


def test_an_ambiguous_entry_needs_its_capital_to_mean_something(tagger):
    assert tags(tagger.tag("Stig på! Där finns en lund.")) == []
    assert tags(tagger.tag("Där står Stig och ser mot Lund.")) == [("Stig", "PRS/HUM"), ("Lund", "LOC/PPL")]


def test_earlier_mentions_learn_from_a_later_one(tagger):
    assert methods(tagger.tag("Matti låg på filten. Vi älskar hunden Matti. Då syntes MATTIS skål.")) == [
        ("Matti", "PRS/ANM", "dca"),
        ("Matti", "PRS/ANM", "grammar"),
        ("MATTIS", "PRS/ANM", "dca"),
    ]


def test_a_clear_context_beats_the_document(tagger):
    found = tags(tagger.tag("Läraren Anna Lund är här. Vi tackar Lund. Hon bor i Lund."))
    assert found == [("Anna Lund", "PRS/HUM"), ("Lund", "PRS/HUM"), ("Lund", "LOC/PPL")]


def test_parts_are_learned_but_not_little_ones(tagger):
    text = "Vi äger Qvintel Telecom AB nu. Då föll Qvintel Telecom, och Qvintel med. Ett AB är ett bolag."
    assert [name for name, _ in tags(tagger.tag(text))] == ["Qvintel Telecom AB", "Qvintel Telecom", "Qvintel"]


def test_a_place_in_a_longer_name_stays_a_place(tagger):
    assert tags(tagger.tag("Hon läser vid Umeå universitet. Hon gillar Umeå."))[1] == ("Umeå", "LOC/PPL")


def test_a_name_does_not_spread_to_the_place_that_it_is_called_after(tagger):
    assert tags(tagger.tag("Hon går i Qvirle skola. Hon bor i Qvirle."))[1] == ("Qvirle", "LOC/PPL")


def test_an_acronym_in_brackets_is_learned(tagger):
    found = tagger.tag("Nu växer Drak- och ballongpartiet (DKBP). Fler gillar DKBP:s idéer.").entities
    assert [(e.text, e.subtype, e.rule) for e in found[1:]] == [
        ("DKBP", "PLT", "document.acronym"),
        ("DKBP:s", "PLT", "document.acronym"),
    ]


def test_a_lower_case_mention_is_learned(tagger):
    assert tags(tagger.tag("Vi äger bolaget Qvintel.\n\nvad gör qvintel nu"))[1] == ("qvintel", "ORG/CRP")


def test_nothing_is_learned_across_documents(tagger):
    _, second = tagger.tag_many(["Vi älskar hunden Matti.", "Matti låg på filten."])
    assert tags(second) == [("Matti", "PRS/HUM")]


def test_one_name_gets_its_sense_in_each_sentence(tagger):
    text = "Nu varslar Volvo fler. Han kör en gammal Volvo. Volvo steg med 2 procent."
    assert [tag for name, tag in tags(tagger.tag(text)) if name == "Volvo"] == ["ORG/CRP", "OBJ/VHG", "OBJ/PRD"]


def test_a_place_that_acts_gets_a_role(tagger):
    acting, plain = tagger.tag("Litauen förklarade sig självständigt. Det snöar i Litauen.").entities
    assert (acting.type, acting.role, acting.method, plain.role) == ("LOC", "ORG", "revision", "")
    labelled = nomen.load(scheme="suc").tag("Litauen förklarade sig självständigt. Det snöar i Litauen.")
    assert [entity.label for entity in labelled.entities] == ["inst", "place"]


@pytest.mark.parametrize("stage", ["gazetteer", "grammar", "dca", "revision"])
def test_a_skipped_stage_decides_nothing(tagger, stage):
    text = "Vi älskar hunden Matti och Norge. Matti låg i en stulen Saab."
    assert stage in {entity.method for entity in tagger.tag(text).entities}
    assert stage not in {entity.method for entity in nomen.load(skip=[stage]).tag(text).entities}


def test_a_manual_tag_stands_and_teaches(tagger):
    given = Document("Vi såg Zill. Sedan sjönk Zill.", entities=[Entity(7, 11, "Zill", "OBJ", "VHW")])
    assert methods(tagger.tag(given)) == [("Zill", "OBJ/VHW", "manual"), ("Zill", "OBJ/VHW", "dca")]
    assert len(given.entities) == 1


def test_tag_many_streams(tagger):
    def texts():
        yield "Vi ses i Lund."
        raise AssertionError("read ahead")

    assert tags(next(tagger.tag_many(texts()))) == [("Lund", "LOC/PPL")]


def test_every_list_names_its_source_and_licence():
    lists = [path for path in GAZETTEERS.rglob("*.txt") if "build" not in path.relative_to(GAZETTEERS).parts]
    heads = {path: path.read_text("utf-8")[:2000] for path in lists}
    assert [path.name for path, head in heads.items() if "# source:" not in head or "# licence:" not in head] == []


def test_every_kind_of_name_is_listed_in_swedish(tagger):
    listed = {reading.evidence.tag for listing in tagger.lists.indexes[0].listings for reading in listing.readings}
    assert {tag for tag in TAGS if tag[:3] in NAME_TYPES} - listed == set()
