"""How probable the labels are under given log-odds, and which way each of those should move."""

from collections.abc import Callable

import numpy as np

from bench.fitting.table import Array, Table
from nomen.core.tags import type_of
from nomen.engine.decision import weights as w

# From log-odds to the negative log-likelihood and its gradient.
Loss = Callable[[Array], tuple[float, Array]]


class _Lattice:
    """nomen.engine.decision.lattice, for all tangles at once."""

    def __init__(self, tangle: Array, start: Array, end: Array) -> None:
        _, self.first_rows, self._tangle = np.unique(tangle, return_index=True, return_inverse=True)
        lengths = np.maximum.reduceat(end, self.first_rows)
        self._origins = np.cumsum(lengths + 1) - lengths - 1
        self._lasts = self._origins + lengths
        self._start, self._end = self._origins[self._tangle] + start, self._origins[self._tangle] + end
        self._steps = [(self._origins[lengths > n] + n, np.flatnonzero(start == n)) for n in range(lengths.max())]

    def __call__(self, odds: Array) -> tuple[Array, Array]:
        """Each tangle's log weight, and for each span the factor that makes a probability of its odds."""
        up_to, onwards = np.zeros((2, self._lasts[-1] + 1))
        up_to[self._origins] = onwards[self._lasts] = 1
        for places, rows in self._steps:
            up_to[places + 1] += up_to[places]
            up_to[self._end[rows]] += up_to[self._start[rows]] * odds[rows]
        for places, rows in reversed(self._steps):
            onwards[places] = onwards[places + 1]
            np.add.at(onwards, self._start[rows], odds[rows] * onwards[self._end[rows]])
        whole = onwards[self._origins]
        return np.log(whole), up_to[self._start] * onwards[self._end] / whole[self._tangle]


def type_loss(table: Table, rows: Array) -> Loss:
    """Of the cuts into names that the labels allow, against all cuts."""
    lattice = _Lattice(table.tangle[rows], table.start[rows], table.end[rows])
    given, allowed, is_name, weight = table.types[rows], table.allowed[rows], table.is_name[rows], table.weight[rows]

    def loss(fitted: Array) -> tuple[float, Array]:
        odds = np.exp(np.clip(given + fitted, -60, 25))
        kept = odds * allowed
        kept_sum = kept.sum(1, dtype=float)
        log_all, factor = lattice(odds.sum(1, dtype=float))
        log_kept, kept_factor = lattice(kept_sum * ~is_name)
        kept_factor[is_name] = 1 / kept_sum[is_name]
        total = (log_all - log_kept) @ weight[lattice.first_rows] - np.log(kept_sum[is_name]) @ weight[is_name]
        factors = [(each * weight).astype(np.float32)[:, None] for each in (factor, kept_factor)]
        return float(total), odds * factors[0] - kept * factors[1]

    return loss


def subtype_loss(table: Table) -> Loss:
    """Of the subtypes that each name's label allows, among all those of their types."""
    weight = table.weight[table.is_name].astype(np.float32)
    is_rival = table.allowed[table.is_name][:, [w.TYPES.index(type_of(tag)) for tag in w.TAGS]]

    def loss(fitted: Array) -> tuple[float, Array]:
        odds = np.exp(np.clip(table.tags + fitted, -40, 40)) * is_rival
        kept = odds * table.allowed_tags
        all_sum, kept_sum = odds.sum(1), kept.sum(1)
        total = np.log(all_sum / kept_sum, dtype=float) @ weight
        return float(total), odds * (weight / all_sum)[:, None] - kept * (weight / kept_sum)[:, None]

    return loss
