"""Reads the Unicode CLDR: territories and calendar words from Babel, subdivisions from Debian's package."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from babel import Locale

from . import fetch
from .languages import Language
from .names import tidy

_NOT_PLACES = {"001", "EU", "EZ", "UN", "QO", "XA", "XB", "ZZ"}


def countries(language_code: str) -> list[str]:
    return [name for code, name in territories(language_code) if not _is_world_region(code)]


def world_regions(language_code: str) -> list[str]:
    return [name for code, name in territories(language_code) if _is_world_region(code)]


def subdivisions(language: Language) -> Iterator[tuple[str, str]]:
    """Pairs of country code and name."""
    return ((code[:2].upper(), name) for tag in language.name_tags for code, name in coded_subdivisions(tag))


def coded_subdivisions(tag: str) -> Iterator[tuple[str, str]]:
    """Pairs of a code such as `usca` and the name."""
    folder = fetch.debian_package("unicode-cldr-core", "41-0.1") / "usr/share/unicode/cldr/common/subdivisions"
    if (path := folder / f"{tag}.xml").exists():
        for element in ElementTree.parse(path).iter("subdivision"):
            yield element.attrib["type"], tidy(element.text or "")


def calendar_words(language_code: str) -> set[str]:
    locale = Locale(language_code)
    return {word.lower() for table in (locale.months, locale.days) for word in table["format"]["wide"].values()}


def _is_world_region(code: str) -> bool:
    return code.isdigit() or code == "AQ"


def territories(language_code: str) -> Iterator[tuple[str, str]]:
    for code, name in Locale(language_code).territories.items():
        if code not in _NOT_PLACES:
            yield code, tidy(re.sub(r" \(.*| SAR\b.*|^Sonderverwaltungsregion ", "", name))
