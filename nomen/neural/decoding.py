"""Finds the most probable names. No tag sequence can come out in which a name continues without having begun."""

from collections.abc import Sequence

import numpy as np

from nomen.neural.prediction import Scores

# A name's first word, the word after it, and the number of its label.
Found = tuple[int, int, int]
# Such a name, and what the sentence's score gains if exactly that name is chosen.
Offer = tuple[int, int, int, float]


def decode(scores: Scores, offers: Sequence[Offer] = (), toll: float = 0.0) -> list[Found]:
    """The best way to cut a sentence into names and other words. `scores` has the classes of a task of names."""
    gains = scores[:, 1:] - scores[:, :1]
    begins = gains[:, 0::2] - toll
    if not offers and gains.max(initial=0) <= 0:
        return []
    offered: dict[int, list[Offer]] = {}
    for offer in offers:
        offered.setdefault(offer[1], []).append(offer)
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
        for start, end, label, bonus in offered.get(word + 1, ()):
            gain = begins[start, label] + continues[start + 1 : end, label].sum()
            ways.append((best[start] + float(gain) + bonus, (start, end, label)))
        score, name = max(ways, key=lambda way: way[0])
        best.append(score)
        last_name.append(name)

    names, end = [], len(scores)
    while end:
        if name := last_name[end]:
            names.append(name)
        end = name[0] if name else end - 1
    return names[::-1]


def confidence(scores: Scores, name: Found) -> float:
    """The geometric mean of the probabilities that its words belong to a name of its label."""
    start, end, label = name
    return float(np.exp(np.logaddexp(scores[start:end, 2 * label + 1], scores[start:end, 2 * label + 2]).mean()))
