"""Base forms and referents. Most cases mark their names, so that they do not depend on what the tagger finds."""

import re
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nomen
from bench.datasets import DATA
from bench.linking import TARGETS, Tally, linked
from nomen import Document, Entity
from nomen.linking.data_files import link_files
from nomen.linking.names.aliases import read_aliases
from nomen.linking.names.customs import load_customs
from nomen.linking.names.keys import Keys
from nomen.text import sections
from nomen.text.language import language_codes, load_language

VRENK = "Herr Vrenk kom in. Vrenk log. Han tänkte på sin syster Antoinette Vrenk."


@cache
def linker(lang="sv"):
    return nomen.load(lang, link=True)


def marked(text):
    """A corrected document. [Berg] is a person, and [Lund|LOC] has another type."""
    plain, entities = "", []
    for before, name, type_ in re.findall(r"([^\[]*)(?:\[([^\]|]+)\|?(\w*)\])?", text):
        plain += before + name
        if name:
            entities.append(Entity(len(plain) - len(name), len(plain), name, type_ or "PRS"))
    return Document(plain, entities=entities, corrected=True)


def link(text, lang="sv", tagger=None):
    [document] = (tagger or linker(lang)).results([marked(text) if isinstance(text, str) else text])
    return document.entities


def referents(text, lang="sv"):
    return [entity.referent for entity in link(text, lang)]


