"""What the network has said of each span of a document."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from nomen.core.document import Span
from nomen.engine.analysis import Analysis
from nomen.engine.vocabulary import MAX_WORD_CHARACTERS
from nomen.neural.convention import FAINT
from nomen.neural.decoding import span_chances
from nomen.neural.handover import Questions
from nomen.neural.prediction import Scores
from nomen.neural.tasks import SUBTYPE, Task
from nomen.neural.windows import STATES

# From this probability on, a span that nothing else has put forward is weighed.
WORTH_WEIGHING = 0.03

Answer = Mapping[str, Scores]


class Said(NamedTuple):
    """A span's probability of each label and of each subtype."""

    labels: Scores
    subtypes: Scores | None
    # The encoder's states for the word before it, for its own words, and for the word after it.
    states: Scores | None
    # Whether it was read itself, and not only other mentions of the name.
    is_here: bool = True


def what_is_said(
    analysis: Analysis, questions: Questions, answers: Mapping[Span, Answer], task: Task
) -> dict[Span, Said]:
    """Of the spans that are worth weighing, in text order."""
    said: dict[Span, Said] = {}
    weighed = sorted(analysis.estimates)
    for excerpt in questions.excerpts:
        said.update(_of_excerpt(analysis, weighed, excerpt, answers[excerpt], task))
    said = dict(each for repeat in questions.repeats for each in _passed_on(said, *repeat)) | said
    return {
        span: said[span]
        for span in sorted(said.keys() - analysis.proposals.ruled)
        if span in analysis.estimates or said[span].labels.sum() >= WORTH_WEIGHING
    }


def _of_excerpt(
    analysis: Analysis, weighed: Sequence[Span], excerpt: Span, answer: Answer, task: Task
) -> Iterator[tuple[Span, Said]]:
    """Of the spans that it has found, and of those `weighed` so far, where it may see no name."""
    (first, after), words = excerpt, analysis.words
    # A name that touches a cut may go on beyond it.
    inner = first + (words[first - 1].text != words[0].text), after - (words[after].text != words[0].text)
    inside = weighed[bisect_left(weighed, (inner[0],)) : bisect_left(weighed, (inner[1],))]
    found = dict.fromkeys(inside, np.zeros(len(task.labels), np.float32))
    for (start, end), labels in span_chances(answer[task.name], FAINT).items():
        if (span := (first + start, first + end)) in found or labels.sum() >= WORTH_WEIGHING:
            found[span] = labels
    subtypes = np.exp(answer[SUBTYPE.name]) if SUBTYPE.name in answer else None
    for span, labels in found.items():
        if inner[0] <= span[0] and span[1] <= inner[1] and _may_be_a_name(analysis, span):
            start, end = span[0] - first, span[1] - first
            own = None if subtypes is None else subtypes[start:end].mean(0)
            yield span, Said(labels, own, _around(answer[STATES], start, end) if STATES in answer else None)


def _around(states: Scores, start: int, end: int) -> Scores:
    found = np.zeros((3, states.shape[1]), np.float32)
    found[1] = states[start:end].mean(0, dtype=np.float32)
    if start:
        found[0] = states[start - 1]
    if end < len(states):
        found[2] = states[end]
    return found.ravel()


def _passed_on(said: Mapping[Span, Said], asked: Sequence[Span], others: Sequence[Span]) -> Iterator[tuple[Span, Said]]:
    """The mentions that were not asked about get the mean of those that were."""
    length = asked[0][1] - asked[0][0]
    for start, end in combinations(range(length + 1), 2):
        if heard := [said[span] for first, _ in asked if (span := (first + start, first + end)) in said]:
            labels = np.sum([each.labels for each in heard], 0) / len(asked)
            mean = Said(labels, _mean([e.subtypes for e in heard]), _mean([e.states for e in heard]), is_here=False)
            yield from (((first + start, first + end), mean) for first, _ in others)


def _mean(arrays: Sequence[Scores | None]) -> Scores | None:
    present = [each for each in arrays if each is not None]
    return np.mean(present, 0) if present else None


def _may_be_a_name(analysis: Analysis, span: Span) -> bool:
    """The network sees only the beginning and the end of a word, and would take any string of letters for a name."""
    texts = [word.text for word in analysis.words[span[0] : span[1]]]
    return max(map(len, texts)) <= MAX_WORD_CHARACTERS and any(map(str.isalnum, "".join(texts)))
