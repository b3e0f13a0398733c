"""Organisations' Wikidata ids, from OpenStreetMap's name-suggestion-index."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from . import organisations
from .names import is_latin, tidy

CREDIT = replace(organisations.CREDIT, command="python -m gazetteers.build.ids")
COLUMNS = "Wikidata id, the countries where it is found (* for all of Europe), and its names"

# The index has flags too, and these kinds of flag are an organisation's.
_FLAG_TYPES = {"governmental", "military", "organisation"}
_SUFFIXES = ("", ":short", ":en", ":sv", ":no", ":de")


def lines() -> Iterator[str]:
    countries: dict[tuple[str, str], set[str]] = defaultdict(set)
    for category in organisations.read_file("json/nsi")["nsi"].values():
        for item in category["items"]:
            own = organisations.countries_of(item)
            for id_, text in _named(item["tags"]):
                if is_latin(text) and not organisations.is_generic(text):
                    countries[id_, text] |= own if own.isdisjoint(organisations.WORLD_OR_EUROPE) else {"*"}
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for (id_, text), own in sorted(countries.items()):
        names[id_, " ".join(sorted(code for code in own if code == "*" or code.isalpha()))].append(text)
    return (f"{id_}\t{where}\t{'|'.join(texts)}" for (id_, where), texts in names.items())


def _named(tags: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key in ("brand", "operator", "network", *(["subject"] if tags.get("flag:type") in _FLAG_TYPES else [])):
        if (id_ := tags.get(f"{key}:wikidata", "")) and ";" not in id_:
            yield from ((id_, tidy(tags[key + suffix])) for suffix in _SUFFIXES if key + suffix in tags)
