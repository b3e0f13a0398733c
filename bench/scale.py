"""Many documents, long documents and hostile ones: `python -m bench.scale` prints what they cost."""

import filecmp
import json
import os
import random
import resource
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import click

from bench.datasets import riksdag_texts
from bench.processes import NOMEN, Cost, measure
from bench.varied_text import varied_texts
from nomen.cli import run
from nomen.scoring.tables import Table

_PARTS = ("jobs", "documents", "long", "hostile")
_CORPUS_WORDS = 3_000_000
_MEMORY_CAP = 2 << 30
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiouyåäö"]
_COSTS = ["seconds", "CPU seconds", "MB"]

Rows = Iterator[list[str]]


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
def command(parts: tuple[str, ...]) -> None:
    """Time whole runs of nomen tag. Memory is the peak of the largest process."""
    texts = riksdag_texts()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        measure([*NOMEN, "tag"])
        tables = {
            "jobs": (["input", "--jobs", *_COSTS, "× one job"], _jobs()),
            "documents": (["documents", "--jobs", *_COSTS], _documents()),
            "long": (["one document", *_COSTS, "CPU seconds for each MB"], _long(texts)),
            "hostile": (["input", *_COSTS], _hostile()),
        }
        for name in parts or _PARTS:
            header, rows = tables[name]
            click.echo(f"{Table(header, list(rows))}\n")


def _jobs() -> Rows:
    """Of three turns, the one with the median gain."""
    # In another process, since a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as apart:
        documents, words = apart.submit(_saved_corpus).result()
    lines = Path("corpus.jsonl")
    click.echo(f"{documents:,} documents, {words:,} words, {lines.stat().st_size / 1e6:.0f} MB")
    for name, source, output in (("JSON Lines", lines, "{}.xml"), ("a folder", Path("corpus"), "out-{}")):
        # Each run has an output of its own, since a folder that is done is skipped.
        runs = [[_tag(source, "-o", output.format(jobs + turn), "--jobs", jobs) for jobs in "12"] for turn in "abc"]
        _, (one, two), _ = sorted(runs, key=lambda pair: pair[0].seconds / pair[1].seconds)
        yield [name, "1", *_shown(one), "1.00"]
        yield [name, "2", *_shown(two), f"{one.seconds / two.seconds:.2f}"]
        if source == lines:
            if not filecmp.cmp("1a.xml", "2a.xml", shallow=False):
                raise click.ClickException("the outputs differ")
            size = Path("1a.xml").stat().st_size / words
            click.echo(f"A billion words: {one.cpu_seconds / words * 1e9 / 3600:.2f} core hours, {size:.0f} GB of XML")
    again = _tag(Path("corpus"), "-o", "out-2a", "--jobs", "2")
    yield ["the folder again, all done", "2", *_shown(again), f"{one.seconds / again.seconds:.2f}"]


def _documents() -> Rows:
    """Each has a name that no other has, so that what is memoised keeps growing."""
    for count, jobs in ((10_000, "1"), (100_000, "1"), (300_000, "1"), (300_000, "2")):
        source = _saved("many.jsonl", (_line(f"I går kom {name} till Lund.") for name in _names(count)))
        yield [f"{count:,}", jobs, *_shown(_tag(source, "--jobs", jobs))]


def _long(texts: list[str]) -> Rows:
    average = sum(len(text.encode()) + 2 for text in texts) / len(texts)
    for megabytes in (10, 50):
        source = _saved("long.txt", (f"{text}\n\n" for text in islice(cycle(texts), int(megabytes * 1e6 / average))))
        cost = _tag(source, "-o", "long.xml")
        yield [f"{megabytes} MB", *_shown(cost), f"{cost.cpu_seconds / megabytes:.2f}"]


def _hostile() -> Rows:
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_CAP, resource.RLIM_INFINITY))
    resource.setrlimit(resource.RLIMIT_CPU, (600, resource.RLIM_INFINITY))
    rule = _saved("my.rules", ['rule my.nested -> PRS/HUM 80\n [ ((CAPITAL+)+ (LOWER* CAPITAL)*)+ ] "sa"\n'])
    listed = _saved("names.txt", (f"{name}\n" for name in _names(1_000_000)))
    cases: dict[str, tuple[Iterable[str], *tuple[str | Path, ...]]] = {
        "a million times the same capitalised word": (["Anna " * 1000] * 1000,),
        "a million different capitalised words": ((f"{name} " for name in _names(1_000_000)),),
        "a token of 100,000 characters": (["A" + "a" * 99_999],),
        "a million words with no sentence end": (["hon bor i Lund och han heter Per Berg som "] * 100_000,),
        "100,000 different names": ((f"Då kom juristen {name} {name}son. " for name in _names(100_000)),),
        "nested repeats in a rule, on 100,000 words": (["Anna Berg och Per "] * 25_000, "--grammar", rule),
        "a list of a million names, compiled": (["Hej."], "--gazetteer", f"{listed}=PRS"),
    }
    for name, (pieces, *options) in cases.items():
        yield [name, *_shown(_tag(_saved("hostile.txt", pieces), *options))]


def _tag(*arguments: str | Path) -> Cost:
    return measure([*NOMEN, "tag", *arguments])


def _shown(cost: Cost) -> list[str]:
    return [f"{cost.seconds:.1f}", f"{cost.cpu_seconds:.1f}", f"{cost.megabytes:,.0f}"]


def _saved_corpus() -> tuple[int, int]:
    """As JSON Lines, and as a folder of small files. It gives the number of documents and of words."""
    [texts] = varied_texts([_CORPUS_WORDS])
    _saved("corpus.jsonl", map(_line, texts))
    Path("corpus").mkdir()
    for number, text in enumerate(texts):
        _saved(f"corpus/{number}.txt", [text])
    return len(texts), sum(len(text.split()) for text in texts)


def _names(count: int) -> Iterator[str]:
    choices = random.Random(1).choices
    return ("".join(choices(_SYLLABLES, k=4)).title() for _ in range(count))


def _line(text: str) -> str:
    return json.dumps({"text": text}, ensure_ascii=False) + "\n"


def _saved(name: str, pieces: Iterable[str]) -> Path:
    with Path(name).open("w", encoding="utf-8") as out:
        out.writelines(pieces)
    return Path(name)


if __name__ == "__main__":
    run(command, "bench.scale")
