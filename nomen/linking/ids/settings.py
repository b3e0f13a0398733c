"""What a language's `places.toml` says: which countries are near, and which names mean which others."""

from dataclasses import dataclass, field
from pathlib import Path

from nomen.errors import NomenError
from nomen.linking.data_files import grammar_files, read_toml
from nomen.storage.cache import cached
from nomen.storage.resources import shown
from nomen.text.language import Language


@dataclass
class Settings:
    """grammars/README.md explains the keys."""

    name_tags: list[str] = field(default_factory=list)
    home: list[str] = field(default_factory=list)
    neighbours: list[str] = field(default_factory=list)
    continent: list[str] = field(default_factory=list)
    # Lists, in gazetteers/, of places at home.
    home_lists: list[str] = field(default_factory=list)
    within: list[str] = field(default_factory=list)
    beside: list[str] = field(default_factory=list)
    # Patterns such as "Region *", by the kind of place that the rest must name.
    patterns: dict[str, list[str]] = field(default_factory=dict)
    unsure: list[str] = field(default_factory=list)
    # By each other name, the name that the table has.
    places: dict[str, str] = field(default_factory=dict)
    organisations: dict[str, str] = field(default_factory=dict)


def load_settings(language: Language) -> Settings:
    files = grammar_files(language, "places.toml")
    return cached("place-settings", [Path(__file__), *files], (), lambda: _read(files))


def _read(files: list[Path]) -> Settings:
    """A language's keys replace those of the language that it builds on, but its names add to them."""
    settings = Settings()
    for path in files:
        own, inherited = read_toml(path), vars(settings)
        try:
            tables = {
                key: inherited[key]
                | {alias: name for name, aliases in own[key].items() for alias in aliases.split(",")}
                for key in own.keys() & {"places", "organisations"}
            }
            settings = Settings(**inherited | own | tables | {"unsure": settings.unsure + own.get("unsure", [])})
        except (TypeError, AttributeError) as error:
            raise NomenError(str(error), shown(path)) from None
    return settings
