"""Names each referent, and hands its id and coordinates to all its mentions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nomen.core.document import Entity
from nomen.linking.names.thing import Thing
from nomen.linking.referents.referent import Referent


@dataclass(slots=True)
class Identity:
    thing: Thing
    entities: list[Entity]
    # Whether the entities came with the referent's name, which then stays.
    is_given: bool = False

    @property
    def type(self) -> str:
        return self.entities[0].type

    def rename(self, name: str) -> None:
        if not self.is_given:
            self.thing = self.thing._replace(name=name)
            for entity in self.entities:
                entity.referent = name


def identify(referents: Sequence[Referent], *, has_users: bool, came_linked: bool) -> list[Identity]:
    identities = [Identity(thing, [e for e, _ in each.mentions]) for each, thing in _with_things(referents, has_users)]
    if came_linked:
        identities = [part for identity in identities for part in _as_given(identity)]
    for identity in identities:
        name, id_, coordinates = identity.thing
        for entity in identity.entities:
            entity.referent, entity.id, entity.coordinates = name, id_, entity.coordinates or coordinates
    _tell_apart([identity for identity in identities if identity.thing.id])
    return identities


def settle_names(identities: Sequence[Identity]) -> None:
    """Once all have their ids: what has one id gets one name, and a person is not the place of the same name."""
    first: dict[tuple[str, str], Identity] = {}
    persons, others = [], set()
    for identity in identities:
        entity = identity.entities[0]
        # A bare number may be any table's.
        if entity.id and not entity.id.isdecimal():
            earlier = first.setdefault((entity.type, entity.id), identity)
            if earlier.thing.name != identity.thing.name:
                identity.rename(earlier.thing.name)
        if entity.type == "PRS":
            persons.append(identity)
        else:
            others.add(identity.thing.name)
    for person in persons:
        if (name := person.thing.name) in others:
            namesakes = [each for each in identities if each.thing.name == name and each is not person]
            # A lone slip of the tagger's must not rename a main figure.
            is_main = all(len(person.entities) > len(each.entities) and not each.entities[0].id for each in namesakes)
            for identity in namesakes if is_main else [person]:
                identity.rename(f"{name} ({identity.type})")


def _with_things(referents: Sequence[Referent], has_users: bool) -> Iterator[tuple[Referent, Thing]]:
    listed = [each.things() if has_users or each.title else each.name.things for each in referents]
    # An id that a short form brought to two referents belongs to neither for sure.
    borrowed = [things for each, things in zip(referents, listed, strict=True) if things and things != each.name.things]
    shared = {things for things, count in Counter(borrowed).items() if count > 1} if borrowed else ()
    sure = {things[0] for things in listed if len(things) == 1}
    for referent, things in zip(referents, listed, strict=True):
        if things in shared and things != referent.name.things:
            things = ()
        elif len(things) > 1:
            # Of the things that a name may mean, it is the one that the document also has under another name.
            things = tuple(sure.intersection(things))
        yield referent, things[0] if len(things) == 1 else Thing(referent.label())


def _as_given(identity: Identity) -> Iterator[Identity]:
    """What a person has said of some mentions holds for the rest, unless it shows them to be several things."""
    thing, entities = identity.thing, identity.entities
    names, ids = {e.referent for e in entities} - {""}, {e.id for e in entities} - {""}
    parts: dict[tuple[str, str], list[Entity]] = {}
    are_one = len(names) < 2 and len(ids) < 2
    for entity in entities:
        said = (min(names, default=""), min(ids, default="")) if are_one else (entity.referent, entity.id)
        parts.setdefault(said, []).append(entity)
    for (name, id_), own in parts.items():
        is_listed = id_ == thing.id if id_ else name in ("", thing.name) and len(ids) < 2
        known = thing if is_listed else Thing(thing.name, id_)
        coordinates = next((entity.coordinates for entity in own if entity.coordinates), known.coordinates)
        yield Identity(Thing(name or known.name, known.id, coordinates), own, is_given=bool(name))


def _tell_apart(identities: list[Identity]) -> None:
    """Things with one name and different ids get their ids beside it."""
    ids: dict[tuple[str, str], set[str]] = {}
    for identity in identities:
        ids.setdefault((identity.type, identity.thing.name), set()).add(identity.thing.id)
    for identity in identities:
        name, id_, _ = identity.thing
        if len(ids[identity.type, name]) > 1:
            identity.rename(f"{name} ({id_})")
