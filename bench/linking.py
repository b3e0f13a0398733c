"""Referents and base forms on the model-labelled documents: `python -m bench.linking`."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import click

from bench.labelling.gold import TIMES, passages_of
from bench.labelling.passages import LABELS, Passage
from nomen.cli import run
from nomen.cli.options import tagging_options
from nomen.core.document import Entity
from nomen.scoring.tables import Table, percent
from nomen.tagger import Tagger
from nomen.text.keys import key_of

TARGETS = {"precision": 0.97, "recall": 0.92, "base forms": 0.99}
# A rightly found name, and the number of its gold referent.
Found = tuple[Entity, int]
# By where a name starts: how many characters its ending has, or its base form if that is irregular.
Endings = dict[str, int | str]


@dataclass
class Tally:
    """Sums over the rightly found names, by type and for `all`."""

    sums: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, found: Sequence[Found], endings: Endings | None) -> None:
        """B-cubed: each name scores the share of its group that is rightly there, and of its gold group that is."""
        both = Counter((entity.referent, gold) for entity, gold in found)
        own, golds = Counter(entity.referent for entity, _ in found), Counter(gold for _, gold in found)
        for entity, gold in found:
            shared = both[entity.referent, gold]
            scores: dict[str, Any] = {
                "names": 1,
                "precision": shared / own[entity.referent],
                "recall": shared / golds[gold],
            }
            if endings is not None:
                scores["base forms"] = has_right_base(entity, endings)
            self.sums.update({(row, figure): score for row in (entity.type, "all") for figure, score in scores.items()})

    def figure(self, name: str, row: str = "all") -> float | None:
        return self.sums[row, name] / self.sums[row, "names"] if (row, name) in self.sums else None


def rightly_found(passage: Passage, entities: Sequence[Entity]) -> list[Found]:
    gold = {(start, end, tag[:3]): number for start, end, tag, _, number in passage.mentions if tag[:3] not in TIMES}
    return [(e, gold[e.start, e.end, e.type]) for e in entities if (e.start, e.end, e.type) in gold]


def endings_of(split: str, lang: str) -> dict[str, Endings] | None:
    """By passage. None for a split with no such labels."""
    path = LABELS / lang / f"endings-{split}.json"
    return json.loads(path.read_text("utf-8")) if path.exists() else None


def has_right_base(entity: Entity, endings: Endings) -> bool:
    """Spaces and hyphens do not count, since a base is on one line."""
    ending = endings.get(str(entity.start), 0)
    gold = ending if isinstance(ending, str) else entity.text[: len(entity.text) - ending]
    return key_of(entity.base).replace("-", "") == key_of(gold).replace("-", "")


def linked(split: str, lang: str, **tagging: Any) -> Iterator[tuple[Passage, list[Found], Endings | None]]:
    passages, endings = passages_of(split, lang), endings_of(split, lang)
    tagger = Tagger(lang, link=True, **tagging)
    for passage, tagged in zip(passages, tagger.tag_many(map(Passage.text, passages)), strict=True):
        yield passage, rightly_found(passage, tagged.entities), None if endings is None else endings.get(passage.id, {})


def errors(found: Sequence[Found]) -> Iterator[str]:
    """Each gold referent that was split, and each referent that holds several."""
    groups: dict[tuple[str, object], Counter[tuple[str, object]]] = {}
    for entity, gold in found:
        groups.setdefault(("split", gold), Counter())[entity.base, entity.referent] += 1
        groups.setdefault(("merged", entity.referent), Counter())[entity.base, gold] += 1
    for (kind, _), members in groups.items():
        if len({other for _, other in members}) > 1:
            yield "\t".join([kind, *(f"{base} > {other} ({count})" for (base, other), count in members.items())])


@click.command()
@click.option("--split", default="dev", show_default=True, type=click.Choice(["train", "dev", "test", "more"]))
@click.option("--errors", "shows_errors", is_flag=True, help="Print the wrong groups on the train split.")
@tagging_options
def command(split: str, shows_errors: bool, lang: str, **tagging: Any) -> None:
    tally = Tally()
    for passage, found, endings in linked("train" if shows_errors else split, lang or "sv", **tagging):
        tally.add(found, endings)
        for line in errors(found) if shows_errors else ():
            click.echo(f"{passage.genre}\t{line}")
    rows = [
        [row, str(tally.sums[row, "names"]), *(_shown(tally.figure(name, row)) for name in TARGETS)]
        for row in sorted({row for row, _ in tally.sums})
    ]
    click.echo(Table(["", "names", *TARGETS], [*rows, ["target", "", *map(percent, TARGETS.values())]]))


def _shown(figure: float | None) -> str:
    return "" if figure is None else percent(figure)


if __name__ == "__main__":
    run(command, "bench.linking")
