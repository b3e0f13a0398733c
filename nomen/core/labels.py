"""What the labels of corpora and of other taggers tell about type, subtype and role."""

import re
import tomllib
from functools import cache, lru_cache

from nomen.core.document import Entity
from nomen.core.tags import BUILT_IN, SUBTYPES, TAGS, TagSet
from nomen.storage.resources import GRAMMARS

# Type, subtype and role. Each is empty where the label does not tell.
Meaning = tuple[str, str, str]


def labelled_entity(text: str, start: int, end: int, label: str, tags: TagSet = BUILT_IN) -> Entity:
    type_, subtype, role = meaning_of(label, tags)
    return Entity(start, end, text[start:end], type_, subtype, role=role, label=label)


def meaning_of(label: str, tags: TagSet = BUILT_IN) -> Meaning:
    """A tag of the user's own goes before what a corpus would mean by the same word."""
    return _parsed(own) if tags.new and (own := tags.own_tag(label)) else _meaning(label) or ("", "", "")


def is_known_label(label: str) -> bool:
    return _meaning(label) is not None


@lru_cache(maxsize=4096)
def _meaning(label: str) -> Meaning | None:
    tag = re.sub("[-_.:]", "/", label.upper())
    if tag in TAGS or tag in SUBTYPES:
        return _parsed(tag)
    table, key = _table(), label.casefold()
    if key in table["labels"]:
        return _parsed(table["labels"][key])
    for suffix, role in table["suffixes"].items():
        if key.endswith(suffix) and (stem := table["labels"].get(key.removesuffix(suffix))) is not None:
            return _parsed(stem)[0], "", role
    # KB's corpora give a name that could be either of two types both, as in LOC/ORG.
    first, slash, second = label.partition("/")
    if slash and "/" not in second and (either := _meaning(first)) and is_known_label(second):
        return either
    # A finer label, such as "pers.ind" or "location-city", tells at least what its first part does.
    head = table["labels"].get(re.split("[-.]", key)[0])
    return None if head is None else _parsed(head)


def _parsed(row: str) -> Meaning:
    tag, _, role = row.partition("as ")
    type_, _, subtype = tag.strip().partition("/")
    return type_, subtype, role


@cache
def _table() -> dict[str, dict[str, str]]:
    return tomllib.loads((GRAMMARS / "common" / "labels.toml").read_text("utf-8"))
