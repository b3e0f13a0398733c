"""What the readers and writers of entities with offsets share: checks, and the labels that annotators see."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from colorsys import hls_to_rgb
from functools import lru_cache

from nomen.core.document import Entity
from nomen.core.labels import is_known_label, meaning_of
from nomen.core.nesting import nested
from nomen.core.schemes import load_scheme, scheme_names
from nomen.core.tags import METHODS, ROLES, SUBTYPES, TagSet, type_of
from nomen.formats.rendering import hues
from nomen.notes import note

_ROLE = r"(?:[ _-]AS[ _-]([A-Z]+))?"
_BUILT_IN_LABEL = re.compile(r"([A-Z]{3})(?:[/_-]([A-Z]{3}))?" + _ROLE)
_TAG_AND_ROLE = re.compile(f"(.*?){_ROLE}", re.DOTALL)
# An item's address, and the beginnings that its addresses have.
_REGISTERS = {
    "wikidata": ("http://www.wikidata.org/entity/{}", r"(?:www\.)?wikidata\.org/(?:entity|wiki)/"),
    "geonames": ("https://sws.geonames.org/{}/", r"(?:sws\.|www\.)?geonames\.org/"),
}


@lru_cache(maxsize=1024)
def values_fault(type_: str, subtype: str, method: str, role: str, tags: TagSet) -> str | None:
    if type_ not in tags.subtypes or (subtype and subtype not in tags.subtypes[type_]):
        return tags.fault(f"{type_}/{subtype}" if subtype else type_) or f"the type {type_!r} holds a subtype"
    if method not in METHODS:
        return f"unknown method {method!r}; the methods are {', '.join(METHODS)}"
    if role and role not in ROLES:
        return f"unknown role {role!r}; the roles are {', '.join(ROLES)}"
    return None


def label_of(entity: Entity) -> str:
    """The scheme's label, or else the whole tag: `PRS`, `PRS/HUM` or `LOC/PPL as ORG`."""
    return entity.label or (f"{entity.tag} as {entity.role}" if entity.role else entity.tag)


def labels_offered(used: set[str], tags: TagSet) -> list[str]:
    """All of nomen's tags, or all of a scheme's labels if those are what is used, and any other in use."""
    own = [f"{type_}/{subtype}" for type_, subtypes in SUBTYPES.items() for subtype in subtypes]
    own.insert(own.index("LOC/PPL") + 1, "LOC/PPL as ORG")
    own += tags.new
    schemes = [load_scheme(name, tags).given for name in scheme_names()]
    best = max([own, *schemes], key=lambda labels: len(used.intersection(labels)))
    return list(dict.fromkeys([*best, *sorted(used)]))


@lru_cache(maxsize=1024)
def tag_of(label: str, tags: TagSet) -> tuple[str, str, str, str]:
    """The type, subtype, role and label that a label stands for. An unknown one gets no type."""
    capitals = label.strip().upper()
    written, role = _TAG_AND_ROLE.fullmatch(capitals).groups("")  # type: ignore[union-attr]
    if whole := tags.own_tag(label):
        written, role = whole, ""
    if tags.own_tag(written) or type_of(written) in tags.own_types:
        type_, _, subtype = (tags.own_tag(written) or written).partition("/")
        return type_, subtype, role, ""
    own = _BUILT_IN_LABEL.fullmatch(capitals)
    if (
        own
        and own[1] in SUBTYPES
        and (own[3] or own[2] in SUBTYPES[own[1]] or ("/" in label and not is_known_label(label)))
    ):
        type_, subtype, role = own.groups("")
        return type_, subtype, role, ""
    return *meaning_of(label), label


def colour_of(label: str, tags: TagSet) -> str:
    """The colour that the label's type has in nomen's own pages, for an annotation tool's settings."""
    hue = hues(tags).get(tag_of(label, tags)[0])
    return "#" + bytes(round(255 * part) for part in hls_to_rgb((hue or 0) / 360, 0.72, 0.7 * bool(hue))).hex()


def labelled(text: str, start: int, end: int, label: str, tags: TagSet) -> Entity:
    """An annotator's entity, less the white space that a mouse tends to take along. Raises ValueError."""
    check_span(text, start, end)
    type_, subtype, role, kept_label = tag_of(label, tags)
    name = text[start:end].strip()
    if not name:
        raise ValueError(f"the span {start}-{end} holds only white space")
    if not label:
        raise ValueError(f"{name!r} at {start}-{end} has no label")
    if type_ and (fault := values_fault(type_, subtype, "manual", role, tags)):
        raise ValueError(fault)
    start = text.index(name, start)
    return Entity(start, start + len(name), name, type_, subtype, role=role, label=kept_label)


def marked(text: str, start: int, end: int, label: str, tags: TagSet) -> Entity | None:
    """The same from a tool in which a slip of the mouse leaves a span with no label or no width, which gives None."""
    is_in_text = type(start) is int and type(end) is int and 0 <= start <= end <= len(text)
    if is_in_text and not (label.strip() and text[start:end].strip()):
        return None
    return labelled(text, start, end, label, tags)


def check_span(text: str, start: object, end: object) -> None:
    if not (type(start) is int and type(end) is int and 0 <= start < end <= len(text)):
        raise ValueError(f"{start!r}-{end!r} is no span in a text of {len(text)} characters")


def in_order(spans: Iterable[Entity | None], file: str, line: int | None = None) -> list[Entity]:
    """A document's entities, with the spans that overlap kept inside them. The user is told how many were None."""
    given = list(spans)
    kept = [span for span in given if span]
    note("left out {count} span{s} with no label or no width", file, len(given) - len(kept), line)
    return nested(kept)


def short_id(written: str) -> str:
    """`wikidata:Q1` for that item's web address, or for `Wikidata:Q1`. Other ids stay as they are."""
    for name, (_, pattern) in _REGISTERS.items():
        if found := re.fullmatch(f"(?:https?://{pattern}|{name}:)(Q?[0-9]+)/?", written, re.IGNORECASE):
            return f"{name}:{found[1]}"
    return written


def full_id(id_: str) -> str:
    """The web address by which a knowledge base knows the id, where it has one."""
    name, _, key = id_.partition(":")
    return _REGISTERS[name][0].format(key) if name in _REGISTERS and re.fullmatch("Q?[0-9]+", key) else id_


def from_utf16(text: str, offset: int) -> int:
    """The offset in code points, for one that counts an emoji as two, as Java and JavaScript do."""
    return offset - bisect_left(_second_halves(id(text), text), offset)


def to_utf16(text: str, offset: int) -> int:
    halves = _second_halves(id(text), text)
    return offset + bisect_left(range(len(halves)), offset, key=lambda before: halves[before] - before - 1)


@lru_cache(maxsize=1)
def _second_halves(_identity: int, text: str) -> list[int]:
    """By identity, since the cache would compare an equal text in full at every call."""
    return [wide.start() + before + 1 for before, wide in enumerate(re.finditer("[\U00010000-\U0010ffff]", text))]
