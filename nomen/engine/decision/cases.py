"""What one combination of evidence comes to, before any word is looked at."""

from collections.abc import Sequence
from math import log

from nomen.core.evidence import Evidence
from nomen.core.tags import NEVER, SUBTYPES, USUAL_TAGS
from nomen.engine.decision import weights as w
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

    def __init__(self, proposals: Sequence[Evidence], of_cues: int) -> None:
        """`of_cues` is the sum of the evidence's own fitted weights."""
        self._by_type: dict[str, list[Evidence]] = {}
        strengths: dict[str, int] = {}
        for evidence in strongest_first(weighed := counted(proposals)):
            self._by_type.setdefault(w.column_of(w.FIRST, evidence.tag), []).append(evidence)
            strengths.setdefault(evidence.tag, evidence.strength)
        supports = {each[0]: support_of(each) for each in witnesses_by_type(weighed).values()}
        # The strongest evidence for the type with most support, and that support.
        self.leading = max(supports, key=supports.__getitem__, default=_BY_CUES[w.TAGS[0]])
        self.support = min(int(supports.get(self.leading, 0)), MOST_SUPPORT)
        # The written strengths as packed log-odds, and the same with the cues added.
        self.written = _NOTHING_PROPOSED
        for column, (strongest, *_) in self._by_type.items():
            gain = _log_odds(supports[strongest]) - _UNPROPOSED[column]
            self.written += w.packed(w.FIRST, column, gain) + w.packed(w.FINAL, column, gain)
        for tag, strength in strengths.items():
            self.written += w.packed(w.SUBTYPE, tag, max(_log_odds(strength) - _UNPROPOSED_SUBTYPE, 0))
        self.total = self.written + of_cues
        for heard in (evidence for evidence in proposals if evidence.method == "neural"):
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


def _log_odds(support: float) -> int:
    support = min(max(support, 1), MOST_SUPPORT)
    return round(w.STEPS * log(support / (100 - support)))
