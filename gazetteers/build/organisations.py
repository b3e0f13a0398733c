"""Brands, banks, operators and transit networks, from OpenStreetMap's name-suggestion-index."""

import json
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from . import fetch, usage
from .languages import Language
from .list_file import Credit
from .names import Name, tidy
from .words import words

_VERSION = "9.0.20261121"
CREDIT = Credit(f"name-suggestion-index {_VERSION}", "BSD-3-Clause, copyright name-suggestion-index contributors")

_NAME_KEYS = {"brands": ("brand",), "operators": ("operator",), "transit": ("network", "operator")}
WORLD_OR_EUROPE = {"001", "150", "EU", "154", "155"}
_FINANCE = {"bank", "insurance", "money_transfer", "bureau_de_change", "financial", "financial_advisor"}
_EDUCATION = {"school", "university", "college", "kindergarten", "language_school", "prep_school"}
_MUNICIPAL_WORDS = words("kommun kommune stad stadt gemeinde landkreis kreis city county council ville")
_GENERIC_WORDS = _MUNICIPAL_WORDS | words(
    "the of and for & town municipal local regional national state federal public government department ministry "
    "office police fire water health education school schools district service services bus transit transport metro "
    "express bank post energy power gas authority board community"
)


@dataclass
class _Organisation:
    categories: set[str] = field(default_factory=set)
    regions: set[str] = field(default_factory=set)
    is_brand: bool = False


def international() -> Iterator[Name]:
    for text, organisation in _index().items():
        is_widespread = len(organisation.regions) >= 5 or not organisation.regions.isdisjoint(WORLD_OR_EUROPE)
        if is_widespread and organisation.is_brand:
            yield from _spellings(text, organisation, 65 if " " in text or len(organisation.categories) > 2 else 55)
        elif " " in text:
            yield from _spellings(text, organisation, 50 if organisation.is_brand else 45)
        elif not text.isupper() or len(text) > 4:  # a short foreign acronym mostly means something else
            yield from _spellings(text, organisation, 35 if organisation.is_brand else 25)


def local(language: Language) -> Iterator[Name]:
    for text, organisation in _index().items():
        if not organisation.regions.isdisjoint(language.home):
            yield from _spellings(text, organisation, 70 if organisation.is_brand or " " in text else 60)
        elif not organisation.regions.isdisjoint(language.neighbours):
            yield from _spellings(text, organisation, 55 if " " in text else 40)


def _spellings(text: str, organisation: _Organisation, strength: int) -> Iterator[Name]:
    tag = f"ORG/{_subtype(text, organisation)}"
    yield Name(text, tag, "organisation", strength, 80)
    # Running text writes IKEA as Ikea too.
    if text.isupper() and len(text) > 3 and usage.international_zipf(text.title()) > 1.5:
        yield Name(text.title(), tag, "organisation", strength - 10, 80)


def _subtype(text: str, organisation: _Organisation) -> str:
    if not _MUNICIPAL_WORDS.isdisjoint(text.lower().split()) and not organisation.is_brand:
        return "CRP"
    if organisation.categories <= _EDUCATION:
        return "EDU"
    if "transit" in organisation.categories:
        return "TRN"
    return "CRP" if organisation.categories.isdisjoint(_FINANCE) else "FIN"


def read_file(name: str) -> Any:
    with tarfile.open(fetch.npm_package("name-suggestion-index", _VERSION)) as archive:
        stream = archive.extractfile(f"package/dist/{name}.min.json")
        assert stream is not None
        return json.load(stream)


def countries_of(item: dict[str, Any]) -> set[str]:
    # A region is a country code, a file such as de-by.geojson, or a circle.
    regions = [region for region in item["locationSet"].get("include", ()) if isinstance(region, str)]
    return {region.split(".")[0].split("-")[0].upper() for region in regions}


def is_generic(text: str) -> bool:
    return _GENERIC_WORDS.issuperset(text.lower().split())


@cache
def _index() -> dict[str, _Organisation]:
    index: dict[str, _Organisation] = defaultdict(_Organisation)
    for path, category in read_file("json/nsi")["nsi"].items():
        tree, _, value = path.split("/")
        keys = [key + suffix for key in _NAME_KEYS.get(tree, ()) for suffix in ("", ":en", ":sv", ":no", ":de")]
        for item in category["items"]:
            for text in (tidy(item["tags"][key]) for key in keys if key in item["tags"]):
                if not is_generic(text):
                    index[text].categories.add("transit" if tree == "transit" else value)
                    index[text].regions.update(countries_of(item))
                    index[text].is_brand |= tree == "brands"
    return index
