"""`nomen check`"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import click

from nomen.cli.options import tagging_options
from nomen.errors import NomenError
from nomen.rules.compiler import read_rules
from nomen.rules.syntax import Rule
from nomen.scoring.rule_examples import failed_examples, unmarked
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
        for check in (failed_examples, unfit_descriptions)
        for failure in check(rule, tagger_for(rule.file in users_files, rule.stage == "scheme"))
    ]
    for failure in failures:
        click.echo(str(failure), err=True)
    examples = sum(len(rule.examples) for rule in rules.values())
    click.echo(f"{len(rules)} rules, {examples} examples, {len(failures)} failed")
    return 1 if failures else 0


def unfit_descriptions(rule: Rule, tagger: Tagger) -> Iterator[NomenError]:
    """A rule that has descriptions must have one for each span that its examples mark."""
    for example in rule.examples if rule.why else ():
        text, marked = unmarked(example)
        analysis = tagger.analyse(text)
        reasons = tagger.explainer.reasons(analysis)
        for start, end in marked:
            span = analysis.tokens(start, end)
            own = [evidence for evidence in analysis.proposals.by_span.get(span, ()) if evidence.rule == rule.name]
            if own and not reasons.described(span, own[0]):
                cause = f"no 'why' fits {text[start:end]!r}: the match has no words for one of its blanks"
                yield NomenError(f"{rule.name}: {cause}", example.file, example.line)
