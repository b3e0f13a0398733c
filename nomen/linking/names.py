"""A distinct name, with all that linking asks of it. It is worked out once for a whole run."""

from collections.abc import Callable, Iterator
from functools import cached_property

from nomen.core import features as f
from nomen.core.document import Entity
from nomen.engine.grouping import MAX_NAME_WORDS, Name, could_be_acronym, initials, short_forms
from nomen.linking.aliases import Aliases
from nomen.linking.customs import MAN, WOMAN, Customs, link_files
from nomen.linking.listed import Listed
from nomen.linking.spelling import Keys, joined, words_of
from nomen.linking.user_ids import Thing
from nomen.text.language import Language

_MAX_REMEMBERED = 30_000


class Named:
    """A base form of one type."""

    def __init__(self, base: str, type_: str, knowledge: "Names") -> None:
        self.base, self.type, self._knowledge = base, type_, knowledge
        self.written, self.title = knowledge.in_order(base) if type_ == "PRS" else (base, "")
        self.plain = words_of(self.written)
        self.words = knowledge.keys.of_words(self.plain, type_)
        self.key = joined(self.words, type_)
        # The lists' own name for it. A user's lists go before the aliases, and may have namesakes.
        self.listed_as, has_aliases = knowledge.aliases.get(type_, self.key)
        self.things = knowledge.users(type_, self.key) or ((Thing(self.listed_as),) if has_aliases else ())
        self.is_acronym = len(self.plain) == 1 and could_be_acronym(base)
        # The keys of the shorter names that it may go by.
        self.short_keys = frozenset(self._short_keys()) - {self.key} if len(self.words) > 1 else frozenset()

    @cached_property
    def gender(self) -> str:
        """By its first word, as a given name."""
        return self._knowledge.genders.get(self.plain[0].partition("-")[0], "")

    @cached_property
    def initials(self) -> frozenset[str]:
        words = [part for word in self.plain for part in word.split("-") if part]
        are_little = [f.FUNCTION_WORD in self._knowledge.listed.classes(word) or word in _LITTLE for word in words]
        return frozenset(initials(words, are_little))

    def _short_keys(self) -> Iterator[str]:
        words = self.words
        if self.type == "PRS" and self._knowledge.has_generation(self.plain):
            # The younger is not the man who has the same name without it.
            yield from (joined((word,), "PRS") for word in words if len(word) > 2)
            return
        for places in short_forms(len(words), self.type):
            yield joined(tuple([words[place] for place in places]), self.type)
        if self.type == "PRS" and len(words) <= MAX_NAME_WORDS:
            yield from (joined(form, "PRS") for form in _with_initials(words, self.plain))


_LITTLE = ("of", "for", "and", "the", "de", "&")
Mention = tuple[Entity, Named]


def _with_initials(words: Name, plain: list[str]) -> Iterator[Name]:
    """F. M. Franzén, F. Franzén, Frans M. Franzén, and F. or F. M. F. as reference books and minutes have it."""
    letters = [part[0] for word in plain[:-1] for part in word.split("-") if part]
    last = words[-1]
    yield from ((*letters, last), (letters[0], last), (words[0], *letters[1:], last), (*letters, last[0]), (last[0],))


class Names:
    def __init__(
        self,
        language: Language,
        customs: Customs,
        keys: Keys,
        listed: Listed,
        users: Callable[[str, str], tuple[Thing, ...]],
    ) -> None:
        self._language, self._customs = language, customs
        self.keys, self.listed, self.users = keys, listed, users
        self.aliases = Aliases(language, keys)
        self._generations = [words_of(generation) for generation in customs.generations]
        self._known: dict[tuple[str, str], Named] = {}

    def get(self, base: str, type_: str) -> Named:
        if (named := self._known.get((base, type_))) is None:
            if len(self._known) > _MAX_REMEMBERED:
                self._known.clear()
            named = self._known[base, type_] = Named(base, type_, self)
        return named

    @cached_property
    def genders(self) -> dict[str, str]:
        """A line is `man`, `woman` or `either`, and then given names."""
        found: dict[str, str] = {}
        for path in link_files(self._language, "genders.tsv"):
            for line in path.read_text("utf-8").splitlines():
                if line and not line.startswith("#"):
                    gender, *names = line.lower().split("\t")
                    found |= dict.fromkeys(names, gender if gender in (MAN, WOMAN) else "")
        return found

    def in_order(self, person: str) -> tuple[str, str]:
        """The name with its surname last and no title, and the title that an annotator may have put in it."""
        if " " not in person:
            return person, ""
        surname, comma, given = person.partition(",")
        if comma and given.strip() and not self.has_generation(words_of(given)):
            return f"{given.strip()} {surname.strip()}", ""
        title, _, rest = person.partition(" ")
        is_title = title.lower() in self._customs.titles and not self.genders.get(title.lower())
        return (rest, title.lower()) if is_title else (person, "")

    def has_generation(self, words: list[str]) -> bool:
        return any(words[-len(generation) :] == generation for generation in self._generations)
