"""Finds the most probable names. No tag sequence can come out in which a name continues without having begun."""

import numpy as np

from nomen.core.document import Span
from nomen.neural.prediction import Scores

# A name's first word, the word after it, and the number of its label.
Found = tuple[int, int, int]

_MAX_NAME_WORDS = 20
# A name seldom begins right where one of its label ends. Labels with no B- and I- leave that to this factor alone.
_FOR_TOUCHING = 0.15


def decode(scores: Scores) -> list[Found]:
    """The best way to cut a sentence into names and other words. `scores` has the classes of a task of names."""
    gains = scores[:, 1:] - scores[:, :1]
    begins = gains[:, 0::2]
    if gains.max(initial=0) <= 0:
        return []
    continues = gains[:, 1::2]

    # For each label, the best score with a name of that label still open, and where that name began.
    open_scores = np.full(begins.shape[1], -np.inf)
    open_from = np.zeros(begins.shape[1], int)
    best: list[float] = [0.0]
    last_name: list[Found | None] = [None]
    for word in range(len(scores)):
        begun, continued = best[word] + begins[word], open_scores + continues[word]
        open_from[begun > continued] = word
        open_scores = np.maximum(begun, continued)
        label = int(open_scores.argmax())
        ways = [(best[word], None), (float(open_scores[label]), (int(open_from[label]), word + 1, label))]
        score, name = max(ways, key=lambda way: way[0])
        best.append(score)
        last_name.append(name)

    names, end = [], len(scores)
    while end:
        if name := last_name[end]:
            names.append(name)
        end = name[0] if name else end - 1
    return names[::-1]


def span_chances(scores: Scores, least: float) -> dict[Span, Scores]:
    """For each span that is a name with a probability of `least` or more, its probability of each label."""
    words, longest = len(scores), min(len(scores), _MAX_NAME_WORDS)
    gains = scores[:, 1:].astype(float) - scores[:, :1]
    begins, continues = gains[:, 0::2], gains[:, 1::2]
    begins[1:] += np.log1p((_FOR_TOUCHING - 1) * np.exp(np.logaddexp(scores[:-1, 1::2], scores[:-1, 2::2])))
    # The log-odds of each name against none, by its first word, its further words and its label.
    names = np.full((words, longest, begins.shape[1]), -np.inf)
    names[:, 0] = begins
    for further in range(1, longest):
        names[:-further, further] = names[:-further, further - 1] + continues[further:]
    steps = np.logaddexp.reduce(names, 2)
    steps[:, 0] = np.logaddexp(steps[:, 0], 0)

    # The summed weight of all cuts of the sentence up to each place, and from each place on.
    up_to, onwards = np.full((2, words + longest), -np.inf)
    up_to[0] = onwards[words] = 0
    for start in range(words):
        ends = up_to[start + 1 : start + 1 + longest]
        np.logaddexp(ends, up_to[start] + steps[start], out=ends)
    for start in reversed(range(words)):
        onwards[start] = np.logaddexp.reduce(steps[start] + onwards[start + 1 : start + 1 + longest])
    around = up_to[:words, None] + np.lib.stride_tricks.sliding_window_view(onwards[1:], longest) - onwards[0]
    chances = np.exp(names + around[..., None]).astype(np.float32)
    found = np.argwhere(chances.sum(2) >= least).tolist()
    return {(start, start + further + 1): chances[start, further] for start, further in found}


def confidence(scores: Scores, name: Found) -> float:
    """The geometric mean of the probabilities that its words belong to a name of its label."""
    start, end, label = name
    return float(np.exp(np.logaddexp(scores[start:end, 2 * label + 1], scores[start:end, 2 * label + 2]).mean()))
