"""Works out each distinct word once: its key, its list entries and the features that rules test."""

import re
from collections.abc import Sequence

from nomen.evidence import Authority, Evidence
from nomen.language import Language
from nomen.lists.heads import NOTHING
from nomen.lists.index import RESPELT_FROM_STRENGTH, ListIndex, Listing, Reading
from nomen.rules import features as f
from nomen.rules.grammar import TokenTests
from nomen.rules.symbols import Alphabet, Symbol
from nomen.tokenise.keys import Spelling, tidy
from nomen.tokenise.shapes import shape_of
from nomen.tokenise.tokens import BOUNDARY

# A longer token is no word of any language, and gets no features but its shape.
MAX_WORD_CHARACTERS = 100
_KNOWN_FROM_STRENGTH = 65
_FAMOUS_FROM_STRENGTH = 80
_SHORTEST_PART = 3
# A first half this long is taken for a compound itself, and is not looked up.
_LONG_MODIFIER = 8
_OPENERS = frozenset("\"”“„«»':-–—•*·|#")


class Word:
    __slots__ = ("evidence", "key", "opens", "stem", "symbol", "text")

    def __init__(self, text: str, key: str, stem: str, symbol: Symbol, evidence: tuple[Evidence, ...]) -> None:
        self.text = text
        self.key = key
        # The key without anything that could be a genitive ending.
        self.stem = stem
        self.symbol = symbol
        # What the lists propose for it, when it is a name by itself.
        self.evidence = evidence
        # Whether the next word would have a capital even if it were no name.
        self.opens = text == BOUNDARY or text in _OPENERS or text[0] >= "\u2190"


