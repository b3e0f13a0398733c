"""All of a run's lists as one, and what they can tell of a word that none of them has."""

from collections.abc import Sequence

from nomen.core import features as f
from nomen.lists.index import ListIndex, Listing, Reading, is_settled
from nomen.text.heads import NOTHING
from nomen.text.keys import Spelling
from nomen.text.language import Language

FAMOUS_FROM_STRENGTH = 80
_SHORTEST_PART = 3
# A first half this long is taken for a compound itself, and need not be listed.
_LONG_MODIFIER = 8
# Where nouns have capitals, a noun this long at a word's end outweighs an unlisted first half.
_LONG_HEAD = 6
_COMPOUND = frozenset([f.COMPOUND])
_NAME_COMPOUND = frozenset([f.NAME_COMPOUND])
_DERIVED = frozenset([f.DERIVED])
_KINDS = {"PRS": frozenset([f.OF_PRS]), "LOC": frozenset([f.OF_LOC]), "ORG": frozenset([f.OF_ORG])}
_USUALLY_NAME_FROM_STRENGTH = 60
_TELLS_KIND_FROM_STRENGTH = 35


class Lexicon:
    def __init__(self, language: Language, indexes: Sequence[ListIndex]) -> None:
        self._language = language
        self._indexes = indexes
        self.get = indexes[0].get if len(indexes) == 1 else self._get_from_all
        self.fold = Spelling(language.spelling).fold
        self._fold_loosely = Spelling(language.loose_spelling).fold
        self._derived_endings = tuple(ending for ending, _ in language.derived)

    def respelt(self, folded: str) -> str | None:
        """The well-known word whose spelling folds to this."""
        for index in self._indexes:
            modern = index.spelt_as(folded)
            listing = index.get(modern) if modern else None
            # Too many short words look alike once folded.
            if listing and is_settled(listing) and (len(folded) > _SHORTEST_PART or f.FUNCTION_WORD in listing.classes):
                return modern
        return None

    def sounds_like(self, key: str) -> frozenset[str]:
        """The classes of an ordinary word that this may be a free spelling of. It never leads to a name."""
        folded = self._fold_loosely(key)
        twins = (index.sounds_like(folded) for index in self._indexes)
        return next((twin.classes | {f.RESPELT} for twin in twins if twin), NOTHING)

    def double_name(self, key: str) -> tuple[Reading, ...]:
        """Names joined by a hyphen keep the readings that they share."""
        first, _, last = key.rpartition("-")
        left, right = self.get(first), self.get(last)
        if not left or not right:
            return ()
        tags = {reading.evidence.tag for reading in left.readings}
        return tuple(reading for reading in right.readings if reading.evidence.tag in tags)

    def compound(self, key: str, text: str) -> frozenset[str]:
        """Whether an unlisted word ends in an ordinary one, after a name or after another ordinary word."""
        first, hyphen, last = key.rpartition("-")
        if hyphen:
            kind = _kind_of(self.get(first))
            if self._is_ordinary_half(last, text.rpartition("-")[2]):
                is_plain = self._is_common(first) and not text[:2].isupper()
                return _COMPOUND if is_plain and not self._is_famous(first) else _NAME_COMPOUND | kind
            if kind and self._language.capital_nouns:
                return kind
        language = self._language
        for cut in range(_SHORTEST_PART, len(key) - _SHORTEST_PART + 1):
            if not self._is_common(key[cut:]):
                continue
            modifier = key[:cut]
            for form in (
                modifier,
                *[modifier[: -len(link)] for link in language.compound_links if modifier.endswith(link)],
                *[modifier + vowel for vowel in language.dropped_in_compounds],
            ):
                if listing := self.get(form):
                    if f.COMMON in listing.classes:
                        return _COMPOUND
                    if listing.strength >= FAMOUS_FROM_STRENGTH and cut > _SHORTEST_PART:
                        return _NAME_COMPOUND | _kind_of(listing)
            if cut >= _LONG_MODIFIER and len(key) - cut > _SHORTEST_PART + 1:
                return _COMPOUND
            if language.capital_nouns and cut > _SHORTEST_PART and len(key) - cut >= _LONG_HEAD:
                return _COMPOUND
        return NOTHING

    def derived(self, key: str) -> frozenset[str]:
        """Whether the word is a place's name with one of the language's endings, as Berliner is."""
        if key.endswith(self._derived_endings):
            for ending, dropped in self._language.derived:
                stem = key[: -len(ending)] + dropped
                if key.endswith(ending) and len(stem) > _SHORTEST_PART and f.OF_LOC in _kind_of(self.get(stem)):
                    return _DERIVED
        return NOTHING

    def _is_ordinary_half(self, key: str, text: str) -> bool:
        """A capital after a hyphen marks a name, unless every noun has one."""
        if text[:1].isupper() and not self._language.capital_nouns:
            return False
        listing = self.get(key)
        if text[:1].isupper() and listing and listing.strength >= _USUALLY_NAME_FROM_STRENGTH:
            return False
        return self._is_common(key) or bool(self.compound(key, key))

    def _is_famous(self, key: str) -> bool:
        listing = self.get(key)
        return self._language.capital_nouns and listing is not None and listing.strength >= FAMOUS_FROM_STRENGTH

    def _is_common(self, key: str) -> bool:
        listing = self.get(key)
        return listing is not None and f.COMMON in listing.classes

    def _get_from_all(self, key: str) -> Listing | None:
        listing = None
        for index in self._indexes:
            listing = merged(listing, index.get(key))
        return listing


def _kind_of(listing: Listing | None) -> frozenset[str]:
    """The type of name that a word has inside it, by that name's strongest reading."""
    if listing is None or listing.strength < _TELLS_KIND_FROM_STRENGTH:
        return NOTHING
    return _KINDS.get(max(listing.readings, key=lambda reading: reading.evidence.strength).evidence.type, NOTHING)


def merged(one: Listing | None, other: Listing | None) -> Listing | None:
    if one and other:
        return Listing(one.classes | other.classes, one.readings + other.readings, 1, max(one.strength, other.strength))
    return one or other
