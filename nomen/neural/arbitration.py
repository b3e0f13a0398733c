"""Weighs the rules' names against the network's, a sentence at a time. docs/neural.md gives the order in words."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import log

from nomen.core.document import Span
from nomen.core.evidence import Authority, Evidence
from nomen.core.tags import NEVER, TAGS
from nomen.engine.analysis import Analysis
from nomen.engine.decision import LEAST_SUPPORT, WEAK_BELOW, Choice, Verdict
from nomen.neural.convention import Convention
from nomen.neural.decoding import Offer, confidence, decode
from nomen.neural.prediction import Scores
from nomen.neural.senses import Sense
from nomen.neural.tasks import SUBTYPE

# From this support on, a name's span and type stand whatever the network says, unless the hand-over is higher.
_SURE_FROM = 96
# Support counts up to this, since the odds of 100 have no end.
_MOST_SUPPORT = 99
# The network is surer than it is right, so each name pays this much of its log-probability.
_TOLL = 2.0
# A name of the rules gets this much back at a support of 50, and more as its odds grow.
_BONUS = 2.0
# The network reads context as well as a rule does, but it knows far fewer names than the lists.
_FOR_LISTED = 0.6
# Another label of the name's type, such as GPE_ORG for GPE_LOC, gets less by this.
_FOR_KIN = 0.5
# The training corpora mark these kinds seldom, or otherwise than nomen's guidelines, so less support is enough.
_LITTLE_TAUGHT = ("EVN", "OBJ", "WRK", "PRS/MTH", "PRS/ANM", "PRS/CLC", "LOC/FNC", "LOC/AST", "ORG/ATH")
_LITTLE_TAUGHT_SURE_FROM = 85
_USERS = (Authority.USER, Authority.USER_REVISION, Authority.MANUAL)


def is_users(evidence: Evidence) -> bool:
    return evidence.authority in _USERS


@dataclass(frozen=True)
class Hearing:
    """What the network has said of one document's doubtful sentences."""

    convention: Convention
    answers: Mapping[Span, Mapping[str, Scores]]
    handover: int


def settle(analysis: Analysis, hearing: Hearing, reconsider: Callable[[Analysis], None]) -> None:
    """The network's names go through the later stages, and it then has its say on what those have added."""
    first = _Round(analysis, hearing)
    if first.proposed:
        reconsider(analysis)
        # A rule that has just lost to the network does not win by being asked again.
        analysis.proposals.withdraw(first.overruled)
        _Round(analysis, hearing)


