"""A language: its settings, and the data folders that it is made of."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nomen.errors import NomenError
from nomen.storage.resources import GAZETTEERS, GRAMMARS, shown

DEFAULT_LANGUAGE = "sv"
_SETTINGS = "language.toml"


@dataclass(frozen=True)
class Language:
    """The fields after `layers` are the keys of `language.toml`; grammars/README.md explains them."""

    code: str
    # Folder names from the most general to the language's own.
    layers: tuple[str, ...]
    name: str
    genitive: list[str] = field(default_factory=list)
    compound_links: list[str] = field(default_factory=list)
    dropped_in_compounds: list[str] = field(default_factory=list)
    capital_nouns: bool = False
    derived: list[list[str]] = field(default_factory=list)
    after_hanging_hyphen: list[str] = field(default_factory=list)
    clitics: list[str] = field(default_factory=list)
    ordinal_dot: bool = False
    spelling: list[list[str]] = field(default_factory=list)
    loose_spelling: list[list[str]] = field(default_factory=list)

    def list_files(self) -> list[Path]:
        return [path for layer in self.layers for path in sorted((GAZETTEERS / layer).rglob("*.txt"))]

    def weights_file(self) -> Path:
        return self.nearest_file("weights.tsv") or GRAMMARS / "common" / "weights.tsv"

    def nearest_file(self, name: str) -> Path | None:
        """The language's own, or else that of the nearest layer that has one."""
        return next(filter(Path.exists, (GRAMMARS / layer / name for layer in reversed(self.layers))), None)

    def grammar_layers(self, scheme: str | None) -> list[list[Path]]:
        """Each layer's rule files, and after them each layer's span conventions for the scheme."""
        patterns = ["*.rules", f"schemes/{scheme}.rules"] if scheme else ["*.rules"]
        return [sorted((GRAMMARS / layer).glob(pattern)) for pattern in patterns for layer in self.layers]


def language_codes() -> list[str]:
    return sorted(path.parent.name for path in GRAMMARS.glob(f"*/{_SETTINGS}"))


def load_language(code: str) -> Language:
    if code not in language_codes():
        raise NomenError(f"unknown language {code!r}; the languages are {', '.join(language_codes())}")
    path = GRAMMARS / code / _SETTINGS
    try:
        settings = tomllib.loads(path.read_text("utf-8"))
        base = settings.pop("builds_on", None)
        inherited: dict[str, Any] = vars(load_language(base)) if base else {"layers": ("common",)}
        settings.update(code=code, layers=(*inherited["layers"], code))
        return Language(**inherited | settings)
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise NomenError(str(error), shown(path)) from None
