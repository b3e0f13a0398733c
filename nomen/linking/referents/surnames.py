"""Whose a surname is. Titles, gender and nearness keep namesakes apart."""

from collections import Counter
from itertools import chain

from nomen.linking.names.customs import ANY, FAMILY, MAN, WOMAN
from nomen.linking.names.names import Mention
from nomen.linking.referents.clues import Clues, Passage, gender_of
from nomen.linking.referents.person import OFTEN, Naming, Person, in_order, start_of

# The pronouns' votes that show a bare name to be someone else's: a man's that comes before every bearer, and any.
_VOTES_BEFORE, _VOTES = 2, 6
_TIMES_MORE = 4


class Surnames:
    def __init__(self, clues: Clues, passage: Passage) -> None:
        self._clues, self._passage, self._text = clues, passage, passage.text

    def bearers(self, own: list[Mention], named: list[Naming]) -> list[Person]:
        """One for each mention. `named` are the mentions of the longer names that it is short for."""
        for _, person in named:
            if not person.is_met:
                self._meet(person)
        chosen = self._of_titled(own, named)
        bare = [mention for mention in own if start_of(mention) not in chosen]
        titled = [(start, person) for start, person in chosen.items() if not person.is_family]
        plain = self._of_bare(bare, named + titled) if bare else []
        if not chosen:
            return plain
        # Of those who have no fuller name, one is known by the surname and the others by their titles.
        unnamed = set(chosen.values()).difference(person for _, person in named)
        if named or len(unnamed.union(plain)) > 1:
            for person in unnamed - {next(filter(unnamed.__contains__, plain), None)}:
                person.title = next(iter(person.titles))
        rest = iter(plain)
        return [chosen.get(start_of(mention)) or next(rest) for mention in own]

    def _of_titled(self, own: list[Mention], named: list[Naming]) -> dict[int, Person]:
        """By where a mention starts: who has had its title, or else the nearest who could, or else someone new."""
        titled = [(start_of(each), *said) for each in own if (said := self._clues.title(each, self._text))[0]]
        if not titled or own[0][1].is_given:
            return {}
        near, chosen = in_order(named).near, {}
        unnamed: list[Person] = []
        for start, title, meaning in titled:
            fitting = [person for person in chain(near(start), unnamed) if person.may_be(meaning)]
            bearer = next((person for person in fitting if title in person.titles), None)
            # A rank that nobody has had says no more than the bare name.
            if not bearer and meaning != ANY:
                if not fitting:
                    unnamed += (fitting := [Person(own[0][1])])
                bearer = fitting[0]
            if bearer:
                bearer.address(title, meaning)
                chosen[start] = bearer
        return chosen

    def _of_bare(self, bare: list[Mention], named: list[Naming]) -> list[Person]:
        name, persons = bare[0][1], {person for _, person in named}
        if not persons:
            return [Person(name)] * len(bare)
        is_first = min(place for place, _ in named) > start_of(bare[0])
        genders = {person.gender for person in persons}
        # With only men to choose from, and few mentions, the pronouns could change nothing.
        is_settled = genders == {""} or (genders == {MAN} and len(bare) < OFTEN)
        votes = Counter[str]() if is_settled else self._clues.pronouns(bare, self._passage)
        gender = next((g for g, other in ((MAN, WOMAN), (WOMAN, MAN)) if votes[g] > _TIMES_MORE * votes[other]), "")
        is_sure = votes[gender] >= (_VOTES_BEFORE if is_first and gender == MAN else _VOTES)
        if (is_sure and genders.isdisjoint((gender, ""))) or (is_first and all(p.is_aside for p in persons)):
            return [Person(name, gender)] * len(bare)
        if len(persons) == 1:
            return [*persons] * len(bare)
        ranks = {person: _unlikeness(person, gender, MAN in genders) for person in persons}
        near, most = in_order(named).near, max(len(person.mentions) for person in persons)
        bearers = []
        for mention in bare:
            candidates = near(start := start_of(mention))
            if not gender and {MAN, WOMAN} <= genders and (said := self._clues.pronouns([mention], self._passage)):
                candidates = [person for person in candidates if person.gender in said] or candidates
            own_ranks = {person: (ranks[person], person.is_passed(start, most)) for person in candidates}
            bearers.append(min(own_ranks, key=own_ranks.__getitem__))
        return bearers

    def _meet(self, person: Person) -> None:
        kinship = self._clues.kinship(person.mentions[0], self._text)
        person.is_met, person.is_aside = True, bool(kinship)
        person.gender = person.gender or person.name.gender or gender_of(kinship)
        for mention in person.mentions:
            title, meaning = self._clues.title(mention, self._text)
            if title and meaning != FAMILY and person.may_be(meaning):
                person.address(title, meaning)


def _unlikeness(person: Person, gender: str, has_a_man: bool) -> tuple[bool, bool, bool]:
    """What speaks against a person's going by the bare surname, from the weightiest down."""
    by_given_name = sum(named.is_given for _, named in person.mentions)
    goes_by_given_name = by_given_name > OFTEN * (len(person.mentions) - by_given_name)
    goes_by_title = has_a_man and person.gender == WOMAN and bool(person.titles)
    return bool(gender) and person.gender not in ("", gender), goes_by_given_name or goes_by_title, person.is_aside
