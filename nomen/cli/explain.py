"""`nomen explain`"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from nomen.cli.explanation_text import Report, rule_lines
from nomen.cli.options import (
    from_option,
    inputs_argument,
    read_inputs,
    retag_option,
    tagging_options,
    text_column_option,
)
from nomen.core.features import EDGE
from nomen.engine.analysis import Analysis
from nomen.engine.explanation.records import fields_of
from nomen.formats.rendering import printable
from nomen.formats.states import note_passed_through
from nomen.languages.taggers import Taggers


@click.command("explain")
@inputs_argument
@from_option
@text_column_option
@click.option("--json", "as_json", is_flag=True, help="Write a JSON object for each document.")
@click.option("--tokens", is_flag=True, help="List each token with what rules can test of it.")
@click.option("--rule", metavar="NAME", help="Show this rule's text and examples, and read no input.")
@tagging_options
@retag_option
def command(
    inputs: tuple[Path, ...],
    from_: str | None,
    text_column: str,
    as_json: bool,
    tokens: bool,
    rule: str | None,
    **tagging: Any,
) -> None:
    """Say why each name got its tag."""
    if rule is not None and (inputs or tokens):
        raise click.UsageError("--rule shows a rule by itself, and takes neither a file nor --tokens")
    taggers = Taggers(**tagging)
    if rule is not None:
        text = taggers.rule(rule)
        _write(_as_json(text) if as_json else printable("".join(rule_lines(text))))
        return
    documents = read_inputs(inputs, from_, tagging["encoding"], taggers.tags, text_column)
    for tagger, document in taggers.paired(documents):
        analysis = tagger.analyse(document)
        note_passed_through([tagger.result(analysis)], document.id)
        if tokens:
            _write("".join(_token_lines(analysis)))
        elif as_json:
            explanations = tagger.explain(analysis)
            told = {"explanations": explanations, "rules": tagger.explainer.rules_in(explanations)}
            _write(_as_json({"id": document.id, "lang": tagger.language.code, **told}))
        else:
            _write(printable("".join(Report(document).lines(tagger.explain(analysis)))))


def _write(report: str) -> None:
    sys.stdout.buffer.write(report.encode("utf-8", "backslashreplace"))


def _as_json(record: object) -> str:
    return json.dumps(record, ensure_ascii=False, check_circular=False, default=fields_of) + "\n"


def _token_lines(analysis: Analysis) -> Iterator[str]:
    for word, symbol in zip(analysis.words[1:], analysis.symbols[1:], strict=True):
        named = sorted(name for name in symbol.features if name[0] == "@" or name.isidentifier())
        listed = [f"<{evidence.tag}> {evidence.strength}" for evidence in word.evidence]
        yield "\n" if EDGE in named else f"{word.text}\t{' '.join(named + listed)}\n"
