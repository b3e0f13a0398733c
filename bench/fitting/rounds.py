"""Fits the two rounds of the decision, the subtypes and the revision rules, in that order."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from math import isfinite

import numpy as np

from bench.fitting.likelihood import subtype_loss, type_loss
from bench.fitting.optimiser import Fitted, optimise
from bench.fitting.table import Array, tabulate
from bench.fitting.texts import Text
from nomen.core.evidence import Authority
from nomen.engine.analysis import Analysis
from nomen.engine.decision import weights as w
from nomen.engine.stages.document_pass import learn, propose_from_document
from nomen.engine.stages.scales import Scales

_FOLDS = 2
# A revision rule's written strength counts for so many cases.
_WRITTEN_CASES = 10


def fit_rounds(
    texts: Sequence[Text],
    analyses: Sequence[Analysis],
    is_fitted: Callable[[str], object],
    cost: float = 1.0,
    subtype_cost: float = 0.3,
    start: Sequence[Fitted] = ({}, {}, {}),
) -> list[Fitted]:
    """The document pass must learn how far to trust a first round that has not seen the text, so that goes by folds.

    It is the way from `start` that costs, so what the texts do not show stays as it is there.
    """
    given = [Scales(as_weights(start))] * len(texts)

    def fitted(part: int, rows: Array) -> Fitted:
        return _added(start[part], optimise(table, rows, part, type_loss(table, rows), cost))

    table = tabulate(texts, analyses, given, w.FIRST, is_fitted)
    rows = np.arange(len(table.text))
    first = fitted(w.FIRST, rows)
    for fold in range(_FOLDS):
        is_held_out = np.array([text.fold % _FOLDS == fold for text in texts])
        scales = Scales(as_weights([fitted(w.FIRST, rows[~is_held_out[table.text]]), {}, {}]))
        for analysis in compress(analyses, is_held_out):
            propose_from_document(scales.weigh(analysis, w.FIRST), learn([analysis]))

    table = tabulate(texts, analyses, given, w.FINAL, is_fitted)
    final, subtypes = fitted(w.FINAL, np.arange(len(table.text))), start[w.SUBTYPE]
    if isfinite(subtype_cost):
        tagged = np.flatnonzero(table.is_name)
        subtypes = _added(subtypes, optimise(table, tagged, w.SUBTYPE, subtype_loss(table), subtype_cost))
    return [first, final, subtypes]


def _added(start: Fitted, way: Fitted) -> Fitted:
    sums = {cue: Counter(start.get(cue, {})) for cue in start | way}
    for cue, weights in way.items():
        sums[cue].update(weights)
    return {cue: kept for cue, own in sums.items() if (kept := {column: n for column, n in own.items() if n})}


def reliability(texts: Sequence[Text], analyses: Iterator[Analysis]) -> dict[str, int]:
    """How often each revision rule was right where it changed a name's type or edges, in percent."""
    cases: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for text, analysis in zip(texts, analyses, strict=True):
        for start, end, verdict in analysis.proposals.chosen():
            by, before = verdict.evidence, analysis.estimates.get((start, end))
            if by.authority is Authority.REVISION and not (before and before.type == verdict.type):
                if by.rule not in cases:
                    cases[by.rule], right[by.rule] = _WRITTEN_CASES, _WRITTEN_CASES * by.strength
                tags = text.names.get(analysis.characters(start, end), ())
                cases[by.rule] += bool(tags) or verdict.type not in text.unmarked
                right[by.rule] += 100 * any(tag.startswith(verdict.type) for tag in tags)
    return {rule: right[rule] // cases[rule] for rule in sorted(cases)}


def lines_of(parts: Sequence[Fitted]) -> Iterator[str]:
    for cue in sorted(set().union(*parts)):
        cells = (" ".join(f"{column} {weight}" for column, weight in part.get(cue, {}).items()) for part in parts)
        yield "\t".join([cue, *cells]).rstrip("\t")


def parts_of(lines: Iterable[str]) -> list[Fitted]:
    """The reverse of `lines_of`."""
    parts: list[Fitted] = [{}, {}, {}]
    for cue, *cells in (line.split("\t") for line in lines if not line.startswith((w.RELIABILITY, w.AS_WRITTEN))):
        for part, items in zip(parts, map(str.split, cells), strict=False):
            part[cue] = dict(zip(items[::2], map(int, items[1::2]), strict=True))
    return parts


def as_weights(parts: Sequence[Fitted]) -> w.Weights:
    return w.parse_weights(lines_of(parts), "")
