"""Makes evidence and cues of what the network has said of a document."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import log

import numpy as np

from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.core.schemes import NOT_NAMES
from nomen.engine.analysis import Analysis
from nomen.engine.decision.cues import Observation
from nomen.engine.decision.support import LEAST_SUPPORT
from nomen.engine.decision.weights import FINAL, FIRST, column_of
from nomen.engine.stages.scales import Scales
from nomen.neural import cues
from nomen.neural.convention import FAINT, Convention
from nomen.neural.judge import TYPES, Judge, facts_of
from nomen.neural.listening import WORTH_WEIGHING, Said
from nomen.neural.prediction import Scores
from nomen.neural.senses import Sense

# From this probability on, a scheme's head knows better than the rules that imitate the scheme.
_KNOWS_THE_CONVENTION = 0.8
# A subtype with a smaller share of its type gets no cue.
_LEAST_SHARE = 0.01

# For each of the decision's columns, the probability of each of its senses.
_Shares = dict[str, dict[Sense, float]]


class Hearing:
    """Of a head whose log-odds are added to the rules', each with a weight."""

    voice = cues.TAUGHT

    def __init__(self, convention: Convention, is_alone: bool = False) -> None:
        """It `is_alone` where the grammars are skipped, since the rules' weights then know nothing of most spans."""
        self.convention, self._is_alone = convention, is_alone

    def __call__(self, analysis: Analysis, said: Mapping[Span, Said], scales: Scales) -> None:
        for span, own in said.items():
            self._weigh(analysis, span, own, scales)

    def _weigh(self, analysis: Analysis, span: Span, said: Said, scales: Scales) -> None:
        by_span, convention = analysis.proposals.by_span, self.convention
        earlier = by_span.setdefault(span, ())
        shares = self._propose(analysis, span, said, scales.log_odds(analysis, span))
        if not by_span[span]:
            del by_span[span]
            return
        chances = {column: sum(own.values()) for column, own in shares.items()}
        best = max(chances, key=chances.__getitem__, default="")
        is_alone = self._is_alone and not earlier
        # The rules take no derived word for a name.
        is_alone |= any(
            each.role in NOT_NAMES for each in by_span[span][len(earlier) :] if column_of(FIRST, each.tag) == best
        )
        observed = list(self._of_subtypes(shares))
        no_name = max(1 - sum(chances.values()), FAINT)
        final = scales.log_odds(analysis, span, FINAL) if is_alone else {}
        for column, ruled in scales.log_odds(analysis, span).items():
            heard = log(max(chances.get(column, 0), FAINT) / no_name) if column in convention.columns else log(FAINT)
            if is_alone:
                observed.append((cues.alone, column, _rounded(heard - ruled), _rounded(heard - final[column])))
            elif column in convention.columns:
                told = column, _rounded(heard), _rounded(ruled)
                observed.append((cues.of_a_type, *told))
                observed += [] if earlier else [(cues.unproposed, *told)]
        if convention.task.scheme and said.labels.max() >= _KNOWS_THE_CONVENTION:
            observed.append((cues.of_a_label, convention.tags_of(int(said.labels.argmax()))))
            analysis.conventional[span] = best
        _observe(analysis, span, observed)

    def _propose(self, analysis: Analysis, span: Span, said: Said, log_odds: Mapping[str, float]) -> _Shares:
        """Adds evidence for the likely types, and for the likeliest where the span has none."""
        earlier = analysis.proposals.by_span[span]
        proposed = {evidence.type for evidence in earlier if evidence.strength >= LEAST_SUPPORT}
        shares: _Shares = defaultdict(dict)
        for sense, chance in self.convention.senses(said.labels, said.subtypes, log_odds, proposed).items():
            shares[column_of(FIRST, sense.tag)][sense] = chance
        chances = {column: sum(own.values()) for column, own in shares.items()}
        for column, chance in chances.items():
            if chance >= LEAST_SUPPORT / 100 or (not earlier and chance == max(chances.values())):
                evidence = _evidence(_likeliest(shares[column]), self.convention.task.name, round(99 * chance))
                analysis.proposals.add([(span, evidence)])
        return shares

    def _of_subtypes(self, shares: _Shares) -> Iterator[Observation]:
        for own in shares.values():
            by_tag: dict[str, float] = defaultdict(float)
            for sense, chance in own.items():
                by_tag[sense.tag] += chance
            whole = sum(by_tag.values())
            for tag, chance in by_tag.items() if whole >= WORTH_WEIGHING else ():
                if chance > (least := _LEAST_SHARE * whole):
                    yield cues.of_a_subtype, self.voice, tag, _rounded(log(chance / least))


class JudgedHearing(Hearing):
    """Of the shipped head that follows nomen's guidelines. The judge tells how far it moves the rules' log-odds."""

    voice = cues.NETWORK

    def __init__(self, convention: Convention, judge: Judge) -> None:
        super().__init__(convention)
        self._judge = judge

    def __call__(self, analysis: Analysis, said: Mapping[Span, Said], scales: Scales) -> None:
        spans, facts, states = brought_forward(analysis, said, scales)
        for span, moves in zip(spans, self._judge(facts, states).tolist() if spans else (), strict=True):
            # No label of this head leaves the type open, so the rules' log-odds are not needed.
            shares = self._propose(analysis, span, said[span], defaultdict(float))
            judged = [(cues.judged, type_, _rounded(move)) for type_, move in zip(TYPES, moves, strict=True)]
            _observe(analysis, span, [*judged, *self._of_subtypes(shares)])


def brought_forward(analysis: Analysis, said: Mapping[Span, Said], scales: Scales) -> tuple[list[Span], Scores, Scores]:
    """Opens the spans that the judge is to speak of, and gives them with what it goes by."""
    states = {span: own.states for span, own in said.items() if own.states is not None}
    if not states:
        return [], np.empty(0, np.float32), np.empty(0, np.float32)
    for span in states:
        analysis.proposals.by_span.setdefault(span, ())
        analysis.hopeless.discard(span)
    return list(states), facts_of(analysis, {span: said[span] for span in states}, scales), np.stack([*states.values()])


def _observe(analysis: Analysis, span: Span, observed: list[Observation]) -> None:
    analysis.observed[span] = (*analysis.observed.get(span, ()), *observed)
    analysis.hopeless.discard(span)


def _likeliest(shares: Mapping[Sense, float]) -> Sense:
    """Of those with the likeliest role, which many subtypes may share."""
    by_role: dict[str, float] = defaultdict(float)
    for sense, chance in shares.items():
        by_role[sense.role] += chance
    return max(shares, key=lambda sense: (by_role[sense.role], shares[sense]))


def _rounded(log_odds: float) -> float:
    """To quarters, so that the same few observations recur."""
    return round(4 * log_odds) / 4


@lru_cache(maxsize=20_000)
def _evidence(sense: Sense, task: str, strength: int) -> Evidence:
    return Evidence(sense.tag, strength, "neural", f"network.{task}", role=sense.role, ground="network")
