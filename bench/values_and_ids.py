"""Scores values and places' ids on the model-labelled samples: `python -m bench.values_and_ids`."""

import json
import warnings
from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from bench.labelling.gold import gold_document, passages_of
from bench.labelling.passages import LABELS
from nomen.cli import run
from nomen.core.document import Entity
from nomen.notes import NomenWarning
from nomen.scoring.tables import Table, percent
from nomen.tagger import Tagger

# The passages have no dates. The labels take each to be of this day, so that relative times are scored too.
DATE = "2020-10-15"

Label = dict[str, Any]


@click.command()
@click.option("--split", default="dev", show_default=True, type=click.Choice(["dev", "test"]))
@click.option("--errors", is_flag=True, help="Print the errors on the dev split.")
def command(split: str, errors: bool) -> None:
    split, tagger = "dev" if errors else split, Tagger("sv", link=True)
    warnings.simplefilter("ignore", NomenWarning)  # that the labelled tags are kept
    counts = Counter[tuple[str, bool]]()
    for kind, judge in (("values", _judge_value), ("places", _judge_place)):
        for label, entity in _linked(kind, split, tagger):
            outcomes = list(judge(label, entity))
            counts.update(outcomes)
            if errors and not all(is_right for _, is_right in outcomes):
                wanted = label.get("ids", label.get("value"))
                click.echo(f"{entity.text!r}\t{entity.tag}\t{entity.id or entity.value}\tnot {wanted}")
    rows = []
    for measure in dict.fromkeys(measure for measure, _ in sorted(counts)):
        right, total = counts[measure, True], counts[measure, True] + counts[measure, False]
        rows.append([measure, str(right), str(total), percent(right / total)])
    click.echo(Table(["", "right", "of", "percent"], rows))


def _linked(kind: str, split: str, tagger: Tagger) -> Iterator[tuple[Label, Entity]]:
    """Each label with its entity. The spans and tags are the labelled ones, so that only the linking is scored."""
    lines = (LABELS / "sv" / kind / f"{split}.jsonl").read_text(encoding="utf-8").splitlines()
    labels = {record["passage"]: record["labels"] for record in map(json.loads, lines)}
    # Dev alone has too few times and measures.
    for passage in passages_of(split) + (passages_of("train") if split == "dev" else []):
        if own := labels.get(passage.id):
            document = gold_document(passage)
            by_span = {(entity.start, entity.end): entity for entity in document.entities}
            for label in own:
                start, end, tag = label["span"]
                by_span.setdefault((start, end), Entity(start, end, document.text[start:end], tag[:3], tag[4:]))
            document.entities = [by_span[span] for span in sorted(by_span)]
            document.fields["date"], document.corrected = DATE, True
            linked = {(entity.start, entity.end): entity for entity in tagger.tag(document).entities}
            yield from ((label, linked[label["span"][0], label["span"][1]]) for label in own)


def _judge_value(label: Label, entity: Entity) -> Iterator[tuple[str, bool]]:
    is_right = (entity.value, entity.unit) == (label["value"], label.get("unit", ""))
    yield "Values: all, where no value may be right", is_right
    if label["value"] is not None:
        yield "Values: those that should have one", is_right
    if entity.value is not None:
        yield "Values: those that were given one", is_right


def _judge_place(label: Label, entity: Entity) -> Iterator[tuple[str, bool]]:
    if entity.id:
        yield "Places: the given id is right", entity.id in label["ids"]
    if label["is_town_or_country"]:
        yield "Places: a town or a country is given an id", bool(entity.id)


if __name__ == "__main__":
    run(command, "bench.values_and_ids")