class _Round:
    """Weighs the sentences, withdraws the proposals that lost, and adds the network's own."""

    def __init__(self, analysis: Analysis, hearing: Hearing) -> None:
        self._convention, self._sure_from = hearing.convention, min(max(hearing.handover, _SURE_FROM), _MOST_SUPPORT)
        self._words = analysis.words
        self._by_span = analysis.proposals.by_span
        self._chosen = analysis.proposals.chosen()
        self._touching: dict[int, list[Span]] = defaultdict(list)
        for span in self._by_span:
            for token in range(*span):
                self._touching[token].append(span)
        self.overruled: list[tuple[Span, Evidence]] = []
        self.proposed: list[tuple[Span, Evidence]] = []
        for sentence, scores in hearing.answers.items():
            self._weigh(sentence, scores)
        analysis.proposals.withdraw(self.overruled)
        analysis.proposals.add(self.proposed)

    def _weigh(self, sentence: Span, answers: Mapping[str, Scores]) -> None:
        first, after = sentence
        convention = self._convention
        scores, subtypes = answers[convention.task.name], answers.get(SUBTYPE.name)
        chosen = self._chosen[bisect_left(self._chosen, (first,)) : bisect_left(self._chosen, (after,))]
        ruled = {(start, end): verdict for start, end, verdict in chosen if end <= after}
        # The rules' names that the network has confirmed or may not touch, and those that it has replaced.
        upheld: set[Span] = set()
        lost: set[Span] = set()
        for name in decode(scores, list(self._offers(chosen, sentence)), _TOLL):
            span, label = (name[0] + first, name[1] + first), name[2]
            if not any(letter.isalnum() for word in self._words[span[0] : span[1]] for letter in word.text):
                continue
            rivals = self._overlapping(span)
            exact, kin = self._labels(ruled[span]) if span in ruled else ((), ())
            if label in exact or any(self._is_fixed(other, ruled.get(other), label in kin) for other in rivals):
                upheld |= rivals
                continue
            proposed = (evidence for other in rivals if other[1] == span[1] for evidence in self._by_span[other])
            if sense := convention.sense(label, proposed, None if subtypes is None else subtypes[name[0] : name[1]]):
                self._propose(span, sense, round(confidence(scores, name), 2))
                lost |= rivals
            elif convention.senses[label]:
                upheld |= rivals
        for span in ruled.keys() - upheld - lost:
            if self._may_erase(span, ruled[span]):
                self._propose(span, Sense(NEVER), 1.0)
                lost.add(span)
        # What a lost name had beaten must not rise in its place.
        beaten = {other for span in lost.intersection(ruled) for other in self._overlapping(span)}
        for span in lost | beaten.difference(ruled):
            self.overruled += ((span, e) for e in self._by_span[span] if not (is_users(e) and e.tag == NEVER))

    def _offers(self, chosen: list[Choice], sentence: Span) -> Iterator[Offer]:
        first, after = sentence
        for start, end, verdict in chosen:
            bonus = self._bonus(verdict)
            exact, kin = self._labels(verdict) if end <= after else ((), ())
            yield from ((start - first, end - first, label, bonus - _FOR_KIN * (label in kin)) for label in exact + kin)

    def _bonus(self, verdict: Verdict) -> float:
        evidence, support = verdict.evidence, min(max(verdict.support, LEAST_SUPPORT), _MOST_SUPPORT)
        return _BONUS + log(support / (100 - support)) + _FOR_LISTED * (evidence.method == "gazetteer")

    def _labels(self, verdict: Verdict) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return self._convention.labels_for(verdict.evidence.tag, verdict.evidence.role)

    def _is_fixed(self, span: Span, verdict: Verdict | None, only_refined: bool = False) -> bool:
        """The network may tell a certain name's role, but it may change nothing that a user has said."""
        if any(is_users(evidence) and (verdict or evidence.tag == NEVER) for evidence in self._by_span[span]):
            return True
        if verdict is None or only_refined:
            return False
        if verdict.evidence.tag not in TAGS and not self._labels(verdict)[0]:
            # The network has never been taught this tag of the user's own.
            return True
        return verdict.support >= (_LITTLE_TAUGHT_SURE_FROM if self._is_little_taught(verdict) else self._sure_from)

    def _is_little_taught(self, verdict: Verdict) -> bool:
        return verdict.evidence.tag.startswith(_LITTLE_TAUGHT) and not self._convention.task.scheme

    def _may_erase(self, span: Span, verdict: Verdict) -> bool:
        """That the network sees no name tells something only if it has been taught to see such names."""
        is_beyond_it = not self._labels(verdict)[0] or (
            self._is_little_taught(verdict) and verdict.support >= WEAK_BELOW
        )
        return not is_beyond_it and not self._is_fixed(span, verdict)

    def _propose(self, span: Span, sense: Sense, sureness: float) -> None:
        self.proposed.append((span, _evidence(sense.tag, sense.role, self._convention.task.name, sureness)))

    def _overlapping(self, span: Span) -> set[Span]:
        return {other for token in range(*span) for other in self._touching.get(token, ())}


@lru_cache(maxsize=20_000)
def _evidence(tag: str, role: str, task: str, sureness: float) -> Evidence:
    strength = min(max(round(100 * sureness), LEAST_SUPPORT), _MOST_SUPPORT)
    return Evidence(tag, strength, "neural", f"network.{task}", role=role, ground="network", confidence=sureness)
