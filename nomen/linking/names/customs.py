"""How a language speaks of people and bends its names. docs/linking.md explains the keys of `referents.toml`."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nomen.storage.resources import GAZETTEERS, GRAMMARS
from nomen.text.language import Language

MAN, WOMAN, FAMILY, ANY = "man", "woman", "family", "any"
# Women of one family whom a title tells apart.
STATUSES = ("married", "unmarried")


@dataclass(frozen=True)
class Customs:
    # Each of these three gives a word's meaning: one of those above.
    titles: dict[str, str] = field(default_factory=dict)
    kin: dict[str, str] = field(default_factory=dict)
    pronouns: dict[str, str] = field(default_factory=dict)
    generations: list[str] = field(default_factory=list)

    # Each of these four gives a word's usual form, or a noun's ending its adjective's.
    same_words: dict[str, str] = field(default_factory=dict)
    pet_names: dict[str, str] = field(default_factory=dict)
    irregular: dict[str, str] = field(default_factory=dict)
    nominative: dict[str, str] = field(default_factory=dict)
    articles: list[str] = field(default_factory=list)
    legal_forms: list[str] = field(default_factory=list)
    little_words: list[str] = field(default_factory=list)
    designators: list[str] = field(default_factory=list)
    adjective_endings: list[str] = field(default_factory=list)
    place_spelling: list[list[str]] = field(default_factory=list)

    further_genitives: list[str] = field(default_factory=list)
    own_endings: list[str] = field(default_factory=list)
    genitive_endings: list[str] = field(default_factory=list)
    before_genitives: list[str] = field(default_factory=list)
    after_genitives: list[str] = field(default_factory=list)
    genitive_follows_noun: bool = False


def customs_files(language: Language) -> list[Path]:
    return [path for layer in language.layers if (path := GRAMMARS / layer / "referents.toml").exists()]


def link_files(language: Language, pattern: str) -> list[Path]:
    """A later file overrules an earlier: a layer those below it, and a written file the generated ones."""
    folders = [GAZETTEERS / layer / folder for layer in language.layers for folder in ("generated", "links")]
    return [path for folder in folders for path in sorted(folder.glob(pattern))]


def load_customs(language: Language) -> Customs:
    """A layer adds to the lists of those below it. A table lists its words under their meaning."""
    settings: dict[str, Any] = {}
    for path in customs_files(language):
        for key, value in tomllib.loads(path.read_text("utf-8")).items():
            if isinstance(value, dict):
                value = settings.get(key, {}) | {word: meaning for meaning, words in value.items() for word in words}
            settings[key] = settings.get(key, []) + value if isinstance(value, list) else value
    return Customs(**settings)
