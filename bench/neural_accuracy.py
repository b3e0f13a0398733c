"""Strict F1 of the rules alone, the network alone and the two together: `python -m bench.neural_accuracy`."""

from functools import lru_cache, partial
from statistics import fmean
from typing import Any

import click

from bench.datasets import SETS
from nomen.scoring.tables import Table, percent
from nomen.tagger import SKIPPABLE, Tagger
from nomen.text.language import language_codes

_WAYS: dict[str, dict[str, Any]] = {
    "rules": {},
    "network": {"skip": SKIPPABLE, "handover": 100},
    "--neural": {"neural": True},
}


@click.command(help=__doc__)
@click.option("--model", help="Score this network, and not the shipped one.")
def main(model: str | None) -> None:
    @lru_cache(len(_WAYS))
    def load(lang: str, way: str, scheme: str | None) -> Tagger:
        return Tagger(lang, scheme=scheme, model=model if _WAYS[way] else None, **_WAYS[way])

    rows, scores = [], []
    for data_set in SETS.values():
        if data_set.types and data_set.lang in language_codes() and data_set.paths("dev"):
            scores.append([data_set.score("dev", partial(load, data_set.lang, way)).strict.f1 for way in _WAYS])
            rows.append([data_set.name, *map(percent, scores[-1])])
    if not rows:
        raise click.ClickException("needs the corpora in ../shared/data")
    rows.append(["mean", *(percent(fmean(column)) for column in zip(*scores, strict=True))])
    click.echo(Table(["set (dev)", *_WAYS], rows))


if __name__ == "__main__":
    main()
