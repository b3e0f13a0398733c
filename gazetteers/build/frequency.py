"""How frequent a word is in a language, whatever its case."""

import math
from functools import cache

import wordfreq


def zipf(word: str, language_code: str) -> float:
    """The logarithm of occurrences in a billion words, or 0 for an unseen word."""
    # wordfreq folds ß to ss, which outside German would make Glaß as frequent as glass.
    return _table(language_code).get(word.casefold() if language_code == "de" else word.lower(), 0.0)


@cache
def _table(language_code: str) -> dict[str, float]:
    return {word: round(9 + math.log10(share), 2) for word, share in wordfreq.get_frequency_dict(language_code).items()}
