"""`nomen check`"""

from functools import cache
from typing import Any

import click

from nomen.cli.options import tagging_options
from nomen.rules.compiler import read_rules
from nomen.scoring.rule_examples import failed_examples
from nomen.storage.resources import shown
from nomen.tagger import Tagger
from nomen.text.language import DEFAULT_LANGUAGE


@click.command("check")
@tagging_options
def command(**tagging: Any) -> int:
    """Compile the lists and grammars, and run the rules' examples."""
    tagging["lang"] = tagging["lang"] or DEFAULT_LANGUAGE
    tagger = Tagger(**tagging)
    layers = tagger.language.grammar_layers(tagger.scheme.conventions if tagger.scheme else None)
    _, rules = read_rules([*layers, tagger.user_grammars], tagger.tags, tagging["encoding"])
    users_files = set(map(shown, tagger.user_grammars))

    @cache
    def tagger_for(is_users: bool, is_scheme: bool) -> Tagger:
        """A user's lists and rules, and a scheme's conventions, would undo what other rules' examples expect."""
        own = {key: tagging[key] for key in ("gazetteers", "grammars", "encoding") if is_users}
        return Tagger(tagging["lang"], scheme=tagger.scheme if is_scheme else None, new_tags=tagger.tags.new, **own)

    failures = [
        failure
        for rule in rules.values()
        for failure in failed_examples(rule, tagger_for(rule.file in users_files, rule.stage == "scheme"))
    ]
    for failure in failures:
        click.echo(str(failure), err=True)
    examples = sum(len(rule.examples) for rule in rules.values())
    click.echo(f"{len(rules)} rules, {examples} examples, {len(failures)} failed")
    return 1 if failures else 0
