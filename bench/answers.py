"""Measures the memory of the reports on corpora in which every name is new: `python -m bench.answers`."""

import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from bench.processes import NOMEN, measure
from nomen.cli import run
from nomen.scoring.tables import Table

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtv" for vowel in "aeiouy"]


@click.command()
@click.option("--documents", "sizes", multiple=True, type=int, default=(100_000, 1_000_000), show_default=True)
@click.option("--to", "formats", multiple=True, default=("index", "pairs", "html"), show_default=True)
@click.option("--tag/--no-tag", default=True, help="Whether to tag and link, or only count names that are given.")
def command(sizes: tuple[int, ...], formats: tuple[str, ...], tag: bool) -> None:
    """Print the peak memory and the CPU time of one process."""
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus.jsonl")
        for size in sizes:
            with corpus.open("w") as file:
                file.writelines(_lines(size, is_linked=not tag))
            for to in formats:
                way = ("tag", "--jobs", "1", "--lang", "sv") if tag else ("convert",)
                cost = measure([*NOMEN, *way, corpus, "--to", to, "--group-by", "year"])
                rows.append([to, f"{size:,}", f"{cost.megabytes:.0f}", f"{cost.cpu_seconds:.0f}"])
    click.echo(Table(["--to", "documents", "MB", "seconds"], rows))


def _lines(count: int, *, is_linked: bool) -> Iterator[str]:
    choices = random.Random(1).choices
    for number in range(count):
        first, second, third = ("".join(choices(_SYLLABLES, k=5)).title() for _ in range(3))
        names = {f"Anna {first}": "PRS", f"{second} AB": "ORG", third: "LOC"}
        text = "Juristen {} arbetar på {} och bor i {}.".format(*names)
        entities = [
            {"start": text.index(name), "end": text.index(name) + len(name), "type": type_, "referent": name}
            for name, type_ in names.items()
        ]
        tags = {"nomen_links": True, "entities": entities} if is_linked else {}
        yield json.dumps({"text": text, "year": 1900 + number % 120, **tags}) + "\n"


if __name__ == "__main__":
    run(command, "bench.answers")
