"""What a network predicts: names, other spans, a tag for each token, a label for each sentence, or cues and scopes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from nomen.core.tags import TAGS, TagSet, is_name_type, tag_set, type_of

# The labels of "spans" are never taken for types of names. For "cues" and "scopes", see scopes.py.
Kind = Literal["names", "spans", "tokens", "sentence", "cues", "scopes"]
OUTSIDE = "O"
# A name's first word, the word after it, and its label.
Name = tuple[int, int, str]


@dataclass(frozen=True)
class Task:
    name: str
    kind: Kind
    labels: tuple[str, ...]
    # The scheme that gives the labels of names their meaning.
    scheme: str = ""
    # The languages in which it stands for that scheme. None means all.
    languages: tuple[str, ...] = ()

    @property
    def has_spans(self) -> bool:
        return self.kind in ("names", "spans")

    @property
    def scopes(self) -> str:
        """The name of the task that goes with a task of cues."""
        return scopes_of(self.name)

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The head's outputs. For spans, 0 is outside, and label i begins at 2i + 1 and continues at 2i + 2."""
        if not self.has_spans:
            return self.labels
        return (OUTSIDE, *(f"{prefix}-{label}" for label in self.labels for prefix in "BI"))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.classes)}

    def encode(self, names: Iterable[Name], length: int) -> list[int]:
        path = [0] * length
        for start, end, label in names:
            begins = self.numbers[f"B-{label}"]
            path[start:end] = [begins] + [begins + 1] * (end - start - 1)
        return path


# The two tasks that follow nomen's own guidelines.
NAMES = Task("names", "names", ("PRS", "LOC", "LOC as ORG", "ORG", "EVN", "OBJ", "WRK"))
SUBTYPE = Task("subtype", "tokens", tuple(sorted(tag for tag in TAGS if is_name_type(type_of(tag)))))


def scopes_of(cues: str) -> str:
    return f"{cues}/scope"


def own_tasks(tags: TagSet) -> tuple[Task, Task]:
    """NAMES and SUBTYPE, with a user's own names after the built-in ones."""
    names = tuple(tag for tag in tags.own if is_name_type(type_of(tag)))
    return replace(NAMES, labels=NAMES.labels + tags.own_types), replace(SUBTYPE, labels=SUBTYPE.labels + names)


def tags_of(tasks: Mapping[str, Task]) -> TagSet:
    return tag_set(tasks.get(SUBTYPE.name, SUBTYPE).labels)
