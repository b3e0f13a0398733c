"""The document that readers, the tagger, writers and scoring share."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from nomen.core.places import Box, Place, Stretch, place_of
from nomen.core.tags import TagSet, tag_set

Span = tuple[int, int]
# The field that holds the answers of a model's further tasks: for each task, records in text order.
MODEL_LABELS = "model_labels"


@dataclass(slots=True)
class Entity:
    """A name, time or measure. Offsets count code points, and `end` is exclusive."""

    start: int
    end: int
    text: str
    type: str
    subtype: str = ""
    method: str = "manual"
    rule: str = ""
    role: str = ""
    label: str = ""
    confidence: float | None = None
    # What it refers to, such as `wikidata:Q1234`.
    id: str = ""
    # The spans that annotators marked in it, at any depth, in order and with the document's offsets. See nesting.py.
    inner: tuple["Entity", ...] = ()
    # The user's other keys, which JSON Lines hands on.
    fields: dict[str, Any] = field(default_factory=dict)
    # What linking adds. Each stays empty where it is in doubt.
    base: str = ""
    referent: str = ""
    # ISO 8601 for a time, and a number for a measure.
    value: str | int | float | None = None
    unit: str = ""
    # Latitude and longitude.
    coordinates: tuple[float, float] | None = None
    # Where it stands in the source, if that has pages or times.
    place: Place | None = field(default=None, compare=False)

    @property
    def page(self) -> int | str | None:
        return self.place.page if self.place else None

    @property
    def box(self) -> Box | None:
        return self.place.box if self.place else None

    @property
    def time(self) -> str:
        return self.place.time if self.place else ""

    @property
    def tag(self) -> str:
        """`PRS/HUM`, or the type alone where it has no subtype."""
        return f"{self.type}/{self.subtype}" if self.subtype else self.type

    def moved(self, distance: int) -> "Entity":
        """A copy for a text that has `distance` more characters before it."""
        inner = tuple(span.moved(distance) for span in self.inner)
        return replace(self, start=self.start + distance, end=self.end + distance, inner=inner)


class Origin(NamedTuple):
    file: str
    format: str


@dataclass(slots=True)
class Document:
    """A text with its entities, which are in order and never overlap."""

    text: str
    id: str = ""
    lang: str = ""
    entities: list[Entity] = field(default_factory=list)
    # Each sentence's tokens, where the source has its own. The tagger then uses those.
    sentences: Sequence[list[Span]] | None = None
    # The user's other fields, which JSON Lines hands on.
    fields: dict[str, Any] = field(default_factory=dict)
    # What a reader keeps so that its writer can give back the rest of the file.
    original: object = field(default=None, repr=False)
    # The tags of a user's own that its entities may have.
    new_tags: tuple[str, ...] = ()
    # Of the text and the entities as a tagger gave them, so that an edit can be told. See corrections.py.
    checksum: str = field(default="", compare=False)
    # A person has been through all of it, so what has no tag is meant to have none.
    corrected: bool = False
    # Why it must not be scored against or learned from.
    no_gold: str = ""
    # Any word may be a label where it came from, as in TEI's type="hand", so an unknown one is no mistyped tag.
    has_free_labels: bool = field(default=False, compare=False)
    # Where the text stands in its source, if that has pages or times.
    layout: Sequence[Stretch] = field(default=(), compare=False, repr=False)
    # What `nomen.read` took it from, which `nomen.write` must not replace.
    origin: Origin | None = field(default=None, compare=False, repr=False)

    @property
    def tag_set(self) -> TagSet:
        return tag_set(self.new_tags)

    def to_dict(self) -> dict[str, Any]:
        """Its line in JSON Lines."""
        from nomen.formats.notebook import as_dict

        return as_dict(self)

    def _repr_html_(self) -> str:
        from nomen.formats.notebook import as_html

        return as_html(self)

    def place_entities(self) -> None:
        for entity in self.entities if self.layout else ():
            for span in (entity, *entity.inner):
                span.place = place_of(self.layout, span.start, span.end)
