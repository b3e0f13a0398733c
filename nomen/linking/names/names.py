"""A distinct name, with all that linking asks of it. It is worked out once for a whole run."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from nomen.core import features as f
from nomen.core.document import Entity
from nomen.engine.grouping import Name, could_be_acronym, initials, short_forms
from nomen.linking.names.agreement import in_nominative
from nomen.linking.names.aliases import Aliases
from nomen.linking.names.customs import Customs
from nomen.linking.names.keys import Keys, joined, words_of
from nomen.linking.names.listed import USERS_STRENGTH, Listed
from nomen.linking.names.thing import Thing
from nomen.text.language import Language

_MAX_REMEMBERED = 30_000
_RENOWNED = 60
_ROMAN = re.compile(r"X{0,2}(IX|IV|V?I{1,3}|V)|X{1,2}")
_OF_A_TITLE = (f.TITLE, "@occupation", "@relative")


class Named:
    """A base form of one type."""

    def __init__(self, base: str, type_: str, knowledge: "Names") -> None:
        self.base, self.type, self._knowledge = base, type_, knowledge
        self.written, self.title = knowledge.in_order(base) if type_ == "PRS" else (base, "")
        self.plain = words_of(self.written)
        self.words = knowledge.keys.of_words(self.plain, type_)
        self.key = joined(self.words, type_)
        # The lists' own name for it. A user's lists go before the aliases, and may have namesakes.
        self.listed_as, things = knowledge.aliases.get(type_, self.key)
        if not things:
            self.listed_as = in_nominative(self.listed_as, type_, knowledge.customs, knowledge.listed)
        self.things = knowledge.users(type_, self.key) or things
        self.is_acronym = len(self.plain) == 1 and not base.istitle() and could_be_acronym(base)
        # The given name that its first word is a pet name for.
        self.stands_for = knowledge.customs.pet_names.get(self.plain[0], "") if type_ == "PRS" else ""

    @cached_property
    def gender(self) -> str:
        """By its first word, as a given name."""
        return self._knowledge.customs.genders.get(self.plain[0].partition("-")[0], "")

    @cached_property
    def is_given(self) -> bool:
        """Whether it is a given name, a pet name or an initial, with nothing after it."""
        [word, *rest] = self.plain
        return not rest and bool(self.stands_for or len(word) == 1 or self._knowledge.listed.is_given_name(word))

    @cached_property
    def as_addressed(self) -> "Named | None":
        """The rest of it, if its first word is a title as well as a given name: Bror."""
        title, _, rest = self.written.partition(" ")
        return self._knowledge.get(rest, self.type) if rest and self._knowledge.is_title(title.lower()) else None

    @cached_property
    def is_renowned(self) -> bool:
        """A person whom the built-in lists have in full, or who has a number or a given name in place of a surname."""
        listed, has_aliases = self._knowledge.listed, bool(self.listed_as)
        is_royal = any(map(_ROMAN.fullmatch, self.written.split()[1:])) or listed.is_given_name(self.plain[-1])
        return has_aliases or is_royal or _RENOWNED <= listed.strength(self.written.lower(), "PRS") < USERS_STRENGTH

    def has_ordinary_word(self, beside: "Named") -> bool:
        """Whether it ends in small letters, or adds to a shorter name an ordinary word that no listed person has."""
        if self.written.rpartition(" ")[2].islower() and not self.written.islower():
            return not self._knowledge.has_generation(self.plain)
        listed = self._knowledge.listed
        added = (word for word in self.plain if word not in beside.plain and len(word) > 1)
        return any(listed.is_ordinary(word) and not listed.strength(word, "PRS") for word in added)

    @cached_property
    def initials(self) -> frozenset[str]:
        words = [part for word in self.plain for part in word.split("-") if part]
        return frozenset(initials(words, list(map(self._knowledge.is_little, words))))

    @cached_property
    def short_keys(self) -> frozenset[str]:
        """The keys of the shorter names that it may go by."""
        words, known = self.words, self._knowledge
        forms = [tuple([words[place] for place in places]) for places in short_forms(len(words), self.type)]
        if self.type == "PRS" and forms:
            if known.has_generation(self.plain):
                # The younger is not the man who has the same name without it.
                return frozenset(word for word in words if len(word) > 1)
            forms += _with_initials(words, self.plain)
            forms += [form for pet in known.pet_names.get(words[0], ()) for form in ((pet, words[-1]), (pet,))]
        return frozenset([joined(form, self.type) for form in forms]) - {self.key}


Mention = tuple[Entity, Named]


def _with_initials(words: Name, plain: list[str]) -> Iterator[Name]:
    """F. M. Franzén, F. Franzén, Frans M. Franzén, and F. or F. M. F. as reference books and minutes have it."""
    letters = [part[0] for word in plain[:-1] for part in word.split("-") if part]
    last, initial = words[-1], plain[-1][0]
    yield from ((*letters, last), (letters[0], last), (words[0], *letters[1:], last), (*letters, initial), (initial,))


class Names:
    def __init__(
        self,
        language: Language,
        customs: Customs,
        keys: Keys,
        listed: Listed,
        users: Callable[[str, str], tuple[Thing, ...]],
    ) -> None:
        self.customs = customs
        self.keys, self.listed, self.users = keys, listed, users
        self.aliases = Aliases(language, keys)
        self._generations: dict[str, list[list[str]]] = {}
        for words in map(words_of, customs.generations):
            self._generations.setdefault(words[-1], []).append(words)
        self.pet_names: dict[str, list[str]] = {}
        for pet, given in customs.pet_names.items():
            self.pet_names.setdefault(keys.of(given, "PRS"), []).append(keys.of(pet, "PRS"))
        self.get = lru_cache(_MAX_REMEMBERED)(self._named)

    def _named(self, base: str, type_: str) -> Named:
        return Named(base, type_, self)

    def in_order(self, person: str) -> tuple[str, str]:
        """The name with its surname last and no title, and the title that its span has taken in."""
        if " " not in person:
            return person, ""
        surname, comma, given = person.partition(",")
        if comma and given.strip() and not self.has_generation(words_of(given)):
            return f"{given.strip()} {surname.strip()}", ""
        title, _, rest = person.partition(" ")
        if not (rest[:1].isupper() and self.is_title(title := title.lower())):
            return person, ""
        is_known = self.users("PRS", self.keys.of(person, "PRS")) or any(
            self.listed.strength(name, "PRS") >= _RENOWNED for name in (title, person.lower())
        )
        return (person, "") if is_known else (rest, title)

    def is_title(self, word: str) -> bool:
        is_custom = word in self.customs.titles or word in self.customs.kin
        return is_custom or not self.listed.classes(word).isdisjoint(_OF_A_TITLE)

    def is_little(self, word: str) -> bool:
        return word in self.customs.little_words or f.FUNCTION_WORD in self.listed.classes(word)

    def is_designator(self, word: str) -> bool:
        """Whether it adds nothing to the name of a company or a club."""
        is_listed = not self.listed.classes(word).isdisjoint(("@legal_form", "@club_word"))
        return is_listed or word in self.customs.designators or word in self.customs.legal_forms

    def has_generation(self, words: list[str]) -> bool:
        return any(words[-len(generation) :] == generation for generation in self._generations.get(words[-1], ()))
