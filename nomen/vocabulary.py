"""Works out each distinct word once: its key, its list entries and the features that rules test."""

import re
from collections.abc import Sequence

from nomen.evidence import Authority, Evidence
from nomen.language import Language
from nomen.lists.heads import NOTHING
from nomen.lists.index import ListIndex, Listing, Reading, is_settled
from nomen.lists.lexicon import FAMOUS_FROM_STRENGTH, Lexicon, merged
from nomen.rules import features as f
from nomen.rules.grammar import TokenTests
from nomen.rules.symbols import Alphabet, Symbol
from nomen.tokenise.keys import tidy
from nomen.tokenise.shapes import shape_of
from nomen.tokenise.tokens import BOUNDARY

# A longer token is no word of any language, and gets no features but its shape.
MAX_WORD_CHARACTERS = 100
_KNOWN_FROM_STRENGTH = 65
_OPENERS = frozenset("\"”“„«»':-–—•*·|#" + BOUNDARY)
# Arrows, bullets and emoji come after this character.
_FIRST_PICTURE = "\u2190"
_GENITIVE = frozenset([f.GENITIVE])
_RESPELT = frozenset([f.RESPELT])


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
        self.opens = text in _OPENERS or (text >= _FIRST_PICTURE and not text.isalnum())


class Vocabulary(dict[str, Word]):
    """Indexed by a token, it gives the word. Lines with no case to go by have a vocabulary of their own."""

    def __init__(
        self, language: Language, indexes: Sequence[ListIndex], tests: TokenTests, alphabet: Alphabet, caseless: bool
    ) -> None:
        self._lexicon = Lexicon(language, indexes)
        self._genitive = tuple(language.genitive)
        self._heads = [tests.heads.features, *(index.heads.features for index in indexes)]
        self._word_sets = tests.words
        self._regexes = {name: re.compile(name[1:-1]).fullmatch for name in sorted(tests.used) if name[0] == "/"}
        self._any_regex = re.compile("|".join(f"(?:{name[1:-1]})" for name in self._regexes)).fullmatch
        self._symbol = alphabet.symbol
        self._place = frozenset([f.CASELESS] if caseless else [])
        self._named: dict[tuple[Reading, ...], tuple[frozenset[str], tuple[Evidence, ...]]] = {}
        self[BOUNDARY] = Word(BOUNDARY, BOUNDARY, BOUNDARY, alphabet.symbol(frozenset([f.EDGE])), ())

    def is_abbreviation(self, word_and_stop: str) -> bool:
        listing = self._lexicon.get(word_and_stop.lower())
        return listing is not None and bool(listing.classes)

    def is_function_word(self, token: str) -> bool:
        return f.FUNCTION_WORD in self[token].symbol.features

    def __missing__(self, token: str) -> Word:
        text = tidy(token)
        key = stem = text.lower()
        found = shape_of(text) | self._place
        evidence: tuple[Evidence, ...] = ()
        if len(key) <= MAX_WORD_CHARACTERS:
            key, stem, found, evidence = self._look_up(text, key, found)
            if self._any_regex(text):
                found = found.union([name for name, matches in self._regexes.items() if matches(text)])
        word = self[token] = Word(text, key, stem, self._symbol(found), evidence)
        return word

    def _look_up(
        self, text: str, key: str, found: frozenset[str]
    ) -> tuple[str, str, frozenset[str], tuple[Evidence, ...]]:
        lexicon = self._lexicon
        stem = self._stem(key)
        listing = lexicon.get(key)
        base = lexicon.get(stem) if stem is not key else None
        if not (is_settled(listing) or is_settled(base)) and (folded := lexicon.fold(key)) != key:
            if modern := lexicon.respelt(folded):
                key, stem, found = modern, self._stem(modern), found | _RESPELT
                listing = merged(listing, lexicon.get(key))
            elif stem is not key and (modern := lexicon.respelt(lexicon.fold(stem))):
                key, stem, found = modern + key[len(stem) :], modern, found | _RESPELT
                base = merged(base, lexicon.get(stem))
            else:
                found |= self._classes(folded, None)

        found |= self._classes(key, listing)
        readings = listing.readings if listing else ()
        if stem is not key:
            found = found.union(map(f.genitive_of, self._classes(stem, base)))
            if base and base.strength > (listing.strength if listing else 0):
                readings += base.readings
                found |= _GENITIVE
            elif not key[len(stem)].isalpha():
                found |= _GENITIVE
        # Among words with capitals, one in small letters is an ordinary word whatever it is made of.
        if not listing and not base and (f.LOWER not in found or self._place):
            if f.HYPHEN in found:
                readings = lexicon.double_name(stem)
            found |= lexicon.compound(stem, text)
        if f.CAPITAL in found:
            found |= lexicon.derived(key)
        if not readings:
            return key, stem, found, ()
        named, evidence = self._as_name(tuple([r for r in readings if _fits_case(r, text, found)]))
        return key, stem, found | named, evidence

    def _stem(self, key: str) -> str:
        if key.endswith(self._genitive):
            for ending in self._genitive:
                if key.endswith(ending) and len(key) - len(ending) > ending.isalpha():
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

    def _as_name(self, readings: tuple[Reading, ...]) -> tuple[frozenset[str], tuple[Evidence, ...]]:
        """The features that readings give, and the best evidence for each of their types."""
        if readings not in self._named:
            best: dict[str, Evidence] = {}
            for evidence in sorted((reading.evidence for reading in readings), key=_rank, reverse=True):
                best.setdefault(evidence.type, evidence)
            found = NOTHING.union(*(reading.classes for reading in readings))
            if best:
                top = next(iter(best.values()))
                strength = 100 if top.authority is Authority.USER else top.strength
                # A user's town called Berg wins its own span, and must still fit into "Anna Berg".
                seen_as = best.get("PRS", top) if top.authority is Authority.USER else top
                found |= {f.LISTED, *map(f.listed_as, f.tag_prefixes(seen_as.tag))}
                found |= {f.LISTED_SMALL} if not all(reading.capitals for reading in readings) else NOTHING
                found |= {f.KNOWN} if strength >= _KNOWN_FROM_STRENGTH else NOTHING
                found |= {f.FAMOUS} if strength >= FAMOUS_FROM_STRENGTH else NOTHING
            self._named[readings] = found, tuple(best.values())
        return self._named[readings]


def _rank(evidence: Evidence) -> tuple[int, int]:
    return evidence.authority, evidence.strength


def _fits_case(reading: Reading, text: str, found: frozenset[str]) -> bool:
    """Short words tell an acronym from a name by their case alone: OS is not Os."""
    if reading.is_acronym:
        return f.UPPER in found or (f.COMMON not in found and (len(text) > 2 or f.LOWER in found))
    return f.UPPER not in found or f.SHORT not in found or f.CASELESS in found or reading.evidence.strength > 60