@pytest.mark.parametrize(
    ("lang", "text", "base"),
    [
        ("sv", "[Sveriges|LOC] kung", "Sverige"),
        ("sv", "[Västerås|LOC] invånare", "Västerås"),
        ("sv", "[Anders] bok", "Anders"),
        ("sv", "[Anders'] bok", "Anders"),
        ("sv", "[SVT:s|ORG] chef", "SVT"),
        ("sv", "[SAS|ORG] chef", "SAS"),
        ("sv", "[Stockholms universitets|ORG] rektor", "Stockholms universitet"),
        ("sv", "[Röda korsets|ORG] insamling", "Röda korset"),
        ("sv", "[Danderyds sjukhus|LOC] akutmottagning", "Danderyds sjukhus"),
        ("sv", "[McDonald's|ORG] öppnar", "McDonald's"),
        ("sv", "[Andreas] bok gavs till [Andrea].", "Andreas"),
        ("sv", "[Vrenks] hatt", "Vrenk"),
        ("sv", "[Vrenks] hatt är ny, sade [Vrenks]. [Vrenks] är glad.", "Vrenks"),
        ("sv", "Hos [Vrenks]. [Vrenk] var hemma.", "Vrenk"),
        ("sv", "[Qvintel Solutions|ORG] kunder", "Qvintel Solutions"),
        ("sv", "[Jesu Kristi] ord", "Jesus Kristus"),
        ("sv", "[Kristi] är guvernör.", "Kristi"),
        ("sv", "[Göte-\nborgs|LOC] hamn", "Göteborg"),
        ("sv", "[Frihets-\noch framstegspartiets|ORG] ledare", "Frihets- och framstegspartiet"),
        ("sv", "[S t o c k h o l m s|LOC] gator", "Stockholm"),
        ("nb", "[NRKs|ORG] sjef", "NRK"),
        ("nb", "[Sandnes|LOC] innbyggere", "Sandnes"),
        ("nn", "[Noregs|LOC] statsminister", "Noreg"),
        ("de", "die Hauptstadt [Deutschlands|LOC].", "Deutschland"),
        ("de", "die Ufer des [Rheins|LOC].", "Rhein"),
        ("de", "des [Deutschen Bundestages|ORG].", "Deutscher Bundestag"),
        ("de", "am [Schwarzen Meer|LOC].", "Schwarzes Meer"),
        ("de", "am [Starnberger See|LOC].", "Starnberger See"),
        ("de", "[Goethes] Werke", "Goethe"),
        ("de", "[Johannes] Bücher", "Johannes"),
        ("de", "der Chef von [Siemens|ORG].", "Siemens"),
        ("de", "[Lydiens] Hand zitterte, und [Lydia] schwieg.", "Lydia"),
        ("de", "Er gab [Alicen] den Brief. [Alice] las.", "Alice"),
        ("bar", "[Österreichs|LOC] Haptstod", "Österreich"),
    ],
)
def test_a_base_form_loses_an_ending_and_nothing_else(lang, text, base):
    assert link(text, lang)[0].base == base


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("sv", VRENK),
        ("nb", "Herr Vrenk kom inn. Vrenk smilte. Han tenkte på sin søster Antoinette Vrenk."),
        ("nn", "Herr Vrenk kom inn. Vrenk smilte. Han tenkte på si syster Antoinette Vrenk."),
        ("de", "Herr Vrenk trat ein. Vrenk lächelte. Er dachte an seine Schwester Antoinette Vrenk."),
    ],
)
def test_a_man_is_not_his_sister(lang, text):
    assert [entity.referent for entity in linker(lang).tag(text).entities] == ["Vrenk", "Vrenk", "Antoinette Vrenk"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Ylva Vrenk] kom. [Vrenks] hund och [Ylva] och [Y. Vrenk].", ["Ylva Vrenk"] * 4),
        ("[VRENK] VANN. [Vrenk, Ylva] föddes 1950.", ["Ylva Vrenk"] * 2),
        ("[Nils Olof Vrenk], [N. O. Vrenk], [Nils Vrenk] och [Nisse].", ["Nils Olof Vrenk"] * 4),
        ("[Carl Wrenk] och [Karl Vrenk].", ["Carl Wrenk"] * 2),
        ("[Vrenk] log. Han tänkte på [Ylva Vrenk].", ["Vrenk", "Ylva Vrenk"]),
        ("Herr [Vrenk] såg sin syster [Ylva Vrenk]. [Vrenk] log.", ["Vrenk", "Ylva Vrenk", "Vrenk"]),
        ("Herr [Vrenk], fru [Vrenk] och fröken [Vrenk].", ["herr Vrenk", "fru Vrenk", "fröken Vrenk"]),
        ("[Ylva Vrenk] och [Per Vrenk]. Fru [Vrenk] log.", ["Ylva Vrenk", "Per Vrenk", "Ylva Vrenk"]),
        ("[Ylva Vrenk] och [Per Vrenk]. [Vrenk] sade att hon kom.", ["Ylva Vrenk", "Per Vrenk", "Ylva Vrenk"]),
        ("Doktor [Bo Vrenk] och [Per Vrenk]. Doktor [Vrenk] log.", ["Bo Vrenk", "Per Vrenk", "Bo Vrenk"]),
        ("[Bo Vrenk] kom. [Vrenk] log. [Per Vrenk] kom. [Vrenk] log.", ["Bo Vrenk"] * 2 + ["Per Vrenk"] * 2),
        ("[Per Vrenk] kom till familjen [Vrenk].", ["Per Vrenk", "familjen Vrenk"]),
        ("[Per Vrenk] skrev till pappa [Vrenk].", ["Per Vrenk", "pappa Vrenk"]),
        ("[Per Vrenk] kom. Pappa [Per] log.", ["Per Vrenk"] * 2),
        ("[Ylva Vrenk] kom." + " [Ylva] log." * 4 + " [Vrenk] teg.", ["Ylva Vrenk"] * 5 + ["Vrenk"]),
        ("[Ylva Vrenk] kom." + " [Ylva] log." * 4 + " [Vrenk] teg. Hon gick.", ["Ylva Vrenk"] * 6),
        ("[Ylva Vrenk] kom." + " [Ylva] log." * 4 + " Fru [Vrenk] teg.", ["Ylva Vrenk"] * 5 + ["fru Vrenk"]),
        ("[Per Martin] kom. Fru [Martin] log.", ["Per Martin", "fru Martin"]),
        ("[Ylva] log. " * 5 + "Då tog [Ylva Klockan].", ["Ylva"] * 5 + ["Ylva Klockan"]),
        ("[Per Vrenk] och [Per Vrenk d.y.]", ["Per Vrenk", "Per Vrenk d.y."]),
        ("[Gustav III] dog." + " Åren gick." * 400 + " [Gustav] dukade.", ["Gustav III", "Gustav"]),
        ("Herr [Lund] for till [Lund|LOC].", ["Lund (PRS)", "Lund"]),
        ("[Qvintel Telecom AB|ORG] ([QTA|ORG]), [Qvintel|ORG] och [QTA:s|ORG] vd", ["Qvintel Telecom AB"] * 4),
        ("[NQF|ORG] växer, säger [Nordiska Qvintel Föreningen|ORG].", ["Nordiska Qvintel Föreningen"] * 2),
        ("[Qvintel Data|ORG], [Qvintel Bygg|ORG] och [Qvintel|ORG]", ["Qvintel Data", "Qvintel Bygg", "Qvintel"]),
        ("[Volvo Cars|ORG] ägs inte av [AB Volvo|ORG].", ["Volvo Cars", "Volvo"]),
        ("[Uppsala län|LOC] och [Uppsala|LOC]", ["Uppsala län", "Uppsala"]),
        ("[Qvintel Lux 920|OBJ] eller [Lux 920|OBJ]", ["Qvintel Lux 920"] * 2),
        ("[Högsta domstolen|ORG] prövar målet. [HD|ORG] dömer.", ["Högsta domstolen"] * 2),
        ("[Svenska Dagisförbundet|ORG] ([SD|ORG])", ["Svenska Dagisförbundet"] * 2),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) else "",
)
def test_short_forms_join_their_full_name_and_namesakes_stay_apart(text, expected):
    assert referents(text) == expected


