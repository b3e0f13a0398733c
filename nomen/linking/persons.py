"""Gives each mention of a person its bearer, from the fullest names down to the shortest."""

from collections import defaultdict

from nomen.linking.clues import Clues, Passage
from nomen.linking.given_names import bearers_of_given_name
from nomen.linking.names import Mention, Named
from nomen.linking.person import OFTEN, Naming, Person, start_of
from nomen.linking.referent import are_two_things
from nomen.linking.surnames import Surnames

_TIMES_MORE = 4


def persons_of(mentions: list[Mention], text: str, clues: Clues) -> list[Person]:
    by_key: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        by_key[mention[1].key].append(mention)
    _without_address(by_key)
    surnames = Surnames(clues, Passage(text, [entity.start for entity, _ in mentions]))
    persons = []
    # By a short name's key, the mentions of the longer names.
    longer: dict[str, list[Naming]] = defaultdict(list)
    for own in sorted(by_key.values(), key=lambda own: own[0][1].rank):
        name = own[0][1]
        bearers = _bearers(own, longer.get(name.key), surnames)
        for mention, bearer in zip(own, bearers, strict=True):
            if not bearer.mentions:
                persons.append(bearer)
            bearer.mentions.append(mention)
        for short in by_key.keys() & name.short_keys:
            longer[short] += zip(map(start_of, own), bearers, strict=True)
    return persons


def _bearers(own: list[Mention], longer: list[Naming] | None, surnames: Surnames) -> list[Person]:
    name = own[0][1]
    named = [each for each in longer if not are_two_things(name, each[1].name)] if longer else []
    if not named or _are_slips(named, own):
        is_surname = len(own) > 1 and len(name.words) == 1 and not name.is_given
        return surnames.bearers(own, []) if is_surname else [Person(name)] * len(own)
    return surnames.bearers(own, named) if _ends_in_surname(name, named) else bearers_of_given_name(own, named)


def _ends_in_surname(name: Named, named: list[Naming]) -> bool:
    return not name.is_given and (len(name.words) == 1 or name.words[-1] == named[0][1].name.words[-1])


def _without_address(by_key: dict[str, list[Mention]]) -> None:
    """Bror Sellén is just Sellén, if that is what he is otherwise called."""
    for key, own in list(by_key.items()):
        if (rest := own[0][1].as_addressed) and len(by_key.get(rest.key, ())) >= _TIMES_MORE * len(own):
            by_key[rest.key] += [(entity, rest) for entity, _ in by_key.pop(key)]
            by_key[rest.key].sort(key=start_of)


def _are_slips(named: list[Naming], own: list[Mention]) -> bool:
    """Several longer names, each met once and after the short one is in use, may have taken in a word beside it."""
    if len(named) < 2 or len(own) < _TIMES_MORE * len(named) or len({person for _, person in named}) < len(named):
        return False
    return all(place > start_of(own[OFTEN - 1]) for place, _ in named)
