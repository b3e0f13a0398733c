"""Schemes: tables from nomen's tags to a corpus's labels."""

import tomllib
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from nomen.core.document import Entity
from nomen.errors import NomenError
from nomen.storage.resources import GRAMMARS, shown

_FOLDER = GRAMMARS / "common" / "schemes"
# A word that is derived from a name, or holds one, is marked only by the schemes that have a row for it.
NOT_NAMES = ("DERIVED", "PART")


@dataclass(frozen=True)
class Scheme:
    """The fields after `name` are the keys of the scheme's file; docs/evaluation.md explains them."""

    name: str
    labels: dict[str, str]
    unmatched: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    formats: list[str] = field(default_factory=list)
    guessed: bool = True
    lang: str = ""

    @cached_property
    def given(self) -> list[str]:
        """The labels that nomen gives under this scheme."""
        return list(dict.fromkeys(filter(None, self.labels.values())))

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset([*self.given, *self.unmatched, *self.renamed])

    def label(self, entity: Entity) -> str:
        """The label of the most specific row that fits. It is empty where the corpus marks no such thing."""
        tag = f"{entity.type}/{entity.subtype}"
        rows = [f"{tag} as {entity.role}", f"{entity.type} as {entity.role}"]
        rows += [] if entity.role in NOT_NAMES else [tag, entity.type]
        return next((self.labels[row] for row in rows if row in self.labels), "")

    def relabel(self, entity: Entity) -> str:
        """This scheme's label for an entity that may have the label of any corpus."""
        if entity.label in self.known:
            return self.renamed.get(entity.label, entity.label)
        return self.label(entity)


def scheme_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def load_scheme(name: str) -> Scheme:
    if name not in scheme_names():
        raise NomenError(f"unknown scheme {name!r}; the schemes are {', '.join(scheme_names())}")
    path = _FOLDER / f"{name}.toml"
    try:
        return Scheme(name, **tomllib.loads(path.read_text("utf-8")))
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise NomenError(str(error), shown(path)) from None


def scheme_for(labels: Counter[str], format_: str = "") -> Scheme | None:
    """The smallest scheme that has a corpus's labels, a stray one in a hundred apart."""
    schemes = [scheme for scheme in map(load_scheme, scheme_names()) if scheme.guessed]
    strays = {s.name: sum(count for label, count in labels.items() if label not in s.known) for s in schemes}
    fitting = [scheme for scheme in schemes if labels and strays[scheme.name] * 100 <= labels.total()]
    return min(fitting, key=lambda s: (strays[s.name], format_ not in s.formats, len(s.known)), default=None)
