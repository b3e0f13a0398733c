"""Runs the examples that stand beside the rules."""

import re
from collections.abc import Iterator

from nomen.core.document import Span
from nomen.core.tags import NEVER
from nomen.engine.decision.support import LEAST_SUPPORT
from nomen.errors import NomenError
from nomen.rules.syntax import Example, Rule
from nomen.tagger import Tagger

_MARKED = re.compile(r"\[([^\[\]]+)\]")


def failed_examples(rule: Rule, tagger: Tagger) -> Iterator[NomenError]:
    for example in rule.examples:
        if fault := _fault(rule, example, tagger):
            yield NomenError(f"{rule.name}: {fault}", example.file, example.line)


def _fault(rule: Rule, example: Example, tagger: Tagger) -> str | None:
    """In a `yes` the rule must propose each marked span, and the whole pipeline must end up agreeing with it.

    A rule that is too weak to tag anything by itself need only propose the span.
    """
    text, expected = unmarked(example)
    analysis = tagger.analyse(text)
    proposed = {
        analysis.characters(*span): evidence.tag
        for span, proposals in analysis.proposals.by_span.items()
        for evidence in proposals
        if evidence.rule == rule.name
    }
    if not example.matches:
        return next((f"should not match, but takes {text[start:end]!r}" for start, end in proposed), None)
    if not expected:
        return "a 'yes' example needs [ ] around what the rule tags"
    entities, ruled = analysis.entities(), {analysis.characters(*span) for span in analysis.proposals.ruled}
    for start, end in expected:
        if (start, end) not in proposed:
            taken = ", ".join(repr(text[a:b]) for a, b in proposed) or "nothing"
            return f"should take {text[start:end]!r}, but takes {taken}"
        if rule.strength < LEAST_SUPPORT and (start, end) not in ruled:
            continue
        there = [entity for entity in entities if entity.start < end and start < entity.end]
        outcome = [(e.start, e.end, e.tag) for e in there]
        tag = proposed[start, end]
        if outcome != ([] if tag == NEVER else [(start, end, tag)]):
            winners = ", ".join(f"{e.text!r} {e.tag} by {e.rule}" for e in there) or "no tag"
            return f"proposes {text[start:end]!r} as {tag}, but loses to {winners}"
    return None


def unmarked(example: Example) -> tuple[str, list[Span]]:
    """Its text, and the spans that it marks."""
    marked = example.text.replace("\\n", "\n")
    spans = [(mark.start() - 2 * n, mark.end() - 2 * n - 2) for n, mark in enumerate(_MARKED.finditer(marked))]
    return _MARKED.sub(r"\1", marked), spans
