"""Gathers each name's evidence and rivals, and has them put in words."""

import pickle
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence

from nomen.core.document import Entity, Span
from nomen.core.evidence import Evidence
from nomen.core.tags import SAME
from nomen.engine.analysis import Analysis
from nomen.engine.decision.support import strongest_first
from nomen.engine.decision.verdict import Choice
from nomen.engine.explanation.losses import Losses
from nomen.engine.explanation.mentions import mentions_of
from nomen.engine.explanation.reasons import WORTH_TELLING, Reasons
from nomen.engine.explanation.records import Explanation, Proposal
from nomen.engine.explanation.sentence import sentence_of
from nomen.engine.explanation.weighing import Weighing
from nomen.engine.explanation.wording import as_sentence, kind_at, kind_of
from nomen.engine.workings import Workings
from nomen.lists.loading import Lists
from nomen.rules.book import RuleBook, RuleText
from nomen.rules.grammar import Grammar
from nomen.storage.cache import without_collector
from nomen.text.keys import Spelling
from nomen.text.language import Language


class Explainer:
    def __init__(self, language: Language, lists: Lists, grammar: Grammar, workings: Callable[[], Workings]) -> None:
        self._lists, self._workings = lists, workings
        self._heads = [grammar.tests.heads, *(index.heads for index in lists.indexes)]
        self._spelling = Spelling(language.spelling)
        self.book: RuleBook = pickle.loads(grammar.book)

    def reasons(self, analysis: Analysis) -> Reasons:
        return Reasons(analysis, self._lists, self.book, self._workings().automata, self._heads, self._spelling)

    def explain(self, analysis: Analysis, entities: list[Entity], *, are_given: bool = False) -> list[Explanation]:
        """One for each of the entities that the analysis came to, or that a corrected document came with."""
        workings = self._workings()
        weighing = Weighing(analysis, workings.weights, workings.scales.sums)
        decisions = _Decisions(analysis, self.book, self.reasons(analysis), weighing)
        spans = [analysis.tokens(entity.start, entity.end) for entity in entities]
        with without_collector():
            explanations = [
                _of_given(entity) if are_given or entity.method == "manual" else decisions.explain(entity, span)
                for entity, span in zip(entities, spans, strict=True)
            ]
            for explanation, mentions in zip(explanations, mentions_of(analysis, entities, spans), strict=True):
                explanation.mentions = mentions
        return explanations

    def rules_in(self, explanations: Iterable[Explanation]) -> dict[str, RuleText]:
        """The text of each rule that the explanations name."""
        proposals = [each for one in explanations for each in (one.decided_by, *one.agreeing, *one.beaten)]
        proposals += [each.learned_from for each in proposals if each.learned_from]
        names = {each.rule for each in proposals if each.method in ("grammar", "revision") and each.file}
        return {name: self.book.text(name) for name in sorted(names)}


def _of_given(entity: Entity) -> Explanation:
    kind, reason = kind_of(entity.tag, entity.role), "the document came with this tag"
    said = (entity.tag, 100, "manual", "", "", 0, None, entity.role, kind, reason)
    given = Proposal(entity.start, entity.end, entity.text, *said)
    return Explanation(entity, 100, given, sentence=as_sentence(f"{kind}, since {reason}"), kind=kind)


class _Decisions:
    def __init__(self, analysis: Analysis, book: RuleBook, reasons: Reasons, weighing: Weighing) -> None:
        self._analysis, self._book, self._reasons, self._weighing = analysis, book, reasons, weighing
        self._losses = Losses(analysis, weighing)
        self._chosen = chosen = analysis.proposals.chosen()
        self._ends = [end for _, end, _ in chosen]
        # For each name, the spans that overlap it, with its own among them.
        self._rivals: list[list[Span]] = [[] for _ in chosen]
        for span in sorted(analysis.proposals.by_span):
            place = bisect_right(self._ends, span[0])
            while place < len(chosen) and chosen[place][0] < span[1]:
                self._rivals[place].append(span)
                place += 1

    def explain(self, entity: Entity, tokens: Span) -> Explanation:
        place = bisect_right(self._ends, tokens[0])
        choice = start, end, verdict = self._chosen[place]
        span, by = (start, end), verdict.evidence
        explanation = Explanation(entity, verdict.support, self._reasons.proposal(span, by))
        explanation.kind = explanation.decided_by.kind = kind_at(self._analysis, span, verdict.tag, by.role)
        explanation.decided_by.tag = verdict.tag
        if span not in self._analysis.proposals.ruled:
            explanation.cues, explanation.cues_in_words = self._weighing.cues(span, verdict.tag)
        for rival, evidence in self._others(choice, self._rivals[place]):
            proposal = self._reasons.proposal(rival, evidence)
            if rival == span and evidence.tag == verdict.tag:
                explanation.agreeing.append(proposal)
            else:
                proposal.why_lost = self._losses.why(choice, rival, evidence)
                explanation.beaten.append(proposal)
        explanation.beaten.sort(key=lambda proposal: -proposal.strength)
        of_subtype = None if by.tag == verdict.tag else self._weighing.for_subtype(span, verdict.tag, by.tag)
        only_resizes = by.method == "revision" and not by.role and self._book.entries[by.rule].tag == SAME
        explanation.sentence, explanation.marks = sentence_of(explanation, of_subtype, only_resizes=only_resizes)
        return explanation

    def _others(self, choice: Choice, rivals: Sequence[Span]) -> Iterator[tuple[Span, Evidence]]:
        """Each source once for a span. One that speaks for the name is no rival for having tried other edges too."""
        start, end, verdict = choice
        by_span, own = self._analysis.proposals.by_span, (start, end)
        for_it = {(each.rule, each.file, each.tag) for each in by_span[own] if each.tag == verdict.tag}
        for_it.add(decided := (verdict.evidence.rule, verdict.evidence.file, verdict.evidence.tag))
        for span in rivals:
            told = {decided} if span == own else set(for_it)
            for evidence in strongest_first(by_span[span]):
                source = (evidence.rule, evidence.file, evidence.tag)
                is_same_rule = evidence.line and source[:2] == decided[:2]
                if evidence.strength >= WORTH_TELLING and source not in told and not is_same_rule:
                    told.add(source)
                    yield span, evidence
