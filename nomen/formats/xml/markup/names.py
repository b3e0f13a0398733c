"""The names that a file has tagged already."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from nomen.core.document import Entity
from nomen.core.nesting import nested
from nomen.core.tags import METHODS, ROLES, TagSet
from nomen.formats import link_values
from nomen.formats.annotations import tag_of
from nomen.formats.xml.markup import tei_links
from nomen.formats.xml.markup.tree import Node
from nomen.storage.limits import check_names

TEI_NAMES = {"PRS": "persName", "LOC": "placeName", "ORG": "orgName", "TME": "date", "MSR": "measure"}
_OF_A_PERSON = ("forename", "surname")
# Inside a name of their type, these are only its parts.
_PARTS = dict.fromkeys(_OF_A_PERSON, "PRS") | dict.fromkeys(
    ("geogName", "settlement", "country", "region", "district", "bloc", "street"), "LOC"
)
NAME_TYPES = (
    {name: type_ for type_, name in TEI_NAMES.items()}
    | _PARTS
    | {"eventName": "EVN", "objectName": "OBJ", "time": "TME", "TIMEX": "TME", "NUMEX": "MSR"}
    | dict.fromkeys(("name", "rs", "ENAMEX"), "")
)
# The label of a <name> or <rs> in TEI that says nothing of its kind.
UNTYPED = "name"
_PROBABILITY = re.compile(r"0(?:\.\d+)?|1(?:\.0+)?")
_WRITTEN_BY_NOMEN = frozenset(["type", "subtype", "role", "n"])

# How often each element is used, by its `type` attribute and the type that it was read as.
Usage = Counter[tuple[str, str, str]]


class Names:
    def __init__(self, tags: TagSet, usage: Usage, *, is_tei: bool) -> None:
        self._tags, self._usage, self._is_tei = tags, usage, is_tei
        self._found: list[Entity] = []
        # For the parts of split names, by their places in `_found`: their own keys, and those of their neighbours.
        self._links: dict[int, tuple[str, str, str]] = {}

    @property
    def latest(self) -> Entity:
        return self._found[-1]

    def add(self, node: Node, around: Entity | None) -> Entity | None:
        """The entity that the element is, if any. The caller sets its offsets."""
        entity = self._entity(node)
        if around and around.label == UNTYPED and entity:
            # What it holds says more than it does itself.
            around.type, around.label = "PRS" if node.name in _OF_A_PERSON else "", ""
        if not entity or (around and _PARTS.get(node.name) == around.type):
            return None
        if part := node.get("PART"):
            self._links[len(self._found)] = ("PART" * (part != "F"), "PART" * (part != "I"), "")
        elif any(links := tuple(node.get(key).removeprefix("#") for key in ("xml:id", "prev", "next"))):
            self._links[len(self._found)] = (links[0], links[1], links[2])
        self._usage[node.name, node.get("type"), entity.type] += 1
        self._found.append(entity)
        check_names(len(self._found), node.tree.name)
        return entity

    def entities(self, text: str) -> list[Entity]:
        found = list(self._joined(text))
        for entity in found:
            entity.text = text[entity.start : entity.end]
        return nested(found)

    def _joined(self, text: str) -> Iterator[Entity]:
        """A later part of a split name only moves the end of the first."""
        by_key: dict[str, Entity] = {}
        awaiting: dict[str, Entity] = {}
        for number, entity in enumerate(self._found):
            if entity.start == entity.end or not (entity.type or entity.label):
                continue
            key, before, after = self._links.get(number, ("", "", ""))
            first = (before and by_key.get(before)) or (key and awaiting.get(key))
            if first and first.end <= entity.start and not text[first.end : entity.start].strip():
                first.end = entity.end
            else:
                yield (first := entity)
            by_key[key] = awaiting[after] = first

    def _entity(self, node: Node) -> Entity | None:
        is_ours, fixed = node.name.isupper(), NAME_TYPES[node.name]
        keys = ("TYPE", "SBT", "ROLE") if is_ours else ("type", "subtype", "role")
        written, given_subtype, given_role = map(node.get, keys)
        type_, subtype, role, label = tag_of(written, self._tags)
        subtypes = self._tags.subtypes.get(fixed or type_, ())
        if fixed not in ("", type_):
            subtype = role = ""
        elif subtype and subtype not in subtypes:
            label = written
        label = "" if fixed or label == type_ else label
        # Where `type` could not be the label, nomen has put that in `n`.
        exact, is_typed = node.get("n"), written == type_ and node.name == TEI_NAMES.get(type_, "name")
        if exact and not exact.isdecimal() and ((type_ and is_typed) or written == as_type(exact)):
            label = exact
        type_, label = fixed or type_, node.get("LABEL") or label
        if not (type_ or label or self._is_tei):
            return None
        subtype = next((each for each in (given_subtype, subtype) if each in subtypes), "")
        method = node.get("METHOD") if node.get("METHOD") in METHODS else "manual"
        role, label = given_role if given_role in ROLES else role, label or ("" if type_ else UNTYPED)
        confidence = float(given) if _PROBABILITY.fullmatch(given := node.get("CONFIDENCE")) else None
        entity = Entity(0, 0, "", type_, subtype, method, node.get("RULE"), role, label, confidence, node.get("ID"))
        if not is_ours:
            tei_links.read(node, entity)
        elif links := {key: node.get(key) for key in link_values.ATTRIBUTES if key in node.attributes}:
            # Another tagger's ENAMEX may mean something else by them.
            with suppress(ValueError):
                return replace(entity, **link_values.from_attributes(links, type_))
        return entity


def is_as_nomen_writes(node: Node, entity: Entity) -> bool:
    """Whether the entity holds all that the element says."""
    given = tuple(map(node.get, ("type", "subtype", "role", "n")))
    links = {key: node.get(key) for key in node.attributes.keys() - _WRITTEN_BY_NOMEN}
    is_its_element = node.name == TEI_NAMES.get(entity.type, "name")
    is_its_element = is_its_element and links == tei_links.pointer(entity) | tei_links.values(entity)
    return is_its_element and given == (entity.type, entity.subtype, entity.role, entity.label)


def as_type(label: str) -> str:
    """TEI's `type` is one word of visible characters."""
    return "".join(each if each.isprintable() else "_" for each in "_".join(label.split()))
