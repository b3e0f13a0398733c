"""The cues of a span's own words, and of the two on either side."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from nomen.core import features as f
from nomen.engine.decision.weights import Cue
from nomen.engine.word import Word
from nomen.rules.symbols import INSIDE, Symbol

T = TypeVar("T")
Look = Callable[[Any], T]

_MAX_FORM_WORDS = 4
_ENDINGS = (2, 3, 4, 6)
_NEIGHBOURS_ENDING = 4
_ZEROS = str.maketrans("123456789", "0" * 9)


class Observer(Generic[T]):
    """Says what is looked at. For fitting a look gives an observation, and for tagging the sum of its weights."""

    def __init__(self, look: Callable[[Callable[..., list[Cue]], str], Look[T]]) -> None:
        """`look` takes a function that gives cues, and its first argument."""
        self._before, self._after = look(_neighbour, "before"), look(_neighbour, "after")
        self._far_before, self._far_after = look(_far, "2 before"), look(_far, "2 after")
        self._only, self._first, self._last = (look(_name_word, place) for place in ("only", "first", "last"))
        self._traits = [look(traits, place) for place in ("before", "only", "first", "last", "after")]
        self._inner, self._shape, self._length = look(_inner, "inner"), look(_shape, "like"), look(_length, "words")

    def __call__(self, words: Sequence[Word], symbols: Sequence[Symbol], start: int, end: int) -> list[T]:
        before, first, after = symbols[start - 1], symbols[start], symbols[end]
        of_before, of_only, of_first, of_last, of_after = self._traits
        found = [self._before(words[start - 1]), of_before(before), self._after(words[end]), of_after(after)]
        if end - start == 1:
            form = first.form
            found += self._only(words[start]), of_only(first)
        else:
            forms = [symbol.form for symbol in symbols[start:end]]
            form = " ".join(forms if len(forms) <= _MAX_FORM_WORDS else [*forms[:2], "...", forms[-1]])
            found += self._first(words[start]), of_first(first), self._length(end - start)
            found += self._last(words[end - 1]), of_last(symbols[end - 1])
            if end - start > 2:
                found += map(self._inner, dict.fromkeys(words[start + 1 : end - 1]))
        found.append(self._shape((before.form, form, after.form)))
        # Nothing is seen past the edge of a sentence.
        if not before.is_edge:
            found.append(self._far_before(words[start - 2]))
        if not after.is_edge:
            found.append(self._far_after(words[end + 1]))
        return found


def traits(place: str, symbol: Symbol) -> list[Cue]:
    return [cue for name in symbol.features for cue in trait(place, symbol.position, name)]


def trait(place: str, position: str, feature: str) -> list[Cue]:
    # A rule's word sets have numbers that change with the rules, and no names.
    if feature[0] == "{":
        return []
    cue = f"{place} is {feature}"
    return [cue, f"{cue} {position}"] if place in ("only", "first") and position != INSIDE else [cue]


def _name_word(place: str, word: Word) -> list[Cue]:
    stem, side = _plain(word.stem), "first" if place == "first" else "last"
    cues: list[Cue] = [f"{side} word ends -{stem[-size:]}" for size in _ENDINGS if len(stem) > size + 1]
    cues += f"{place} word begins {stem[:3]}", f"{place} word has {min(len(stem) // 2 * 2, 16)} letters"
    if word.stem != word.key:
        cues.append(f"{side} word may be a genitive")
    if place != "only":
        cues += [f"{place} word listed {each.tag} at {each.strength // 20 * 20}" for each in word.evidence]
        # Names themselves are for the lists to know.
        if f.COMMON in word.symbol.plain:
            cues.append(f"{place} word {stem}")
    return cues


def _inner(place: str, word: Word) -> list[Cue]:
    return [f"{place} word {_plain(word.key)}", f"{place} word like {word.symbol.form}"]


def _neighbour(side: str, word: Word) -> list[Cue]:
    key = _plain(word.key)
    if len(key) <= _NEIGHBOURS_ENDING:
        return [f"{side}: {key}"]
    return [f"{side}: {key}", f"{side} ends -{key[-2:]}", f"{side} ends -{key[-_NEIGHBOURS_ENDING:]}"]


def _far(side: str, word: Word) -> list[Cue]:
    return [f"{side}: {_plain(word.key)}", f"{side} like {word.symbol.form}"]


def _shape(name: str, forms: tuple[str, str, str]) -> list[Cue]:
    before, form, after = forms
    return [f"{name} [{form}]", f"{name} {before} [{form}]", f"{name} [{form}] {after}", f"{name} {before} [ ] {after}"]


def _length(unit: str, words: int) -> list[Cue]:
    return [f"{min(words, 8)} {unit}"]


def _plain(key: str) -> str:
    """Numbers of one length count alike, and the edge of a sentence has a name."""
    return key if key.isalpha() else key.translate(_ZEROS) if key.isprintable() else "EDGE"