@pytest.mark.parametrize(
    ("lang", "type_", "names", "referent"),
    [
        ("sv", "ORG", "M, Moderaterna, moderaternas", "Moderaterna"),
        ("sv", "ORG", "EU, EU:s, Europeiska Unionen", "Europeiska unionen"),
        ("sv", "ORG", "HD", "HD"),
        ("sv", "LOC", "Wenersborg, VÄNERSBORG, vänersborg", "Vänersborg"),
        ("sv", "LOC", "Gefle, Gävle", "Gävle"),
        ("sv", "LOC", "Sweden, Sverge, Sveriges", "Sverige"),
        ("nb", "ORG", "Ap, Arbeidarpartiet", "Arbeiderpartiet"),
        ("nn", "LOC", "Noreg, Norge", "Norge"),
        ("de", "ORG", "EU, Europäischen Union", "Europäische Union"),
        ("de", "ORG", "Roten Kreuz, Rote Kreuz", "Rotes Kreuz"),
        ("de", "LOC", "Cöln, Koeln", "Köln"),
        ("bar", "LOC", "Minga, München", "München"),
    ],
)
def test_aliases_and_old_spellings_hold_across_documents(lang, type_, names, referent):
    assert {referents(f"[{name}|{type_}]", lang)[0] for name in names.split(", ")} == {referent}


@pytest.mark.parametrize("lang", language_codes())
def test_no_written_alias_is_given_to_two_things(lang):
    language = load_language(lang)
    keys, things = Keys(language, load_customs(language)), {}
    for path in link_files(language, "aliases*.tsv"):
        for type_, names in read_aliases(path) if path.parent.name == "links" else ():
            for name in (name for name in names if not name.endswith("?")):
                assert things.setdefault((type_, keys.of(name, type_)), names[0]) == names[0], (path.name, name)


def test_what_a_person_has_linked_stays_and_reaches_the_other_mentions():
    document = marked("[Ylva Vrenk] och [Vrenk]. [Lunds|LOC] gator.")
    document.entities[0].id, document.entities[0].referent = "p7", "Ylva Vrenk (1950–)"
    first, second, town = link(document)
    assert (second.id, second.referent) == (first.id, first.referent) == ("p7", "Ylva Vrenk (1950–)")
    assert town.id.startswith("geonames:")
    assert document.entities[1].referent == ""


def test_mentions_with_different_ids_are_different_things():
    document = marked("[Per Vrenk], [Per Vrenk] och [Per Vrenk]")
    document.entities[0].id, document.entities[1].id = "a", "b"
    found = [(entity.referent, entity.id) for entity in link(document)]
    assert found == [("Per Vrenk (a)", "a"), ("Per Vrenk (b)", "b"), ("Per Vrenk", "")]


def test_manual_tags_are_linked_with_nomens_own():
    document = Document("Zork Qvint kom. Sedan gick Qvint.", entities=[Entity(0, 10, "zork qvint", "PRS", "HUM")])
    assert [(e.method == "manual", e.referent) for e in linker().tag(document).entities] == [
        (True, "Zork Qvint"),
        (False, "Zork Qvint"),
    ]


def test_a_linked_document_is_not_taken_for_a_corrected_one():
    once = linker().tag("Ylva Vrenk kom till Lunds kommun den 3 maj 2020 med 40 kronor.")
    assert [entity.value for entity in once.entities[2:]] == ["2020-05-03", 40]
    assert linker().tag(once) == once


def test_a_long_document_is_linked_across_its_sections(monkeypatch):
    monkeypatch.setattr(sections, "MAX_UNCUT_CHARACTERS", 100)
    monkeypatch.setattr(sections, "SECTION_CHARACTERS", 100)
    text = "Vrenk sade inget.\n\n" + "Det regnade hela dagen.\n\n" * 20 + "Till sist kom Ylva Vrenk hem."
    assert [entity.referent for entity in linker().tag(text).entities if entity.type == "PRS"] == ["Ylva Vrenk"] * 2


def test_nothing_of_linking_is_loaded_unless_it_is_asked_for():
    code = f"import nomen, sys; e = nomen.load('sv').tag({VRENK!r}).entities[0]; print(e.referent, *sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert loaded.startswith(" ")
    assert "nomen.linking" not in loaded


_PIECES = [
    "Ylva",
    "Vrenk",
    "Vrenks",
    "Per",
    "fru",
    "Bror",
    "V.",
    "d.y.",
    "EU",
    "AB",
    "s",
    ":s",
    "'",
    ",",
    "-\n",
    "(",
    "&",
    "İ",
]
_NAMES = st.tuples(st.lists(st.sampled_from(_PIECES), min_size=1, max_size=4), st.sampled_from(["PRS", "ORG", "LOC"]))


@given(st.lists(_NAMES, max_size=12), st.sampled_from(["sv", "de"]), st.sampled_from([" ", " (", ". Han "]))
def test_any_name_gets_a_base_and_a_referent_whatever_came_before(names, lang, gap):
    text = gap.join(f"[{' '.join(words)}|{type_}]" for words, type_ in names)
    first = link(text, lang)
    assert all(entity.base and entity.referent for entity in first)
    assert link(text, lang) == first


@pytest.mark.skipif(not DATA.is_dir(), reason="the corpora in ../shared/data are absent")
def test_the_labelled_documents_meet_the_targets():
    tally = Tally()
    for _, found, endings in linked("dev", "sv"):
        tally.add(found, endings)
    assert all(tally.figure(name) >= target for name, target in TARGETS.items())
