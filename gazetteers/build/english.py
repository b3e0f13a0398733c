"""The most frequent ordinary English words, which give away foreign names and titles."""

from . import fetch, usage
from .frequency import zipf
from .list_file import Credit
from .names import is_lower_case_word
from .words import words

CREDIT = Credit(
    "SCOWL (Debian's wamerican 2020.12.07-2), chosen with wordfreq 3.1.1",
    "SCOWL's permissive licence, copyright 2000-2011 Kevin Atkinson; CC-BY-SA-4.0 (wordfreq)",
)
_SIZE = 12_000
_SHORT_WORDS = words("a am an as at be by do go he if in is it me my no of on or so to up us we")


def english_words() -> list[str]:
    path = fetch.debian_package("wamerican", "2020.12.07-2") / "usr/share/dict/american-english"
    ordinary = [word for word in path.read_text(encoding="utf-8").split() if _is_ordinary(word)]
    return sorted(ordinary, key=lambda word: (-zipf(word, "en"), word))[:_SIZE]


def _is_ordinary(word: str) -> bool:
    if not is_lower_case_word(word) or len(word) < 3:
        return word in _SHORT_WORDS
    capital_lead = usage.cased_zipf(word.title(), "en") - usage.cased_zipf(word, "en")
    return capital_lead < (0 if usage.reading(word.title(), "en") else 0.9)
