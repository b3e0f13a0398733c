"""What a language's `places.toml` says: which countries are near, and which names mean which others."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from nomen.errors import NomenError
from nomen.storage.resources import GRAMMARS, shown
from nomen.text.language import Language


@dataclass
class Settings:
    """docs/values-and-ids.md explains the keys."""

    name_tags: list[str] = field(default_factory=list)
    home: list[str] = field(default_factory=list)
    neighbours: list[str] = field(default_factory=list)
    continent: list[str] = field(default_factory=list)
    # Lists, in gazetteers/, of places at home.
    home_lists: list[str] = field(default_factory=list)
    within: list[str] = field(default_factory=list)
    # Patterns such as "Region *", by the kind of place that the rest must name.
    patterns: dict[str, list[str]] = field(default_factory=dict)
    unsure: list[str] = field(default_factory=list)
    # By each other name, the name that the table has.
    places: dict[str, str] = field(default_factory=dict)
    organisations: dict[str, str] = field(default_factory=dict)


def read_settings(language: Language) -> Settings:
    """A language's keys replace those of the language that it builds on, but its other names add to them."""
    settings = Settings()
    for path in filter(Path.exists, (GRAMMARS / layer / "places.toml" for layer in language.layers)):
        try:
            own, inherited = tomllib.loads(path.read_text("utf-8")), vars(settings)
            tables = {
                key: inherited[key]
                | {alias: name for name, aliases in own[key].items() for alias in aliases.split(",")}
                for key in own.keys() & {"places", "organisations"}
            }
            settings = Settings(**inherited | own | tables)
        except (tomllib.TOMLDecodeError, TypeError, AttributeError) as error:
            raise NomenError(str(error), shown(path)) from None
    return settings
