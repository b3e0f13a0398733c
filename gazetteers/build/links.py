"""Builds the given names' genders and the packages' aliases: python -m gazetteers.build.links"""

import importlib
import pkgutil
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

import faker.providers.person
from babel import Locale

from . import organisations
from .languages import LANGUAGES, Language
from .list_file import Credit, generated
from .names import tidy

_COMMAND = "python -m gazetteers.build.links"
_GENDERS = Credit("Faker 40.83.0", "MIT", _COMMAND)
_ALIASES = Credit(
    f"Unicode CLDR (Babel 2.19.0); {organisations.CREDIT.source}",
    f"Unicode-3.0; {organisations.CREDIT.licence}",
    _COMMAND,
)
_ATTRIBUTES = {
    "man": re.compile(r"first_(romanized_)?names_male"),
    "woman": re.compile(r"first_(romanized_)?names_female"),
}
_LATIN_NAME = re.compile(r"[A-ZÀ-Þ][a-zß-ž]+")
# So many times more languages must give a name to one gender than to the other.
_TIMES_MORE = 4
_NAMES_A_LINE = 12
# These are a state, a river and a person more often than the country.
_NOT_THE_COUNTRY = {"Georgia", "Jordan", "Chad"}


def genders(locales: Iterable[str]) -> dict[str, str]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for locale in locales:
        for attribute, names in vars(importlib.import_module(f"faker.providers.person.{locale}").Provider).items():
            for gender in (gender for gender, pattern in _ATTRIBUTES.items() if pattern.fullmatch(attribute)):
                for name in filter(_LATIN_NAME.fullmatch, set(map(tidy, names))):
                    votes[name][gender] += 1
    return {
        name: gender if count >= _TIMES_MORE * (own.total() - count) else "either"
        for name, own in votes.items()
        for gender, count in own.most_common(1)
    }


def countries(language: Language) -> Iterator[list[str]]:
    """Each with its English name, unless the language uses that for another country."""
    own, english = (Locale(code).territories for code in (language.code, "en"))
    for code, name in sorted(own.items()):
        is_plain = code.isalpha() and code not in ("EU", "EZ", "UN", "QO", "XA", "XB", "ZZ")
        other = english[code]
        if (
            is_plain
            and other not in {*own.values(), *_NOT_THE_COUNTRY}
            and not re.search(r"\(|SAR|Sonderverw", name + other)
        ):
            yield [tidy(name), tidy(other)]


def acronyms(language: Language) -> Iterator[list[str]]:
    """Those of the bodies in the language's countries. Most are local and may mean others, so each is in doubt."""
    items = (item for category in organisations.read_file("json/nsi")["nsi"].values() for item in category["items"])
    pairs = set()
    for item in items:
        for key in ("brand", "operator", "network") if organisations.countries_of(item) & set(language.home) else ():
            if (short := item["tags"].get(f"{key}:short", "")).isalpha() and key in item["tags"]:
                pairs.add((tidy(item["tags"][key]), tidy(short)))
    return ([name, f"{short}?"] for name, short in sorted(pairs) if 1 < len(short) < len(name))


def _gender_lines(found: dict[str, str]) -> Iterator[str]:
    for gender in sorted(set(found.values())):
        names = sorted(name for name in found if found[name] == gender)
        yield from ("\t".join([gender, *names[at : at + _NAMES_A_LINE]]) for at in range(0, len(names), _NAMES_A_LINE))


def _write(folder: str, file_name: str, credit: Credit, lines: Iterable[str]) -> None:
    header = [
        f"# Written by `{credit.command}`. Do not edit.",
        f"# source: {credit.source}",
        f"# licence: {credit.licence}",
        "",
    ]
    generated(folder, file_name).write_text("\n".join([*header, *lines, ""]), encoding="utf-8", newline="\n")


def main() -> None:
    common = genders(locale.name for locale in pkgutil.iter_modules(faker.providers.person.__path__))
    _write("common", "genders.tsv", _GENDERS, _gender_lines({n: g for n, g in common.items() if g != "either"}))
    for language in (language for language in LANGUAGES if not language.builds_on):
        own = {
            name: gender
            for name, gender in genders(language.faker_locales).items()
            if gender not in (common[name], "either")
        }
        _write(language.code, "genders.tsv", _GENDERS, _gender_lines(own))
        places, bodies = (map("\t".join, rows) for rows in (countries(language), acronyms(language)))
        _write(language.code, "aliases.tsv", _ALIASES, chain(["# tag: LOC"], places, ["", "# tag: ORG"], bodies))


if __name__ == "__main__":
    main()
