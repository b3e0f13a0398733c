"""The one sentence that an explanation opens with."""

from nomen.core.tags import type_of
from nomen.engine.decision.support import LEAST_SUPPORT
from nomen.engine.explanation.quoting import Reason
from nomen.engine.explanation.reasons import WORTH_TELLING, has_context
from nomen.engine.explanation.records import Explanation, Mark, Proposal, WordedCue
from nomen.engine.explanation.wording import as_sentence, kind_of, listed

_CUES_NAMED = 2


def sentence_of(explanation: Explanation, of_subtype: list[WordedCue] | None, *, only_resizes: bool) -> Reason:
    """`of_subtype` has the cues that chose the subtype, where the deciding evidence had another."""
    kind, decided_by = explanation.kind, explanation.decided_by
    reason, marks = _grounds(explanation)
    if only_resizes:
        clause = f"{kind}, with these edges since {reason}"
    elif of_subtype is None or _is_by_cues(decided_by):
        clause = f"{kind}, since {reason}"
    else:
        cues = _leading(of_subtype, marks)
        marks = marks + [each for cue in cues for each in cue.marks]
        basis = listed([cue.text for cue in cues]) if cues else "labelled text"
        clause = f"{kind_of(type_of(decided_by.tag))}, since {reason}; more exactly {kind}, to judge by {basis}"
    return as_sentence(clause), sorted(marks, key=lambda each: each.start)


def _grounds(explanation: Explanation) -> Reason:
    leading = explanation.decided_by
    if leading.rule == "document.repeat" and not _teaches_by_context(leading):
        # What is known of the name itself tells more than that it was clearer somewhere else.
        for own in explanation.agreeing[:1]:
            if own.strength >= LEAST_SUPPORT:
                return f"{own.reason}, and another mention agrees", own.marks + leading.marks
    if leading.strength >= LEAST_SUPPORT or leading.method == "dca":
        return leading.reason, leading.marks
    own_marks = [] if _is_by_cues(leading) else leading.marks
    if not (cues := _leading(explanation.cues_in_words, own_marks)):
        usual = "in labelled text such a stretch of words is often one"
        return (f"{leading.reason}, and {usual}" if leading.file else leading.reason), own_marks
    speak = f"{listed([cue.text for cue in cues])} {'speak' if len(cues) > 1 else 'speaks'} for that"
    marks = own_marks + [each for cue in cues for each in cue.marks]
    return (speak if _is_by_cues(leading) else f"{leading.reason}, and {speak} too"), marks


def _leading(cues: list[WordedCue], told: list[Mark]) -> list[WordedCue]:
    """The weightiest that speak for the tag, each of other words."""
    found: list[WordedCue] = []
    for cue in cues:
        if cue.weight > 0 and not any(a.start < b.end and b.start < a.end for a in cue.marks for b in told):
            found.append(cue)
            told = told + cue.marks
    return found[:_CUES_NAMED]


def _is_by_cues(proposal: Proposal) -> bool:
    return proposal.method == "grammar" and proposal.strength < WORTH_TELLING


def _teaches_by_context(proposal: Proposal) -> bool:
    source = proposal.learned_from
    return source is not None and (source.method == "manual" or has_context(source))
