"""The judge: a small network on top of the encoder, which sees the rules' evidence for a span beside its states.

It tells how far to move the rules' log-odds for each type of name. `python -m bench.fitting.network` fits it.
"""

from collections import defaultdict
from collections.abc import Mapping
from math import log1p

import numpy as np
import safetensors.numpy

from nomen.core.document import Span
from nomen.core.tags import is_name_type
from nomen.engine.analysis import Analysis
from nomen.engine.decision import weights as w
from nomen.engine.grouping import Name
from nomen.engine.stages.scales import Scales
from nomen.engine.stages.variants import name_of
from nomen.neural import SHIPPED
from nomen.neural.convention import FAINT
from nomen.neural.folder import told_if_damaged
from nomen.neural.listening import Said
from nomen.neural.prediction import Scores
from nomen.neural.tasks import NAMES

FILE = SHIPPED / "judge.safetensors"
TYPES = tuple(type_ for type_ in w.TYPES if type_.isupper() and is_name_type(type_))
# The shipped model has a head for these, but their corpora mark nomen's own types, and the judge does better.
JUDGED_SCHEMES = ("conll", "hipe", "uner")

_RULED = tuple(type_ for type_ in w.TYPES if type_ != w.OWN_TYPE)
_TYPE_OF_LABEL = np.array([[label.startswith(type_) for type_ in TYPES] for label in NAMES.labels], np.float32)
_LEAST_LOG_ODDS, _MOST_LOG_ODDS = -12, 8
# Brings log-odds to about the size of the other facts.
_SCALE = 4


class Judge:
    def __init__(self) -> None:
        with told_if_damaged(FILE):
            self._weights = {name: own.astype(np.float32) for name, own in safetensors.numpy.load_file(FILE).items()}

    def __call__(self, facts: Scores, states: Scores) -> Scores:
        """A row for each span, and a column for each of TYPES."""
        hidden = np.maximum(self._layer("facts", facts) + self._layer("states", states), 0)
        return self._layer("hidden", hidden) + self._layer("direct", facts)

    def _layer(self, name: str, given: Scores) -> Scores:
        # With a plain product, a row's last digits would depend on the other rows and on the threads.
        product: Scores = np.einsum("si,oi->so", given, self._weights[f"{name}.weight"])
        return product + self._weights[f"{name}.bias"]


def facts_of(analysis: Analysis, said: Mapping[Span, Said], scales: Scales) -> Scores:
    """A row for each span: what the rules make of it, and what the network does, here and at its other mentions."""
    chances = np.einsum("sl,lt->st", np.stack([each.labels for each in said.values()]), _TYPE_OF_LABEL)
    heard = np.log(np.maximum(chances, FAINT) / np.maximum(1 - chances.sum(1, keepdims=True), FAINT))
    ruled = [[log_odds[type_] for type_ in _RULED] for log_odds in (scales.log_odds(analysis, span) for span in said)]
    in_names: dict[int, float] = defaultdict(float)
    for span, verdict in analysis.estimates.items():
        for token in range(*span) if verdict.is_name else ():
            in_names[token] += verdict.support / 100
    columns = (
        np.clip(ruled, _LEAST_LOG_ODDS, _MOST_LOG_ODDS) / _SCALE,
        heard / _SCALE,
        chances,
        [_strengths(analysis, span) + _place(analysis, span, in_names) for span in said],
        _elsewhere(analysis, said, chances),
    )
    return np.concatenate(columns, 1, dtype=np.float32)


def _strengths(analysis: Analysis, span: Span) -> list[float]:
    """The strongest list entry for each type, and the strongest rule."""
    found = [0.0] * 2 * len(TYPES)
    for evidence in analysis.proposals.by_span[span]:
        if evidence.type in TYPES:
            place = TYPES.index(evidence.type) + len(TYPES) * (evidence.method != "gazetteer")
            found[place] = max(found[place], evidence.strength / 100)
    return found


def _place(analysis: Analysis, span: Span, in_names: Mapping[int, float]) -> list[float]:
    """Its size and support, and how far the words on both sides of each edge seem to be in names."""
    (start, end), estimate = span, analysis.estimates.get(span)
    edges = start - 1, start, end - 1, end
    return [
        *(bool(analysis.proposals.by_span[span]), end - start > 1, end - start > 2),
        estimate.support / 100 if estimate else 0,
        *(in_names.get(token, 0) for token in edges),
        *(analysis.symbols[token].is_name for token in edges),
    ]


def _elsewhere(analysis: Analysis, said: Mapping[Span, Said], chances: Scores) -> list[list[float]]:
    """Whether it was read itself, how many other mentions were, and their mean probability of each type."""
    names = [name_of(analysis.words, *span) for span in said]
    counted = np.column_stack([np.ones(len(said)), chances]) * [[each.is_here] for each in said.values()]
    totals: dict[Name, Scores] = {}
    for name, own in zip(names, counted, strict=True):
        totals[name] = totals.get(name, 0) + own
    found = []
    for name, own in zip(names, counted, strict=True):
        others, *sums = (totals[name] - own).tolist()
        found.append([own[0], log1p(others), *(each / max(others, 1) for each in sums)])
    return found
