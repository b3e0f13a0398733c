"""Lays explanations out as the lines that `nomen explain` prints. The sentences are the explanations' own."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from nomen.core.document import Document
from nomen.engine.explanation import Explanation, Proposal
from nomen.rules.book import RuleText

_CUES_SHOWN = 3
# The characters shown on either side of a name, and how far off a marked word may be and still be shown.
_MARGIN, _REACH = 30, 90


class Report:
    def __init__(self, document: Document) -> None:
        self._id, self._text = document.id, document.text
        self._line_starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", document.text))]

    def lines(self, explanations: list[Explanation]) -> Iterator[str]:
        for explanation in explanations:
            entity, decided_by = explanation.entity, explanation.decided_by
            role = f" as {entity.role}" if entity.role else ""
            yield (
                f"{self._id}:{self._place(entity.start)}  {_one_line(entity.text)}  {decided_by.tag}{role}"
                f"  support {explanation.support}\n"
            )
            yield f"  {explanation.sentence} {explanation.mentions.sentence}".rstrip() + "\n"
            yield f"  text  {self._excerpt(explanation)}\n"
            if decided_by.method != "manual":
                yield f"  by    {self._source(decided_by)}\n"
            for proposal in explanation.agreeing:
                yield f"  also  {proposal.reason}\n        {self._source(proposal)}\n"
            for heading, sign in (("for", 1), ("yet", -1)):
                if cues := [cue for cue in explanation.cues_in_words[::sign] if sign * cue.weight > 0]:
                    yield f"  {heading}   {'; '.join([f'{c.text} ({c.weight:+.1f})' for c in cues[:_CUES_SHOWN]])}\n"
            yield from self._losers(explanation.beaten)
            yield "\n"

    def _losers(self, beaten: list[Proposal]) -> Iterator[str]:
        """Those that read the same words in the same way lost for the same reason, so the strongest stands for all."""
        readings: dict[tuple[int, int, str], list[Proposal]] = {}
        for proposal in beaten:
            readings.setdefault((proposal.start, proposal.end, proposal.tag), []).append(proposal)
        for first, *others in readings.values():
            yield f"  beat  “{_one_line(first.text)}” as {first.kind}, though {first.reason}. {first.why_lost}\n"
            yield from (f"        {self._source(proposal)}\n" for proposal in (first, *others))

    def _excerpt(self, explanation: Explanation) -> str:
        """With the name in [ ], and between stars what the sentence quotes."""
        start, end, text = explanation.entity.start, explanation.entity.end, self._text
        near = [each for each in explanation.marks if start - _REACH < each.start and each.end < end + _REACH]
        # Where signs meet, a star that closes comes first and one that opens comes last.
        signs = [(start, 1, "["), (end, 1, "]")]
        signs = sorted({*signs, *((each.start, 2, "*") for each in near), *((each.end, 0, "*") for each in near)})
        first, last = max(signs[0][0] - _MARGIN, 0), signs[-1][0] + _MARGIN
        places = [first, *(place for place, _, _ in signs), last]
        parts = [text[a:b] for a, b in pairwise(places)]
        if first:
            parts[0] = "…" + parts[0].partition(" ")[2]
        if last < len(text):
            parts[-1] = parts[-1].rpartition(" ")[0] + "…"
        return _one_line(parts[0] + "".join([sign + part for (_, _, sign), part in zip(signs, parts[1:], strict=True)]))

    def _source(self, proposal: Proposal) -> str:
        told = f"{proposal.method} {proposal.rule} ({proposal.strength})"
        if proposal.file:
            told += f", {proposal.file}:{proposal.line}"
        if source := proposal.learned_from:
            told += (
                f', learned from "{_one_line(source.text)}" at {self._place(source.start)}, by {source.rule or "hand"}'
            )
        return told

    def _place(self, offset: int) -> str:
        line = bisect_right(self._line_starts, offset)
        return f"{line}:{offset - self._line_starts[line - 1] + 1}"


def rule_lines(rule: RuleText) -> Iterator[str]:
    yield f"# {rule.file}:{rule.line}\n{rule.text}\n"
    if rule.definitions:
        yield "\n# It uses:\n"
        yield from (f"{text}\n" for text in rule.definitions.values())


def _one_line(text: str) -> str:
    return " ".join(text.split())
