"""Says why a proposal lost, by the step of the decision at which it did."""

from bisect import bisect_right
from collections.abc import Iterable

from nomen.core.document import Span
from nomen.core.evidence import Authority, Evidence
from nomen.core.tags import type_of
from nomen.engine.analysis import Analysis
from nomen.engine.decision.cases import MOST_SUPPORT
from nomen.engine.decision.support import counted, strongest_first, support_of, witnesses_by_type
from nomen.engine.decision.verdict import Choice, Verdict
from nomen.engine.explanation.topics import EVIDENCE
from nomen.engine.explanation.weighing import Weighing, weighed
from nomen.engine.explanation.wording import as_sentence, kind_at, listed, mark, quoted

_OVERRULED = {
    Authority.REVISION: "A revision rule, which looks at the finished tags, has the last word.",
    Authority.USER: "Your own rules and lists win over all that is built in.",
    Authority.USER_REVISION: "Your own revision rule has the last word.",
    Authority.SCHEME: "The scheme's conventions have the last word.",
    Authority.USER_SCHEME: "Your own rule for the scheme has the last word.",
}
_TIED = "The two are equally strong, and a fixed order decides."
_CUES_NAMED = 2
# Where written strengths are closer than this, the cues have decided.
_CLEAR_LEAD = 5


class Losses:
    """For one document."""

    def __init__(self, analysis: Analysis, weighing: Weighing) -> None:
        self._analysis, self._weighing = analysis, weighing
        self._chosen = analysis.proposals.chosen()
        self._ends = [end for _, end, _ in self._chosen]
        # The tags that names had when revision, or else the scheme's rules, came to them.
        stages = [analysis.seen.get(stage, ()) for stage in ("scheme", "revision")]
        self._unrevised = {(start, end): verdict for chosen in stages for start, end, verdict in chosen}

    def why(self, winner: Choice, span: Span, loser: Evidence) -> str:
        verdict = winner[2]
        if span != winner[:2]:
            return self._of_other_edges(winner, span, loser)
        authority, earlier = verdict.evidence.authority, self._unrevised.get(span)
        if authority and authority == loser.authority:
            heard = [each for each in self._analysis.proposals.by_span[span] if each.authority == authority]
            return self._stronger(span, heard, verdict, loser, 1) or _TIED
        if loser.authority:
            return _OVERRULED[authority]
        # A revision that kept the tag has taken nothing from this one.
        if earlier and earlier.tag == verdict.tag and not earlier.evidence.authority:
            return self._outweighed(span, earlier, loser)
        return _OVERRULED[authority] if authority else self._outweighed(span, verdict, loser)

    def _of_other_edges(self, winner: Choice, span: Span, loser: Evidence) -> str:
        start, end, verdict = winner
        authority, is_inside = verdict.evidence.authority, start <= span[0] and span[1] <= end
        if authority > loser.authority and (span in self._unrevised or (authority is Authority.USER and not is_inside)):
            return _OVERRULED[authority]
        if is_inside:
            if loser.authority is Authority.USER and loser.method == "gazetteer":
                return "An entry in your list does not break up a longer name."
            return f"It is only a part of {quoted(mark(self._analysis, start, end))}."
        place = bisect_right(self._ends, span[0])
        for other in self._chosen[place : place + 2]:
            if other[0] < span[1] and other[0] != start:
                return f"It runs into {quoted(mark(self._analysis, *other[:2]))}, which is tagged by itself."
        if loser.authority:
            return "It overlaps another match of the same standing or higher, which is ranked first."
        clause = f"with these edges it is less likely to be a name than {quoted(mark(self._analysis, start, end))} is"
        if loser.strength > verdict.evidence.strength:
            cues, in_words = self._weighing.cues(span, loser.tag)
            against = [cue.text for cue in reversed(in_words) if cue.weight < 0][:_CUES_NAMED]
            clause += f", to judge by {listed(against or ['labelled text'])}" * bool(cues)
        return as_sentence(clause)

    def _outweighed(self, span: Span, verdict: Verdict, loser: Evidence) -> str:
        kind = kind_at(self._analysis, span, verdict.tag)
        groups = self._weighing.contest(span, verdict.tag, loser.tag)
        proposals = counted(weighed(self._analysis.proposals.by_span[span]))
        if not groups:
            return self._stronger(span, proposals, verdict, loser, 1) or _TIED
        is_by_strength = groups[EVIDENCE][0] > 0 and loser in proposals
        if is_by_strength and (stronger := self._stronger(span, proposals, verdict, loser, _CLEAR_LEAD)):
            return stronger
        group, (lead, cues) = max(groups.items(), key=lambda item: item[1][0])
        if group == EVIDENCE:
            return f"In labelled text, this mix of evidence has more often meant {kind}."
        # One cue is named only where it accounts for most of the lead.
        subject = cues[0].text if cues and 2 * cues[0].weight >= lead else group
        return as_sentence(f"{subject} speaks more for {kind}")

    def _stronger(self, span: Span, proposals: Iterable[Evidence], verdict: Verdict, loser: Evidence, lead: int) -> str:
        """Nothing, unless the written strengths give the winner such a lead."""
        strongest = strongest_first(proposals)
        if type_of(verdict.tag) == loser.type:
            ours, theirs = ([e for e in strongest if e.tag == tag][:1] for tag in (verdict.tag, loser.tag))
        else:
            by_type = witnesses_by_type(strongest)
            ours, theirs = by_type.get(verdict.type, []), by_type.get(loser.type, [])
        more, less = (min(round(support_of(side)), MOST_SUPPORT) for side in (ours, theirs))
        if more - less < lead:
            return ""
        kind = kind_at(self._analysis, span, verdict.tag)
        if ours[0].method == "dca":
            return f"The rest of the document speaks more for {kind}."
        is_plain = (more, less) == (verdict.evidence.strength, loser.strength)
        return f"{'The' if is_plain else 'All told, the'} evidence for {kind} is stronger: {more} against {less}."
