"""Which encoding a text is in, when it is not valid UTF-8. Only then is this module imported."""

import re
from collections.abc import Iterator
from functools import cache

import chardet
from ftfy.badness import is_bad

# Added to chardet's confidence, since Windows-1252 is by far the commonest.
_HEAD_STARTS = {"cp1252": 0.05, "mac-roman": 0.0, "cp850": 0.0}
# In Mac Roman these bytes are quotation marks and dashes, which stand before any letter.
_MAC_PUNCTUATION = range(0xC7, 0xD6)
_NOT_ASCII = re.compile(rb"[\x80-\xff]+")
_UTF8 = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}")
# What a wrong reading gives: rare signs, a sign inside a word, and letters whose case does not suit their neighbours.
_ODD = re.compile(
    r"[^\0-\x7f\xa0\xadÀ-ÖØ-öø-ÿ«»‘’“”„–—…•€£§°±×·©®½¼¾²³´]"
    r"|(?<=[^\W\d])[«»‘“”„…•€£§°±×©®½¼¾](?=[^\W\d])|[€£§±×©®](?=[^\W\d])"
    r"|(?<=[a-zß-öø-ÿ])[À-ÖØ-Þ]|(?<=[A-Z]{2})[à-öø-ÿ]|[à-öø-ÿ](?=[A-Z])"
)


def guessed(sample: bytes) -> str:
    """UTF-8 if some of it is, so that a stray byte is refused and does not garble the rest."""
    sequences = _UTF8.findall(sample)
    strays = sum(map(len, _NOT_ASCII.findall(sample))) - sum(map(len, sequences))
    if len(sequences) >= strays or any(map(_is_no_accident, sequences)):
        return "utf-8"
    # chardet needs some lines of running text. By itself it misreads a short list of names, or a text in capitals.
    oddities = {name: len(_ODD.findall(sample.decode(name, "replace"))) for name in _HEAD_STARTS}
    likely = [name for name, count in oddities.items() if count == min(oddities.values())]
    results = chardet.detect_all(
        sample, True, include_encodings=likely, compat_names=False, no_match_encoding=likely[0]
    )
    scores = {result["encoding"]: result["confidence"] for result in results}
    return max(likely, key=lambda name: scores.get(name, 0) + _HEAD_STARTS[name])


def places_of_utf8(data: bytes) -> Iterator[int]:
    """Where a text in another encoding has a letter in UTF-8."""
    return (found.start() for found in _UTF8.finditer(data) if _is_no_accident(found[0]))


@cache
def _is_no_accident(sequence: bytes) -> bool:
    """Two letters of another encoding may happen to be valid UTF-8, as ß« is. Ã¥ is not such a pair."""
    return sequence[0] == 0xC3 or (sequence[0] not in _MAC_PUNCTUATION and is_bad(sequence.decode("cp1252", "replace")))
