"""Fits the two rounds of the decision, the subtypes and the revision rules, in that order."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import compress

import numpy as np

from bench.fitting.likelihood import subtype_loss, type_loss
from bench.fitting.optimiser import Fitted, optimise
from bench.fitting.table import tabulate
from bench.fitting.texts import Text
from nomen.core.evidence import Authority
from nomen.engine.analysis import Analysis
from nomen.engine.decision import weights as w
from nomen.engine.stages.document_pass import learn, propose_from_document
from nomen.engine.stages.scales import Scales

_FOLDS = 2
_COST_OF_SUBTYPES = 0.3
# A revision rule's written strength counts for so many cases.
_WRITTEN_CASES = 10


def fit_rounds(
    texts: Sequence[Text], analyses: Sequence[Analysis], is_fitted: Callable[[str], object], cost: float = 1.0
) -> list[Fitted]:
    """The document pass must learn how far to trust a first round that has not seen the text, so that goes by folds."""
    unfitted = [Scales(w.Weights())] * len(texts)
    table = tabulate(texts, analyses, unfitted, w.FIRST, is_fitted)
    rows = np.arange(len(table.text))
    first = optimise(table, rows, w.FIRST, type_loss(table, rows), cost)
    for fold in range(_FOLDS):
        is_held_out = np.array([text.fold % _FOLDS == fold for text in texts])
        others = rows[~is_held_out[table.text]]
        scales = Scales(as_weights([optimise(table, others, w.FIRST, type_loss(table, others), cost), {}, {}]))
        for analysis in compress(analyses, is_held_out):
            propose_from_document(scales.weigh(analysis, w.FIRST), learn([analysis]))

    table = tabulate(texts, analyses, unfitted, w.FINAL, is_fitted)
    rows, tagged = np.arange(len(table.text)), np.flatnonzero(table.is_name)
    final = optimise(table, rows, w.FINAL, type_loss(table, rows), cost)
    return [first, final, optimise(table, tagged, w.SUBTYPE, subtype_loss(table), cost * _COST_OF_SUBTYPES)]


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


def as_weights(parts: Sequence[Fitted]) -> w.Weights:
    return w.parse_weights(lines_of(parts), "")
