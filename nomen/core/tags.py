"""Tags: the built-in ones, and the set that a tagger or a document has with a user's own added."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from nomen.errors import NomenError
from nomen.storage.resources import GRAMMARS

_TYPES = tomllib.loads((GRAMMARS / "common" / "tags.toml").read_text("utf-8"))
# These four hold the built-in tags only. Code that may meet a user's own asks a TagSet, or `is_name_type`.
SUBTYPES: dict[str, tuple[str, ...]] = {type_: tuple(row["subtypes"]) for type_, row in _TYPES.items()}
TAGS = frozenset(f"{type_}/{subtype}" for type_, subtypes in SUBTYPES.items() for subtype in subtypes)
NAME_TYPES = frozenset(type_ for type_, row in _TYPES.items() if "element" not in row)
USUAL_TAGS: dict[str, str] = {type_: f"{type_}/{row['usual']}" for type_, row in _TYPES.items()}

_OTHER_ELEMENTS: dict[str, str] = {type_: row["element"] for type_, row in _TYPES.items() if "element" in row}
ELEMENTS = ("ENAMEX", *_OTHER_ELEMENTS.values())
METHODS = ("gazetteer", "grammar", "dca", "revision", "neural", "manual")
# ORG is a place that acts as an institution. Only schemes set the others: a word derived from a name, or holding one.
ROLES = ("ORG", "DERIVED", "PART")

# What a list or rule says in place of a tag, to keep a span untagged.
NEVER = "never"
# What a revision rule says to keep the tag of the name that it resizes.
SAME = "same"

# What every format can hold as a label. A single letter would be taken for the O, B or I of tags on tokens.
_WORD = "[A-Z][A-Z0-9][A-Z0-9_]{0,38}"
_NEW_TAG = re.compile(f"{_WORD}(?:/{_WORD})?")
_SEPARATORS = re.compile(r"[-_.:/]")


def type_of(tag: str) -> str:
    return tag.partition("/")[0]


def covers(wider: str, tag: str) -> bool:
    """Whether `wider` is the tag itself or its type."""
    return wider in (tag, type_of(tag))


def is_name_type(type_: str) -> bool:
    """All but times and measures are names, and so is every type of a user's own."""
    return type_ not in _OTHER_ELEMENTS


def element_of(type_: str) -> str:
    return _OTHER_ELEMENTS.get(type_, ELEMENTS[0])


@dataclass(frozen=True)
class TagSet:
    """The built-in tags and `new`, which are sorted and in capitals. `tag_set` makes one from what a user wrote."""

    new: tuple[str, ...] = ()

    @cached_property
    def subtypes(self) -> dict[str, tuple[str, ...]]:
        """By type, with the built-in ones first."""
        subtypes = dict(SUBTYPES)
        for type_, _, subtype in (tag.partition("/") for tag in self.new):
            subtypes[type_] = (*subtypes.get(type_, ()), *filter(None, [subtype]))
        return subtypes

    @cached_property
    def own_types(self) -> tuple[str, ...]:
        return tuple(type_ for type_ in self.subtypes if type_ not in SUBTYPES)

    @cached_property
    def own(self) -> tuple[str, ...]:
        """A type of the user's own has no usual subtype, so it is a tag by itself too."""
        return tuple(sorted({*self.new, *self.own_types}))

    @cached_property
    def tags(self) -> frozenset[str]:
        return TAGS.union(self.own)

    @cached_property
    def _own_by_spelling(self) -> dict[str, str]:
        return {_spelling(tag): tag for tag in self.own}

    def own_tag(self, label: str) -> str:
        """The user's own tag that a label such as `wrk-law` spells, or else nothing."""
        return self._own_by_spelling.get(_spelling(label), "")

    def including(self, new_tags: Iterable[str]) -> "TagSet":
        return tag_set((*self.new, *new_tags))

    def fault(self, tag: str) -> str | None:
        """Say what is wrong with a tag such as `ORG/FIN`, if anything."""
        if tag in self.tags:
            return None
        if (type_ := type_of(tag)) in self.subtypes:
            subtypes = ", ".join(self.subtypes[type_])
            cause = f"{type_} has the subtypes {subtypes}" if subtypes else f"{type_} has no subtypes"
        else:
            cause = f"write TYPE/SUBTYPE, where TYPE is one of {', '.join(self.subtypes)}"
        may_be_new = tag != type_ or type_ not in SUBTYPES
        return f"unknown tag {tag!r}: {cause}" + "; --new-tag declares one of your own" * may_be_new


BUILT_IN = TagSet()


def tag_set(new_tags: Iterable[str] | str = ()) -> TagSet:
    """The tags may be in small letters, and one string may hold several. Built-in ones among them add nothing."""
    return _tag_set((new_tags,) if isinstance(new_tags, str) else tuple(new_tags))


@lru_cache(maxsize=256)
def _tag_set(written: tuple[str, ...]) -> TagSet:
    words = [word for each in written for word in each.replace(",", " ").split() or [each]]
    for word in words:
        if not (word.isascii() and _NEW_TAG.fullmatch(word.upper())):
            form = "write TYPE or TYPE/SUBTYPE, each 2 to 40 of the letters A to Z, digits and _, as in LAW or WRK/LAW"
            raise NomenError(f"cannot declare the tag {word[:90]!r}: {form}")
        if type_of(word.lower()) in (NEVER, SAME):
            raise NomenError(f"cannot declare the tag {word!r}: lists and rules give that word another meaning")
    tags = TagSet(tuple(sorted(set(map(str.upper, words)).difference(TAGS, SUBTYPES))))
    spelt = {_spelling(tag): tag for tag in (*TAGS, *SUBTYPES)}
    for tag in tags.own:
        if (other := spelt.setdefault(_spelling(tag), tag)) != tag:
            raise NomenError(f"cannot declare the tag {tag!r}: tables and labels could not tell it from {other}")
    return tags


def _spelling(label: str) -> str:
    return _SEPARATORS.sub("", label).upper()
