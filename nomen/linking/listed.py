"""What the run's lists say of a word or a name, for a stage that has no tokens."""

from collections.abc import Sequence

from nomen.core.evidence import Authority
from nomen.lists.index import ListIndex, Listing
from nomen.lists.lexicon import Lexicon
from nomen.text.heads import NOTHING
from nomen.text.language import Language

# What a reading of another type counts for less.
_OTHER_TYPE = 20


class Listed:
    def __init__(self, language: Language, indexes: Sequence[ListIndex]) -> None:
        self._indexes = indexes
        self._lexicon = Lexicon(language, indexes)

    def classes(self, key: str) -> frozenset[str]:
        """Those that it has as an ordinary word, in a modern spelling if need be."""
        lexicon = self._lexicon
        listing = lexicon.get(key) or ((modern := lexicon.respelt(lexicon.fold(key))) and lexicon.get(modern))
        return listing.classes if listing else NOTHING

    def is_compound(self, key: str) -> bool:
        return bool(self._lexicon.compound(key, key))

    def strength(self, key: str, type_: str, unless: str = "") -> int:
        """How well it is known as a name of this type, by the readings that do not have the class `unless`."""
        return max(
            (
                100 if by.authority is Authority.USER else by.strength - (by.type != type_) * _OTHER_TYPE
                for listing in self._listings(key)
                for by, classes, _, _ in listing.readings
                if unless not in classes and "/" in by.tag
            ),
            default=0,
        )

    def _listings(self, key: str) -> list[Listing]:
        found = [index.phrase(key) if " " in key else index.get(key) for index in self._indexes]
        return list(filter(None, found))
