"""What one combination of evidence comes to, before any word is looked at."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import log

from nomen.core.evidence import Evidence
from nomen.core.tags import NEVER, SUBTYPES, USUAL_TAGS
from nomen.engine.decision import weights as w
from nomen.engine.decision.cues import Observation, evidence_parts
from nomen.engine.decision.support import LEAST_SUPPORT, counted, strongest_first, support_of, witnesses_by_type
from nomen.engine.decision.verdict import Verdict, verdict_of

MOST_SUPPORT = 99
# The log-odds of a type and of a subtype that nothing has proposed. Only a type that nomen knows can rise from there.
_UNPROPOSED = dict.fromkeys(w.TYPES, -5 * w.STEPS) | dict.fromkeys((NEVER, w.OWN_TYPE), -30 * w.STEPS)
_UNPROPOSED_SUBTYPE = -4 * w.STEPS
_NOTHING_PROPOSED = (
    w.ZERO
    + w.packed(w.SUBTYPE, w.ANY, _UNPROPOSED_SUBTYPE)
    + sum(w.packed(part, *item) for part in (w.FIRST, w.FINAL) for item in _UNPROPOSED.items())
)
_TAGS_OF = {type_: [tag for tag in w.TAGS if tag.startswith(f"{type_}/")] for type_ in SUBTYPES}
_SUBTYPE_FIELDS = {type_: w.unpacker(w.SUBTYPE, w.TAGS.index(tags[0]), len(tags)) for type_, tags in _TAGS_OF.items()}
# What leads to a type that the cues alone have brought up.
_BY_CUES = {tag: Evidence(tag, 0, "grammar", "cues") for tag in w.TAGS}


class Case:
    __slots__ = ("_by_type", "leading", "support", "total", "written")

    def __init__(
        self, proposals: Sequence[Evidence], is_phrase: bool, position: str, sum_of: Callable[[Observation], int]
    ) -> None:
        """`sum_of` gives the sum of an observation's fitted weights."""
        self._by_type: dict[str, list[Evidence]] = {}
        strengths: dict[str, int] = {}
        for evidence in (weighed := strongest_first(counted(proposals))):
            self._by_type.setdefault(w.column_of(w.FIRST, evidence.type), []).append(evidence)
            strengths.setdefault(evidence.tag, evidence.strength)
        witnesses = witnesses_by_type(weighed)
        supports = {each[0]: support_of(each) for each in witnesses.values()}
        # The strongest evidence for the type with most support, and that support.
        self.leading = max(supports, key=supports.__getitem__) if supports else _BY_CUES[w.TAGS[0]]
        self.support = min(int(supports.get(self.leading, 0)), MOST_SUPPORT)
        # The written strengths as packed log-odds, and the same with the cues added.
        of_types = [_of_type(column, supports[own[0]]) for column, own in self._by_type.items()]
        self.written = sum(map(_of_tag, strengths, strengths.values()), sum(of_types, _NOTHING_PROPOSED))
        self.total = sum(map(sum_of, evidence_parts(weighed, witnesses, is_phrase, position)), self.written)
        for heard in [evidence for evidence in proposals if evidence.method == "neural"]:
            column = w.column_of(w.FIRST, heard.tag)
            self._by_type[column] = [*_agreeing(self._by_type.get(column, ()), heard), heard]

    def verdict(self, type_: str, total: int, probability: float) -> Verdict:
        """`total` has all of the span's cues in it, and tells the subtype."""
        support = min(round(100 * probability), MOST_SUPPORT)
        proposed = self._by_type.get(type_, ())
        # Neither `never` nor a user's own tag has weights, and a span that is far from a name needs no better guess.
        if proposed and (support < LEAST_SUPPORT or proposed[0].tag not in _BY_CUES):
            return verdict_of(proposed[0], proposed[0].tag, support)
        if support < LEAST_SUPPORT:
            return verdict_of(_BY_CUES[USUAL_TAGS[type_]], USUAL_TAGS[type_], support)
        fields = _SUBTYPE_FIELDS[type_](total)
        tag = _TAGS_OF[type_][fields.index(max(fields))]
        for evidence in proposed:
            if evidence.tag == tag:
                return verdict_of(evidence, tag, support)
        return verdict_of(proposed[0] if proposed else _BY_CUES[tag], tag, support)


def _agreeing(proposals: Sequence[Evidence], heard: Evidence) -> list[Evidence]:
    """What says as much as the network does, and so keeps the credit for the name."""
    alike = [each for each in proposals if each.strength >= LEAST_SUPPORT and each.role == heard.role]
    return [each for each in alike if heard.tag in _BY_CUES or each.tag == heard.tag]


@lru_cache(maxsize=10_000)
def _of_type(column: str, support: float) -> int:
    gain = _log_odds(support) - _UNPROPOSED[column]
    return w.packed(w.FIRST, column, gain) + w.packed(w.FINAL, column, gain)


@cache
def _of_tag(tag: str, strength: int) -> int:
    return w.packed(w.SUBTYPE, tag, max(_log_odds(strength) - _UNPROPOSED_SUBTYPE, 0))


def _log_odds(support: float) -> int:
    support = min(max(support, 1), MOST_SUPPORT)
    return round(w.STEPS * log(support / (100 - support)))
