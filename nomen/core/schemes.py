"""Schemes: tables from nomen's tags to a corpus's labels."""

import os
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path

from nomen.core.document import Entity
from nomen.core.scheme_files import read_settings
from nomen.core.tags import BUILT_IN, TagSet
from nomen.errors import NomenError
from nomen.storage.resources import GRAMMARS

_FOLDER = GRAMMARS / "common" / "schemes"
# A word that is derived from a name, or holds one, is marked only by the schemes that have a row for it.
NOT_NAMES = ("DERIVED", "PART")


@dataclass(frozen=True)
class Scheme:
    """The fields after `is_built_in` are the keys of the scheme's file; nomen/scoring/README.md explains them."""

    # For a user's own, its file.
    name: str
    is_built_in: bool
    labels: dict[str, str] = field(default_factory=dict, hash=False)
    unmatched: list[str] = field(default_factory=list, hash=False)
    renamed: dict[str, str] = field(default_factory=dict, hash=False)
    formats: list[str] = field(default_factory=list, hash=False)
    guessed: bool = True
    lang: str = ""
    every_tag: bool = False

    @property
    def conventions(self) -> str | None:
        """The name of its span conventions and of its head in a network. A user's own has neither."""
        return self.name if self.is_built_in else None

    @cached_property
    def given(self) -> list[str]:
        """The labels that nomen gives under this scheme."""
        return list(dict.fromkeys(filter(None, self.labels.values())))

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset([*self.given, *self.unmatched, *self.renamed])

    def label(self, entity: Entity) -> str:
        """The label of the most specific row that fits. It is empty where the corpus marks no such thing."""
        tag = entity.tag
        rows = [f"{tag} as {entity.role}", f"{entity.type} as {entity.role}"]
        rows += [] if entity.role in NOT_NAMES else [tag, entity.type]
        return next((self.labels[row] for row in rows if row in self.labels), "")

    def relabel(self, entity: Entity) -> str:
        """This scheme's label for an entity that may have the label of any corpus."""
        if entity.label in self.known:
            return self.renamed.get(entity.label, entity.label)
        return self.label(entity)

    def converted(self, entity: Entity) -> Entity:
        """With this scheme's label. Only a user's own scheme can tell what type its labels stand for."""
        entity = replace(entity, label=self.relabel(entity))
        if entity.type or self.is_built_in:
            return entity
        rows = [row.partition(" as ") for row, label in self.labels.items() if label == entity.label]
        # What all the label's rows have in common.
        columns = zip(*((*tag.partition("/")[::2], role) for tag, _, role in rows), strict=True)
        type_, subtype, role = [values[0] if len(set(values)) == 1 else "" for values in columns] or [""] * 3
        return replace(entity, type=type_, subtype=subtype, role=role) if type_ else entity


SchemeSource = Scheme | str | PathLike[str]


def scheme_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def read_scheme(source: SchemeSource) -> Scheme:
    """A built-in scheme or a user's file, before the tags that it is for are known. `load_scheme` takes it on."""
    if isinstance(source, Scheme):
        return source
    name = os.fspath(source)
    if source in scheme_names():
        return Scheme(name, True, **read_settings(_FOLDER / f"{name}.toml"))
    if name == Path(name).stem and not Path(name).is_file():
        raise NomenError(f"unknown scheme {name!r}; give a file, or one of the schemes {', '.join(scheme_names())}")
    return Scheme(name, False, **read_settings(Path(name)))


def load_scheme(source: SchemeSource, tags: TagSet = BUILT_IN) -> Scheme:
    """The scheme for these tags. A built-in one cannot know a user's own types, so their names are their labels."""
    return _for_tags(read_scheme(source), tags)


def scheme_for(labels: Counter[str], format_: str = "", tags: TagSet = BUILT_IN) -> Scheme | None:
    """The smallest scheme that has a corpus's labels, a stray one in a hundred apart."""
    if all(tags.own_tag(label) in tags.own_types for label in labels):
        return None
    schemes = [scheme for name in scheme_names() if (scheme := load_scheme(name, tags)).guessed]
    strays = {s.name: sum(count for label, count in labels.items() if label not in s.known) for s in schemes}
    fitting = [scheme for scheme in schemes if strays[scheme.name] * 100 <= labels.total()]
    return min(fitting, key=lambda s: (strays[s.name], format_ not in s.formats, len(s.known)), default=None)


@lru_cache(maxsize=256)
def _for_tags(scheme: Scheme, tags: TagSet) -> Scheme:
    for tag in (row.partition(" as ")[0] for row in scheme.labels):
        if tag not in tags.subtypes and (fault := tags.fault(tag)):
            raise NomenError(f"in [labels]: {fault}", scheme.name)
    spelt = [f"{type_}/{subtype}" for type_, subtypes in tags.subtypes.items() for subtype in subtypes]
    added = [*spelt, *tags.own_types] if scheme.every_tag else tags.own_types if scheme.is_built_in else ()
    return replace(scheme, labels=scheme.labels | {t: t.replace("/", "-") for t in added if t not in scheme.labels})
