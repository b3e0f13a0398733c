"""Weighs a document's spans: written strengths and fitted cues give odds, and rivals share them out."""

from itertools import combinations
from math import exp, log

from nomen.core.document import Span
from nomen.core.memo import Memo
from nomen.core.tags import is_name_type
from nomen.engine.analysis import Analysis
from nomen.engine.decision import weights as w
from nomen.engine.decision.cues import Observation, evidence_cues, inside, observe
from nomen.engine.decision.lattice import chances
from nomen.engine.decision.proposals import without_overlaps
from nomen.engine.decision.sums import Sums
from nomen.engine.decision.support import LEAST_FINAL_SUPPORT, LEAST_SUPPORT

# A span that the first round gives less than this is not weighed again, unless something new speaks for it.
_HOPELESS = 0.015
_HOPELESS_FIELD = w.MIDDLE + w.STEPS * log(_HOPELESS / 2)
_LEAST = {w.FIRST: LEAST_SUPPORT, w.FINAL: LEAST_FINAL_SUPPORT}
_MOST_LOG_ODDS = 25.0
# With no cues to go by, a whole date must still beat its day and its year.
_FOR_A_FURTHER_WORD = sum(
    w.packed(part, type_, 2 * w.STEPS) for part in (w.FIRST, w.FINAL) for type_ in w.TYPES if not is_name_type(type_)
)
_unpack = [w.unpacker(part) for part in (w.FIRST, w.FINAL)]


_odds_of = Memo[int, float](lambda field: exp(min((field - w.MIDDLE) / w.STEPS, _MOST_LOG_ODDS))).__getitem__


class Scales:
    def __init__(self, weights: w.Weights) -> None:
        self._weights = weights
        self.sums = Sums(weights)

    def weigh(self, analysis: Analysis, round_: int) -> Analysis:
        """Gives the analysis an estimate for each span, and the names that follow from those."""
        words, symbols, of_words, observed = analysis.words, analysis.symbols, analysis.word_sums, analysis.observed
        sum_of, sums_of_words, case_of = self.sums.of_observation, self.sums.of_words, self.sums.case
        unpack, hopeless, as_written = _unpack[round_], analysis.hopeless, self._weights.as_written
        spans, all_odds, bests = [], [], []
        for span in open_spans(analysis):
            case = case_of(_of_evidence(analysis, span))
            if as_written and case.leading.type in as_written:
                total = case.written + (span[1] - span[0] - 1) * _FOR_A_FURTHER_WORD
            else:
                if (total := of_words.get(span, 0)) == 0:
                    total = of_words[span] = sum(filter(None, sums_of_words(words, symbols, *span)))
                total = sum(map(sum_of, observed.get(span, ())), total + case.total)
            if (best := max(fields := unpack(total))) < _HOPELESS_FIELD:
                hopeless.add(span)
                continue
            spans.append(span)
            all_odds.append(odds := sum(map(_odds_of, fields)))
            bests.append((case, w.TYPES[fields.index(best)], total, _odds_of(best) / odds))

        analysis.round, analysis.estimates, likely = round_, {}, []
        for span, chance, (case, type_, total, share) in zip(spans, chances(spans, all_odds), bests, strict=True):
            if chance < _HOPELESS:
                hopeless.add(span)
                continue
            verdict = analysis.estimates[span] = case.verdict(type_, total, chance * share)
            if verdict.support >= _LEAST[round_]:
                likely.append((span[0], span[1], verdict))
        kept = without_overlaps(likely, lambda choice: choice[2].support)
        analysis.proposals.settle([choice for choice in kept if choice[2].is_name])
        return analysis

    def note_longer_names(self, analysis: Analysis) -> None:
        """A well-known word must give way to a longer name, however sure it would be by itself."""
        by_span = analysis.proposals.by_span
        longer = [(self.sums.case(_of_evidence(analysis, s)), s) for s in open_spans(analysis) if s[1] - s[0] > 1]
        strong = [(case, span) for case, span in longer if case.support >= LEAST_SUPPORT]
        for case, (start, end) in sorted(strong, key=lambda pair: pair[0].support):
            said = case.leading.type, case.support // 10 * 10, case.leading.method == "gazetteer"
            for part in combinations(range(start, end + 1), 2):
                if part in by_span and part != (start, end):
                    analysis.observed[part] = ((inside, *said, part[0] == start, part[1] == end),)

    def total(self, observed: list[Observation]) -> int:
        """The packed log-odds that a span's `observations` come to."""
        return sum(map(self.sums.of_observation, observed[1:]), self.sums.case(observed[0]).total)

    def log_odds(self, analysis: Analysis, span: Span, round_: int = w.FIRST) -> dict[str, float]:
        """What each type comes to for a span so far, by the weights of a round and with no regard to its rivals."""
        fields = _unpack[round_](self.total(observations(analysis, span)))
        return {type_: (field - w.MIDDLE) / w.STEPS for type_, field in zip(w.TYPES, fields, strict=True)}


def open_spans(analysis: Analysis) -> list[Span]:
    """Those that are to be weighed, in text order."""
    proposals = analysis.proposals
    spans = sorted(proposals.by_span.keys() - analysis.hopeless - proposals.ruled)
    if closed := proposals.closed_tokens():
        return [span for span in spans if closed.isdisjoint(range(*span))]
    return spans


def observations(analysis: Analysis, span: Span) -> list[Observation]:
    """All that the weighing goes by for a span, with its evidence first."""
    of_words = observe(analysis.words, analysis.symbols, *span)
    return [_of_evidence(analysis, span), *of_words, *analysis.observed.get(span, ())]


def _of_evidence(analysis: Analysis, span: Span) -> Observation:
    return evidence_cues, analysis.proposals.by_span[span], span[1] - span[0] > 1, analysis.symbols[span[0]].position
