"""`nomen explain`"""

import json
import re
import sys
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from nomen.cli.options import (
    from_option,
    inputs_argument,
    read_inputs,
    retag_option,
    tagging_options,
    text_column_option,
)
from nomen.core.document import Document
from nomen.core.features import EDGE
from nomen.engine.analysis import Analysis
from nomen.engine.explanation import Explanation, Proposal
from nomen.formats.states import note_passed_through
from nomen.languages.taggers import Taggers

_CUES_SHOWN = 3
_LEAST_WEIGHT = 0.3


@click.command("explain")
@inputs_argument
@from_option
@text_column_option
@click.option("--json", "as_json", is_flag=True, help="Write a JSON object for each document.")
@click.option("--tokens", is_flag=True, help="List each token with what rules can test of it.")
@tagging_options
@retag_option
def command(
    inputs: tuple[Path, ...], from_: str | None, text_column: str, as_json: bool, tokens: bool, **tagging: Any
) -> None:
    """Say why each name got its tag."""
    taggers = Taggers(**tagging)
    documents = read_inputs(inputs, from_, tagging["encoding"], taggers.tags, text_column)
    for tagger, document in taggers.paired(documents):
        analysis = tagger.analyse(document)
        explanations = tagger.explain(analysis)
        note_passed_through([tagger.result(analysis)], document.id)
        if tokens:
            report = "".join(_token_lines(analysis))
        elif as_json:
            record = {"id": document.id, "lang": tagger.language.code, "explanations": list(map(asdict, explanations))}
            report = json.dumps(record, ensure_ascii=False) + "\n"
        else:
            report = "".join(_Report(document).lines(explanations))
        sys.stdout.buffer.write(report.encode("utf-8", "backslashreplace"))


def _token_lines(analysis: Analysis) -> Iterator[str]:
    for word, symbol in zip(analysis.words[1:], analysis.symbols[1:], strict=True):
        named = sorted(name for name in symbol.features if name[0] == "@" or name.isidentifier())
        listed = [f"<{evidence.tag}> {evidence.strength}" for evidence in word.evidence]
        yield "\n" if EDGE in named else f"{word.text}\t{' '.join(named + listed)}\n"


class _Report:
    def __init__(self, document: Document) -> None:
        self._id = document.id
        self._line_starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", document.text))]

    def lines(self, explanations: list[Explanation]) -> Iterator[str]:
        for explanation in explanations:
            entity, decided_by = explanation.entity, explanation.decided_by
            role = f" as {entity.role}" if entity.role else ""
            yield (
                f"{self._id}:{self._place(entity.start)}  {_one_line(entity.text)}  {decided_by.tag}{role}"
                f"  support {explanation.support}\n"
            )
            yield f"  by    {self._source(decided_by)}\n"
            for proposal in explanation.agreeing:
                yield f"  also  {self._source(proposal)}\n"
            for proposal in explanation.beaten:
                yield f'  beat  "{_one_line(proposal.text)}" {proposal.tag} by {self._source(proposal)}\n'
            for heading, sign in (("for", 1), ("yet", -1)):
                cues = [(cue, weight) for cue, weight in explanation.cues[::sign] if sign * weight >= _LEAST_WEIGHT]
                if cues:
                    yield f"  {heading}   {'; '.join(f'{cue} ({weight:+.1f})' for cue, weight in cues[:_CUES_SHOWN])}\n"

    def _source(self, proposal: Proposal) -> str:
        told = f"{proposal.method} {proposal.rule} ({proposal.strength})"
        if proposal.file:
            told += f", {proposal.file}:{proposal.line}"
        if source := proposal.learned_from:
            told += f', learned from "{_one_line(source.text)}" at {self._place(source.start)}, by {source.rule}'
        return told

    def _place(self, offset: int) -> str:
        line = bisect_right(self._line_starts, offset)
        return f"{line}:{offset - self._line_starts[line - 1] + 1}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
