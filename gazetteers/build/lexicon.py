"""The ordinary words of a language, their word classes, and which of them are more often names."""

from collections import defaultdict
from collections.abc import Mapping

from . import cldr, inflection, usage
from .frequency import zipf
from .inflection import ADJECTIVE, NOUN, OTHER, VERB
from .languages import Language
from .list_file import GAZETTEERS, read_entries
from .paradigms import Paradigm, paradigms

FREQUENT = 4.0  # Zipf
_TOO_FREQUENT_FOR_A_NAME = 5.2
_WELL_KNOWN = 45  # strength


class Lexicon:
    def __init__(self, language: Language, name_strengths: Mapping[str, int]) -> None:
        """`name_strengths` has the highest strength of each listed name, in lower case."""
        self.language = language
        self._name_strengths = name_strengths
        self._calendar_words = cldr.calendar_words(language.code)
        self._paradigms: dict[str, list[Paradigm]] = defaultdict(list)
        for paradigm in paradigms(language.code):
            for form in paradigm.forms:
                self._paradigms[form].append(paradigm)
        self.usually_names = self._find_usually_names()

    def zipf(self, word: str) -> float:
        return zipf(word, self.language.frequency_code)

    def has(self, word: str) -> bool:
        return word.lower() in self._paradigms

    def is_ordinary(self, word: str) -> bool:
        return self.has(word) and word.lower() not in self.usually_names

    def is_capitalised_noun(self, word: str) -> bool:
        return any(paradigm.part_of_speech == NOUN for paradigm in self._paradigms.get(word.lower(), ()))

    def words_in_use(self) -> list[str]:
        return [form for form in self._paradigms if self.zipf(form) >= 2 and form not in self.usually_names]

    def sections(self) -> dict[str, list[str]]:
        """The forms most worth their space, under their classes."""
        chosen = sorted(self._paradigms, key=lambda form: (-self._worth(form), len(form), form))
        sections: dict[str, list[str]] = defaultdict(list)
        for form in chosen[: self.language.lexicon_size]:
            sections[" ".join(self._classes(form))].append(form)
        return sections

    def _worth(self, form: str) -> float:
        if self._may_be_name(form):
            return 10
        # An unseen form of a frequent lemma is about as likely as a rare form.
        return max(self.zipf(form), *(self.zipf(paradigm.lemma) / 4 for paradigm in self._paradigms[form]))

    def _classes(self, form: str) -> list[str]:
        classes = ["common"]
        if self.is_capitalised_noun(form):
            classes.append("noun")
        if form in self.usually_names:
            return [*classes, "usually_name"]
        if self.zipf(form) >= FREQUENT:
            classes.append("frequent")
        if NOUN in classes and not usage.is_mostly_lower_case(form.title(), self.language.code):
            return classes
        usual = max(self._paradigms[form], key=lambda paradigm: (self._support(form, paradigm), paradigm.lemma))
        if form in inflection.IRREGULAR_FINITE[self.language.code]:
            return [*classes, "finite_verb"]
        if self._is_uninflected(form) or not inflection.LOOKALIKES[self.language.code].isdisjoint({form, usual.lemma}):
            return classes
        if self._is_mostly_finite(form, usual):
            return [*classes, "finite_verb"]
        return [*classes, "adjective"] if self._is_mostly_adjective(usual) else classes

    def _is_uninflected(self, form: str) -> bool:
        return any(len(paradigm.forms) == 1 and paradigm.part_of_speech == OTHER for paradigm in self._paradigms[form])

    def _is_mostly_adjective(self, paradigm: Paradigm) -> bool:
        if paradigm.part_of_speech != ADJECTIVE or self.language.capitalises_nouns:
            return paradigm.part_of_speech == ADJECTIVE
        # The tables merge an adjective with a noun of the same spelling.
        as_noun = {paradigm.lemma + "en", paradigm.lemma + "et"} & paradigm.forms
        return all(self.zipf(form) <= self.zipf(paradigm.lemma + "t") for form in as_noun)

    def _is_mostly_finite(self, form: str, paradigm: Paradigm) -> bool:
        if paradigm.part_of_speech != VERB or not inflection.is_finite(self.language.code, paradigm.lemma, form):
            return False
        # The present tense looks like a plural noun, whose definite form gives it away: platser, platserna.
        definite = max(self.zipf(form + "na"), self.zipf(form + "ne"), self.zipf(form[:-1] + "ne"))
        return not form.endswith("r") or self.language.capitalises_nouns or definite <= max(self.zipf(form) - 1.3, 0)

    def _may_be_name(self, form: str) -> bool:
        return form in self._name_strengths or form.removesuffix("s") in self._name_strengths

    def _support(self, form: str, paradigm: Paradigm) -> float:
        """How frequent the paradigm's other forms are. The mean of two, since one may be a homograph."""
        return sum(sorted(self.zipf(other) for other in paradigm.forms if other != form)[-2:]) / 2

    def _find_usually_names(self) -> set[str]:
        path = GAZETTEERS / self.language.code / "usually-names.txt"
        curated = read_entries(path) if path.exists() else set()
        # A curated list has the last word on the frequent forms.
        limit = 3.0 if curated else _TOO_FREQUENT_FOR_A_NAME
        found = {
            form
            for form in self._paradigms
            if form in self._name_strengths and form not in self._calendar_words and self._acts_as_name(form, limit)
        }
        genitives = {form + "s" for form in found if form + "s" in self._paradigms}
        return curated | found | {form for form in genitives if self.zipf(form) < self.zipf(form[:-1])}

    def _acts_as_name(self, form: str, frequency_limit: float) -> bool:
        if self.language.capitalises_nouns:
            name, code = form.title(), self.language.code
            return usage.reading(name, code) is not None and not usage.is_mostly_lower_case(name, code)
        if self.zipf(form) >= frequency_limit or self._name_strengths[form] < _WELL_KNOWN:
            return False
        others = {other for paradigm in self._paradigms[form] for other in paradigm.forms} - {form, form + "s"}
        if not others or self._is_uninflected(form) or usage.is_mostly_lower_case(form.title(), "en"):
            return False
        return self.zipf(form) >= max(map(self.zipf, others)) + 1.1
