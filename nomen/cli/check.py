"""`nomen check`"""

from typing import Any

import click

from nomen.cli.options import tagging_options
from nomen.rules.compiler import read_rules
from nomen.rules.examples import failed_examples
from nomen.tagger import Tagger


@click.command("check")
@tagging_options
def command(**tagging: Any) -> int:
    """Compile the lists and grammars, and run the rules' examples."""
    tagger = Tagger(**tagging)
    _, rules = read_rules([*tagger.language.grammar_layers(tagging["scheme"]), tagger.user_grammars])
    # A scheme's span conventions would undo what the other rules' examples expect.
    tagging["scheme"] = None
    plain = Tagger(**tagging) if tagger.scheme else tagger
    failures = [
        failure
        for rule in rules.values()
        for failure in failed_examples(rule, tagger if rule.stage == "scheme" else plain)
    ]
    for failure in failures:
        click.echo(str(failure), err=True)
    examples = sum(len(rule.examples) for rule in rules.values())
    click.echo(f"{len(rules)} rules, {examples} examples, {len(failures)} failed")
    return 1 if failures else 0
