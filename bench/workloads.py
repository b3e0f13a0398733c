"""Each command and language on inputs of several sizes: `python -m bench.workloads`. The formats have their own."""

import json
import os
import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import click

import nomen
from bench.datasets import DATA, SETS
from bench.processes import NOMEN, keep_to_one_core, measure
from bench.varied_text import mixed, varied_texts
from nomen.cli import run
from nomen.scoring.tables import Table

_PARTS = ("commands", "languages")
_SIZES = ("one line", "100,000 short documents", "a book", "ten books")
_LINE = "Juristen Ylva Vrenkhed körde sin Volvo till Hjo."
_SHORT_DOCUMENTS = 100_000
_BOOK_WORDS = 100_000
_LOAD = "import nomen, sys, json; tagger, texts = nomen.load(), json.load(sys.stdin); "
_SWENER = (sys.executable, "-c", "from nomen.cli.swener import main; main()")
_NOVELS = {"sv": "sv", "nb": "no", "de": "de"}
_NEWS = ("webbnyheter", "norne-nb", "norne-nn", "germeval", "bar-wiki")
_NEWS_WORDS = 20_000


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
@click.option("--repeat", default=3, show_default=True, type=click.IntRange(1), help="Take the median of so many runs.")
def command(parts: tuple[str, ...], repeat: int) -> None:
    """Print the CPU time of each whole process on one core, beside that of plain tagging."""
    keep_to_one_core()
    with tempfile.TemporaryDirectory() as scratch:
        timer = _Timer(Path(scratch), repeat)
        for part in parts or _PARTS:
            click.echo(f"{_commands(timer) if part == 'commands' else _languages(timer)}\n")


class _Timer:
    def __init__(self, folder: Path, repeat: int) -> None:
        self.folder, self._repeat = folder, repeat

    def saved(self, name: str, texts: Sequence[str]) -> Path:
        lines = (json.dumps({"id": str(number), "text": text}) + "\n" for number, text in enumerate(texts))
        (self.folder / name).write_text("".join(lines))
        return self.folder / name

    def __call__(self, *command: str | Path, stdin: Path = Path(os.devnull), stdout: Path = Path(os.devnull)) -> float:
        return median(measure(command, stdin=stdin, stdout=stdout).cpu_seconds for _ in range(self._repeat))


def _commands(timer: _Timer) -> Table:
    # Apart, since a large parent is slow to start a process.
    with ProcessPoolExecutor(1) as apart:
        inputs = apart.submit(_inputs).result()
    measure([*NOMEN, "tag", "--link"])
    columns = [dict(_timed_commands(timer, texts)) for texts in inputs]
    rows = [[name, *(f"{column[name] / column['tag']:.1f}" for column in columns)] for name in columns[0]]
    return Table(["× tag", *_SIZES], [["tag, in seconds", *(f"{column['tag']:.1f}" for column in columns)], *rows[1:]])


def _inputs() -> list[list[str]]:
    [documents], split = varied_texts([20 * _SHORT_DOCUMENTS]), nomen.load("sv").sentences
    sentences = [text[tokens[0][0] : tokens[-1][1]] for text in documents for tokens in split(text)]
    book, books = mixed([DATA / "sv/raw/novels.jsonl.gz"], [_BOOK_WORDS, 10 * _BOOK_WORDS])
    return [[_LINE], sentences[:_SHORT_DOCUMENTS], ["\n\n".join(book)], ["\n\n".join(books)]]


def _timed_commands(timer: _Timer, texts: list[str]) -> Iterator[tuple[str, float]]:
    plain, xml = timer.saved("plain.jsonl", texts), timer.folder / "tagged.xml"
    tag = (*NOMEN, "tag", "--jobs", "1")
    yield "tag", timer(*tag, plain, stdout=xml)
    yield "tag, small letters", timer(*tag, timer.saved("lower.jsonl", [text.lower() for text in texts]))
    yield "tag, names only", timer(*tag, timer.saved("dense.jsonl", _name_dense(texts)))
    yield "tag --link", timer(*tag, plain, "--link")
    yield "tag --to index", timer(*tag, plain, "--to", "index")
    (given := timer.folder / "texts.json").write_text(json.dumps(texts))
    yield "tag_many in Python", timer(sys.executable, "-c", f"{_LOAD}all(tagger.tag_many(texts))", stdin=given)
    yield "explain", timer(*NOMEN, "explain", plain)
    yield "validate", timer(*NOMEN, "validate", xml)
    yield "convert to JSON Lines", timer(*NOMEN, "convert", xml, "--to", "jsonl")
    yield "eval", timer(*NOMEN, "eval", xml, "--labels", "PRS,LOC,ORG")
    yield "agree", timer(*NOMEN, "agree", xml, xml)
    lines = "\n".join(texts).replace("&", "&amp;").replace("<", "&lt;").replace(".", " .").replace(",", " ,")
    (given := timer.folder / "lines.txt").write_text(lines, "utf-8")
    yield "nomen-swener", timer(*_SWENER, stdin=given)


def _name_dense(texts: list[str]) -> list[str]:
    """Texts of the same lengths, made of the names in SUC with a comma between them."""
    names = [entity.text for document in SETS["suc"].documents("train") for entity in document.entities]
    choices = random.Random(1).choices
    return [
        "".join(", ".join(choices(names, k=8)) + ".\n" for _ in range(len(text) // 80 + 1))[: len(text)]
        for text in texts
    ]


def _languages(timer: _Timer) -> Table:
    novels = [
        (lang, mixed([DATA / f"{folder}/raw/novels.jsonl.gz"], [_BOOK_WORDS])[0]) for lang, folder in _NOVELS.items()
    ]
    rows = []
    for kind, samples in (
        ("novels", novels),
        ("news or Wikipedia", [(SETS[name].lang, _news(name)) for name in _NEWS]),
    ):
        speeds = {}
        for lang, texts in samples:
            measure(tag := [*NOMEN, "tag", "--jobs", "1", "--lang", lang])
            speeds[lang] = sum(len(text.split()) for text in texts) / timer(*tag, timer.saved("plain.jsonl", texts))
        rows += [[kind, lang, f"{speed:,.0f}", f"{speed / speeds['sv']:.2f}"] for lang, speed in speeds.items()]
    return Table(["text", "language", "words a second", "× Swedish"], rows)


def _news(set_name: str) -> list[str]:
    """The same number of words from each dev set, in documents of like length."""
    words = " ".join(document.text for document in SETS[set_name].documents("dev")).split()[:_NEWS_WORDS]
    return [" ".join(words[start : start + 400]) for start in range(0, len(words), 400)]


if __name__ == "__main__":
    run(command, "bench.workloads")
