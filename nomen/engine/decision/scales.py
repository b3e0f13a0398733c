"""Weighs a document's spans: written strengths and fitted cues give odds, and rivals share them out."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import exp, log
from operator import itemgetter
from typing import NamedTuple

from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.core.tags import NEVER
from nomen.engine.analysis import Analysis
from nomen.engine.decision import weights as w
from nomen.engine.decision.cues import Observation, cues_of, evidence_cues, inside, observe, position_of
from nomen.engine.decision.lattice import chances
from nomen.engine.decision.proposals import without_overlaps
from nomen.engine.decision.support import LEAST_SUPPORT, strongest_first, support_of, witnesses_by_type
from nomen.engine.decision.verdict import Verdict, verdict_of

# A span that the first round gives less than this is not weighed again, unless something new speaks for it.
_HOPELESS = 0.004
# The log-odds of a type and of a subtype that nothing has proposed. Only a type that nomen knows can rise from there.
_UNPROPOSED = dict.fromkeys(w.TYPES, -5.0) | {NEVER: -30.0, w.OWN_TYPE: -30.0}
_UNPROPOSED_SUBTYPE = -4.0
_MOST_LOG_ODDS = 25.0
_MOST_SUPPORT = 99
_TAGS_OF = {type_: [n for n, tag in enumerate(w.TAGS) if tag.startswith(f"{type_}/")] for type_ in w.TYPES}
# What leads to a type that the cues alone have brought up.
_BY_CUES = {tag: Evidence(tag, 0, "grammar", "cues") for tag in w.TAGS}
_unpack = [w.unpacker(part) for part in (w.FIRST, w.FINAL, w.SUBTYPE)]


class Case(NamedTuple):
    """What one combination of evidence comes to, before any word is looked at."""

    # The written strengths as log-odds, with the evidence's own cues added.
    total: int
    # For each type, its evidence from the strongest down.
    by_type: dict[str, list[Evidence]]
    # The most support that a type has, and the strongest evidence for that type.
    support: int
    leading: Evidence


class _Sums(dict[Observation, int]):
    def __init__(self, weights: w.Weights) -> None:
        self._weights = weights

    def __missing__(self, observation: Observation) -> int:
        total = self[observation] = self._weights.total(cues_of(observation))
        return total


class _Odds(dict[int, float]):
    def __missing__(self, field: int) -> float:
        odds = self[field] = exp(min((field - w.MIDDLE) / w.STEPS, _MOST_LOG_ODDS))
        return odds


_odds_of = _Odds().__getitem__


class Scales:
    def __init__(self, weights: w.Weights) -> None:
        self.weights = weights
        self._sums = _Sums(weights)
        self._cases: dict[Observation, Case] = {}

    @property
    def size(self) -> int:
        return len(self._sums) + len(self._cases)

    def weigh(self, analysis: Analysis, round_: int) -> Analysis:
        """Gives the analysis an estimate for each span, and the names that follow from those."""
        spans = self.spans(analysis)
        cases = [self._case(analysis, span) for span in spans]
        totals = [case.total + self._of_cues(analysis, span) for case, span in zip(cases, spans, strict=True)]
        odds = [list(map(_odds_of, fields)) for fields in map(_unpack[round_], totals)]
        all_types = list(map(sum, odds))

        estimates = {}
        for span, chance, case, total, own, whole in zip(
            spans, chances(spans, all_types), cases, totals, odds, all_types, strict=True
        ):
            if chance >= _HOPELESS:
                best = max(own)
                estimates[span] = _verdict(case, w.TYPES[own.index(best)], total, chance * best / whole)
        analysis.round, analysis.estimates = round_, estimates
        analysis.hopeless |= set(spans).difference(estimates)
        likely = [
            (start, end, verdict) for (start, end), verdict in estimates.items() if verdict.support >= LEAST_SUPPORT
        ]
        likely.sort(key=lambda choice: -choice[2].support)
        analysis.proposals.settle([choice for choice in without_overlaps(likely) if choice[2].is_name])
        return analysis

    def note_longer_names(self, analysis: Analysis) -> None:
        """A well-known word must give way to a longer name, however sure it would be by itself."""
        by_span = analysis.proposals.by_span
        longer = [(self._case(analysis, span), span) for span in self.spans(analysis) if span[1] - span[0] > 1]
        strong = [(case, span) for case, span in longer if case.support >= LEAST_SUPPORT]
        for case, (start, end) in sorted(strong, key=lambda pair: pair[0].support):
            said = f"{case.leading.type} at {case.support // 10 * 10}", case.leading.method == "gazetteer"
            for part in combinations(range(start, end + 1), 2):
                if part in by_span and part != (start, end):
                    analysis.observed[part] = ((inside, *said, part[0] == start, part[1] == end),)

    def spans(self, analysis: Analysis) -> list[Span]:
        """Those that are open to weighing, in text order."""
        proposals = analysis.proposals
        spans = sorted(proposals.by_span.keys() - analysis.hopeless - proposals.ruled)
        if closed := proposals.closed_tokens():
            return [span for span in spans if closed.isdisjoint(range(*span))]
        return spans

    def total(self, analysis: Analysis, span: Span, observed: Sequence[Observation]) -> int:
        """The packed log-odds that a span's `observations` come to."""
        return self._case(analysis, span).total + sum(map(self._sums.__getitem__, observed[1:]))

    def _of_cues(self, analysis: Analysis, span: Span) -> int:
        if (of_words := analysis.word_sums.get(span)) is None:
            observed = observe(analysis.words, analysis.symbols, *span)
            of_words = analysis.word_sums[span] = sum(map(self._sums.__getitem__, observed))
        return sum(map(self._sums.__getitem__, analysis.observed.get(span, ())), of_words)

    def _case(self, analysis: Analysis, span: Span) -> Case:
        observation = _of_evidence(analysis, span)
        if (case := self._cases.get(observation)) is None:
            case = self._cases[observation] = _case_of(observation[1], self.weights.total(cues_of(observation)))
        return case

    def cues(self, analysis: Analysis, span: Span, tag: str) -> list[tuple[str, float]]:
        """The cues that have a weight for a tag's type, each with its log-odds, from the most telling down."""
        column, found = w.TYPES.index(w.column_of(w.FINAL, tag)), []
        for cue in (cue for observation in observations(analysis, span) for cue in cues_of(observation)):
            if weight := _unpack[analysis.round](w.ZERO + self.weights.total([cue]))[column] - w.MIDDLE:
                found.append((cue if isinstance(cue, str) else cue[0], weight / w.STEPS))
        return sorted(sorted(found), key=itemgetter(1), reverse=True)


