"""Cues and their scopes, such as "not" and what it denies.

A task of cues finds each cue's first word. The sentence is then read once more for each cue, with that word between
marks, and the task of scopes tells how the other words belong to it. So scopes can be broken and can overlap.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nomen.core.document import Span
from nomen.neural.spelling import PieceIds
from nomen.neural.tasks import OUTSIDE, Task

# A cue's class is its shape: a whole word, or an affix such as "un…" or "…less". No tidied word has this sign.
_REST = "…"
_WHOLE = "WORD"
# What a word is to a marked cue. For the marked word itself, IN_SCOPE speaks of what is left beside an affix.
IN_SCOPE, IN_CUE, IN_BOTH = "scope", "cue", "both"
_MARKS = "{", "}"
# The most words that a scope reaches to either side of its cue.
REACH = 80
# What a change of role between neighbours costs, in log-probability. A word in doubt then goes with those around it.
_FOR_A_CHANGE = 0.5


class Part(NamedTuple):
    """Letters of one of a sentence's words."""

    word: int
    start: int
    end: int


class Cue(NamedTuple):
    """Both are in the order of the text."""

    parts: tuple[Part, ...]
    scope: tuple[Part, ...]


def shape_of(word: str, part: Part) -> str:
    before, after = _REST * (part.start > 0), _REST * (part.end < len(word))
    return before + word[part.start : part.end].lower() + after if before or after else _WHOLE


def openings(task: Task, words: Sequence[str], scores: NDArray[np.float32]) -> Iterator[tuple[Part, float]]:
    """Each cue's first part, with its probability. An affix that the word lacks has no say."""
    chances, outside = np.exp(scores), task.numbers.get(OUTSIDE)
    against = np.zeros(len(words)) if outside is None else chances[:, outside]
    for place in np.flatnonzero(against < 0.5).tolist():
        shapes = ((_fitted(shape, words[place]), chances[place, n]) for n, shape in enumerate(task.labels))
        fitting = [(float(chance), span) for span, chance in shapes if span]
        if (in_favour := sum(chance for chance, _ in fitting)) > against[place]:
            yield Part(place, *max(fitting)[1]), in_favour / float(in_favour + against[place])


def context(spelled: Sequence[PieceIds], place: int, window: int) -> Span:
    """The words around a cue that the network reads at once. Room is left for the marks, and for noise in training."""
    start, end, room = place, place + 1, window * 5 // 8 - len(spelled[place])
    for _ in range(REACH):
        if end < len(spelled) and (room := room - len(spelled[end])) >= 0:
            end += 1
        if start > 0 and (room := room - len(spelled[start - 1])) >= 0:
            start -= 1
    return start, end


def marked(values: Sequence[str], place: int, span: Span, marks: tuple[str, str] = _MARKS) -> list[str]:
    return [*values[span[0] : place], marks[0], values[place], marks[1], *values[place + 1 : span[1]]]


def centred(scores: NDArray[np.float32], place: int, span: Span) -> NDArray[np.float32]:
    """The scores of `marked` words without the marks, and with the cue in row REACH. Words not read have NaN."""
    rows = np.full((2 * REACH + 1, scores.shape[1]), np.nan, np.float32)
    before = place - span[0]
    rows[REACH - before : REACH + span[1] - place] = np.delete(scores, [before, before + 2], 0)
    return rows


def roles_of(cue: Cue, length: int) -> list[str]:
    """What each word is to the cue."""
    roles = [OUTSIDE] * length
    for part in cue.scope:
        roles[part.word] = IN_SCOPE
    for part in cue.parts:
        if any(each.word == part.word and each.start < part.end and part.start < each.end for each in cue.scope):
            roles[part.word] = IN_BOTH
        elif part.word != cue.parts[0].word:
            roles[part.word] = IN_CUE
    return roles


def cue_from(opening: Part, words: Sequence[str], roles: dict[int, str]) -> Cue:
    """The reverse of `roles_of`. The roles are in the order of the words."""
    parts, scope = [opening], []
    for place, role in roles.items():
        whole = Part(place, 0, len(words[place]))
        if place > opening.word and role in (IN_CUE, IN_BOTH):
            parts.append(whole)
        if place == opening.word and role == IN_SCOPE:
            beside = whole._replace(end=opening.start), whole._replace(start=opening.end)
            scope += [part for part in beside if part.start < part.end]
        elif role in (IN_SCOPE, IN_BOTH):
            scope.append(whole)
    return Cue(tuple(parts), tuple(scope))


def decode_cues(
    task: Task, tasks: Mapping[str, Task], words: Sequence[str], scores: Mapping[str, NDArray[np.float32]]
) -> list[tuple[Cue, float]]:
    """With their probabilities. The scores of the task of scopes are `centred` rows for each opening."""
    labels = tasks[task.scopes].labels
    found: list[tuple[Cue, float]] = []
    taken: set[int] = set()
    for (opening, chance), rows in zip(openings(task, words, scores[task.name]), scores[task.scopes], strict=True):
        # The "nor" after "neither" opens no cue of its own.
        if opening.word not in taken:
            read = np.flatnonzero(~np.isnan(rows[:, 0])).tolist()
            before, after = _steadied(rows[read[0] : REACH]), _steadied(rows[REACH + 1 : read[-1] + 1])
            path = [*before, int(rows[REACH].argmax()), *after]
            roles = {opening.word - REACH + row: labels[role] for row, role in zip(read, path, strict=True)}
            found.append((cue := cue_from(opening, words, roles), chance))
            taken.update(part.word for part in cue.parts)
    return found


def _steadied(scores: NDArray[np.float32]) -> list[int]:
    """The best role for each word, less what the changes cost."""
    totals = scores.copy()
    for word in range(1, len(totals)):
        totals[word] += np.maximum(totals[word - 1], totals[word - 1].max() - _FOR_A_CHANGE)
    path: list[int] = []
    for row in totals[::-1]:
        stays = path and row[path[-1]] >= row.max() - _FOR_A_CHANGE
        path.append(path[-1] if stays else int(row.argmax()))
    return path[::-1]


def _fitted(shape: str, word: str) -> Span | None:
    if _REST not in shape:
        return (0, len(word)) if shape == _WHOLE else None
    before, after = "(?<=.)" if shape[0] == _REST else "^", "(?=.)" if shape[-1] == _REST else "$"
    match = re.search(before + re.escape(shape.strip(_REST)) + after, word, re.IGNORECASE)
    return match.span() if match else None
