"""Tokens and sentences, seen through CoNLL output and through the names that depend on them."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import nomen, tags

from nomen import Document, load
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
        ("Anna Berg\tLund    1987", "Anna|Berg‖Lund‖1987"),
        ("Namn:\tAnna  Berg", "Namn|:|Anna|Berg"),
        ("Vi  såg   Anna   Berg  där.", "Vi|såg|Anna|Berg|där|."),
        (f"Anna Berg{' ' * 40}Olof Ek\nOrdförande    Kassör", "Anna|Berg‖Olof|Ek‖Ordförande‖Kassör"),
        (
            "Till Anna.Berg+x@Lund.Se, A.EK(at)LU.SE. Se WWW.LU.SE.",
            "Till|Anna.Berg+x@Lund.Se|,|A.EK(at)LU.SE|.‖Se|WWW.LU.SE|.",
        ),
        ("Ulm² har 12 km² skog.¹ Lund[12] har 3 m³.", "Ulm|²|har|12|km²|skog|.|¹‖Lund|[12]|har|3|m³|."),
        ("Av Joh. Fr. Ek och Th. Berg.", "Av|Joh.|Fr.|Ek|och|Th.|Berg|."),
        ("Vi läste Joh. Det tog tid.", "Vi|läste|Joh|.‖Det|tog|tid|."),
        ("Han bröt ett ax. Anna log.", "Han|bröt|ett|ax|.‖Anna|log|."),
        ("Det ökar åter.CDON vann!Lund kom tvåa.", "Det|ökar|åter|.‖CDON|vann|!‖Lund|kom|tvåa|."),
        ("Av dr.Berg i St.Olof med ASP.NET", "Av|dr.|Berg|i|St.|Olof|med|ASP.NET"),
        ("min iPad´s skal och Anders´ bok", "min|iPad´s|skal|och|Anders´|bok"),
        ("Herr K a r l N y s t r ö m i H j o talade.", "Herr|K a r l|N y s t r ö m|i|H j o|talade|."),
        ("Vi var i L u n d i går och H e l s i n k i vann.", "Vi|var|i|L u n d|i|går|och|H e l s i n k i|vann|."),
        ("Av C J L Almqvist, del A i B", "Av|C|J|L|Almqvist|,|del|A|i|B"),
        ("Där satt nog Ylva\nVrenkhed och\nOlof.", "Där|satt|nog|Ylva|Vrenkhed|och|Olof|."),
        ("Vi läser Dagens\nNyheter.", "Vi|läser|Dagens|Nyheter|."),
        ("Hälsningar från Anna\nStockholm", "Hälsningar|från|Anna‖Stockholm"),
        ("Så gick det till\nPolisen berättar", "Så|gick|det|till‖Polisen|berättar"),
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
        "Jön⸗\nköping",
        "Jo\u0364nko\u0364ping",
        "Iönköping",
        "Jtalien",
        "J ö n k ö p i n g",
        "J Ö N K Ö P I N G",
        "Upplands - Bro",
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


@pytest.mark.parametrize("mark", ["¹", "²", "¹²", "³,⁴", "⁽⁵⁾", "[3]", "[3][14]", "*", "**", "†"])
def test_a_footnote_mark_changes_nothing(tagger, mark):
    text = "Sverige{0} har sjöar.{0} Det sade Ylva Vrenkhed{0}, 51, i Norrköping{0}."
    marked, plain = (tagger.tag(text.format(each)).entities for each in (mark, ""))
    assert [(e.text, e.tag, e.confidence) for e in marked] == [(e.text, e.tag, e.confidence) for e in plain]
    assert [entity.text for entity in marked] == ["Sverige", "Ylva Vrenkhed", "Norrköping"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Anna Berg¹ Olof Ek²", ["Anna Berg", "Olof Ek"]),
        ("| Anna Berg | Olof Ek |", ["Anna Berg", "Olof Ek"]),
        ("Vi har Alvedon® och Microsoft® Windows™ hemma.", ["Alvedon", "Microsoft® Windows"]),
        ("Tåget går på sträckan Malmö–Lund.", ["Malmö", "Lund"]),
        ("Anna Berg - Olof Ek", ["Anna Berg", "Olof Ek"]),
        ("Först står Olov Rudbeck d. ä. och sedan Anna Berg.", ["Olov Rudbeck d. ä.", "Anna Berg"]),
        ("SVT:s CHEF HETER ANNA LINDQVIST I BORÅS", ["SVT:s", "ANNA LINDQVIST", "BORÅS"]),
        ("Han fick covid-19 hos 3M.", ["covid-19", "3M"]),
        ("Han läste bibeln.", ["bibeln"]),
    ],
)
def test_where_names_end(tagger, text, names):
    assert [entity.text for entity in tagger.tag(text).entities] == names


@pytest.mark.parametrize("name", ["skog- och myrlagen", "Stora Wattnets vänner", "lagen om Café Thé", "888Qvirl"])
def test_a_listed_name_is_found_as_it_is_written(tmp_path, name):
    (tmp_path / "names.txt").write_text(f"# tag: WRK/PRJ\n{name}\n", "utf-8")
    own = load("sv", gazetteers=[tmp_path / "names.txt"])
    [found] = own.explain(own.analyse(f"Det står i {name} att vi får."))
    assert (found.entity.text, found.entity.rule) == (name, "list.names")


def test_german_as_it_was_printed_and_typed():
    text = "Herr S ch m i d t aus Koeln wohnt in der Goetheſtr. 12 in Caſſel, nicht in Sachſen⸗\nAnhalt."
    found = [entity.text for entity in load("de").tag(text).entities]
    assert found == ["S ch m i d t", "Koeln", "Goetheſtr. 12", "Caſſel", "Sachſen⸗\nAnhalt"]


def test_given_letters_are_read_as_one_word(tagger):
    text = "Vi bor i L u n d nu"
    document = Document(text, sentences=[[word.span() for word in re.finditer(r"\S+", text)]])
    assert tags(tagger.tag(document)) == [("L u n d", "LOC/PPL")]


def test_no_token_in_conll_has_a_space():
    output = nomen("tag", "--lang", "sv", "--to", "conll", stdin="Vi bor i U m e å¹.").stdout
    assert output.split()[6:16] == ["U", "B-LOC", "m", "I-LOC", "e", "I-LOC", "å", "I-LOC", "¹", "O"]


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
    *["\t", "   ", "¹", "[3]", "*", "™", "@", "L u n", " d", "⸗", "!"],
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_tokens_are_in_order_and_leave_out_no_letter(text):
    tokens = [token for sentence in sentence_tokens(Document(text, lang="sv")) for token in sentence]
    edges = [0, *(edge for token in tokens for edge in token), len(text)]
    assert edges == sorted(edges)
    between = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    assert not any(character.isalnum() for character in between)


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_names_begin_and_end_where_tokens_do(tagger, text):
    starts, ends = ({token[side] for sentence in tagger.sentences(text) for token in sentence} for side in (0, 1))
    assert all(entity.start in starts and entity.end in ends for entity in tagger.tag(text).entities)


def test_a_long_text_is_tagged_as_its_parts(tagger):
    part = "Vi bor i Lund.\n\nhej från göteborg\n\n"
    entities = tagger.tag(part * 20_000).entities
    assert [(e.start % len(part), e.text) for e in entities] == [(9, "Lund"), (25, "göteborg")] * 20_000


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Då kom dr . H . Vrenk . Han log .", [["Då", "kom", "dr .", "H .", "Vrenk", "."], ["Han", "log", "."]]),
        ("Till Stock¬holm och Nya⸗ Guinea", [["Till", "Stock¬holm", "och", "Nya⸗ Guinea"]]),
    ],
)
def test_text_that_another_program_has_cut_keeps_its_words(tagger, text, sentences):
    assert [[text[start:end] for start, end in tokens] for tokens in tagger.sentences(text)] == sentences
