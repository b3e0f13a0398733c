"""How often the language is told right by the words alone: `python -m bench.languages`."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import click

from bench.datasets import DATA
from bench.learning.raw import raw_texts
from nomen.cli import run
from nomen.core.document import Document
from nomen.corpora import read_corpus
from nomen.languages.choice import Choice, choose
from nomen.scoring.tables import Table

_SOURCES = {
    "Swedish, old OCR": ("sv", "sv/newseye/{}.tsv.gz"),
    "Swedish, web news": ("sv", "sv/webbnyheter/{}.txt.gz"),
    "Bokmål": ("nb", "no/norne/nb-{}.conll*.gz"),
    "Nynorsk": ("nn", "no/norne/nn-{}.conll*.gz"),
    "Norwegian novels": ("nb", "no/raw/novels.jsonl.gz"),
    "German": ("de", "de/germeval/{}.iob2.gz"),
    "German novels": ("de", "de/raw/novels.jsonl.gz"),
    "Bavarian": ("bar", "bar/barner/bar-wiki-{}.tsv.gz"),
    "Danish": ("", "da/ddt/da_ddt-ud-{}.iob2.gz"),
}
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\n")
_IN_A_PASSAGE = 10
_FROM_A_SOURCE = 1500
_FROM_A_DOCUMENT = 100_000


@click.command()
@click.option("--split", default="train", show_default=True, type=click.Choice(["train", "dev"]))
@click.option("--most", default=3000, show_default=True, help="Texts of each size from each source.")
@click.option("--errors", is_flag=True, help="Print the texts of Swedish sources that were not taken for Swedish.")
def command(split: str, most: int, errors: bool) -> None:
    rows = []
    for name, code, documents in _sources(split):
        for size, texts in _sizes(documents).items():
            drawn = random.Random(2).sample(texts, min(most, len(texts)))
            choices = [choose(Document(text)) for text in drawn]
            counts = Counter("foreign" if choice.is_foreign else choice.code for choice in choices)
            right = counts[code or "foreign"]
            others = ", ".join(f"{other} {n}" for other, n in counts.most_common() if other != (code or "foreign"))
            rows.append([name, size, str(len(drawn)), f"{100 * right / len(drawn):.2f}", others])
            for text, choice in zip(drawn, choices, strict=True):
                if errors and code == "sv" and choice != Choice("sv"):
                    click.echo(f"{size}\t{'foreign' if choice.is_foreign else choice.code}\t{text[:200]!r}")
    click.echo(str(Table(["Source", "Size", "Texts", "Right, %", "Taken for"], rows, 2)))


def _sources(split: str) -> Iterator[tuple[str, str, list[str]]]:
    raw: dict[str, list[str]] = {}
    for source, _, text in raw_texts("sv"):
        raw.setdefault(source, []).append(text)
    yield from ((source, "sv", texts[-_FROM_A_SOURCE:]) for source, texts in raw.items())
    for name, (code, pattern) in _SOURCES.items():
        [path] = DATA.glob(pattern.format(split))
        yield name, code, [document.text for document in islice(read_corpus(path), 4 * _FROM_A_SOURCE)]


def _sizes(documents: list[str]) -> dict[str, list[str]]:
    parts = (part for text in documents for part in _SENTENCE_END.split(text[-_FROM_A_DOCUMENT:]))
    sentences = [part for part in parts if len(part.split()) > 2]
    passages = [" ".join(sentences[n : n + _IN_A_PASSAGE]) for n in range(0, len(sentences), _IN_A_PASSAGE)]
    # Some corpora have their sentences as documents.
    whole = {"documents": documents} if len(sentences) > 2 * len(documents) else {}
    return whole | {"ten sentences": passages, "sentences": sentences}


if __name__ == "__main__":
    run(command, "python -m bench.languages")
