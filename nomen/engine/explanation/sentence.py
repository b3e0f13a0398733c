"""The one sentence that an explanation opens with."""

from nomen.core.tags import type_of
from nomen.engine.decision.support import LEAST_SUPPORT
from nomen.engine.explanation.quoting import Reason
from nomen.engine.explanation.reasons import WORTH_TELLING, has_context
from nomen.engine.explanation.records import Explanation, Mark, Proposal, WordedCue
from nomen.engine.explanation.wording import as_sentence, kind_of

_CUES_NAMED = 2


def sentence_of(explanation: Explanation, of_subtype: list[WordedCue] | None, *, only_resizes: bool) -> Reason:
    """`of_subtype` has the cues that chose the subtype, where the deciding evidence had another."""
    kind, decided_by = explanation.kind, explanation.decided_by
    if _is_by_cues(decided_by):
        basis, marks = _basis(explanation.cues_in_words, [])
        clause = f"{kind}, to judge by {basis}"
    elif of_subtype is not None:
        reason, marks = _grounds(explanation)
        basis, marks = _basis(of_subtype, marks)
        clause = f"{kind_of(type_of(decided_by.tag))}, since {reason}; more exactly {kind}, to judge by {basis}"
    else:
        reason, marks = _grounds(explanation)
        clause = f"{kind}, {'with these edges ' * only_resizes}since {reason}"
        # Such evidence tags nothing by itself.
        if decided_by.strength < LEAST_SUPPORT and decided_by.method in ("gazetteer", "grammar") and explanation.cues:
            basis, marks = _basis(explanation.cues_in_words, marks)
            clause += f"; that is borne out by {basis}"
    return as_sentence(clause), sorted(marks, key=lambda each: each.start)


def _grounds(explanation: Explanation) -> Reason:
    leading = explanation.decided_by
    if leading.rule == "document.repeat" and not _teaches_by_context(leading):
        # What is known of the name itself tells more than that it was clearer somewhere else.
        for own in explanation.agreeing[:1]:
            if own.strength >= LEAST_SUPPORT:
                return f"{own.reason}, and another mention agrees", own.marks + leading.marks
    return leading.reason, leading.marks


def _basis(cues: list[WordedCue], told: list[Mark]) -> Reason:
    """The weightiest that speak for the tag, each of words that are not yet marked, and all the marks."""
    found: list[str] = []
    for cue in cues:
        is_told = any(a.start < b.end and b.start < a.end for a in cue.marks for b in told)
        if cue.weight > 0 and not is_told and len(found) < _CUES_NAMED:
            found.append(cue.text)
            told = told + cue.marks
    return " and ".join(found) or "how such words are tagged in labelled text", told


def _is_by_cues(proposal: Proposal) -> bool:
    return proposal.method == "grammar" and proposal.strength < WORTH_TELLING


def _teaches_by_context(proposal: Proposal) -> bool:
    source = proposal.learned_from
    return source is not None and (source.method == "manual" or has_context(source))
