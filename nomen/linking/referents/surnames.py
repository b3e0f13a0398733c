"""Whose a surname is. Titles, gender and nearness keep namesakes apart."""

from collections import Counter
from itertools import chain

from nomen.engine.grouping import Bearers
from nomen.linking.names.customs import ANY, FAMILY, MAN, STATUSES, WOMAN
from nomen.linking.names.names import Mention
from nomen.linking.referents.clues import Clues, Passage, gender_of
from nomen.linking.referents.person import OFTEN, Person, start_of

# The pronouns' votes that show a bare name to be someone else's: a man's that comes before every bearer, and any.
_VOTES_BEFORE, _VOTES = 2, 6
_TIMES_MORE = 4


class Surnames:
    def __init__(self, clues: Clues, passage: Passage) -> None:
        self._clues, self._passage, self._text = clues, passage, passage.text

    def is_surname(self, own: list[Mention], longer: Bearers[Person]) -> bool:
        """One that is a given name too must end all the longer names, and have had a title."""
        name = own[0][1]
        are_last = [name.words[-1] == person.name.words[-1] for person in longer]
        if name.is_given:
            return all(are_last) and any(self._clues.title(mention, self._text)[0] for mention in own)
        return len(name.words) == 1 or are_last[0]

    def bearers(self, own: list[Mention], longer: Bearers[Person]) -> list[Person]:
        """One for each mention."""
        for person in longer:
            if not person.is_met:
                self._meet(person)
        chosen = self._of_titled(own, longer)
        bare = [mention for mention in own if start_of(mention) not in chosen]
        titled = [(start, person) for start, person in chosen.items() if not person.is_family]
        plain = self._of_bare(bare, Bearers(longer.named + titled), Counter(chosen.values())) if bare else []
        if not chosen:
            return plain
        # Of those who have no fuller name, one is known by the surname and the others by their titles.
        unnamed = set(chosen.values()).difference(longer)
        if longer or len(unnamed.union(plain)) > 1:
            for person in unnamed - {next(filter(unnamed.__contains__, plain), None)}:
                person.title = next(iter(person.titles))
        rest = iter(plain)
        return [chosen.get(start_of(mention)) or next(rest) for mention in own]

    def _of_titled(self, own: list[Mention], longer: Bearers[Person]) -> dict[int, Person]:
        """By where a mention starts: who has had its title, or else the nearest who could, or else someone new."""
        titled = [(start_of(each), *said) for each in own if (said := self._clues.title(each, self._text))[0]]
        if not titled or (own[0][1].is_given and not longer):
            return {}
        chosen = {}
        unnamed: list[Person] = []
        for start, title, meaning in titled:
            fitting = [person for person in chain(longer.near(start), unnamed) if person.may_be(meaning)]
            bearer = next((person for person in fitting if title in person.titles), None)
            # A rank that nobody has had says no more than the bare name.
            if not bearer and meaning != ANY:
                bearer = next((person for person in fitting if person.may_get(meaning, own)), None)
                if not bearer:
                    unnamed.append(bearer := Person(own[0][1]))
            if bearer:
                bearer.address(title, meaning)
                chosen[start] = bearer
        return chosen

    def _of_bare(self, bare: list[Mention], named: Bearers[Person], times_titled: Counter[Person]) -> list[Person]:
        name, persons = bare[0][1], set(named)
        if not persons:
            return [Person(name)] * len(bare)
        is_first = named.first_place > start_of(bare[0])
        genders = {person.gender for person in persons}
        # With only men to choose from, and few mentions, the pronouns could change nothing.
        is_settled = genders == {""} or (genders == {MAN} and len(bare) < OFTEN)
        votes = Counter[str]() if is_settled else self._clues.pronouns(bare, self._passage)
        gender = next((g for g, other in ((MAN, WOMAN), (WOMAN, MAN)) if votes[g] > _TIMES_MORE * votes[other]), "")
        is_sure = votes[gender] >= (_VOTES_BEFORE if is_first and gender == MAN else _VOTES)
        if (is_sure and genders.isdisjoint((gender, ""))) or (is_first and all(p.is_aside for p in persons)):
            return [Person(name, gender)] * len(bare)
        if gender != WOMAN and all(_goes_otherwise(person, times_titled[person], len(bare)) for person in persons):
            return [Person(name, gender)] * len(bare)
        if len(persons) == 1:
            return [*persons] * len(bare)
        ranks = {person: _unlikeness(person, gender, MAN in genders) for person in persons}
        most = max(len(person.mentions) for person in persons)
        bearers = []
        for mention in bare:
            candidates = named.near(start := start_of(mention))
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


def _goes_otherwise(person: Person, times_titled: int, times_bare: int) -> bool:
    """Where a woman goes by her given name or as Mrs or Miss, the bare surname is her husband's or her father's."""
    if person.gender != WOMAN:
        return False
    has_status = not set(person.titles.values()).isdisjoint(STATUSES)
    return person.times_by_given_name + times_titled * has_status > max(times_bare, OFTEN)


def _unlikeness(person: Person, gender: str, has_a_man: bool) -> tuple[bool, ...]:
    """What speaks against a person's going by the bare surname, from the weightiest down."""
    by_given_name = person.times_by_given_name
    goes_by_given_name = by_given_name > OFTEN * (len(person.mentions) - by_given_name)
    is_called_otherwise = has_a_man and person.gender == WOMAN and (bool(person.titles) or goes_by_given_name)
    return bool(gender) and person.gender not in ("", gender), is_called_otherwise, goes_by_given_name, person.is_aside
