"""Takes the weighing of a span apart: which cues counted, and by how much."""

from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.core.memo import Memo
from nomen.core.tags import type_of
from nomen.engine.analysis import Analysis
from nomen.engine.decision import weights as w
from nomen.engine.decision.cues import Observation, cues_of
from nomen.engine.decision.sums import Sums
from nomen.engine.explanation.records import WordedCue
from nomen.engine.explanation.topics import EVIDENCE, Topic, in_words, topic_of
from nomen.engine.stages.scales import observations

# Less than this changes the odds by under a third.
_LEAST_WEIGHT = 0.3
_unpack = [w.unpacker(part) for part in (w.FIRST, w.FINAL, w.SUBTYPE)]

Weighted = tuple[str, float]
# A part of the weights, and the place of a type or a subtype in it.
Column = tuple[int, int]


class Weighing:
    """For one document."""

    def __init__(self, analysis: Analysis, weights: w.Weights, sums: Sums) -> None:
        self._analysis, self._as_written, self._sums = analysis, weights.as_written, sums
        self._totals = Memo[w.Cue, int](lambda cue: weights.total([cue]))
        self._fields = Memo[tuple[int, int], tuple[int, ...]](lambda of: _unpack[of[1]](w.ZERO + of[0]))
        self._weighted = Memo(self._weighted_cues)

    def cues(self, span: Span, tag: str) -> tuple[list[Weighted], list[WordedCue]]:
        """Those that have a weight for a tag's type, from the most telling down: by their names, and in words."""
        if not (observed := self._observations(span)):
            return [], []
        column = self._of_type(tag)
        others = self._all(observed[1:], column)
        every = sorted(self._weighted[observed[0], column] + others)
        return sorted(every, key=itemgetter(1), reverse=True), self._in_words(span, others)

    def for_subtype(self, span: Span, tag: str, rival: str) -> list[WordedCue]:
        return self._in_words(span, self._differences(self._observations(span)[1:], tag, rival))

    def contest(self, span: Span, tag: str, rival: str) -> dict[str, tuple[float, list[WordedCue]]]:
        """For each group of cues that counted, how much more it gave the tag than its rival, and its cues in words."""
        if not (observed := self._observations(span)):
            return {}
        groups: dict[str, list[Weighted]] = defaultdict(list)
        for weighted in self._differences(observed[1:], tag, rival):
            groups[topic_of(weighted[0]).group].append(weighted)
        (part, ours), (_, theirs) = self._columns(tag, rival)
        fields = _unpack[part](self._sums.case(observed[0]).total)
        found = {group: (sum(map(itemgetter(1), own)), self._in_words(span, own)) for group, own in groups.items()}
        return found | {EVIDENCE: ((fields[ours] - fields[theirs]) / w.STEPS, [])}

    def _observations(self, span: Span) -> list[Observation]:
        """As they were before any revision. There are none where written strengths alone decide."""
        (function, proposals, *rest), *others = observations(self._analysis, span)
        of_evidence = (function, weighed(proposals), *rest)
        return [] if self._sums.case(of_evidence).leading.type in self._as_written else [of_evidence, *others]

    def _of_type(self, tag: str) -> Column:
        return self._analysis.round, w.TYPES.index(w.column_of(w.FINAL, tag))

    def _columns(self, tag: str, rival: str) -> tuple[Column, Column]:
        if type_of(tag) == type_of(rival) and tag in w.TAGS and rival in w.TAGS:
            return (w.SUBTYPE, w.TAGS.index(tag)), (w.SUBTYPE, w.TAGS.index(rival))
        return self._of_type(tag), self._of_type(rival)

    def _differences(self, observed: list[Observation], tag: str, rival: str) -> list[Weighted]:
        ours, theirs = self._columns(tag, rival)
        return self._all(observed, ours) + [(cue, -weight) for cue, weight in self._all(observed, theirs)]

    def _all(self, observed: list[Observation], column: Column) -> list[Weighted]:
        return [weighted for observation in observed for weighted in self._weighted[observation, column]]

    def _weighted_cues(self, asked: tuple[Observation, Column]) -> list[Weighted]:
        observation, (part, place) = asked
        return [
            (cue if isinstance(cue, str) else cue[0], weight / w.STEPS)
            for cue in cues_of(observation)
            if (total := self._totals[cue]) and (weight := self._fields[total, part][place] - w.MIDDLE)
        ]

    def _in_words(self, span: Span, cues: list[Weighted]) -> list[WordedCue]:
        by_topic: dict[Topic, list[Weighted]] = defaultdict(list)
        for weighted in cues:
            by_topic[topic_of(weighted[0])].append(weighted)
        worded = []
        for topic, own in by_topic.items():
            if topic.phrase and abs(weight := round(sum(map(itemgetter(1), own)), 2)) >= _LEAST_WEIGHT:
                weightiest = (max if weight > 0 else min)(own, key=itemgetter(1))[0]
                if said := in_words(self._analysis, span, topic, weightiest):
                    worded.append(WordedCue(said[0], weight, said[1]))
        return sorted(worded, key=lambda cue: (-cue.weight, cue.text))


def weighed(proposals: Iterable[Evidence]) -> tuple[Evidence, ...]:
    """All but what simply wins."""
    return tuple([evidence for evidence in proposals if not evidence.authority])
