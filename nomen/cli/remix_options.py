"""The options of `nomen convert` that remix a corpus."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import click

from nomen.cli.options import F, with_options
from nomen.core.document import Document
from nomen.corpora.remix import CASINGS, TAG_SETS, recased, sentences_of, with_tags
from nomen.errors import NomenError
from nomen.storage.files import without_compression

_PARTS = {2: ("train", "test"), 3: ("train", "dev", "test")}


def remix_options(command: F) -> F:
    options = [
        click.option("--tags", type=click.Choice(TAG_SETS), help="Remix: SUC's own labels, or nomen's types."),
        click.option("--case", type=click.Choice(CASINGS), help="Remix: lower-case sentences, or their names."),
        click.option("--split", metavar="70/15/15", callback=_shares, help="Remix: write train, dev and test files."),
        click.option("--seed", default=0, show_default=True, help="For --case and --split."),
    ]
    return with_options(command, options)


@dataclass(frozen=True)
class Remix:
    tags: str | None
    case: str | None
    split: tuple[float, ...]
    seed: int

    def sentences(self, documents: Iterable[Document]) -> Iterable[Document]:
        is_asked = self.tags or self.case or self.split
        return with_tags(sentences_of(documents), self.tags or "original") if is_asked else documents

    def cased(self, documents: Iterable[Document]) -> Iterable[Document]:
        return recased(documents, self.case, self.seed) if self.case else documents

    def part_paths(self, output: Path | None) -> list[Path]:
        """For suc.jsonl.gz: suc-train.jsonl.gz and so on."""
        if output is None or output.is_dir():
            raise NomenError("--split writes several files; give a file name with -o, such as corpus.jsonl")
        stem = without_compression(output).stem
        return [output.with_name(f"{stem}-{part}{output.name[len(stem) :]}") for part in _PARTS[len(self.split)]]


def _shares(_context: click.Context, _option: click.Parameter, value: str | None) -> tuple[float, ...]:
    if value is None:
        return ()
    try:
        shares = tuple(map(float, value.replace(",", "/").split("/")))
    except ValueError:
        shares = ()
    if len(shares) not in _PARTS or not all(0 < share < float("inf") for share in shares):
        raise click.BadParameter("give two or three shares above zero, such as 70/15/15")
    return shares
