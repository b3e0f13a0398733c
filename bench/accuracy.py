"""Strict F1 on the public corpora, from raw text: `python -m bench.accuracy`."""

from functools import cache, partial
from typing import Any

import click

from bench.datasets import DATA, SETS, SPLITS, DataSet
from bench.rival import Spacy, spacy_option
from nomen.cli import run
from nomen.cli.options import tagging_options
from nomen.scoring import Tally, tables
from nomen.scoring.tables import Table, percent
from nomen.tagger import SKIPPABLE, Tagger
from nomen.text.language import language_codes

_SUC_CAUTION = "suc holds only sentences that SweNER got wrong. Its scores cannot be set beside published SUC scores."
_EUKALYPTUS = "eukalyptus is scored on proper-name tokens."


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(SETS)), metavar="[SET]...")
@click.option("--split", default="dev", show_default=True, type=click.Choice(SPLITS))
@click.option("--errors", type=click.Choice(list(SETS)), help="Print the disagreements on this set's train split.")
@click.option("--by", type=click.Choice(["label", "rule", "stage"]), help="Add each set's scores by this.")
@click.option("--stages", is_flag=True, help="Show the F1 that is lost when each stage is skipped.")
@click.option("--gold-tokens", is_flag=True, help="Give the tagger the corpus's tokens and sentences.")
@spacy_option
@tagging_options
def command(
    names: tuple[str, ...],
    split: str,
    errors: str | None,
    by: str | None,
    stages: bool,
    gold_tokens: bool,
    spacy_python: str | None,
    lang: str | None,
    scheme: str | None,
    **tagging: Any,
) -> None:
    """Score the named sets, or those of --lang: a code, several with commas between, or "all"."""
    if scheme:
        raise click.UsageError("each set has its own scheme")
    if errors:
        names, split = (errors,), "train"
    languages = language_codes() if lang == "all" else (lang or "sv").split(",")
    chosen = [SETS[name] for name in names] or [data_set for data_set in SETS.values() if data_set.lang in languages]
    if not (chosen := [data_set for data_set in chosen if data_set.paths(split)]):
        raise click.ClickException(f"no {split} split of those sets under {DATA}")

    @cache
    def load(lang: str, skip: tuple[str, ...], scheme: str | None) -> Tagger:
        settings: dict[str, Any] = tagging | {"skip": (*tagging["skip"], *skip)}
        return Tagger(lang, scheme=scheme, **settings)

    def score(data_set: DataSet, *skip: str) -> Tally:
        return data_set.score(split, partial(load, data_set.lang, skip), raw=not gold_tokens)

    rows = []
    for data_set in chosen:
        tally = score(data_set)
        if errors:
            click.echo("\n".join(map(tables.disagreement_line, tally.disagreements)) + "\n")
        if by:
            table = tables.label_table(tally) if by == "label" else tables.source_table(tally, by == "rule")
            click.echo(f"{data_set.name}\n{table}\n")
        row = _row(data_set, tally)
        if spacy_python:
            row.append(percent(data_set.score(split, Spacy(spacy_python, data_set.lang).under).strict.f1))
        row += [percent(tally.strict.f1 - score(data_set, stage).strict.f1) for stage in SKIPPABLE if stages]
        rows.append(row)
    headings = [
        f"set ({split})",
        "names",
        "precision",
        "recall",
        "F1",
        "95% interval",
        *(["spaCy"] if spacy_python else []),
    ]
    click.echo(Table([*headings, *(SKIPPABLE if stages else ())], rows))
    for name, note in (("suc", _SUC_CAUTION), ("eukalyptus", _EUKALYPTUS)):
        if SETS[name] in chosen:
            click.echo(note)


def _row(data_set: DataSet, tally: Tally) -> list[str]:
    score = tally.strict
    figures = map(percent, (score.precision, score.recall, score.f1))
    return [data_set.name, str(score.gold), *figures, "-".join(map(percent, tally.interval()))]


if __name__ == "__main__":
    run(command, "bench.accuracy")
