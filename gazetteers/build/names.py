"""A list entry, and the spellings that an entry may have."""

import re
import unicodedata
from typing import NamedTuple

PERSON, PLACE, ORGANISATION = "PRS", "LOC", "ORG"

_LETTERS = "A-Za-zÀ-ÖØ-öø-žȘ-ț"
_WORD = rf"[{_LETTERS}]+(?:[-'][{_LETTERS}]+)*"
_PLAIN_NAME = re.compile(rf"{_WORD}(?:(?: |(?<=\bSt)\. | & |&){_WORD}){{0,5}}")
_LATIN = re.compile(rf"[{_LETTERS}\d][-{_LETTERS}\d .,'&+]{{1,59}}")
_LOWER_CASE_WORD = re.compile(r"[a-zß-öø-ÿ]+(?:-[a-zß-öø-ÿ]+)*")
_WITHOUT_MARKS = str.maketrans({"ø": "o", "æ": "ae", "ß": "ss", "ð": "d", "þ": "th", "ł": "l"})
_AS_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe"})


class Name(NamedTuple):
    """A source gives `strength` from what it knows of the entry. Weighing may raise it as far as `ceiling`."""

    text: str
    tag: str
    classes: str
    strength: int
    ceiling: int = 90

    @property
    def kind(self) -> str:
        return self.tag.partition("/")[0]


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\u2019", "'").strip()


def is_plain_name(text: str) -> bool:
    """Latin letters with a capital, and no codes, brackets or lists."""
    return 2 < len(text) <= 50 and not text.islower() and _PLAIN_NAME.fullmatch(text) is not None


def is_latin(text: str) -> bool:
    """Looser than a plain name: acronyms, digits and full stops may be part of it."""
    return _LATIN.fullmatch(text) is not None


def is_lower_case_word(text: str) -> bool:
    return _LOWER_CASE_WORD.fullmatch(text) is not None


def without_mangled(spellings: list[str]) -> list[str]:
    """Drops Vasteras and Vaesteras where Västerås is among the spellings."""
    mangled = {
        _as_ascii(variant)
        for lower in map(str.lower, spellings)
        if not lower.isascii()
        for variant in (lower, lower.translate(_AS_DIGRAPHS), lower.translate(_AS_DIGRAPHS).replace("å", "aa"))
    }
    return [spelling for spelling in spellings if spelling.lower() not in mangled]


def _as_ascii(text: str) -> str:
    return unicodedata.normalize("NFD", text.translate(_WITHOUT_MARKS)).encode("ascii", "ignore").decode()
