"""The other forms by which a name's mentions teach each other: its genitive, its telling parts and its acronyms."""

from collections.abc import Container, Sequence
from functools import lru_cache

from nomen.core import features as f
from nomen.engine.grouping import FEWEST_INITIALS, Name, could_be_acronym, initials, is_taken_from, short_forms
from nomen.engine.word import Word

_KNOWN_AS_OTHER_FROM_STRENGTH = 60


def name_of(words: Sequence[Word], start: int, end: int) -> Name:
    """The same for a name in any letter case, with or without a genitive."""
    if end - start == 1:
        return (words[start].stem,)
    return (*[word.key for word in words[start : end - 1]], words[end - 1].stem)


@lru_cache(maxsize=2_000)
def parts_of(words: tuple[Word, ...], type_: str) -> list[Name]:
    """The short forms that tell a name's type wherever they stand."""
    last = words[-1]
    # A name that goes on in small letters is called after something else, as a school is after its village.
    if type_ == "EVN" or (type_ != "PRS" and not last.symbol.is_name and last.text.islower()):
        return []
    parts = []
    for places in short_forms(len(words), type_):
        part = [words[place] for place in places]
        if type_ == "PRS":
            is_telling = f.SHORT_FORM in part[-1].symbol.features
        else:
            is_telling = places[0] == 0 and any(_is_distinctive(word, type_) for word in part)
        if is_telling and (len(part) == 1 or part[-1].symbol.is_name):
            parts.append(name_of(part, 0, len(part)))
    return parts


def acronym_in_brackets(after_bracket: Sequence[Word], name: Sequence[Word]) -> bool:
    """Whether a word alone in brackets is capitals that are taken from the name in order."""
    acronym = after_bracket[0]
    if after_bracket[-1].key != ")" or not could_be_acronym(acronym.text):
        return False
    return is_taken_from(acronym.key, [word.key for word in name])


def acronyms_of(words: Sequence[Word], written: Container[str]) -> list[Name]:
    """A name's initials, where the document has them `written` as a word in capitals."""
    found = initials([word.key for word in words], [f.FUNCTION_WORD in word.symbol.plain for word in words])
    return [(acronym,) for acronym in found if len(acronym) >= FEWEST_INITIALS and acronym.upper() in written]


def _is_distinctive(word: Word, type_: str) -> bool:
    """Stockholms universitet must not make Stockholm an organisation."""
    features, listed = word.symbol.features, word.evidence
    is_other = bool(listed) and listed[0].type != type_ and listed[0].strength >= _KNOWN_AS_OTHER_FROM_STRENGTH
    return f.SHORT_FORM in features and f.COMMON not in features and not is_other
