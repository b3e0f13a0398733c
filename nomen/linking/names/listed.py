"""What the run's lists say of a word or a name, for a stage that has no tokens."""

from collections.abc import Sequence

from nomen.core import features as f
from nomen.core.evidence import Authority, Evidence
from nomen.core.tags import NEVER
from nomen.lists.index import ListIndex, Listing
from nomen.lists.lexicon import Lexicon
from nomen.text.heads import NOTHING
from nomen.text.language import Language

# What a reading of another type counts for less.
_OTHER_TYPE = 20
USERS_STRENGTH = 100


class Listed:
    def __init__(self, language: Language, indexes: Sequence[ListIndex]) -> None:
        self._indexes = indexes
        self._lexicon = Lexicon(language, indexes)

    def classes(self, key: str) -> frozenset[str]:
        """Those that it has as an ordinary word, in a modern spelling if need be."""
        lexicon = self._lexicon
        listing = lexicon.get(key) or ((modern := lexicon.respelt(lexicon.fold(key))) and lexicon.get(modern))
        return listing.classes if listing else NOTHING

    def is_ordinary(self, key: str) -> bool:
        return f.COMMON in (classes := self.classes(key)) and "@name_particle" not in classes

    def is_compound(self, key: str) -> bool:
        return bool(self._lexicon.compound(key, key))

    def strength(self, key: str, type_: str, unless: str = "", only: str = "") -> int:
        """How well it is known as a name of this type, by the readings with the class `only` and without `unless`."""
        readings = (reading for listing in self._listings(key) for reading in listing.readings)
        fitting = (each for each in readings if unless not in each.classes and (not only or only in each.classes))
        return max((_strength(each.evidence, type_) for each in fitting), default=0)

    def is_given_name(self, key: str) -> bool:
        """More often than it is a surname."""
        return self.strength(key, "PRS", only=f.GIVEN) > self.strength(key, "PRS", only=f.SURNAME)

    def _listings(self, key: str) -> list[Listing]:
        found = [index.phrase(key) if " " in key else index.get(key) for index in self._indexes]
        return list(filter(None, found))


def _strength(evidence: Evidence, type_: str) -> int:
    if evidence.tag == NEVER:
        return 0
    if evidence.authority is Authority.USER:
        return USERS_STRENGTH - (evidence.type != type_) * _OTHER_TYPE
    strength = max(evidence.strength - (evidence.type != type_) * _OTHER_TYPE, 0)
    # A list that is learned from text has names as they stood there, some in the genitive.
    return strength // 2 if "/learned/" in evidence.file else strength
