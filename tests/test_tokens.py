"""Tokens and sentences, seen through CoNLL output and through the names that depend on them."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import nomen, tags

from nomen import Document
from nomen.formats.segmenting import sentence_tokens


def cut(text):
    """The text with | between tokens and ‖ between sentences."""
    sentences = sentence_tokens(Document(text, lang="sv"))
    return "‖".join("|".join(text[start:end] for start, end in tokens) for tokens in sentences)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hon kom. Han gick!", "Hon|kom|.‖Han|gick|!"),
        ("Vi såg bl.a. Lund, t.ex. domen.", "Vi|såg|bl.a.|Lund|,|t.ex.|domen|."),
        ("Det sade prof. Berg och K.-G. Ek.", "Det|sade|prof.|Berg|och|K.-G.|Ek|."),
        ("Köp mjölk, bröd osv. Det räcker.", "Köp|mjölk|,|bröd|osv|.‖Det|räcker|."),
        ("SVT:s chef i S:t Olof sa: nej", "SVT:s|chef|i|S:t|Olof|sa|:|nej"),
        ("Upplands-Bro, H&M och O'Brien", "Upplands-Bro|,|H&M|och|O'Brien"),
        ("barn- och ungdomsvård", "barn-|och|ungdomsvård"),
        ("Det steg 3,5 % kl. 14.30 (2019/20:1).", "Det|steg|3,5|%|kl.|14.30|(|2019/20:1|)|."),
        ("Se https://a.example/Lund?x=1. Skriv till a@b.se.", "Se|https://a.example/Lund?x=1|.‖Skriv|till|a@b.se|."),
        ('"Vem där?" frågade hon.', '"|Vem|där|?|"|frågade|hon|.'),
        ("Ny bro invigd\nAnna Berg klippte bandet.", "Ny|bro|invigd‖Anna|Berg|klippte|bandet|."),
        ("Hon bor sedan\nlänge i byn.", "Hon|bor|sedan|länge|i|byn|."),
        ("Hon bor i Stock-\nholm nu.", "Hon|bor|i|Stock-\nholm|nu|."),
        ("Vänta... nej", "Vänta|...|nej"),
    ],
)
def test_tokens_and_sentences(text, expected):
    assert cut(text) == expected


def test_a_name_is_found_across_a_wrapped_line(tagger):
    text = "Utredningen som lades fram i går har letts av den erfarna juristen Ylva\nVrenkhed och väcker kritik."
    assert ("Ylva\nVrenkhed", "PRS/HUM") in tags(tagger.tag(text))


def test_a_headline_does_not_run_into_the_text(tagger):
    found = tags(tagger.tag("Stor seger för Anna\nKalle Berg blev tvåa i loppet, som kördes i hård vind och kyla."))
    assert found == [("Anna", "PRS/HUM"), ("Kalle Berg", "PRS/HUM")]


@pytest.mark.parametrize(
    "name",
    [
        unicodedata.normalize("NFD", "Jönköping"),
        "Jön\u00adköping",
        "Jön-\nköping",
        "Jön-\r\nköping",
        "Jön=\nköping",
        "Jön¬\nköping",
        "Jön-köping",
        "Hwetlanda",
        "Wäſterwik",
        "JÖNKÖPING",
    ],
)
def test_a_name_is_found_however_it_is_typed(tagger, name):
    [entity] = tagger.tag(f"Hon flyttade från {name} som ung.").entities
    assert (entity.text, entity.type, entity.rule[:5]) in {(name, "LOC", "list."), (name, "LOC", "place")}
    assert tagger.tag(f"Hon gillar {name} bäst.").entities[0].method == "gazetteer"


def test_case_is_judged_line_by_line(tagger):
    text = "jag träffade anna lindqvist i umeå\nHär växer en lund.\nBRAND I KALMAR I NATT"
    assert [name for name, tag in tags(tagger.tag(text)) if tag != "TME/DAT"] == ["anna lindqvist", "umeå", "KALMAR"]


def test_signs_and_addresses_stay_outside(tagger):
    found = tags(tagger.tag("Sol i #Malmö 😎 se www.example.se/Lund och hälsa @Kalle!!!"))
    assert found == [("Malmö", "LOC/PPL"), ("Kalle", "PRS/HUM")]


def test_given_tokens_are_not_split(tagger):
    document = Document("Lund/Malmö och Umeå", sentences=[[(0, 10), (11, 14), (15, 19)]])
    assert {entity.text for entity in tagger.tag(document).entities} <= {"Lund/Malmö", "Umeå"}
    assert tagger.tag(document).entities[-1].text == "Umeå"


def test_conll_output_shows_the_tokens():
    assert nomen("tag", "--to", "conll", stdin="Vi ses i Lund.").stdout.split()[::2] == ["Vi", "ses", "i", "Lund", "."]


PIECES = [
    "Anna",
    "i",
    " ",
    " ",
    ".",
    ". ",
    "\n",
    "\r\n",
    "-",
    "'",
    ":s",
    "3",
    "\u00ad",
    "\u0308",
    "😀",
    "\x1e",
    "\ufeff",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_tokens_are_in_order_and_leave_out_no_letter(text):
    tokens = [token for sentence in sentence_tokens(Document(text, lang="sv")) for token in sentence]
    edges = [0, *(edge for token in tokens for edge in token), len(text)]
    assert edges == sorted(edges)
    between = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    assert not any(character.isalnum() for character in between)


def test_a_long_text_is_tagged_as_its_parts(tagger):
    part = "Vi bor i Lund.\n\nhej från göteborg\n\n"
    entities = tagger.tag(part * 20_000).entities
    assert [(e.start % len(part), e.text) for e in entities] == [(9, "Lund"), (25, "göteborg")] * 20_000
