"""Tells verbs, their finite forms and adjectives by the shape of a paradigm."""

import re
from collections.abc import Container, Set

from .words import words

NOUN, VERB, ADJECTIVE, OTHER = "noun", "verb", "adjective", "other"

IRREGULAR_FINITE = {
    "sv": words("är har hade kan kunde ska skall skulle vill ville måste bör borde vet visste sa sade kom gör"),
    "nb": words("er var har hadde kan kunne skal skulle vil ville må måtte bør burde vet sa kom ble gjør spør"),
    "nn": words(
        "er var har hadde kan kunne skal skulle vil ville må måtte bør burde veit sa kom vart blei blir vert gjer "
        "gjorde kjem går gjekk får fekk tek tok står stod ser gav gir skriv skreiv held ligg sit finn fann spør"
    ),
    "de": words("ist sind war waren sei hat hatte wird wurde wurden kann muss soll will darf mag geht gibt"),
}
# Pronouns, prepositions and adverbs whose paradigm, or whose homograph's, looks like an adjective's or a verb's.
LOOKALIKES = {
    "sv": words("all vid sen just fast precis själv sån sådan rätt grund vän"),
    "nb": words("bare mer andre se sett sette rundt in ganger lei"),
    "nn": words("all berre meir rundt sjølv slik vår bare mer andre se sett sette in ganger lei tid"),
    "de": words("ein kein mein dein sein ihr unser euer euch unter hinter während wohl jemand niemand eben bitte"),
}
_PRESENT_PARTICIPLES = {"sv": ("nde", "ende"), "nn": ("nde", "ande"), "de": ("d",)}
_NOT_FINITE = {
    "sv": re.compile(r".*([aes]|it|[nt]t|[eo]n|et|or|[gjl]t|[gjl]d)"),
    "nb": re.compile(r".*([aes]|et|tt|en|[gjlr]t)"),
    "de": re.compile(r".*(end(e[mnrs]?)?|e[mrs]|e[nt]e|st|[^t]e|[^t]en)|.*ge.{3,}|.+zu.{3,}"),
}


def part_of_speech(language_code: str, lemma: str, forms: Set[str], known_forms: Container[str]) -> str:
    if _is_verb(language_code, lemma, forms, known_forms):
        return VERB
    return ADJECTIVE if _is_adjective(language_code, lemma, forms) else OTHER


def is_finite(language_code: str, lemma: str, form: str) -> bool:
    """Whether a form of a verb is present or past."""
    if form == lemma:
        return False
    if language_code == "de":
        return not _NOT_FINITE["de"].fullmatch(form)
    stem = lemma.rstrip("ae") or lemma
    if form in (lemma + "r", stem + "er", stem + "ar"):
        return True
    if form.endswith(("de", "te", "des", "tes")):
        return not form.endswith(("ande", "ende", "andes", "endes", stem + "es")) or lemma.endswith("na")
    is_strong_past = not form.startswith(stem[:-1] if len(stem) > 2 and stem[-1] == stem[-2] else stem)
    return is_strong_past and language_code in _NOT_FINITE and not _NOT_FINITE[language_code].fullmatch(form)


def _is_verb(language_code: str, lemma: str, forms: Set[str], known_forms: Container[str]) -> bool:
    stem = lemma.removesuffix("n").removesuffix("e") if language_code == "de" else lemma.rstrip("ae")
    participles = [base + ending for base in (lemma, stem) for ending in _PRESENT_PARTICIPLES[language_code]]
    if language_code == "de":
        is_shaped_so = lemma.endswith("n") and not forms.isdisjoint({stem + "t", stem + "et"})
    else:
        presents = {lemma + "r", stem + "er", stem + "ar", stem + "de"}
        is_shaped_so = lemma[-1] in "aeåoy" and not forms.isdisjoint(presents) and lemma + "ne" not in forms
    return is_shaped_so and any(participle in known_forms for participle in participles)


def _is_adjective(language_code: str, lemma: str, forms: Set[str]) -> bool:
    endings = {"sv": (("t", "a"), ("are", "ast")), "nn": (("t", "e"), ("are", "ast")), "de": (("em", "es"),)}
    return any(all(lemma + ending in forms for ending in pair) for pair in endings[language_code])
