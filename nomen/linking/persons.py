"""Gives each mention of a person its bearer. Titles, gender and nearness keep namesakes apart."""

from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict
from itertools import chain
from operator import itemgetter

from nomen.engine.grouping import Bearers
from nomen.linking.customs import FAMILY, MAN, STATUSES, WOMAN
from nomen.linking.names import Mention, Named
from nomen.linking.namesakes import Clues, gender_of
from nomen.linking.referent import Referent, are_two_things

# The pronouns' votes that show a bare name to be someone else's, where a man's comes before every bearer, and else.
_VOTES_BEFORE, _VOTES_AFTER = 2, 6
_TIMES_MORE = 4
_OFTEN = 3
# In characters.
_A_PARAGRAPH, _TWO_PAGES = 500, 3_000


class Person(Referent):
    __slots__ = ("gender", "is_aside", "is_met", "titles")

    def __init__(self, name: Named, mentions: list[Mention], gender: str = "") -> None:
        super().__init__(name, mentions)
        self.gender = gender
        # Each title that it has had, with its meaning.
        self.titles: dict[str, str] = {}
        # Whether it is brought in as someone's kin, and whether its own mentions have been read for these things.
        self.is_aside = False
        self.is_met = not mentions

    def may_be(self, meaning: str) -> bool:
        """Whether it can have a title with this meaning."""
        had = self.titles.values()
        if (meaning == FAMILY) != (FAMILY in had) or (meaning in STATUSES and set(had) & set(STATUSES) - {meaning}):
            return False
        return not self.gender or gender_of(meaning) in ("", self.gender)

    def is_passed(self, place: int, most: int) -> bool:
        """Whether it is named only once, some way off, while a namesake has the `most` mentions that a main figure has."""
        return most >= _OFTEN and len(self.mentions) == 1 and abs(place - self.mentions[0][0].start) > _A_PARAGRAPH

    def address(self, title: str, meaning: str) -> None:
        self.titles[title] = meaning
        self.gender = self.gender or gender_of(meaning)


# Where a longer name stands, and whose it is.
_Naming = tuple[int, Person]


