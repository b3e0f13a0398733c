"""Schemes: tables from nomen's tags to a corpus's labels."""

import tomllib
from dataclasses import dataclass

from nomen.document import Entity
from nomen.errors import NomenError
from nomen.resources import GRAMMARS

_FOLDER = GRAMMARS / "common" / "schemes"


@dataclass(frozen=True)
class Scheme:
    name: str
    labels: dict[str, str]

    def label(self, entity: Entity) -> str:
        """The label of the most specific row that fits. It is empty where the corpus marks no such thing."""
        tag = f"{entity.type}/{entity.subtype}"
        rows = (f"{tag} as {entity.role}", f"{entity.type} as {entity.role}", tag, entity.type)
        return next((self.labels[row] for row in rows if row in self.labels), "")


def scheme_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def load_scheme(name: str) -> Scheme:
    if name not in scheme_names():
        raise NomenError(f"unknown scheme {name!r}; the schemes are {', '.join(scheme_names())}")
    return Scheme(name, tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))["labels"])
