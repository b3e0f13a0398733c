"""The other forms in which a name can come back: its genitive, its parts and its acronym."""

from collections.abc import Sequence
from functools import cache, lru_cache

from nomen.core import features as f
from nomen.core.document import Span
from nomen.engine.lessons import Name
from nomen.engine.word import Word

_MAX_ACRONYM_LETTERS = 8
_KNOWN_AS_OTHER_FROM_STRENGTH = 60


def name_of(words: Sequence[Word], start: int, end: int) -> Name:
    """The same for a name in any letter case, with or without a genitive."""
    if end - start == 1:
        return (words[start].stem,)
    return (*[word.key for word in words[start : end - 1]], words[end - 1].stem)


@lru_cache(maxsize=2_000)
def parts_of(words: tuple[Word, ...], type_: str) -> list[Name]:
    """The shorter names that a name may go by."""
    last = words[-1]
    # A name that goes on in small letters is called after something else, as a school is after its village.
    if type_ in ("LOC", "EVN") or (type_ != "PRS" and not last.symbol.is_name and last.text.islower()):
        return []
    parts = []
    for first, after in _parts(len(words), type_):
        end = words[after - 1].symbol
        if type_ == "PRS":
            is_telling = f.SHORT_FORM in end.features
        else:
            is_telling = any(_is_distinctive(word, type_) for word in words[first:after])
        if is_telling and (after - first == 1 or end.is_name):
            parts.append(name_of(words, first, after))
    return parts


def acronym_in_brackets(after_bracket: Sequence[Word], name: Sequence[Word]) -> bool:
    """Whether a word alone in brackets is capitals that are taken from the name in order."""
    acronym = after_bracket[0]
    if after_bracket[-1].key != ")" or not 2 <= len(acronym.text) <= _MAX_ACRONYM_LETTERS:
        return False
    if sum(map(str.isupper, acronym.text)) < 2 or all(word.key[0] != acronym.key[0] for word in name):
        return False
    letters = iter("".join(word.key for word in name))
    return all(letter in letters for letter in filter(str.isalpha, acronym.key))


@cache
def _parts(length: int, type_: str) -> list[Span]:
    """A person goes by any stretch of the name, and other things by its beginning."""
    firsts = range(length) if type_ == "PRS" else [0]
    return [(a, b) for a in firsts for b in range(a + 1, length + 1) if b - a < length]


def _is_distinctive(word: Word, type_: str) -> bool:
    """Stockholms universitet must not make Stockholm an organisation."""
    features, listed = word.symbol.features, word.evidence
    is_other = bool(listed) and listed[0].type != type_ and listed[0].strength >= _KNOWN_AS_OTHER_FROM_STRENGTH
    return f.SHORT_FORM in features and f.COMMON not in features and not is_other
