"""Finds the weights under which the labels are most probable. A weight costs its square, so rare cues stay near 0."""

import re
from collections import defaultdict

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from bench.fitting.likelihood import Loss
from bench.fitting.table import Array, Table
from nomen.engine.decision import weights as w

# A cue needs so many texts to get a weight, so that no one document's names or phrases are stored.
FEWEST_TEXTS = 4
_OF_A_RULE = re.compile(r"\w+\.\S+ ")
_COST = 10.0
_COST_OF_SHARED = 8.0
_COST_OF_ITS_TAG = 3.0
_ROUNDS = 50
# Smaller weights are left out, which halves the file.
_LEAST_STEPS = 2

# For each cue, its weight in each column.
Fitted = dict[str, dict[str, int]]


def optimise(table: Table, rows: Array, part: int, loss: Loss, cost: float = 1.0) -> Fitted:
    columns = w.COLUMNS[part]
    width = len(columns)
    in_use = np.flatnonzero(table.observed[rows].sum(0))
    observed = table.observed[rows][:, in_use]
    by_text = csr_matrix((np.float32(~table.is_example[rows]), (table.text[rows], np.arange(len(rows)))))
    texts = np.asarray((by_text @ observed @ table.cues[in_use] > 0).sum(0)).ravel()
    kept = np.flatnonzero((texts >= FEWEST_TEXTS) | np.bool_(list(map(_OF_A_RULE.match, table.cue_names))))
    cues = table.cues[in_use][:, kept]
    of_tags = _of_tags(table, part)[(in_use[:, None] * width + np.arange(width)).ravel()]
    observed_t, cues_t, of_tags_t = observed.T.tocsr(), cues.T.tocsr(), of_tags.T.tocsr()

    # A column for each type, and a last one for all of them. Frequent cues take smaller steps.
    costs = np.concatenate(
        [np.tile([_COST] * width + [_COST_OF_SHARED], len(kept)), np.full(of_tags.shape[1], _COST_OF_ITS_TAG)]
    )
    costs *= cost
    uses = observed_t @ np.ones(len(rows))
    counts = np.concatenate([np.repeat(cues_t @ uses, width + 1), of_tags_t.power(2) @ np.repeat(uses, width)])
    step = 1 / np.sqrt(costs + counts / 30)
    cut = len(kept) * (width + 1)

    def objective(scaled: Array) -> tuple[float, Array]:
        weights = scaled * step
        plain, tied = weights[:cut].reshape(-1, width + 1).astype(np.float32), weights[cut:].astype(np.float32)
        total, slope = loss(observed @ (cues @ (plain[:, :-1] + plain[:, -1:]) + (of_tags @ tied).reshape(-1, width)))
        slope = observed_t @ slope
        by_cue = cues_t @ slope
        gradient = np.concatenate([np.column_stack([by_cue, by_cue.sum(1)]).ravel(), of_tags_t @ slope.ravel()])
        return total + costs @ weights**2 / 2, (gradient + costs * weights) * step

    options = {"maxiter": _ROUNDS, "maxcor": 6}
    found = minimize(objective, np.zeros(len(step)), jac=True, method="L-BFGS-B", options=options).x
    steps = np.rint(found * step * w.STEPS).astype(int)
    plain, names = steps[:cut].reshape(-1, width + 1), (*columns, w.ANY)
    fitted: Fitted = defaultdict(dict)
    for cue, column in zip(*np.nonzero(abs(plain) >= _LEAST_STEPS), strict=True):
        fitted[table.cue_names[kept[cue]]][names[column]] = int(plain[cue, column])
    for cue in np.flatnonzero(abs(steps[cut:]) >= _LEAST_STEPS):
        fitted[table.of_tags_names[cue]][w.ITS] = int(steps[cut + cue])
    return fitted


def _of_tags(table: Table, part: int) -> csr_matrix:
    """A row for each observation and column, and in it the cues that speak of that column."""
    places = {name: place for place, name in enumerate(w.COLUMNS[part])}
    cells = [
        (observation * len(places) + places[column], cue, amount)
        for observation, cue, tag, amount in table.of_tags
        if (column := w.column_of(part, tag)) in places
    ]
    shape = (table.cues.shape[0] * len(places), len(table.of_tags_names))
    rows, cues, amounts = zip(*cells, strict=True)
    return csr_matrix((np.array(amounts, np.float32), (rows, cues)), shape)
