"""Fits a user's entries to running text: gives them back their case, and weighs those of a register."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice, repeat

from nomen.core.features import COMMON, FUNCTION_WORD
from nomen.core.tags import NEVER, TAGS, USUAL_TAGS
from nomen.lists.entries import Entry, Section
from nomen.lists.index import ListIndex, Listing, entry_words
from nomen.text.language import Language
from nomen.text.tokens import Tokeniser

# Nobody has asked of each name in a longer list whether it also means something else.
REGISTER_FROM = 500
_SAMPLE_ENTRIES = 5_000
_IN_ONE_CASE = 0.9
# Names that running text often writes without a capital. So may a user's own kinds be, such as laws and diseases.
_OFTEN_SMALL = ("OBJ/MDC", "OBJ/FWP", "WRK/PRJ", "EVN", "TME", "MSR", NEVER)
# Names that always have one, so that a list of them in small letters has lost its capitals.
_WITH_A_CAPITAL = ("PRS", "LOC", "OBJ/VH")
# So has one of organisations, unless nearly all are ordinary words, as boards and councils are.
_ORDINARY_SHARE = 0.75
_LONGEST_SHORT_ACRONYM = 2

_WELL_KNOWN = 80
_AS_NEW_NAME = 75
_AS_ORDINARY_WORD = 45
_AS_RARE_MEANING = 20


class Weighing:
    def __init__(self, built_in: ListIndex, language: Language) -> None:
        self._built_in = built_in
        self._genitive = language.genitive
        self._tokeniser = Tokeniser(language)
        self._section = cache(replace)

    def fitted(self, entries: Iterable[Entry], is_table: bool, weigh: bool | None) -> Iterator[Entry]:
        """`weigh` is the user's word on whether the list is a register. The list format means its case."""
        entries = iter(entries)
        sample = list(islice(entries, _SAMPLE_ENTRIES))
        names = [text for text, _, _ in sample if text.lower() != text.upper()]
        in_one_case = max(sum(map(str.isupper, names)), sum(map(str.islower, names))) >= _IN_ONE_CASE * len(names)
        ordinary = sum(all(self._has_class(word, COMMON) for word in name.split()) for name in names)
        with_a_capital = _WITH_A_CAPITAL if ordinary > _ORDINARY_SHARE * len(names) else (*_WITH_A_CAPITAL, "ORG")
        for entry, is_register in _by_kind(chain(sample, entries), weigh):
            text, section, line = entry
            is_weighed = is_register and section.tag != NEVER
            is_recased = (is_table and in_one_case and text.isupper()) or (
                text.islower() and (is_weighed or (is_table and in_one_case and section.tag.startswith(with_a_capital)))
            )
            if not section.tag or not (is_weighed or is_recased or section.tag in USUAL_TAGS):
                yield entry
                continue
            words = [word.lower() for word in entry_words(text, self._tokeniser)]
            listing = self._built_in.get(words[0]) if len(words) == 1 else self._built_in.phrase(" ".join(words))
            if section.tag in USUAL_TAGS:
                section = self._section(section, tag=self._with_subtype(section.tag, listing))
            if is_weighed:
                if not any(map(str.isalpha, text)):
                    continue
                strength = self._strength(words, section, listing)
                section = self._section(
                    section,
                    strength=strength,
                    is_weighed=True,
                    classes=section.classes if strength >= _AS_NEW_NAME else (),
                )
            for form in self._recased(text, words, section) if is_recased else (text,):
                yield form, section, line

    def _with_subtype(self, type_: str, listing: Listing | None) -> str:
        known = [reading.evidence for reading in listing.readings if reading.evidence.type == type_] if listing else []
        return max(known, key=lambda e: e.strength).tag if known else USUAL_TAGS[type_]

    def _strength(self, words: list[str], section: Section, listing: Listing | None) -> int:
        """Above the built-in meanings of the name, unless one of those is well known."""
        known = [reading.evidence for reading in listing.readings] if listing else []
        if len(words) == 1:
            stems = (words[0].removesuffix(ending) for ending in self._genitive if words[0].endswith(ending))
            known += [r.evidence for base in map(self._built_in.get, stems) if base for r in base.readings]
        rival = max([e.strength for e in known if e.tag != section.tag], default=0)
        if rival >= _WELL_KNOWN or all(self._has_class(word, FUNCTION_WORD) for word in words):
            return _AS_RARE_MEANING
        is_ordinary = len(words) == 1 and listing and listing.classes
        return min(section.strength, max(rival + 1, _AS_ORDINARY_WORD if is_ordinary else _AS_NEW_NAME))

    def _recased(self, text: str, words: list[str], section: Section) -> list[str]:
        """The forms of an entry whose case says nothing: a capital somewhere keeps it apart from ordinary words."""
        small = text.lower()
        is_often_small = section.tag.startswith(_OFTEN_SMALL) or section.tag not in TAGS
        if is_often_small and not all(self._has_class(word, FUNCTION_WORD) for word in words):
            return [small]
        if len(words) == 1:
            return [small.capitalize(), *([text.upper()] if len(text) <= _LONGEST_SHORT_ACRONYM else [])]
        if not all(self._has_class(word, COMMON) for word in words):
            return [small]
        first, space, last = small.rpartition(" ")
        return [small.capitalize(), first + space + last.capitalize()]

    def _has_class(self, word: str, name: str) -> bool:
        listing = self._built_in.get(word)
        return listing is not None and name in listing.classes


def _by_kind(entries: Iterable[Entry], weigh: bool | None) -> Iterator[tuple[Entry, bool]]:
    """Each entry, and whether the names that share its tag are so many as to be a register."""
    held: dict[str, list[Entry]] = defaultdict(list)
    names: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        tag = entry[1].tag
        if weigh is not None or len(names[tag]) >= REGISTER_FROM:
            yield entry, weigh is not False
        else:
            held[tag].append(entry)
            names[tag].add(entry[0])
    for tag, waiting in held.items():
        yield from zip(waiting, repeat(len(names[tag]) >= REGISTER_FROM))
