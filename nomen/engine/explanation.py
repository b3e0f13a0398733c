"""Says why each name got its tag: the evidence for it, and the proposals that it beat."""

from bisect import bisect_right
from dataclasses import dataclass, field

from nomen.core.document import Entity, Span
from nomen.core.evidence import Evidence
from nomen.engine.analysis import Analysis
from nomen.engine.stages.scales import Scales
from nomen.lists.loading import Lists

# A weaker rule only puts a span before the decision, and says nothing of it.
_WORTH_TELLING = 5


@dataclass
class Proposal:
    """What one list, rule or mention said. Offsets count characters."""

    start: int
    end: int
    text: str
    tag: str
    strength: int
    method: str
    rule: str
    file: str
    line: int
    # For the document pass, the mention that it learned from and what decided that one.
    learned_from: "Proposal | None" = None


@dataclass
class Explanation:
    entity: Entity
    # How often such a tag is right, in percent.
    support: int
    decided_by: Proposal
    agreeing: list[Proposal] = field(default_factory=list)
    beaten: list[Proposal] = field(default_factory=list)
    # The fitted cues that spoke for and against the type, each with its weight in log-odds.
    cues: list[tuple[str, float]] = field(default_factory=list)


def explain(
    analysis: Analysis, entities: list[Entity], lists: Lists, scales: Scales, *, are_given: bool = False
) -> list[Explanation]:
    """One for each of the entities that the analysis came to, or that a corrected document came with."""
    describe = _Describer(lists, analysis)
    chosen = analysis.proposals.chosen()
    ends = [end for _, end, _ in chosen]
    rivals: list[list[Span]] = [[] for _ in chosen]
    for span in sorted(analysis.proposals.by_span):
        place = bisect_right(ends, span[0])
        while place < len(chosen) and chosen[place][0] < span[1]:
            rivals[place].append(span)
            place += 1

    explanations = []
    for entity in entities:
        place = bisect_right(ends, analysis.tokens(entity.start, entity.end)[0])
        if are_given or entity.method == "manual":
            tag = "/".join(filter(None, (entity.type, entity.subtype)))
            given = Proposal(entity.start, entity.end, entity.text, tag, 100, "manual", "", "", 0)
            explanations.append(Explanation(entity, 100, given))
            continue
        start, end, verdict = chosen[place]
        explanation = Explanation(entity, verdict.support, describe((start, end), verdict.evidence))
        explanation.decided_by.tag = verdict.tag
        if (start, end) not in analysis.proposals.ruled:
            explanation.cues = scales.cues(analysis, (start, end), verdict.tag)
        for span in rivals[place]:
            for evidence in dict.fromkeys(analysis.proposals.by_span[span]):
                if (evidence is verdict.evidence and span == (start, end)) or evidence.strength < _WORTH_TELLING:
                    continue
                if span != (start, end) or evidence.tag != verdict.tag:
                    explanation.beaten.append(describe(span, evidence))
                else:
                    explanation.agreeing.append(describe(span, evidence))
        explanation.agreeing.sort(key=lambda proposal: -proposal.strength)
        explanation.beaten.sort(key=lambda proposal: -proposal.strength)
        explanations.append(explanation)
    return explanations


class _Describer:
    def __init__(self, lists: Lists, analysis: Analysis) -> None:
        self._lists = lists
        self._analysis = analysis

    def __call__(self, span: Span, evidence: Evidence) -> Proposal:
        start, end = self._analysis.characters(*span)
        line = self._list_line(span, evidence) if evidence.method == "gazetteer" else evidence.line
        said = (evidence.tag, evidence.strength, evidence.method, evidence.rule, evidence.file, line)
        proposal = Proposal(start, end, self._analysis.document.text[start:end], *said)
        if evidence.method == "dca" and span in self._analysis.learned_from:
            proposal.learned_from = self(*self._analysis.learned_from[span])
        return proposal

    def _list_line(self, span: Span, evidence: Evidence) -> int:
        *first, last = self._analysis.words[span[0] : span[1]]
        *written, (key, stem) = [word.written or (word.key, word.stem) for word in (*first, last)]
        forms = (last.key, last.stem, last.stem.rpartition("-")[2])
        keys = [" ".join([*(word.key for word in first), form]) for form in forms]
        keys += [" ".join([*(each for each, _ in written), form]) for form in (key, stem)]
        return self._lists.line_of(evidence.file, evidence.tag, keys)
