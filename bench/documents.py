"""Strict F1 on the model-labelled documents: `python -m bench.documents`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import click

from bench.labelling.gold import TIMES, Scores, gold_document, passages_of, scored
from bench.labelling.passages import Passage
from bench.rival import Spacy, spacy_option
from nomen.cli import run
from nomen.cli.options import tagging_options
from nomen.core.document import Document, Entity
from nomen.core.tags import SUBTYPES
from nomen.scoring.alignment import CORRECT, align
from nomen.scoring.tables import Table, percent
from nomen.tagger import Tagger

_CONTEXT = 35


@click.command()
@click.option("--split", default="dev", show_default=True, type=click.Choice(["train", "dev", "test", "more"]))
@click.option("--errors", is_flag=True, help="Print each document's distinct errors on the train split.")
@click.option("--agreement", is_flag=True, help="Score the second labelling against the first, and not nomen.")
@spacy_option
@tagging_options
def command(split: str, errors: bool, agreement: bool, spacy_python: str | None, lang: str, **tagging: Any) -> None:
    """Score nomen, or with --spacy its rival."""
    lang, scores = lang or "sv", Scores()
    if agreement:
        first = {passage.id: passage for name in ("train", "dev", "test") for passage in passages_of(name, lang)}
        passages = passages_of("second", lang)
        for second in passages:
            second.doubtful += first[second.id].doubtful
            gold = list(scored(gold_document(first[second.id]).entities, second))
            scores.add(second, gold, gold_document(second).entities)
    else:
        passages = passages_of("train" if errors else split, lang)
        tagger = Spacy(spacy_python, lang) if spacy_python else Tagger(lang, **tagging)
        for passage, tagged in zip(passages, tagger.tag_many(Document(each.text()) for each in passages), strict=True):
            gold = gold_document(passage).entities
            scores.add(passage, gold, tagged.entities)
            for line in _errors(passage, gold, list(scored(tagged.entities, passage))) if errors else ():
                click.echo(line)
    rows = [_row(genre, scores, genre=genre) for genre in sorted({passage.genre for passage in passages})]
    rows += [_row(type_, scores, types=[type_]) for type_ in SUBTYPES]
    rows += _row("OBJ and WRK", scores, types=["OBJ", "WRK"]), _row(f"all but {' and '.join(TIMES)}", scores)
    click.echo(Table(["", "names", "precision", "recall", "F1", "by subtype"], rows))
    if scores.calibration.names:
        click.echo(f"Confidence and precision are {percent(scores.calibration.gap)} points apart, over ten bins.")


def _row(name: str, scores: Scores, **part: Any) -> list[str]:
    score = scores.score(**part)
    figures = score.precision, score.recall, score.f1, scores.score("subtype", **part).f1
    return [name, str(score.gold), *map(percent, figures)]


def _errors(passage: Passage, gold: Sequence[Entity], predicted: Sequence[Entity]) -> Iterator[str]:
    def shown(entity: Entity | None) -> str:
        return f"{' '.join(entity.text.split())}|{entity.type}/{entity.subtype}" if entity else "-"

    text, seen = passage.text(), set()
    for pair in align(*([replace(each, label=each.type) for each in side] for side in (gold, predicted))):
        either, said = pair.gold or pair.predicted, (shown(pair.gold), shown(pair.predicted))
        if either and pair.outcome != CORRECT and said not in seen:
            seen.add(said)
            context = text[max(either.start - _CONTEXT, 0) : either.end + _CONTEXT].replace("\n", "¶")
            by = f"{pair.predicted.rule} {pair.predicted.confidence}" if pair.predicted else ""
            yield "\t".join([passage.genre, pair.outcome, *said, by, context])


if __name__ == "__main__":
    run(command, "bench.documents")
