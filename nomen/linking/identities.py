"""Names each referent, and hands its id and coordinates to all its mentions."""

from collections import Counter
from collections.abc import Sequence

from nomen.core.document import Entity
from nomen.linking.referent import Referent
from nomen.linking.thing import Thing


def identify(referents: Sequence[Referent]) -> None:
    listed = [referent.things() for referent in referents]
    # An id that a short form brought to two referents belongs to neither for sure.
    borrowed = Counter(
        things for r, things in zip(referents, listed, strict=True) if things and things != r.name.things
    )
    sure = {things[0] for things in listed if len(things) == 1}
    found: list[tuple[Thing, list[Entity]]] = []
    for referent, things in zip(referents, listed, strict=True):
        if things != referent.name.things and borrowed[things] > 1:
            things = ()
        # Of namesakes in a user's list, it is the one that the document also has under another name.
        fitting = things if len(things) < 2 else [thing for thing in things if thing in sure]
        thing = fitting[0] if len(fitting) == 1 else Thing(referent.label())
        entities = [entity for entity, _ in referent.mentions]
        if any(entity.referent or entity.id or entity.coordinates for entity in entities):
            found += _as_given(thing, entities)
        else:
            found.append((thing, entities))
    for thing, entities in _told_apart(found) if any(thing.id for thing, _ in found) else found:
        name, id_, coordinates = thing
        for entity in entities:
            entity.referent = entity.referent or name
            entity.id = entity.id or id_
            entity.coordinates = entity.coordinates or coordinates


def _as_given(thing: Thing, entities: list[Entity]) -> list[tuple[Thing, list[Entity]]]:
    """What a person has said of some mentions holds for the rest, unless it shows them to be several things."""
    ids = {entity.id for entity in entities} - {""}
    if len(ids) > 1:
        return [(Thing(thing.name, id_), [e for e in entities if e.id == id_]) for id_ in ("", *sorted(ids))]
    if ids and thing.id not in ids:
        thing = Thing(thing.name, ids.pop())
    names = {entity.referent for entity in entities} - {""}
    if len(names) > 1:
        # Only those that keep the thing's name are known to be it.
        rest = [entity for entity in entities if entity.referent in ("", thing.name)]
        return [(thing, rest)]
    coordinates = next((entity.coordinates for entity in entities if entity.coordinates), thing.coordinates)
    return [(Thing(names.pop() if names else thing.name, thing.id, coordinates), entities)]


def _told_apart(found: list[tuple[Thing, list[Entity]]]) -> list[tuple[Thing, list[Entity]]]:
    """Things with one id get one name, and things with one name and different ids get their ids beside it."""
    found = [(thing, entities) for thing, entities in found if entities]
    names: dict[tuple[str, str], str] = {}
    for thing, entities in found:
        # A bare number may be any table's.
        if thing.id and not thing.id.isdecimal():
            names.setdefault((entities[0].type, thing.id), thing.name)
    found = [(thing._replace(name=names.get((own[0].type, thing.id), thing.name)), own) for thing, own in found]
    bearers = Counter(name for name, _ in {((own[0].type, thing.name), thing.id) for thing, own in found if thing.id})
    return [
        (
            thing._replace(name=f"{thing.name} ({thing.id})")
            if thing.id and bearers[own[0].type, thing.name] > 1
            else thing,
            own,
        )
        for thing, own in found
    ]
