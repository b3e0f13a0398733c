"""Cues: the small facts about a span that have fitted weights, such as the word before it or how it ends.

An observation is a function and its arguments, and the call gives the names of cues. It is a tuple so that the sum of
their weights can be remembered: "the word before is *i*" is worked out once.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from nomen.core import features as f
from nomen.core.evidence import Evidence
from nomen.engine.decision.support import counted, support_of, witnesses_by_type
from nomen.engine.decision.weights import Cue
from nomen.engine.word import Word
from nomen.rules.symbols import INSIDE, Symbol

Observation = tuple[Any, ...]

_MAX_FORM_WORDS = 4
_ENDINGS = (2, 3, 4, 6)
_NEIGHBOURS_ENDING = 4
_ZEROS = str.maketrans("123456789", "0" * 9)


def cues_of(observation: Observation) -> list[Cue]:
    return list(observation[0](*observation[1:]))


def observe(words: Sequence[Word], symbols: Sequence[Symbol], start: int, end: int) -> list[Observation]:
    """What the span's own words, and the two on either side, are like."""
    before, first, after = symbols[start - 1], symbols[start], symbols[end]
    found: list[Observation] = [
        (_neighbour, "before", words[start - 1].key),
        (_traits, "before", before),
        (_neighbour, "after", words[end].key),
        (_traits, "after", after),
    ]
    if end - start == 1:
        form = first.form
        found += (_name_word, "only", words[start]), (_traits, "only", first)
    else:
        forms = [symbol.form for symbol in symbols[start:end]]
        form = " ".join(forms if len(forms) <= _MAX_FORM_WORDS else [*forms[:2], "...", forms[-1]])
        found += (_name_word, "first", words[start]), (_traits, "first", first), (_length, end - start)
        found += (_name_word, "last", words[end - 1]), (_traits, "last", symbols[end - 1])
        found += [(_inner, word.key, word.symbol.form) for word in dict.fromkeys(words[start + 1 : end - 1])]
    found.append((_shape, before.form, form, after.form))
    # Nothing is seen past the edge of a sentence.
    if f.EDGE not in before.plain:
        found.append((_far, "2 before", words[start - 2]))
    if f.EDGE not in after.plain:
        found.append((_far, "2 after", words[end + 1]))
    return found


def evidence_cues(proposals: Sequence[Evidence], is_phrase: bool, position: str) -> Iterator[Cue]:
    """`position` tells whether the first word's capital says anything."""
    size = "phrase" if is_phrase else "word"
    proposals = counted(proposals)
    yield "always"
    for evidence in dict.fromkeys(proposals):
        tag, tenth = evidence.tag, evidence.strength // 10 * 10
        if evidence.method == "gazetteer":
            yield f"{evidence.rule} {evidence.type}"
            yield f"{evidence.rule} at {tenth}", tag
            yield f"listed {size} {tag} at {tenth}"
            yield f"listed {size} at {tenth} {position}", tag
        else:
            yield f"{evidence.rule} {tag}"
            yield f"{evidence.rule} on a {size} {position}", tag
            yield f"ground {evidence.ground} at {tenth}", tag
    by_type = witnesses_by_type(proposals)
    for type_, witnesses in by_type.items():
        tenth = int(support_of(witnesses)) // 10 * 10
        yield f"support {tenth} for {type_}"
        yield f"support {tenth} from {len(witnesses)} with {min(len(by_type) - 1, 2)} rivals", witnesses[0].tag


def inside(type_: str, support: int, is_listed: bool, shares_start: bool, shares_end: bool) -> list[Cue]:
    """The span is part of a longer one, which has this evidence."""
    place = "begins" if shares_start else "ends" if shares_end else "is inside"
    source = "listed" if is_listed else "proposed"
    return [f"is part of a {source} name at {support}", f"{place} a {source} {type_} at {support}"]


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


def _inner(key: str, form: str) -> list[Cue]:
    return [f"inner word {_plain(key)}", f"inner word like {form}"]


def _neighbour(side: str, key: str) -> list[Cue]:
    key = _plain(key)
    if len(key) <= _NEIGHBOURS_ENDING:
        return [f"{side}: {key}"]
    return [f"{side}: {key}", f"{side} ends -{key[-2:]}", f"{side} ends -{key[-_NEIGHBOURS_ENDING:]}"]


def _far(side: str, word: Word) -> list[Cue]:
    return [f"{side}: {_plain(word.key)}", f"{side} like {word.symbol.form}"]


def _traits(place: str, symbol: Symbol) -> list[Cue]:
    # A rule's word sets have numbers that change with the rules, and no names.
    cues = [f"{place} is {name}" for name in symbol.features if name[0] != "{"]
    is_marked = place in ("only", "first") and symbol.position != INSIDE
    return [*cues, *(f"{cue} {symbol.position}" for cue in cues if is_marked)]


def _shape(before: str, form: str, after: str) -> list[Cue]:
    return [f"like [{form}]", f"like {before} [{form}]", f"like [{form}] {after}", f"like {before} [ ] {after}"]


def _length(words: int) -> list[Cue]:
    return [f"{min(words, 8)} words"]


def _plain(key: str) -> str:
    """Numbers of one length count alike, and the edge of a sentence has a name."""
    return key if key.isalpha() else key.translate(_ZEROS) if key.isprintable() else "EDGE"
