"""Cues: the small facts about a span that have fitted weights, such as the word before it or how it ends.

An observation is a function and its arguments, and the call gives the names of cues. It is a tuple so that the sum of
their weights can be remembered: "the word before is *i*" is worked out once.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from nomen.core.evidence import Evidence
from nomen.engine.decision.support import counted, strongest_first, support_of, witnesses_by_type
from nomen.engine.decision.weights import Cue
from nomen.engine.decision.word_cues import Observer

Observation = tuple[Any, ...]

observe = Observer[Observation](lambda function, place: lambda seen: (function, place, seen))


def cues_of(observation: Observation) -> list[Cue]:
    return list(observation[0](*observation[1:]))


def evidence_cues(proposals: Sequence[Evidence], is_phrase: bool, position: str) -> Iterator[Cue]:
    weighed = strongest_first(counted(proposals))
    return chain.from_iterable(map(cues_of, evidence_parts(weighed, witnesses_by_type(weighed), is_phrase, position)))


def evidence_parts(
    weighed: list[Evidence], by_type: dict[str, list[Evidence]], is_phrase: bool, position: str
) -> list[Observation]:
    """A combination of evidence seldom comes again, but its parts do."""
    parts: list[Observation] = [(_always,), *[(_one, each, is_phrase, position) for each in dict.fromkeys(weighed)]]
    rivals = min(len(by_type) - 1, 2)
    for type_, witnesses in by_type.items():
        parts.append((_support, type_, witnesses[0].tag, int(support_of(witnesses)) // 10 * 10, len(witnesses), rivals))
    return parts


def _always() -> list[Cue]:
    return ["always"]


def _one(evidence: Evidence, is_phrase: bool, position: str) -> Iterator[Cue]:
    """`position` tells whether the first word's capital says anything."""
    size = "phrase" if is_phrase else "word"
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


def _support(type_: str, tag: str, tenth: int, witnesses: int, rivals: int) -> Iterator[Cue]:
    yield f"support {tenth} for {type_}"
    yield f"support {tenth} from {witnesses} with {rivals} rivals", tag


def inside(type_: str, support: int, is_listed: bool, shares_start: bool, shares_end: bool) -> list[Cue]:
    """The span is part of a longer one, which has this evidence."""
    place = "begins" if shares_start else "ends" if shares_end else "is inside"
    source = "listed" if is_listed else "proposed"
    return [f"is part of a {source} name at {support}", f"{place} a {source} {type_} at {support}"]
