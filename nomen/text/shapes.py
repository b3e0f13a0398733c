"""What a token's own characters say about it."""

import re

from nomen.core import features as f
from nomen.text.tokens import ADDRESS

_SHORT_UP_TO = 3
_LOWER = frozenset([f.LOWER])
_CAPITAL = frozenset([f.CAPITAL])
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
# An ending on an acronym says nothing of its case.
_ENDING = re.compile(r"[:'][a-z]+$|(?<=[A-Z]{2})s$")
_ADDRESS = re.compile(ADDRESS)
_INITIALS = re.compile(r"[^\W\d_](?:(?:\.-?|-)[^\W\d_])*\.?")


def shape_of(text: str) -> frozenset[str]:
    if text.isalpha() and len(text) > _SHORT_UP_TO:
        if text.islower():
            return _LOWER
        if text.istitle():
            return _CAPITAL
    # An address has no shape, so that no rule takes it for a word.
    if _ADDRESS.search(text):
        return frozenset()
    body = _ENDING.sub("", text)
    tests = {
        f.CAPITAL: text[0].isupper(),
        f.UPPER: body.isupper() and sum(map(str.isalpha, body)) > 1 and not _INITIALS.fullmatch(text),
        f.LOWER: text.islower(),
        f.MIXED: text[0].islower() and not text.islower(),
        f.INITIALS: text.isupper() and _INITIALS.fullmatch(text),
        f.NUMBER: _NUMBER.fullmatch(text),
        f.DIGIT: any(map(str.isdigit, text)),
        f.HYPHEN: "-" in text[1:],
        f.SHORT: len(body) <= _SHORT_UP_TO,
        f.SIGN: not any(map(str.isalnum, text)),
    }
    return frozenset([feature for feature, holds in tests.items() if holds])
