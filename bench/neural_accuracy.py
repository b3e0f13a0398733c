"""Strict F1 of the rules alone, the network alone and the two together: `python -m bench.neural_accuracy`."""

from functools import lru_cache, partial
from statistics import fmean
from typing import Any

import click

from bench.datasets import SETS
from nomen.scoring.tables import Table, percent
from nomen.tagger import SKIPPABLE, Tagger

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
        for split, (_, aim) in data_set.aims.items():
            if data_set.paths(split):
                scores.append([data_set.score(split, partial(load, data_set.lang, way)).strict.f1 for way in _WAYS])
                spacy = str(data_set.spacy.get(split, ""))
                rows.append([f"{data_set.name} {split}", spacy, *map(percent, scores[-1]), str(aim)])
    if not rows:
        raise click.ClickException("needs the corpora in ../shared/data")
    rows.append(["mean", "", *(percent(fmean(column)) for column in zip(*scores, strict=True)), ""])
    click.echo(Table(["set", "spaCy", *_WAYS, "aim"], rows))


if __name__ == "__main__":
    main()
