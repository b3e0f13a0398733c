"""Answers the questions that come up while a text is cut into sentences and tokens."""

from collections.abc import Sequence
from functools import lru_cache

from nomen.core import features as f
from nomen.lists.index import ListIndex, Listing, is_settled
from nomen.lists.lexicon import Lexicon
from nomen.text.heads import NOTHING
from nomen.text.keys import key_of
from nomen.text.language import Language

_KNOWN_FROM_STRENGTH = 65


class ListedWords:
    def __init__(self, language: Language, indexes: Sequence[ListIndex]) -> None:
        self._lexicon = Lexicon(language, indexes)
        self._indexes = indexes
        self._genitive = language.genitive
        self._abbreviations = NOTHING.union(*(index.abbreviations for index in indexes))
        self._shortened_heads = tuple(head for index in indexes for head in index.heads if head.endswith("."))
        self._listing = lru_cache(maxsize=10_000)(self._in_any_spelling)

    def is_function_word(self, word: str) -> bool:
        return f.FUNCTION_WORD in self._classes(word)

    def is_preposition(self, word: str) -> bool:
        return f.PREPOSITION in self._classes(word)

    def is_abbreviation(self, word: str) -> bool:
        """A shortened name needs its capital, and so does a compound whose last part is shortened: Goethestr."""
        key = (word.lower() if word.isascii() else key_of(word)) + "."
        if key in self._abbreviations:
            return word[0].isupper() or self._classes(key) != {f.SHORTENED}
        return key.endswith(self._shortened_heads) and word[0].isupper() and not self.familiarity(word)

    def familiarity(self, word: str) -> int:
        listings = (self._listing(word.removesuffix(ending)) for ending in ("", *self._genitive))
        return max((100 if listing.classes else listing.strength for listing in listings if listing), default=0)

    def belong_together(self, word: str, following: str) -> bool:
        openings = (index.openings.get(key_of(word)) for index in self._indexes)
        if word[0].isupper() and any(key_of(following) in seconds for seconds in openings if seconds):
            return not self.is_function_word(following)
        classes, later = self._classes(word), self._classes(following)
        as_name = self._name_classes(following, _KNOWN_FROM_STRENGTH)
        if f.FUNCTION_WORD in later or (f.COMMON in later and not as_name):
            return False
        if word.islower():
            return not classes.isdisjoint((f.FUNCTION_WORD, f.TITLE))
        is_initial = word.endswith(".") and (len(word) == 2 or f.SHORTENED in classes)
        if not (is_initial or f.GIVEN in self._name_classes(word, 0)) or f.GIVEN in as_name:
            return False
        return f.SURNAME in as_name or self.familiarity(following) < _KNOWN_FROM_STRENGTH

    def _classes(self, word: str) -> frozenset[str]:
        return listing.classes if (listing := self._listing(word)) else NOTHING

    def _name_classes(self, word: str, least_strength: int) -> frozenset[str]:
        readings = listing.readings if (listing := self._listing(word)) else ()
        return NOTHING.union(*(each.classes for each in readings if each.evidence.strength >= least_strength))

    def _in_any_spelling(self, word: str) -> Listing | None:
        lexicon = self._lexicon
        listing = lexicon.get(key := key_of(word))
        if not is_settled(listing) and (folded := lexicon.fold(key)) != key and (modern := lexicon.respelt(folded)):
            return lexicon.get(modern)
        return listing
