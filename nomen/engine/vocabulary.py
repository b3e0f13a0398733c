"""Works out each distinct word once: its key, its list entries and the features that rules test."""

from collections.abc import Sequence

from nomen.core import features as f
from nomen.core.evidence import Authority, Evidence
from nomen.engine.word import Word
from nomen.lists.index import ListIndex, Listing, Reading, is_settled
from nomen.lists.lexicon import FAMOUS_FROM_STRENGTH, Lexicon, merged
from nomen.rules.grammar import TokenTests
from nomen.rules.regexes import Regexes
from nomen.rules.symbols import Alphabet
from nomen.text.heads import NOTHING, Heads
from nomen.text.keys import tidy
from nomen.text.language import Language
from nomen.text.shapes import shape_of
from nomen.text.tokens import BOUNDARY, SPACES

# A longer token is no word of any language, and gets no features, so that no rule takes it for a name.
MAX_WORD_CHARACTERS = 100
_KNOWN_FROM_STRENGTH = 65
# Georges is a name of its own, though George is the better known.
_NAME_ITSELF_FROM_STRENGTH = 40
_PLAIN = frozenset([f.LOWER, f.COMMON])
_EDGE = frozenset([f.EDGE])
_GENITIVE = frozenset([f.GENITIVE])
_INITIALS = frozenset([f.INITIALS])
_RESPELT = frozenset([f.RESPELT])


class Vocabulary(dict[str, Word]):
    """Indexed by a token, with or without the space before it, it gives the word.

    Lines with no case to go by have a vocabulary of their own.
    """

    def __init__(
        self,
        language: Language,
        indexes: Sequence[ListIndex],
        tests: TokenTests,
        alphabet: Alphabet,
        heads: Heads,
        caseless: bool,
    ) -> None:
        self._lexicon = Lexicon(language, indexes)
        self._genitive = tuple(language.genitive)
        self._spells_freely = bool(language.loose_spelling)
        self._heads = heads.features
        self._indexes = indexes
        self._word_sets = tests.words
        self._regexes = Regexes(tests)
        self._alphabet = alphabet
        self._place = frozenset([f.CASELESS] if caseless else [])
        self._named: dict[tuple[Reading, ...], tuple[frozenset[str], tuple[Evidence, ...]]] = {}
        # The words from before room was last made. Those that come again move back.
        self._older: dict[str, Word] = {}

    def make_room(self) -> None:
        """Drops the words that have not been used since the last time."""
        self.start_from(dict(self))

    def start_from(self, words: dict[str, Word]) -> None:
        self._older = words
        self.clear()

    def __missing__(self, spaced: str) -> Word:
        token = spaced.lstrip(SPACES) or spaced
        # Most words come only after one space, and so need only one entry.
        usual = " " + token if token[0] not in SPACES else spaced
        self[spaced] = word = (self._older.get(spaced) or self._word(token)) if spaced == usual else self[usual]
        return word

    def _word(self, token: str) -> Word:
        if token == BOUNDARY:
            return Word(1, BOUNDARY, BOUNDARY, BOUNDARY, self._alphabet.symbol(_EDGE), ())
        text = tidy(token)
        found = shape_of(text) if len(text) <= MAX_WORD_CHARACTERS else NOTHING
        key = stem = written = text if f.LOWER in found else text.lower()
        if self._place:
            found |= self._place
        evidence: tuple[Evidence, ...] = ()
        if len(key) <= MAX_WORD_CHARACTERS:
            key, stem, found, evidence = self._look_up(text, key, found)
            if matching := self._regexes(text):
                found = found.union(matching)
        word = Word(len(token), text, key, stem, self._alphabet.symbol(found), evidence)
        self._open_phrases(word, key, stem, found)
        if key != written:
            word.written = written, self._stem(written)
            self._open_phrases(word, *word.written, found)
        return word

    def _open_phrases(self, word: Word, key: str, stem: str, found: frozenset[str]) -> None:
        is_plain = found >= _PLAIN and not self._place
        for index in self._indexes:
            if seconds := index.openings.get(key, is_plain):
                word.open_phrases(seconds)
            if index.has_lone_phrases and "" in (index.openings.get(stem) or ()):
                word.open_phrases({"": 1})

    def _look_up(
        self, text: str, key: str, found: frozenset[str]
    ) -> tuple[str, str, frozenset[str], tuple[Evidence, ...]]:
        lexicon = self._lexicon
        stem = self._stem(key) if key.endswith(self._genitive) else key
        listing = lexicon.get(key)
        base = lexicon.get(stem) if stem != key else None
        is_open = not (is_settled(listing) or is_settled(base) or key in self._word_sets)
        # A name may be the very form that the listed one folds to: Koeln.
        if is_open and ((folded := lexicon.fold(key)) != key or f.CAPITAL in found):
            if modern := lexicon.respelt(folded):
                key, stem, found = modern, self._stem(modern), found | _RESPELT
                listing = merged(listing, lexicon.get(key))
            elif stem != key and (modern := lexicon.respelt(lexicon.fold(stem))):
                key, stem, found = modern + key[len(stem) :], modern, found | _RESPELT
                base = merged(base, lexicon.get(stem))
            else:
                found |= self._classes(folded, None)

        found |= self._classes(key, listing)
        readings = listing.readings if listing else ()
        if stem != key:
            found = found.union(map(f.genitive_of, self._classes(stem, base)))
            if base and base.strength > (own := listing.strength if listing else 0):
                readings += base.readings
                if own < _NAME_ITSELF_FROM_STRENGTH:
                    found |= _GENITIVE
            elif not key[len(stem)].isalpha():
                found |= _GENITIVE
        # Among words with capitals, one in small letters is an ordinary word whatever it is made of.
        if not listing and not base and (f.LOWER not in found or self._place):
            if f.HYPHEN in found:
                readings = lexicon.double_name(stem)
            found |= lexicon.compound(stem, text)
        if f.CAPITAL in found:
            found |= _INITIALS if f.SHORTENED in found else lexicon.derived(key)
            if self._spells_freely and f.COMMON not in found:
                found |= lexicon.sounds_like(key)
        if not readings:
            return key, stem, found, ()
        named, evidence = self._as_name(tuple([r for r in readings if _fits_case(r, text, found)]))
        return key, stem, found | named, evidence

    def _stem(self, key: str) -> str:
        for ending in self._genitive:
            if key.endswith(ending) and len(key) - len(ending) > ending.isalpha():
                return key[: -len(ending)]
        return key

    def _classes(self, key: str, listing: Listing | None) -> frozenset[str]:
        found = self._word_sets.get(key, NOTHING)
        if listing:
            found = found | listing.classes if found else listing.classes
        more = self._heads(key)
        return found | more if more else found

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
    if reading.is_acronym and text[0].isdigit():
        # 3M is no length.
        return text.isupper() or f.SHORT not in found
    if reading.is_acronym:
        return f.UPPER in found or (f.COMMON not in found and (len(text) > 2 or f.LOWER in found))
    return f.UPPER not in found or f.SHORT not in found or f.CASELESS in found or reading.evidence.type == "ORG"
