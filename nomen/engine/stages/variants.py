"""The other forms in which a name can come back: its genitive, its parts and its acronym."""

from collections.abc import Iterator, Sequence
from functools import cache

from nomen.core import features as f
from nomen.core.document import Span
from nomen.engine.lessons import Variant
from nomen.engine.word import Word

_MAX_ACRONYM_LETTERS = 8
_KNOWN_AS_OTHER_FROM_STRENGTH = 60


def variants(words: Sequence[Word], type_: str) -> Iterator[tuple[str, Variant]]:
    """Each with its kind, `repeat` or `part`."""
    name = tuple([word.key for word in words])
    last = words[-1]
    forms = [name]
    if last.stem != last.key and (f.GENITIVE in last.symbol.features or not last.evidence):
        forms.append((*name[:-1], last.stem))
    for form in forms:
        yield "repeat", form
    # A name that goes on in small letters is called after something else, as a school is after its village.
    if type_ not in ("PRS", "ORG", "OBJ") or (type_ != "PRS" and not last.symbol.is_name and last.text.islower()):
        return
    for first, after in _parts(len(name), type_):
        end = words[after - 1].symbol
        if type_ == "PRS":
            is_telling = f.SHORT_FORM in end.features
        else:
            is_telling = any(_is_distinctive(word, type_) for word in words[first:after])
        if is_telling and (after - first == 1 or end.is_name):
            for form in forms if after == len(name) else forms[:1]:
                yield "part", form[first:after]


def acronym_in_brackets(after_bracket: Sequence[Word], name: Sequence[Word]) -> str | None:
    """The key of a word alone in brackets, if it is capitals that are taken from the name in order."""
    acronym = after_bracket[0]
    if after_bracket[-1].key != ")" or not 2 <= len(acronym.text) <= _MAX_ACRONYM_LETTERS:
        return None
    if sum(map(str.isupper, acronym.text)) < 2 or all(word.key[0] != acronym.key[0] for word in name):
        return None
    letters = iter("".join(word.key for word in name))
    return acronym.key if all(letter in letters for letter in filter(str.isalpha, acronym.key)) else None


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
