"""Builds the generated lists: python -m gazetteers.build [FOLDER...]"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from . import endings, english, legal_forms, organisations, paradigms, persons, places, weighing
from .differences import further_words, stronger_names
from .languages import LANGUAGES, SWEDISH, Language
from .lexicon import Lexicon
from .list_file import generated, write_classes, write_names
from .names import ORGANISATION, PERSON, PLACE, Name
from .weighing import Readings

_COMMON = "common"
_FOLDERS = (_COMMON, *(language.code for language in LANGUAGES))
_NAME_FILES = {
    PERSON: ("persons.txt", persons.CREDIT),
    PLACE: ("places.txt", places.CREDIT),
    ORGANISATION: ("organisations.txt", organisations.CREDIT),
}


def build(folders: Sequence[str]) -> None:
    """Every folder depends on all the lexicons, so `folders` chooses only what is written."""
    international = weighing.by_text(
        chain(persons.international(), places.international(), organisations.international())
    )
    local = {language: _local_names(language) for language in LANGUAGES}
    lexicons = {language: Lexicon(language, _strengths(international, local[language])) for language in LANGUAGES}
    common = list(chain.from_iterable(weighing.weigh_common(international, list(lexicons.values())).values()))
    if _COMMON in folders:
        _write_common(common, list(lexicons.values()))

    def weighed(language: Language) -> Iterator[Name]:
        return weighing.weigh_local(local[language], international, lexicons[language])

    for language, lexicon in lexicons.items():
        if language.code in folders:
            names, words = stronger_names(weighed(language), common), lexicon.sections()
            if base := language.builds_on:
                names, words = stronger_names(names, weighed(base)), further_words(words, lexicons[base].sections())
            _write_language(names, words, lexicon)


def _local_names(language: Language) -> Readings:
    return weighing.by_text(chain(persons.local(language), places.local(language), organisations.local(language)))


def _strengths(*collections: Readings) -> dict[str, int]:
    strengths: dict[str, int] = {}
    for readings in collections:
        for name in chain.from_iterable(readings.values()):
            strengths[name.text.lower()] = max(name.strength, strengths.get(name.text.lower(), 0))
    return strengths


def _write_common(names: Sequence[Name], lexicons: Sequence[Lexicon]) -> None:
    _write_names(_COMMON, names)
    english_words = english.english_words()
    write_classes(generated(_COMMON, "english.txt"), english.CREDIT, {"english": english_words})
    write_classes(generated(_COMMON, "legal-forms.txt"), legal_forms.CREDIT, {"legal_form": legal_forms.legal_forms()})
    ordinary = set(english_words).union(*(lexicon.words_in_use() for lexicon in lexicons))
    write_classes(generated(_COMMON, "endings.txt"), endings.CREDIT, endings.endings(names, ordinary, least_support=10))


def _write_language(names: Sequence[Name], words: Mapping[str, list[str]], lexicon: Lexicon) -> None:
    code = lexicon.language.code
    _write_names(code, names)
    write_classes(generated(code, "lexicon.txt"), paradigms.CREDITS[code], words)
    if lexicon.language is SWEDISH:
        found = endings.endings(names, set(lexicon.words_in_use()), least_support=8)
        write_classes(generated(code, "endings.txt"), endings.CREDIT, found)


def _write_names(folder: str, names: Sequence[Name]) -> None:
    for kind, (file_name, credit) in _NAME_FILES.items():
        write_names(generated(folder, file_name), credit, (name for name in names if name.kind == kind))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m gazetteers.build", description="Build the generated lists.")
    parser.add_argument("folders", nargs="*", metavar="FOLDER", help=f"{', '.join(_FOLDERS)}; all by default")
    folders = parser.parse_args().folders or _FOLDERS
    if unknown := sorted(set(folders) - set(_FOLDERS)):
        parser.error(f"no such folder: {', '.join(unknown)}")
    build(folders)


if __name__ == "__main__":
    main()
