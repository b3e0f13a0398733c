"""Makes evidence and cues of what the network has said of a document."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import log
from typing import NamedTuple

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
from nomen.neural.decoding import span_chances
from nomen.neural.handover import Questions
from nomen.neural.prediction import Scores
from nomen.neural.senses import Sense
from nomen.neural.tasks import SUBTYPE

# From this probability on, a span that nothing else has put forward is weighed.
_WORTH_WEIGHING = 0.05
# The network sees only the beginning and the end of a word, and would take any string of letters for a name.
_MAX_LETTERS = 100
# From this probability on, a scheme's head knows better than the rules that imitate the scheme.
_KNOWS_THE_CONVENTION = 0.8
# A subtype with a smaller share of its type gets no cue.
_LEAST_SHARE = 0.01


class _Said(NamedTuple):
    """A span's probability of each label and of each subtype."""

    labels: Scores
    subtypes: Scores | None
    is_here: bool = True


class Hearing:
    def __init__(self, convention: Convention, voice: str, is_alone: bool) -> None:
        """It `is_alone` where the grammars are skipped, since the rules' weights then know nothing of most spans."""
        self._convention, self._voice, self._is_alone = convention, voice, is_alone
        self._nothing = _Said(np.zeros(len(convention.task.labels), np.float32), None)

    def __call__(
        self, analysis: Analysis, questions: Questions, answers: Mapping[Span, Mapping[str, Scores]], scales: Scales
    ) -> None:
        said: dict[Span, _Said] = {}
        weighed = sorted(analysis.estimates)
        for excerpt in questions.excerpts:
            said |= self._of_excerpt(analysis, weighed, excerpt, answers[excerpt])
        said = dict(each for repeat in questions.repeats for each in self._passed_on(said, *repeat)) | said
        for span in sorted(said.keys() - analysis.proposals.ruled):
            if said[span].labels.sum() >= _WORTH_WEIGHING or span in analysis.estimates:
                self._note(analysis, span, said[span], scales)

    def _of_excerpt(
        self, analysis: Analysis, weighed: Sequence[Span], excerpt: Span, answer: Mapping[str, Scores]
    ) -> dict[Span, _Said]:
        """Of the spans that it has found, and of those `weighed` so far, where it may see no name."""
        (first, after), words = excerpt, analysis.words
        # A name that touches a cut may go on beyond it.
        inner = first + (words[first - 1].text != words[0].text), after - (words[after].text != words[0].text)
        inside = weighed[bisect_left(weighed, (inner[0],)) : bisect_left(weighed, (inner[1],))]
        said = {span: self._nothing for span in inside if span[1] <= inner[1]}
        subtypes = np.exp(answer[SUBTYPE.name]) if SUBTYPE.name in answer else None
        for (start, end), labels in span_chances(answer[self._convention.task.name], FAINT).items():
            span = (first + start, first + end)
            if inner[0] <= span[0] and span[1] <= inner[1] and _may_be_a_name(analysis, span):
                said[span] = _Said(labels, None if subtypes is None else subtypes[start:end].mean(0))
        return said

    def _passed_on(
        self, said: Mapping[Span, _Said], asked: Sequence[Span], others: Sequence[Span]
    ) -> Iterator[tuple[Span, _Said]]:
        """The mentions that were not asked about get the mean of those that were."""
        length = asked[0][1] - asked[0][0]
        for start, end in combinations(range(length + 1), 2):
            if heard := [said[span] for first, _ in asked if (span := (first + start, first + end)) in said]:
                subtypes = [each.subtypes for each in heard if each.subtypes is not None]
                labels = np.sum([each.labels for each in heard], 0) / len(asked)
                mean = _Said(labels, np.mean(subtypes, 0) if subtypes else None, is_here=False)
                yield from (((first + start, first + end), mean) for first, _ in others)

    def _note(self, analysis: Analysis, span: Span, said: _Said, scales: Scales) -> None:
        proposals, convention = analysis.proposals, self._convention
        earlier = proposals.by_span.setdefault(span, ())
        proposed = {evidence.type for evidence in earlier if evidence.strength >= LEAST_SUPPORT}
        senses = convention.senses(said.labels, said.subtypes, scales.log_odds(analysis, span), proposed)
        by_column: dict[str, dict[Sense, float]] = defaultdict(dict)
        for sense, chance in senses.items():
            by_column[column_of(FIRST, sense.tag)][sense] = chance
        chances = {column: sum(shares.values()) for column, shares in by_column.items()}
        best = max(chances, key=chances.__getitem__, default="")
        observed: list[Observation] = []
        is_alone = self._is_alone and not earlier
        for column, shares in by_column.items():
            if chances[column] >= (_WORTH_WEIGHING if column == best and not earlier else LEAST_SUPPORT / 100):
                sense = _likeliest(shares)
                proposals.add([(span, _evidence(sense, convention.task.name, round(99 * chances[column])))])
                # The rules take no derived word for a name.
                is_alone |= column == best and sense.role in NOT_NAMES
            if chances[column] >= _WORTH_WEIGHING:
                observed += self._of_subtypes(shares)
        if not proposals.by_span[span]:
            del proposals.by_span[span]
            return
        no_name = max(1 - sum(chances.values()), FAINT)
        final = scales.log_odds(analysis, span, FINAL) if is_alone else {}
        for column, ruled in scales.log_odds(analysis, span).items():
            heard = log(max(chances.get(column, 0), FAINT) / no_name) if column in convention.columns else log(FAINT)
            if is_alone:
                observed.append((cues.alone, column, _rounded(heard - ruled), _rounded(heard - final[column])))
            elif column in convention.columns:
                told = self._voice, column, _rounded(heard), _rounded(ruled)
                observed.append((cues.of_a_type, *told, said.is_here))
                observed += [] if earlier else [(cues.unproposed, *told)]
        if convention.task.scheme and said.labels.max() >= _KNOWS_THE_CONVENTION:
            observed.append((cues.of_a_label, convention.tags_of(int(said.labels.argmax()))))
            analysis.conventional[span] = best
        analysis.observed[span] = (*analysis.observed.get(span, ()), *observed)
        analysis.hopeless.discard(span)

    def _of_subtypes(self, shares: Mapping[Sense, float]) -> Iterator[Observation]:
        by_tag: dict[str, float] = defaultdict(float)
        for sense, chance in shares.items():
            by_tag[sense.tag] += chance
        least = _LEAST_SHARE * sum(by_tag.values())
        for tag, chance in by_tag.items():
            if chance > least:
                yield cues.of_a_subtype, self._voice, tag, _rounded(log(chance / least))


def _may_be_a_name(analysis: Analysis, span: Span) -> bool:
    texts = [word.text for word in analysis.words[span[0] : span[1]]]
    return max(map(len, texts)) <= _MAX_LETTERS and any(map(str.isalnum, "".join(texts)))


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
