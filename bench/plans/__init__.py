"""What each layer's lists and weights are learned from. bench/fitting/README.md explains the keys of the files here."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import click

from bench.datasets import SETS, DataSet

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Corpus:
    name: str
    # How much one of its names counts beside a model-labelled one.
    weight: float = 1.0
    # Whether its licence lets lists be learned from the text of its train split.
    gives_words: bool = False
    # Tags and rules that follow nomen's guidelines where this corpus does not.
    departs_from: list[str] = field(default_factory=list)
    # Whether its annotators have often passed over a well-known name.
    overlooks: bool = False
    # Every so many of its documents are cut into sentences, so that a name with no other mention is found too.
    in_sentences: int = 0
    # For its own labels, the tags that each can stand for, where that is narrower than its scheme tells.
    tags: dict[str, list[str]] = field(default_factory=dict)

    @property
    def data_set(self) -> DataSet:
        return SETS[self.name]


@dataclass(frozen=True)
class Kind:
    """The words of the clusters that these typical ones are in. With a tag, they are names."""

    like: list[str]
    tag: str = ""
    strength: int = 0


@dataclass(frozen=True)
class Plan:
    languages: list[str]
    corpora: list[Corpus]
    clusters: dict[str, Kind]
    starts_from: str = ""
    cost: float = 1.0
    subtype_cost: float = 0.3


def plan_of(layer: str) -> Plan:
    """A language with no plan has no public corpora, and learns from its model-labelled documents alone."""
    path = _FOLDER / f"{layer}.toml"
    try:
        keys = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        corpora = [Corpus(name, **own) for name, own in keys.pop("corpora", {}).items()]
        clusters = {name: Kind(**own) for name, own in keys.pop("clusters", {}).items()}
        plan = Plan(keys.pop("languages", [layer]), corpora, clusters, **keys)
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise click.ClickException(f"{path}: {error}") from None
    if unknown := [corpus.name for corpus in corpora if corpus.name not in SETS]:
        raise click.ClickException(f"{path}: bench/datasets.py has no set {unknown[0]!r}")
    return plan