class Vocabulary(dict[str, Word]):
    """Indexed by a token, it gives the word."""

    def __init__(self, language: Language, indexes: Sequence[ListIndex], tests: TokenTests) -> None:
        self._language = language
        self._genitive = tuple(language.genitive)
        self._spelling = Spelling(language.spelling)
        self._indexes = indexes
        self._listing = indexes[0].get if len(indexes) == 1 else self._merged_listing
        self._heads = [tests.heads.features, *(index.heads.features for index in indexes)]
        self._word_sets = tests.words
        self._regexes = {name: re.compile(name[1:-1]).fullmatch for name in sorted(tests.used) if name[0] == "/"}
        self._any_regex = re.compile("|".join(f"(?:{name[1:-1]})" for name in self._regexes)).fullmatch
        self._alphabet = Alphabet(tests)
        self._named: dict[tuple[Reading, ...], tuple[frozenset[str], tuple[Evidence, ...]]] = {}
        self[BOUNDARY] = Word(BOUNDARY, BOUNDARY, BOUNDARY, self._alphabet.symbol(frozenset([f.EDGE])), ())

    def is_abbreviation(self, word_and_stop: str) -> bool:
        listing = self._listing(word_and_stop.lower())
        return listing is not None and bool(listing.classes)

    def is_function_word(self, token: str) -> bool:
        return f.FUNCTION_WORD in self[token].symbol.features

    def __missing__(self, token: str) -> Word:
        text = tidy(token)
        key = stem = text.lower()
        found = shape_of(text)
        evidence: tuple[Evidence, ...] = ()
        if len(key) <= MAX_WORD_CHARACTERS:
            key, stem, found, evidence = self._look_up(text, key, found)
            if self._any_regex(text):
                found = found.union([name for name, matches in self._regexes.items() if matches(text)])
        word = self[token] = Word(text, key, stem, self._alphabet.symbol(found), evidence)
        return word

    def _look_up(
        self, text: str, key: str, found: frozenset[str]
    ) -> tuple[str, str, frozenset[str], tuple[Evidence, ...]]:
        listing = self._listing(key)
        stem = self._stem(key)
        base = self._listing(stem) if stem is not key else None
        if not (_is_settled(listing) or _is_settled(base)):
            if modern := self._respelt(key):
                key, stem, found = modern, self._stem(modern), found | {f.RESPELT}
                listing = _merged(listing, self._listing(key))
            elif stem is not key and (modern := self._respelt(stem)):
                key, stem, found = modern + key[len(stem) :], modern, found | {f.RESPELT}
                base = _merged(base, self._listing(stem))

        found |= self._classes(key, listing)
        readings = listing.readings if listing else ()
        if stem is not key:
            found = found.union(map(f.genitive_of, self._classes(stem, base)))
            if base and base.readings and _strength(base.readings) > _strength(readings):
                readings += base.readings
                found |= {f.GENITIVE}
            elif not key[len(stem)].isalpha():
                found |= {f.GENITIVE}
        if not listing and not base:
            if f.HYPHEN in found:
                readings = self._double_name(stem)
            found |= self._compound(stem)
        if not readings:
            return key, stem, found, ()
        named, evidence = self._as_name(tuple(r for r in readings if _fits_case(r, text, found)))
        return key, stem, found | named, evidence

    def _stem(self, key: str) -> str:
        if key.endswith(self._genitive):
            ending = next(ending for ending in self._genitive if key.endswith(ending))
            if len(key) - len(ending) > (1 if ending.isalpha() else 0):
                return key[: -len(ending)]
        return key

    def _classes(self, key: str, listing: Listing | None) -> frozenset[str]:
        found = self._word_sets.get(key, NOTHING)
        if listing:
            found |= listing.classes
        for heads in self._heads:
            if more := heads(key):
                found |= more
        return found

    def _respelt(self, key: str) -> str | None:
        if len(key) > _SHORTEST_PART and (folded := self._spelling.fold(key)) != key:
            for index in self._indexes:
                if (modern := index.spelt_as(folded)) and modern != key and _is_settled(index.get(modern)):
                    return modern
        return None

    def _double_name(self, key: str) -> tuple[Reading, ...]:
        """Names joined by a hyphen keep the readings that they share."""
        first, _, last = key.rpartition("-")
        left, right = self._listing(first), self._listing(last)
        if not left or not right:
            return ()
        tags = {reading.evidence.tag for reading in left.readings}
        return tuple(reading for reading in right.readings if reading.evidence.tag in tags)

    def _compound(self, key: str) -> frozenset[str]:
        """Whether an unlisted word is made of listed ones, with an ordinary word last."""
        for cut in range(_SHORTEST_PART, len(key) - _SHORTEST_PART + 1):
            head = self._listing(key[cut:])
            if head is None or f.COMMON not in head.classes:
                continue
            modifier = key[:cut]
            language = self._language
            for form in (
                modifier,
                *(modifier[: -len(link)] for link in language.compound_links if modifier.endswith(link)),
                *(modifier + vowel for vowel in language.dropped_in_compounds),
            ):
                if listing := self._listing(form):
                    is_name = _strength(listing.readings) >= _FAMOUS_FROM_STRENGTH and f.COMMON not in listing.classes
                    if is_name and cut > _SHORTEST_PART:
                        return frozenset([f.NAME_COMPOUND])
                    if f.COMMON in listing.classes:
                        return frozenset([f.COMPOUND])
            if cut >= _LONG_MODIFIER and len(key) - cut > _SHORTEST_PART + 1:
                return frozenset([f.COMPOUND])
        return NOTHING

    def _as_name(self, readings: tuple[Reading, ...]) -> tuple[frozenset[str], tuple[Evidence, ...]]:
        """The features that readings give, and the best evidence for each of their tags."""
        if readings not in self._named:
            best: dict[str, Evidence] = {}
            for evidence in sorted((reading.evidence for reading in readings), key=_rank, reverse=True):
                best.setdefault(evidence.type, evidence)
            found = NOTHING.union(*(reading.classes for reading in readings))
            if best:
                top = next(iter(best.values()))
                strength = 100 if top.authority is Authority.USER else top.strength
                found |= {f.LISTED, *map(f.listed_as, f.tag_prefixes(top.tag))}
                found |= {f.KNOWN} if strength >= _KNOWN_FROM_STRENGTH else NOTHING
                found |= {f.FAMOUS} if strength >= _FAMOUS_FROM_STRENGTH else NOTHING
            self._named[readings] = found, tuple(best.values())
        return self._named[readings]

    def _merged_listing(self, key: str) -> Listing | None:
        listing = None
        for index in self._indexes:
            listing = _merged(listing, index.get(key))
        return listing


def _merged(one: Listing | None, other: Listing | None) -> Listing | None:
    if one and other:
        return Listing(one.classes | other.classes, one.readings + other.readings, 1)
    return one or other


def _rank(evidence: Evidence) -> tuple[int, int]:
    return evidence.authority, evidence.strength


def _strength(readings: tuple[Reading, ...]) -> int:
    return max([reading.evidence.strength for reading in readings], default=0)


def _is_settled(listing: Listing | None) -> bool:
    """Known well enough as it is spelt that no other spelling is tried."""
    return listing is not None and (bool(listing.classes) or _strength(listing.readings) >= RESPELT_FROM_STRENGTH)


def _fits_case(reading: Reading, text: str, found: frozenset[str]) -> bool:
    """Short words tell an acronym from a name by their case alone: OS is not Os."""
    if reading.is_acronym:
        return f.UPPER in found or (f.COMMON not in found and (len(text) > 2 or f.LOWER in found))
    return f.UPPER not in found or len(text) > 2
