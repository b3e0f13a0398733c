"""Reads the lemma tables as paradigms of ordinary words, without their proper names."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from . import inflection, usage
from .frequency import zipf
from .inflection import ADJECTIVE, NOUN, OTHER, VERB
from .list_file import Credit
from .names import is_lower_case_word
from .words import words

_SIMPLEMMA = "simplemma 2.0.0 (Michal Měchura's lemmatization lists, Wiktionary, UniMorph, Morphy)"
_ORDBANK = (
    "Norsk ordbank, Nasjonalbiblioteket (spacy-lookups-data 1.0.5); model-written function words; "
    "chosen with wordfreq 3.1.1"
)
_SHARE_ALIKE = "ODbL-1.0 (lemmatization lists); CC-BY-SA-4.0 (the rest)"
CREDITS = {
    "sv": Credit(f"{_SIMPLEMMA}, chosen with wordfreq 3.1.1", _SHARE_ALIKE),
    "nb": Credit(_ORDBANK, "CC-BY-4.0 (Norsk ordbank); CC-BY-SA-4.0 (wordfreq)"),
    "nn": Credit(f"{_SIMPLEMMA}; {_ORDBANK}", f"CC-BY-4.0 (Norsk ordbank); {_SHARE_ALIKE}"),
    "de": Credit(f"{_SIMPLEMMA}; german-nouns 1.2.5 (Wiktionary); chosen with wordfreq 3.1.1", _SHARE_ALIKE),
}

_GERMAN_NON_NOUNS = {"Toponym", "Vorname", "Nachname", "Eigenname", "Straßenname", "Abkürzung", "Buchstabe", "Symbol"}
# The extract of Norsk ordbank has only the open word classes.
_BOKMAL_FUNCTION_WORDS = words("""
    jeg meg du deg han ham hun henne den det vi oss dere de dem seg man en ei et ett hverandre min mi mitt mine din di
    ditt dine sin si sitt sine hans hennes dens dets vår vårt våre deres denne dette disse slik slikt slike sånn sånt
    sånne samme selv sjøl egen eget egne annen annet andre all alt alle begge hver hvert enhver ethvert noen noe ingen
    intet ingenting hva hvem hvilken hvilket hvilke hvis hvor hvordan hvorfor når som og eller men for så samt både
    enten verken hverken at om å da fordi dersom mens siden før enn ettersom skjønt idet enda i på til av med fra ved
    over under etter mot mellom gjennom hos blant uten innen utenfor innenfor ovenfor overfor nedenfor foran bak rundt
    langs omkring ifølge tross via per pr imot igjennom inni oppi utover innover oppover nedover framfor fremfor unntatt
    inn ut opp ned inne ute oppe nede hit dit her der hjem hjemme bort borte fram frem tilbake unna inntil nær ja nei jo
    hei takk null to tre fire fem seks sju syv åtte ni ti elleve tolv tretten fjorten femten seksten sytten atten nitten
    tjue tretti førti femti seksti sytti åtti nitti hundre tusen eneste uansett forrige forbi innom fremover framover
    ifra utenom istedenfor opptil samtlige selve dagens årets verdens landets
""")


class Paradigm(NamedTuple):
    lemma: str
    part_of_speech: str
    forms: frozenset[str]


def paradigms(language_code: str) -> Iterator[Paradigm]:
    # simplemma draws on FreeLing, whose Bokmål dictionary is under the GPL.
    yield from _norsk_ordbank() if language_code == "nb" else _simplemma(language_code)
    if language_code == "de":
        yield from _german_nouns()
    if language_code == "nn":  # the frequencies are Bokmål's, so its words would pass for well-known names
        yield from (paradigm for paradigm in _norsk_ordbank() if zipf(paradigm.lemma, "nb") >= 3)


def _simplemma(language_code: str) -> Iterator[Paradigm]:
    table = dict(DefaultDictionaryFactory().get_dictionary(language_code).items())
    forms_of: dict[str, set[str]] = defaultdict(set)
    for form, lemma in table.items():
        if is_lower_case_word(form) and is_lower_case_word(lemma):
            forms_of[lemma].update((form, lemma))
    for lemma, forms in forms_of.items():
        yield Paradigm(lemma, inflection.part_of_speech(language_code, lemma, forms, table), frozenset(forms))


def _norsk_ordbank() -> Iterator[Paradigm]:
    tables = usage.spacy_table("nb_lemma_exc")
    for key, part_of_speech in {"noun": OTHER, "adv": OTHER, "verb": VERB, "adj": ADJECTIVE}.items():
        forms_of: dict[str, set[str]] = defaultdict(set)
        for form, lemmas in tables[key].items():
            for lemma in lemmas:
                if is_lower_case_word(form) and is_lower_case_word(lemma):
                    forms_of[lemma].update((form, lemma))
        yield from (Paradigm(lemma, part_of_speech, frozenset(forms)) for lemma, forms in forms_of.items())
    yield from (Paradigm(word, OTHER, frozenset({word})) for word in _BOKMAL_FUNCTION_WORDS)


def _german_nouns() -> Iterator[Paradigm]:
    with (files("german_nouns") / "nouns.csv").open(encoding="utf-8") as stream:
        for row in csv.DictReader(stream):
            if _GERMAN_NON_NOUNS.isdisjoint(row["pos"].split(",")) and not row["lemma"].isupper():
                cells = [cell for column, cell in row.items() if column != "pos" and not column.startswith("genus")]
                forms = frozenset(filter(is_lower_case_word, {cell.lower() for cell in cells}))
                yield Paradigm(row["lemma"].lower(), NOUN, forms)