def observations(analysis: Analysis, span: Span) -> Iterator[Observation]:
    """All that the weighing goes by for a span."""
    yield _of_evidence(analysis, span)
    yield from observe(analysis.words, analysis.symbols, *span)
    yield from analysis.observed.get(span, ())


def _of_evidence(analysis: Analysis, span: Span) -> Observation:
    return (
        evidence_cues,
        analysis.proposals.by_span[span],
        span[1] - span[0] > 1,
        position_of(analysis.symbols[span[0]]),
    )


def _case_of(proposals: Sequence[Evidence], of_cues: int) -> Case:
    by_type: dict[str, list[Evidence]] = {}
    for evidence in strongest_first(proposals):
        by_type.setdefault(w.column_of(w.FIRST, evidence.tag), []).append(evidence)
    witnesses = max(witnesses_by_type(proposals).values(), key=support_of)
    return Case(_written(proposals) + of_cues, by_type, min(int(support_of(witnesses)), _MOST_SUPPORT), witnesses[0])


def _written(proposals: Sequence[Evidence]) -> int:
    types = _UNPROPOSED.copy()
    for type_, witnesses in witnesses_by_type(proposals).items():
        column = w.column_of(w.FIRST, type_)
        types[column] = max(types[column], _log_odds(support_of(witnesses)))
    total = w.ZERO + w.packed(w.SUBTYPE, w.ANY, round(w.STEPS * _UNPROPOSED_SUBTYPE))
    for column, log_odds in types.items():
        total += sum(w.packed(part, column, round(w.STEPS * log_odds)) for part in (w.FIRST, w.FINAL))
    for tag, strength in {each.tag: each.strength for each in reversed(strongest_first(proposals))}.items():
        total += w.packed(w.SUBTYPE, tag, round(w.STEPS * max(_log_odds(strength) - _UNPROPOSED_SUBTYPE, 0.5)))
    return total


def _log_odds(support: float) -> float:
    support = min(max(support, 1), _MOST_SUPPORT)
    return log(support / (100 - support))


def _verdict(case: Case, type_: str, total: int, probability: float) -> Verdict:
    support = min(round(100 * probability), _MOST_SUPPORT)
    proposed = case.by_type.get(type_, ())
    if proposed and proposed[0].tag not in _BY_CUES:
        # It is `never`, or a tag of the user's own, which has no weights.
        return verdict_of(proposed[0], proposed[0].tag, support)
    tag = w.TAGS[max(_TAGS_OF[type_], key=_unpack[w.SUBTYPE](total).__getitem__)]
    for evidence in proposed:
        if evidence.tag == tag:
            return verdict_of(evidence, tag, support)
    return verdict_of(proposed[0] if proposed else _BY_CUES[tag], tag, support)