class Cast:
    """The persons of one document."""

    def __init__(self, mentions: list[Mention], text: str, clues: Clues) -> None:
        self._text, self._clues = text, clues
        self._starts = [entity.start for entity, _ in mentions]
        self.persons: list[Person] = []
        by_key: dict[str, list[Mention]] = defaultdict(list)
        for mention in mentions:
            by_key[mention[1].key].append(mention)
        _without_address(by_key)
        # By a short name's key, each mention of a longer name with its bearer.
        longer: dict[str, list[_Naming]] = defaultdict(list)
        for key in sorted(by_key, key=lambda key: _order(by_key[key][0][1])):
            own = by_key[key]
            name = own[0][1]
            named = [each for each in longer.get(key, ()) if not are_two_things(name, each[1].name)]
            bearers = self._bearers(own, named)
            for short in name.short_keys.intersection(by_key) if name.short_keys else ():
                longer[short] += [(mention[0].start, bearer) for mention, bearer in zip(own, bearers, strict=True)]

    def _bearers(self, own: list[Mention], named: list[_Naming]) -> list[Person]:
        name = own[0][1]
        if _are_slips(named, own):
            named = []
        if not named and (len(own) == 1 or len(name.words) > 1 or name.is_given):
            return [self._new(name, own)] * len(own)
        is_surname = not name.is_given and (len(name.words) == 1 or name.words[-1] == named[0][1].name.words[-1])
        bearers = self._of_surname(own, named) if is_surname else self._of_given_name(own, named)
        for mention, bearer in zip(own, bearers, strict=True):
            bearer.mentions.append(mention)
        return bearers

    def _of_given_name(self, own: list[Mention], named: list[_Naming]) -> list[Person]:
        """Many have the same given name or initial. So a king has the name, and anyone the initial, only close by."""
        name = own[0][1]
        places: dict[Person, list[int]] = defaultdict(list)
        for place, person in sorted(named, key=itemgetter(0)):
            places[person].append(place)
        near, most = _in_order(named).near, max(len(person.mentions) for person in places)
        bearers: list[Person] = []
        unnamed, is_initial = None, len(name.key.rstrip(".")) == 1
        for entity, _ in own:
            start, reach = entity.start, _A_PARAGRAPH if unnamed else _TWO_PAGES
            ranks = {
                # It is more often someone's first name than another's last.
                person: (person.name.words[-1] == name.words[-1], person.is_passed(start, most))
                for person in near(start)
                if not (is_initial or person.name.is_renowned) or _distance(start, places[person]) <= reach
            }
            if not ranks:
                bearers.append(unnamed := unnamed or self._new(name, []))
                continue
            bearers.append(min(ranks, key=ranks.__getitem__))
            if not unnamed:
                insort(places[bearers[-1]], start)
        return bearers

    def _of_surname(self, own: list[Mention], named: list[_Naming]) -> list[Person]:
        name, first_new = own[0][1], len(self.persons)
        for _, person in named:
            self._meet(person)
        near, chosen = _in_order(named).near, {}
        for number, mention in enumerate(own):
            title, meaning = self._clues.title(mention, self._text)
            if title:
                fitting = [p for p in chain(near(mention[0].start), self.persons[first_new:]) if p.may_be(meaning)]
                # A rank that nobody has had says no more than the bare name.
                if holders := [p for p in fitting if title in p.titles] or (fitting if meaning != "any" else []):
                    chosen[number] = holders[0]
                elif meaning != "any":
                    chosen[number] = self._new(name, [])
                if number in chosen:
                    chosen[number].address(title, meaning)
        titled = [
            (own[number][0].start, person)
            for number, person in chosen.items()
            if not person.may_be(FAMILY) or not person.titles
        ]
        if bare := [number for number in range(len(own)) if number not in chosen]:
            bearers = self._of_bare([own[number] for number in bare], named + titled)
            chosen |= dict(zip(bare, bearers, strict=True))
        # Of those who have no fuller name, one is known by the surname and the others by their titles.
        unnamed, plain = self.persons[first_new:], {chosen[number] for number in bare}
        if named or len(unnamed) > 1:
            keeper = next((person for person in unnamed if person in plain), None)
            for person in unnamed:
                person.title = "" if person is keeper else next(iter(person.titles), "")
        return [chosen[number] for number in range(len(own))]

    def _of_bare(self, bare: list[Mention], named: list[_Naming]) -> list[Person]:
        name, first = bare[0][1], bare[0][0].start
        persons = {person for _, person in named}
        if not persons:
            return [self._new(name, [])] * len(bare)
        is_first = all(place > first for place, _ in named)
        genders = {person.gender for person in persons}
        votes = self._votes(bare) if genders != {""} else Counter()
        gender = next((g for g, other in ((MAN, WOMAN), (WOMAN, MAN)) if votes[g] > _TIMES_MORE * votes[other]), "")
        is_other = (
            gender
            and genders.isdisjoint((gender, ""))
            and votes[gender] >= (_VOTES_BEFORE if is_first and gender == MAN else _VOTES_AFTER)
        )
        if is_other or (is_first and all(person.is_aside for person in persons)):
            return [self._new(name, [], gender)] * len(bare)
        if len(persons) == 1:
            return [*persons] * len(bare)
        ranks = {person: _unlikeness(person, gender, MAN in genders) for person in persons}
        near, most = _in_order(named).near, max(len(person.mentions) for person in persons)
        bearers = []
        for mention in bare:
            candidates = near(start := mention[0].start)
            if not gender and {MAN, WOMAN} <= genders and (said := self._votes([mention])):
                candidates = [person for person in candidates if person.gender in said] or candidates
            bearers.append(min([(ranks[p], p.is_passed(start, most), n, p) for n, p in enumerate(candidates)])[-1])
        return bearers

    def _votes(self, mentions: list[Mention]) -> Counter[str]:
        """A genitive is no subject, so a pronoun seldom goes back to one."""
        starts, stretches = self._starts, []
        for entity, named in mentions:
            if len(entity.text) <= len(named.base):
                following = bisect_right(starts, entity.start)
                stretches.append((entity.end, starts[following] if following < len(starts) else len(self._text)))
        return self._clues.pronouns(stretches, self._text)

    def _meet(self, person: Person) -> None:
        if not person.is_met:
            person.is_met = True
            kinship = self._clues.kinship(person.mentions[0], self._text)
            person.gender, person.is_aside = person.name.gender or gender_of(kinship), bool(kinship)
            for mention in person.mentions:
                title, meaning = self._clues.title(mention, self._text)
                if title and meaning != FAMILY and person.may_be(meaning):
                    person.address(title, meaning)

    def _new(self, name: Named, mentions: list[Mention], gender: str = "") -> Person:
        self.persons.append(person := Person(name, mentions, gender))
        return person


def _without_address(by_key: dict[str, list[Mention]]) -> None:
    """Bror Sellén is just Sellén, if that is what he is otherwise called."""
    for key, own in list(by_key.items()):
        if (rest := own[0][1].as_addressed) and len(by_key.get(rest.key, ())) >= _TIMES_MORE * len(own):
            by_key[rest.key] += [(entity, rest) for entity, _ in by_key.pop(key)]
            by_key[rest.key].sort(key=lambda mention: mention[0].start)


def _are_slips(named: list[_Naming], own: list[Mention]) -> bool:
    """Several longer names, each met once and after the short one is in use, may have taken in a word beside it."""
    if len(named) < 2 or len(own) < _TIMES_MORE * len(named) or len({person for _, person in named}) < len(named):
        return False
    return all(place > own[_OFTEN - 1][0].start for place, _ in named)


def _order(name: Named) -> tuple[int, bool, bool, int]:
    """Fuller names first. Who goes by a given name tells who does not go by the surname, so that comes last."""
    return -len(name.words), len(name.words) == 1 and not name.is_given, bool(name.stands_for), -len(name.key)


def _distance(place: int, others: list[int]) -> int:
    following = bisect_left(others, place)
    return min(abs(other - place) for other in others[max(following - 1, 0) : following + 1])


def _in_order(named: list[_Naming]) -> Bearers[Person]:
    bearers = Bearers[Person]()
    for place, person in sorted(named, key=itemgetter(0)):
        bearers.add(place, person)
    return bearers


def _unlikeness(person: Person, gender: str, has_a_man: bool) -> tuple[bool, bool, bool]:
    """What speaks against a person's going by the bare surname, from the weightiest down."""
    by_given_name = sum(named.is_given for _, named in person.mentions)
    is_called_otherwise = by_given_name > _OFTEN * (len(person.mentions) - by_given_name) or (
        has_a_man and person.gender == WOMAN and bool(person.titles)
    )
    return bool(gender) and person.gender not in ("", gender), is_called_otherwise, person.is_aside
