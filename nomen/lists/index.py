"""Lists compiled for look-up: a trie of single words, and an Aho-Corasick automaton of longer names."""

from array import array
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import PurePath
from typing import Any, NamedTuple, TypeVar

from marisa_trie import Trie

from nomen.core import features as f
from nomen.core.evidence import Authority, Evidence
from nomen.core.tags import NEVER
from nomen.lists.entries import Entry, Section
from nomen.lists.phrases import Openings, Phrases
from nomen.text.heads import NOTHING, whole_and_head
from nomen.text.keys import Spelling, key_of, tidy
from nomen.text.language import Language
from nomen.text.tokens import Tokeniser

T = TypeVar("T")

_SETTLED_FROM_STRENGTH = 60
_RESPELT = "\x01"
_LOOSE = "\x02"


class Reading(NamedTuple):
    """One meaning of a listed name."""

    evidence: Evidence
    classes: frozenset[str]
    # A bit for each word that the entry writes with a capital.
    capitals: int
    is_acronym: bool


class Listing(NamedTuple):
    """All that the lists say of one key. Keys of which they say the same share one."""

    classes: frozenset[str]
    readings: tuple[Reading, ...]
    words: int
    # That of its strongest reading.
    strength: int

    def __reduce__(self) -> tuple[Any, ...]:
        """Twice as quick to load as through its own constructor, and a start-up loads 30,000."""
        return tuple.__new__, (Listing, tuple(self))


_UNLISTED = Listing(NOTHING, (), 1, 0)


def is_settled(listing: Listing | None) -> bool:
    """Known well enough that it is tried in no other spelling, and that other spellings lead to it."""
    return listing is not None and (bool(listing.classes) or listing.strength >= _SETTLED_FROM_STRENGTH)


def _is_ordinary(listing: Listing) -> bool:
    is_content_word = f.COMMON in listing.classes and f.FUNCTION_WORD not in listing.classes
    return is_content_word and listing.strength < _SETTLED_FROM_STRENGTH


def _needs_capital(listing: Listing) -> bool:
    return all(reading.capitals & 1 and reading.evidence.authority < Authority.USER for reading in listing.readings)


class ListIndex:
    def __init__(self, entries: Iterable[Entry], language: Language, authority: Authority) -> None:
        collector = _Collector(Tokeniser(language), authority)
        collector.collect(entries)
        self.heads = collector.heads
        self.classes = frozenset().union(*collector.classes.values())
        self.listings = collector.listings

        self.multiword = Phrases(collector.phrases, lambda number: self.listings[number].strength)
        self.openings = Openings(collector.phrases, cache(lambda number: _needs_capital(self.listings[number])))
        self.has_lone_phrases = any(" " not in phrase for phrase in collector.phrases)
        self.abbreviations = frozenset(
            key for key, number in collector.words.items() if key[-1] == "." and self.listings[number].classes
        )

        words = collector.words
        respelt = self._respelt(words, Spelling(language.spelling))
        if language.loose_spelling:
            respelt |= self._loosely_spelt(words, Spelling(language.loose_spelling))
        self._trie = Trie([*words, *respelt], num_tries=1)
        numbers = words | {folded: self._trie[key] for folded, key in respelt.items()}
        # By a key's place in the trie: its listing, or for a folded spelling the place of the real one.
        self._numbers = array("I", bytes(4 * len(numbers)))
        for key, place in self._trie.iteritems():
            self._numbers[place] = numbers[key]

    def get(self, key: str) -> Listing | None:
        place = self._trie.get(key)
        return None if place is None else self.listings[self._numbers[place]]

    def phrase(self, key: str) -> Listing | None:
        number = self.multiword.get(key)
        return self.listings[number] if number else None

    def spelt_as(self, folded: str) -> str | None:
        """The listed word whose spelling folds to this."""
        if is_settled(self.get(folded)):
            return folded
        place = self._trie.get(_RESPELT + folded)
        return None if place is None else str(self._trie.restore_key(self._numbers[place]))

    def sounds_like(self, loosely_folded: str) -> Listing | None:
        """The listing of the ordinary word whose loose spelling folds to this."""
        place = self._trie.get(_LOOSE + loosely_folded)
        return None if place is None else self.listings[self._numbers[self._numbers[place]]]

    def _loosely_spelt(self, words: dict[str, int], spelling: Spelling) -> dict[str, str]:
        """Of the ordinary words that fold together, the one in the most classes stands for all."""
        ranks = [len(listing.classes) if _is_ordinary(listing) else 0 for listing in self.listings]
        keys = sorted((key for key, number in words.items() if ranks[number]), key=lambda key: ranks[words[key]])
        return {_LOOSE + fold: key for key, fold in zip(keys, spelling.fold_all(keys), strict=True)}

    def _respelt(self, words: dict[str, int], spelling: Spelling) -> dict[str, str]:
        is_known = [is_settled(listing) for listing in self.listings]
        keys = [key for key, number in words.items() if is_known[number]]
        folds = spelling.fold_all(keys)
        return {_RESPELT + fold: key for key, fold in zip(keys, folds, strict=True) if fold != key}


