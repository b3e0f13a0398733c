"""Gives each mention of a person its bearer, from the fullest names down to the shortest."""

from collections import Counter, defaultdict

from nomen.engine.grouping import Bearers, Grouping
from nomen.linking.names.names import Mention, Named
from nomen.linking.referents.clues import Clues, Passage
from nomen.linking.referents.given_names import bearers_of_given_name
from nomen.linking.referents.person import OFTEN, Person, start_of
from nomen.linking.referents.referent import are_two_things
from nomen.linking.referents.surnames import Surnames

_TIMES_MORE = 4
_SURE = 0.8


def persons_of(mentions: list[Mention], text: str, clues: Clues) -> list[Person]:
    by_key: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        by_key[mention[1].key].append(mention)
    _without_address(by_key)
    surnames = Surnames(clues, Passage(text, [entity.start for entity, _ in mentions]))
    persons, linked = [], _sharing_words([own[0][1] for own in by_key.values()])
    grouping: Grouping[str, Person] = Grouping()
    for key in sorted(linked, key=lambda key: _rank(linked[key])) + [key for key in by_key if key not in linked]:
        own = by_key[key]
        short_keys = by_key.keys() & own[0][1].short_keys if key in linked else ()
        for mention, bearer in zip(own, _bearers(own, grouping.get(key), surnames), strict=True):
            if not bearer.mentions:
                persons.append(bearer)
            bearer.mentions.append(mention)
            if short_keys:
                grouping.add(short_keys, start_of(mention), bearer)
    return persons


def _sharing_words(names: list[Named]) -> dict[str, Named]:
    """By key, those that could be short or long for another. That spares most names the rest of the work."""
    if any(len(name.words[-1]) == 1 or name.stands_for for name in names):
        return {name.key: name for name in names}
    counts = Counter([word for name in names for word in name.words])
    shared = {word for word, count in counts.items() if count > 1}
    return {name.key: name for name in names if not shared.isdisjoint(name.words)}


def _rank(name: Named) -> tuple[int, bool, bool, int]:
    """Fuller names first. Who goes by a given name tells who does not go by the surname, so that comes last."""
    return -len(name.words), len(name.words) == 1 and not name.is_given, bool(name.stands_for), -len(name.key)


def _bearers(own: list[Mention], grouped: Bearers[Person] | None, surnames: Surnames) -> list[Person]:
    name = own[0][1]
    longer = grouped and grouped.narrowed(lambda one: not (are_two_things(name, one.name) or _is_misread(one, own)))
    if not longer or _are_slips(longer, own):
        is_surname = len(own) > 1 and len(name.words) == 1
        return surnames.bearers(own, Bearers()) if is_surname else [Person(name)] * len(own)
    if surnames.is_surname(own, longer):
        return surnames.bearers(own, longer)
    return bearers_of_given_name(own, longer)


def _without_address(by_key: dict[str, list[Mention]]) -> None:
    """Bror Sellén is just Sellén, if that is what he is otherwise called."""
    for key, own in list(by_key.items()):
        if len(by_key.get(key.partition(" ")[2], ())) >= _TIMES_MORE * len(own) and (rest := own[0][1].as_addressed):
            by_key[rest.key] += [(entity, rest) for entity, _ in by_key.pop(key)]
            by_key[rest.key].sort(key=start_of)


def _is_misread(longer: Person, own: list[Mention]) -> bool:
    """A name that is much rarer than its short form, and unsure or partly ordinary, has taken in a word beside it."""
    in_full = [entity for entity, named in longer.mentions if named.key == longer.name.key]
    if len(own) <= _TIMES_MORE * len(in_full):
        return False
    return all((entity.confidence or 1) < _SURE for entity in in_full) or longer.name.has_ordinary_word(own[0][1])


def _are_slips(longer: Bearers[Person], own: list[Mention]) -> bool:
    """Several longer names, each met once and after the short one is in use, may have taken in a word beside it."""
    if len(longer) < 2 or len(own) < _TIMES_MORE * len(longer) or len(set(longer)) < len(longer):
        return False
    return longer.first_place > start_of(own[OFTEN - 1])
