"""A document's language: the one that it declares, and else the one that its words show."""

import re
from functools import lru_cache
from typing import NamedTuple

from nomen.core.document import Document
from nomen.languages.guessing import guess, shows
from nomen.languages.telltales import Profile, profiles
from nomen.text.language import DEFAULT_LANGUAGE

_FIELDS = ("lang", "language", "Lang", "Language", "LANG", "LANGUAGE")
# What stands before a region or a script: de-DE, sv_FI.UTF-8, Swedish (Finland).
_PRIMARY = re.compile(r"\s*([^\W\d_]*)")


class Choice(NamedTuple):
    code: str
    # The text is in none of nomen's languages.
    is_foreign: bool = False


def choose(document: Document, expected: str = DEFAULT_LANGUAGE) -> Choice:
    text, named = document.text, _named_by(declared(document))
    if named and not named[0].is_foreign:
        # "no" is both Bokmål and Nynorsk.
        return Choice(next((each for each in named[1:] if shows(text, each, named[0])), named[0]).tagged_as)
    found = guess(text, profiles()[expected])
    # Tools write "en" where nobody has said anything.
    is_foreign = found.is_foreign or bool(named and not shows(text, found, named[0]))
    return Choice(found.tagged_as or expected, is_foreign)


def declared(document: Document) -> str:
    """The language as the document writes it, if it is a known one."""
    own = "" if _is_nomens_mistake(document) else document.lang
    for written in (own, *map(document.fields.get, _FIELDS)):
        # Catalogues list a text's languages.
        only = written[0] if isinstance(written, list) and len(written) == 1 else written
        if only and isinstance(only, str) and _named_by(only):
            return only
    return ""


def _is_nomens_mistake(document: Document) -> bool:
    """nomen writes its default language into what it tags, also where nobody has said that the text is in it."""
    default = profiles()[DEFAULT_LANGUAGE]
    return document.lang == default.name and bool(document.entities) and guess(document.text, default) is not default


@lru_cache(maxsize=256)
def _named_by(written: str) -> tuple[Profile, ...]:
    primary = _PRIMARY.findall(written)[0].lower()
    return tuple(profile for profile in profiles().values() if primary in profile.codes)