def entry_words(text: str, tokeniser: Tokeniser) -> list[str]:
    """A name's words as running text would have them. The added space keeps the stop on "Inc."."""
    return [tidy(word) for word in ([text] if text.isalpha() else tokeniser.tokens(text + " "))]


class _Collector:
    """Gathers the entries by key."""

    def __init__(self, tokeniser: Tokeniser, authority: Authority) -> None:
        self._tokeniser = tokeniser
        self._authority = authority
        self._evidence: dict[tuple[str, str, int, bool], Evidence] = {}
        self._extended: dict[tuple[int, Section, int, int, bool], int] = {}
        # Gives one object for all that are equal, which a start-up then loads once.
        self._shared: Callable[[T], T] = cache(lambda value: value)
        self._number_of = {_UNLISTED: 0}
        self.listings = [_UNLISTED]
        self.classes: dict[Section, frozenset[str]] = {}
        self.words: dict[str, int] = {}
        self.phrases: dict[str, int] = {}
        self.heads: dict[str, frozenset[str]] = {}

    def collect(self, entries: Iterable[Entry]) -> None:
        for text, section, _ in entries:
            if section not in self.classes:
                self.classes[section] = frozenset("@" + name for name in section.classes)
            table, length, capitals, is_acronym = self.words, 1, 0, False
            if not section.tag:
                key, head = whole_and_head(key_of(text))
                if head:
                    known, classes = self.heads.get(head), self.classes[section]
                    self.heads[head] = known | classes if known else classes
            elif len(words := entry_words(text, self._tokeniser)) == 1:
                key = words[0].lower()
                capitals, is_acronym = key != words[0], words[0].isupper()
                # Phrases are found wherever they stand, and single words only where they look like names.
                if self._authority_of(section) is Authority.USER and (section.tag == NEVER or not capitals):
                    table = self.phrases
            else:
                table, length, key = self.phrases, len(words), " ".join(words).lower()
                capitals = sum(1 << place for place, word in enumerate(words) if word[0].isupper())
            if key:
                step = (table.get(key, 0), section, length, capitals, is_acronym)
                if step not in self._extended:
                    self._extended[step] = self._extend(*step)
                table[key] = self._extended[step]

    def _extend(self, number: int, section: Section, words: int, capitals: int, is_acronym: bool) -> int:
        listing = self.listings[number]
        classes = self.classes[section]
        if section.tag:
            reading = self._shared(Reading(self._evidence_of(section), classes, capitals, is_acronym))
            listing = Listing(
                listing.classes, (*listing.readings, reading), words, max(listing.strength, section.strength)
            )
            if reading in listing.readings[:-1]:
                return number
        else:
            listing = listing._replace(classes=self._shared(listing.classes | classes))
        if listing not in self._number_of:
            self._number_of[listing] = len(self.listings)
            self.listings.append(listing)
        return self._number_of[listing]

    def _evidence_of(self, section: Section) -> Evidence:
        key = (section.file, section.tag, section.strength, section.is_weighed)
        if key not in self._evidence:
            rule = "list." + PurePath(section.file).name.partition(".")[0]
            self._evidence[key] = Evidence(
                section.tag, section.strength, "gazetteer", rule, section.file, authority=self._authority_of(section)
            )
        return self._evidence[key]

    def _authority_of(self, section: Section) -> Authority:
        return Authority.BUILT_IN if section.is_weighed else self._authority
