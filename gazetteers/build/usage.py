"""How English and German text uses a word, from spaCy's case-sensitive frequencies and Brown clusters."""

import gzip
import json
import math
from functools import cache
from importlib.resources import files
from typing import Any

from .names import ORGANISATION, PERSON, PLACE

GIVEN, SURNAME = "given", "surname"
KINDS = {GIVEN: PERSON, SURNAME: PERSON, PLACE: PLACE, ORGANISATION: ORGANISATION}

# A cluster holds words of like contexts, so one typical member tells what the others usually mean.
_TYPICAL_MEMBERS = {
    "en": {
        GIVEN: ("Anna", "David"),
        SURNAME: ("Clinton", "Jackson"),
        PLACE: ("Paris", "Berlin", "California", "China"),
        ORGANISATION: ("Microsoft", "Honda"),
    },
    "de": {
        GIVEN: ("Anna", "David", "Hans"),
        SURNAME: ("Merkel",),
        PLACE: ("Paris", "Berlin", "Bayern", "Deutschland"),
        ORGANISATION: ("Siemens",),
    },
}


def spacy_table(name: str) -> dict[str, Any]:
    packed = (files("spacy_lookups_data") / "data" / f"{name}.json.gz").read_bytes()
    table: dict[str, Any] = json.loads(gzip.decompress(packed))
    return table


def cased_zipf(word: str, language_code: str) -> float:
    return _zipfs(language_code).get(word, 0.0)


def international_zipf(name: str) -> float:
    """The mean over both languages, so that a name known in only one of them counts for little."""
    return sum(max(cased_zipf(name, code), 1.0) for code in _TYPICAL_MEMBERS) / len(_TYPICAL_MEMBERS)


def is_mostly_lower_case(word: str, language_code: str) -> bool:
    return cased_zipf(word.lower(), language_code) > max(cased_zipf(word, language_code), 2.0)


def reading(word: str, language_code: str) -> str | None:
    """A key of KINDS, if the word is used as that sort of name."""
    return _readings(language_code).get(word)


def german_surnames() -> list[str]:
    """Names from the news, such as Putin. Only this cluster is clean enough to be a source."""
    return [word for word, sort in _readings("de").items() if sort == SURNAME and not is_mostly_lower_case(word, "en")]


def readings(word: str) -> list[str]:
    return [found for code in _TYPICAL_MEMBERS if (found := reading(word, code))]


@cache
def _zipfs(language_code: str) -> dict[str, float]:
    return {word: 9 + log / math.log(10) for word, log in spacy_table(f"{language_code}_lexeme_prob").items()}


@cache
def _readings(language_code: str) -> dict[str, str]:
    clusters = spacy_table(f"{language_code}_lexeme_cluster")
    meanings = {clusters[word]: sort for sort, words in _TYPICAL_MEMBERS[language_code].items() for word in words}
    return {
        word: meanings[cluster]
        for word, cluster in clusters.items()
        if cluster in meanings and word[:1].isupper() and cased_zipf(word, language_code) >= 1.5
    }
