"""How a language speaks of people and bends its names. grammars/README.md explains the keys of `referents.toml`."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from nomen.errors import NomenError
from nomen.linking.data_files import grammar_files, link_files, read_toml
from nomen.storage.cache import cached
from nomen.storage.resources import shown
from nomen.text.language import Language

MAN, WOMAN, FATHER, FAMILY, ANY = "man", "woman", "father", "family", "any"
# Women of one family whom a title tells apart.
STATUSES = MARRIED, UNMARRIED = "married", "unmarried"


@dataclass(frozen=True)
class Customs:
    # Each of these four gives a word's meaning: one of those above.
    genders: dict[str, str] = field(default_factory=dict)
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

    old_cases: list[list[str]] = field(default_factory=list)
    further_genitives: list[str] = field(default_factory=list)
    own_endings: list[str] = field(default_factory=list)
    genitive_endings: list[str] = field(default_factory=list)
    before_genitives: list[str] = field(default_factory=list)
    after_genitives: list[str] = field(default_factory=list)
    genitive_follows_noun: bool = False


def customs_files(language: Language) -> list[Path]:
    return grammar_files(language, "referents.toml")


def load_customs(language: Language) -> Customs:
    files, genders = customs_files(language), link_files(language, "genders.tsv")
    return cached("customs", [Path(__file__), *files, *genders], (), lambda: _read(files, genders))


def _read(files: list[Path], gender_files: list[Path]) -> Customs:
    """A layer adds to the lists of those below it. A table lists its words under their meaning."""
    settings: dict[str, Any] = {"genders": _genders(gender_files)}
    for path in files:
        for key, value in read_toml(path).items():
            if key not in {each.name for each in fields(Customs)}:
                raise NomenError(f"unknown key {key!r}", shown(path))
            if isinstance(value, dict):
                value = settings.get(key, {}) | {word: meaning for meaning, words in value.items() for word in words}
            settings[key] = settings.get(key, []) + value if isinstance(value, list) else value
    return Customs(**settings)


def _genders(files: list[Path]) -> dict[str, str]:
    """A line is `man`, `woman` or `either`, and then given names."""
    found: dict[str, str] = {}
    for path in files:
        for line in path.read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                gender, *names = line.lower().split("\t")
                found |= dict.fromkeys(names, {MAN: MAN, WOMAN: WOMAN}.get(gender, ""))
    return found
