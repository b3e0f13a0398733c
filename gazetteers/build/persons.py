"""Given names and surnames, from Faker, rigour and spaCy's word clusters."""

import importlib
import pkgutil
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.resources import files

import faker.providers.person

from . import usage
from .languages import Language
from .list_file import Credit
from .names import Name, is_plain_name, tidy, without_mangled
from .usage import GIVEN, SURNAME

CREDIT = Credit(
    "rigour 1.4.0 (names from Wikidata); Faker 40.83.0; spacy-lookups-data 1.0.5",
    "CC0-1.0 (Wikidata); MIT (the rest)",
)

_CEILINGS = {GIVEN: 85, SURNAME: 80, "personal": 75}
_FAKER_ATTRIBUTES = {GIVEN: re.compile(r"first_(romanized_)?names"), SURNAME: re.compile(r".*last_(romanized_)?names")}


def international() -> Iterator[Name]:
    languages_using: dict[tuple[str, str], set[str]] = defaultdict(set)
    for locale in pkgutil.iter_modules(faker.providers.person.__path__):
        for entry in _faker_names(locale.name):
            languages_using[entry].add(locale.name.partition("_")[0])
    renown = _wikidata_renown()
    for (text, sort), languages in languages_using.items():
        strength = min(70, max(35, renown[text]) + 5 * (len(languages) - 1))
        # Somebody is called Clinton Smith, but the class `given` would mislead the rules.
        yield _person(text, SURNAME if usage.readings(text) == [SURNAME, SURNAME] else sort, strength)
    for text, strength in renown.items():
        if (text, GIVEN) not in languages_using and (text, SURNAME) not in languages_using:
            sorts = set(usage.readings(text))
            yield _person(text, sorts.pop() if sorts in ({GIVEN}, {SURNAME}) else "personal", strength)
    listed = renown.keys() | {text for text, _ in languages_using}
    for text in usage.german_surnames():
        if text not in listed and _is_single_name(text) and "-" not in text and text.removesuffix("s") not in listed:
            yield Name(text, "PRS/HUM", SURNAME, 25, ceiling=60)


def local(language: Language) -> Iterator[Name]:
    for locale in language.faker_locales:
        for text, sort in _faker_names(locale):
            yield _person(text, sort, 70 if sort == GIVEN else 65)


def _person(text: str, sort: str, strength: int) -> Name:
    return Name(text, "PRS/HUM", sort, strength, _CEILINGS[sort])


def _faker_names(locale: str) -> set[tuple[str, str]]:
    provider = importlib.import_module(f"faker.providers.person.{locale}").Provider
    return {
        (text, sort)
        for attribute, names in vars(provider).items()
        for sort, pattern in _FAKER_ATTRIBUTES.items()
        if pattern.match(attribute) and isinstance(names, list | tuple | dict)
        for text in map(tidy, names)
        if _is_single_name(text) and not _has_false_sharp_s(text)
    }


def _has_false_sharp_s(text: str) -> bool:
    """Faker has names such as Waßer, which would take the frequency of Wasser."""
    return "ß" in text and usage.cased_zipf(text, "de") < usage.cased_zipf(text.replace("ß", "ss"), "de") - 1


def _wikidata_renown() -> Counter[str]:
    """The more scripts a name has been written in, the better known its bearers are."""
    renown: Counter[str] = Counter()
    for line in (files("rigour") / "data/names/persons.txt").read_text(encoding="utf-8").splitlines():
        spellings = [_capitalise(tidy(spelling)) for spelling in line.partition(" => ")[0].split(", ")]
        latin = [spelling for spelling in spellings if _is_single_name(spelling)]
        transcriptions = sum(spelling[:1] >= "\u0370" for spelling in spellings)
        kept = without_mangled(latin)
        for text in latin:
            is_attested = usage.international_zipf(text) > 1
            if is_attested or text in kept:
                # Among many Latin spellings, most are transcriptions that nobody bears.
                bonus = min(20, transcriptions // 3 * 5) if is_attested or len(latin) == 1 else 0
                renown[text] = max(renown[text], 25 + bonus)
    return renown


def _capitalise(name: str) -> str:
    return re.sub(r"\bMc(\w)", lambda match: "Mc" + match[1].upper(), name.title())


def _is_single_name(text: str) -> bool:
    return is_plain_name(text) and " " not in text and text[0].isupper() and not text.isupper()
