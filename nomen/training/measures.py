"""The measures of a task, in percent, from pairs of the right answer and the one given."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from nomen.neural.scopes import Cue


class CueScores(NamedTuple):
    """The F1s of the *SEM 2012 shared task on negation (Morante and Blanco), with punctuation counted."""

    # In these two, an answer that has a word in common with a right cue, and yet is wrong, lowers only the recall.
    cues: float
    full: float
    # There called B: every wrong answer also lowers the precision.
    strict_full: float
    scope_words: float


def accuracy(pairs: Collection[tuple[str, str]]) -> float:
    return 100 * sum(right == given for right, given in pairs) / max(1, len(pairs))


def macro_f1(pairs: Collection[tuple[str, str]]) -> float:
    """The mean of each label's F1, so that a rare label counts as much as a common one."""
    totals = Counter(label for pair in pairs for label in pair)
    agreed = Counter(right for right, given in pairs if right == given)
    return fmean([_f1(agreed[label], total) for label, total in totals.items()] or [0])


def strict_f1(sentences: Iterable[tuple[Collection[Hashable], Collection[Hashable]]]) -> float:
    agreed = total = 0
    for right, given in sentences:
        agreed += len(set(right).intersection(given))
        total += len(right) + len(given)
    return _f1(agreed, total)


def cue_scores(sentences: Iterable[tuple[Sequence[Cue], Sequence[Cue]]]) -> CueScores:
    right: list[Cue] = []
    given: list[Cue] = []
    pairs: list[tuple[Cue, Cue]] = []
    for own_right, own_given in sentences:
        right += own_right
        given += own_given
        pairs += _paired(own_right, own_given)
    cues, full = sum(a.parts == b.parts for a, b in pairs), sum(a == b for a, b in pairs)
    unpaired = len(given) - len(pairs)
    scope_words = sum(len(set(a.scope).intersection(b.scope)) for a, b in pairs)
    return CueScores(
        _f1(cues, len(right) + cues + unpaired),
        _f1(full, len(right) + full + unpaired),
        _f1(full, len(right) + len(given)),
        _f1(scope_words, sum(len(cue.scope) for cue in right + given)),
    )


def _paired(right: Sequence[Cue], given: Sequence[Cue]) -> Iterable[tuple[Cue, Cue]]:
    """Each right cue with the first free answer that has a word in common with it."""
    free = list(given)
    for cue in right:
        words = {part.word for part in cue.parts}
        if answer := next((each for each in free if any(part.word in words for part in each.parts)), None):
            free.remove(answer)
            yield cue, answer


def _f1(agreed: int, total: int) -> float:
    """`total` counts the right answers and the given ones together."""
    return 200 * agreed / max(1, total)
