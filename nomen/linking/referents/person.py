"""A person in a document, with what the text has shown of who it is."""

from nomen.linking.names.customs import FAMILY, FATHER, MARRIED, STATUSES
from nomen.linking.names.names import Mention, Named
from nomen.linking.referents.clues import gender_of
from nomen.linking.referents.referent import Referent

# In characters.
A_PARAGRAPH = 500
# So many mentions make a main figure.
OFTEN = 3


class Person(Referent):
    __slots__ = ("gender", "is_aside", "is_met", "titles")

    def __init__(self, name: Named, gender: str = "") -> None:
        super().__init__(name)
        self.gender = gender
        # Each title that it has had, with its meaning.
        self.titles: dict[str, str] = {}
        # Whether its own mentions have been read for these things, and whether it is brought in as someone's kin.
        self.is_met = False
        self.is_aside = False

    @property
    def is_family(self) -> bool:
        return FAMILY in self.titles.values()

    def may_be(self, meaning: str) -> bool:
        """Whether it can have a title with this meaning."""
        is_another = meaning in STATUSES and any(had in STATUSES and had != meaning for had in self.titles.values())
        if is_another or self.is_family != (meaning == FAMILY):
            return False
        return not self.gender or gender_of(meaning) in ("", self.gender)

    def address(self, title: str, meaning: str) -> None:
        self.titles[title] = meaning
        self.gender = self.gender or gender_of(meaning)

    def may_get(self, meaning: str, own: list[Mention]) -> bool:
        """Whether a short name's mentions can bring it a new title. A child's surname with such a one is a parent's."""
        if meaning in self.titles.values() or own[0][1].words[-1] != self.name.words[-1]:
            return True
        return meaning != FATHER and (meaning != MARRIED or self.times_by_given_name <= max(len(own), OFTEN))

    @property
    def times_by_given_name(self) -> int:
        return sum(named.is_given for _, named in self.mentions)

    def is_passed(self, place: int, most: int) -> bool:
        """Whether it is named only once, some way off, while a namesake has the `most` mentions of a main figure."""
        return most >= OFTEN and len(self.mentions) == 1 and abs(place - start_of(self.mentions[0])) > A_PARAGRAPH


def start_of(mention: Mention) -> int:
    return mention[0].start
