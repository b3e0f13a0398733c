"""What a user asks of a report: which types, counted for which groups, and how near two names must stand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from nomen.core.document import Document
from nomen.core.labels import is_known_label
from nomen.core.tags import BUILT_IN, TagSet
from nomen.errors import NomenError
from nomen.formats.annotations import tag_of

UNITS = ("sentence", "paragraph", "document")


@dataclass(frozen=True)
class Question:
    # Types, whole tags, and labels that stand for no type.
    types: tuple[str, ...] = ()
    group_by: str = ""
    within: str = ""

    @classmethod
    def of(
        cls,
        types: Iterable[str] | str = (),
        group_by: str | None = "",
        within: str | None = "",
        tags: TagSet = BUILT_IN,
    ) -> "Question":
        """One string may hold several types, with commas between them."""
        if within and within not in UNITS:
            raise NomenError(f"names cannot be paired within {within!r}; the choices are {', '.join(UNITS)}")
        written = [word.strip() for each in ([types] if isinstance(types, str) else types) for word in each.split(",")]
        return cls(tuple(sorted({_type(word, tags) for word in written if word})), group_by or "", within or "")

    def narrowed(self, document: Document) -> Document:
        if not self.types:
            return document
        wanted = frozenset(self.types)
        return replace(
            document, entities=[e for e in document.entities if not wanted.isdisjoint((e.type, e.tag, e.label))]
        )


def _type(written: str, tags: TagSet) -> str:
    type_, subtype, _, _ = tag_of(written, tags)
    if not type_ and is_known_label(written):
        return written
    tag = f"{type_}/{subtype}" if subtype else type_
    if tag not in tags.subtypes and tag not in tags.tags:
        known = f"{type_} has the subtypes" if type_ else "the types are"
        listed = ", ".join(tags.subtypes[type_] if type_ else tags.subtypes)
        raise NomenError(f"unknown type {written!r}; {known} {listed}, and --new-tag declares one of your own")
    return tag
