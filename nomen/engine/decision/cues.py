"""Cues: the small facts about a span that have fitted weights, such as the word before it or how it ends.

An observation is a function and its arguments, and the call gives the names of cues. It is a tuple so that the sum of
their weights can be remembered: "the word before is *i*" is worked out once.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from nomen.core import features as f
from nomen.core.evidence import Evidence
from nomen.engine.decision.support import support_of, witnesses_by_type
from nomen.engine.decision.weights import Cue
from nomen.engine.word import Word
from nomen.rules.symbols import Symbol

Observation = tuple[Any, ...]

_MAX_FORM_WORDS = 4
_ENDINGS = (2, 3, 4, 6)


def cues_of(observation: Observation) -> Iterator[Cue]:
    cues: Iterator[Cue] = observation[0](*observation[1:])
    return cues


def observe(words: Sequence[Word], symbols: Sequence[Symbol], start: int, end: int) -> list[Observation]:
    """What the span's own words, and the two on either side, are like."""
    before, after, first = words[start - 1], words[end], symbols[start]
    found: list[Observation]
    if end - start == 1:
        form = first.form
        found = [(_name_word, "only", words[start]), (_traits, "only", first)]
    else:
        forms = [symbol.form for symbol in symbols[start:end]]
        form = " ".join(forms if len(forms) <= _MAX_FORM_WORDS else [*forms[:2], "...", forms[-1]])
        found = [
            (_name_word, "first", words[start]),
            (_traits, "first", first),
            (_name_word, "last", words[end - 1]),
            (_traits, "last", symbols[end - 1]),
            (_length, end - start),
            *{(_inner, word) for word in words[start + 1 : end - 1]},
        ]
    found += (
        (_neighbour, "before", before),
        (_traits, "before", symbols[start - 1]),
        (_neighbour, "after", after),
        (_traits, "after", symbols[end]),
        (_shape, symbols[start - 1].form, form, symbols[end].form),
    )
    if before.key != words[0].key:
        found += (_far, "2 before", words[start - 2]), (_pair, words[start - 2].key, before.key)
    if after.key != words[0].key:
        found.append((_far, "2 after", words[end + 1]))
    return found


def evidence_cues(proposals: Sequence[Evidence], is_phrase: bool, position: str) -> Iterator[Cue]:
    """`position` tells whether the first word's capital says anything."""
    size = "phrase" if is_phrase else "word"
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


def inside(longer: str, is_listed: bool, shares_start: bool, shares_end: bool) -> Iterator[Cue]:
    """`longer` sums up the evidence for a longer span that holds this one."""
    place = "begins" if shares_start else "ends" if shares_end else "is inside"
    source = "listed" if is_listed else "proposed"
    yield f"is part of a {source} name at {longer[-2:]}"
    yield f"{place} a {source} {longer}"


def position_of(symbol: Symbol) -> str:
    return "with no case" if f.CASELESS in symbol.plain else "at a start" if f.START in symbol.plain else "inside"


def _name_word(place: str, word: Word) -> Iterator[Cue]:
    stem = _plain(word.stem)
    # Names themselves are for the lists to know.
    if place != "only" and f.COMMON in word.symbol.plain:
        yield f"{place} word {stem}"
    yield f"{place} word begins {stem[:3]}"
    yield f"{place} word has {min(len(stem) // 2 * 2, 16)} letters"
    side = "first" if place == "first" else "last"
    yield from (f"{side} word ends -{stem[-size:]}" for size in _ENDINGS if len(stem) > size + 1)
    if word.stem != word.key:
        yield f"{side} word may be a genitive"
    if place != "only":
        yield from (f"{place} word listed {each.tag} at {each.strength // 20 * 20}" for each in word.evidence)


def _inner(word: Word) -> Iterator[Cue]:
    yield f"inner word {_plain(word.key)}"
    yield f"inner word like {word.symbol.form}"


def _neighbour(side: str, word: Word) -> Iterator[Cue]:
    key = _plain(word.key)
    yield f"{side}: {key}"
    yield from (f"{side} ends -{key[-size:]}" for size in (2, 3, 5) if len(key) > size + 1)


def _far(side: str, word: Word) -> Iterator[Cue]:
    yield f"{side}: {_plain(word.key)}"
    yield f"{side} like {word.symbol.form}"
    yield from (f"{side} is {name}" for name in word.symbol.plain if name[0] == "@")


def _pair(first: str, second: str) -> Iterator[Cue]:
    yield f"before: {_plain(first)} {_plain(second)}"


def _traits(place: str, symbol: Symbol) -> Iterator[Cue]:
    # A rule's word sets have numbers that change with the rules, and no names.
    named = [name for name in symbol.features if name[0] != "{"]
    yield from (f"{place} is {name}" for name in named)
    if place in ("only", "first") and (position := position_of(symbol)) != "inside":
        yield from (f"{place} is {name} {position}" for name in named)


def _shape(before: str, form: str, after: str) -> Iterator[Cue]:
    yield f"like [{form}]"
    yield f"like {before} [{form}]"
    yield f"like [{form}] {after}"
    yield f"like {before} [ ] {after}"


def _length(words: int) -> Iterator[Cue]:
    yield f"{min(words, 8)} words"


def _plain(key: str) -> str:
    """Numbers of one length count alike, and the edge of a sentence has a name."""
    return key if key.isalpha() else "".join("0" if c.isdigit() else c for c in key) if key.isprintable() else "EDGE"
