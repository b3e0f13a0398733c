"""Each command, output format and language on inputs of several sizes: `python -m bench.workloads`."""

import io
import json
import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import click

import nomen
from bench.datasets import SETS, riksdag_texts
from bench.processes import NOMEN, keep_to_one_core, measure
from nomen.cli import run
from nomen.formats.table import FORMATS
from nomen.scoring.tables import Table

_SIZES = ("one line", "100,000 sentences", "a book", "ten books")
_BOOK_CHARACTERS = 650_000
_API = "import nomen, sys, json; sum(1 for _ in nomen.load().tag_many(json.load(sys.stdin)))"
_SWENER = (sys.executable, "-c", "from nomen.cli.swener import main; main()")
# These have no row of their own: they hold no tags, need a file of their kind to start from, or share a writer.
_SAME_PATH_AS_ANOTHER = ("xml", "text", "any-xml", "alto", "page", "conll-iob1", "conll-io")
# Swedish news is most like the other languages' text. Talbanken has fewer names and fewer different words.
_CORPORA = ("webbnyheter", "talbanken", "norne-nb", "norne-nn", "germeval", "bar-wiki-coarse")
_LANGUAGE_TOKENS = 60_000


@click.command()
@click.option("--formats/--no-formats", default=True, help="Whether to time each output format.")
def command(formats: bool) -> None:
    """Print the seconds that each whole process takes on one core."""
    keep_to_one_core()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        measure([*NOMEN, "tag"])
        inputs = _inputs(riksdag_texts())
        columns = [dict(_commands(folder, texts, formats)) for texts in inputs]
        rows = [[name, *(column.get(name, "") for column in columns)] for name in columns[0]]
        click.echo(Table(["seconds", *_SIZES], rows))
    click.echo(f"\n{_languages()}")


def _inputs(documents: list[str]) -> list[list[str]]:
    tagger = nomen.load("sv")
    sentences = [text[tokens[0][0] : tokens[-1][1]] for text in documents for tokens in tagger.sentences(text)]
    whole = "\n\n".join(documents)
    return [[sentences[1]], list(islice(cycle(sentences), 100_000)), [whole[:_BOOK_CHARACTERS]], [whole]]


def _commands(folder: Path, texts: list[str], formats: bool) -> Iterator[tuple[str, str]]:
    def saved(name: str, documents: list[str]) -> Path:
        lines = (json.dumps({"id": str(number), "text": text}) + "\n" for number, text in enumerate(documents))
        (folder / name).write_text("".join(lines))
        return folder / name

    def seconds(*command: str | Path, stdin: Path = Path(os.devnull), stdout: Path = Path(os.devnull)) -> str:
        return f"{measure(command, stdin=stdin, stdout=stdout).seconds:.1f}"

    plain, xml = saved("plain.jsonl", texts), folder / "tagged.xml"
    tag = (*NOMEN, "tag", "--jobs", "1")
    yield "tag", seconds(*tag, plain, stdout=xml)
    yield "tag, small letters", seconds(*tag, saved("lower.jsonl", [text.lower() for text in texts]))
    yield "tag, names only", seconds(*tag, saved("dense.jsonl", _name_dense(texts)))
    (folder / "texts.json").write_text(json.dumps(texts))
    yield "tag_many in Python", seconds(sys.executable, "-c", _API, stdin=folder / "texts.json")
    yield "explain", seconds(*NOMEN, "explain", plain)
    yield "validate", seconds(*NOMEN, "validate", xml)
    yield "convert to jsonl", seconds(*NOMEN, "convert", xml, "--to", "jsonl")
    yield "eval", seconds(*NOMEN, "eval", xml, "--labels", "PRS,LOC,ORG")
    yield "agree", seconds(*NOMEN, "agree", xml, xml)
    lines = "\n".join(texts).replace("&", "&amp;").replace("<", "&lt;").replace(".", " .").replace(",", " ,")
    (folder / "lines.txt").write_text(lines, "utf-8")
    yield "nomen-swener", seconds(*_SWENER, stdin=folder / "lines.txt")
    for name, format_ in FORMATS.items():
        # A format with a file for each document is not meant for 100,000 of them.
        fits = len(texts) == 1 or not format_.file_each
        if formats and fits and format_.writes and name not in _SAME_PATH_AS_ANOTHER:
            output = Path(tempfile.mkdtemp(dir=folder), "out" + format_.suffixes[0])
            yield f"tag --to {name}", seconds(*tag, plain, "--to", name, "-o", output)


def _name_dense(texts: list[str]) -> list[str]:
    """Texts of the same lengths, made of the names in SUC with a comma between them."""
    names = [entity.text for document in SETS["suc"].documents("train") for entity in document.entities]
    choices = random.Random(1).choices
    return [
        "".join(", ".join(choices(names, k=8)) + ".\n" for _ in range(len(text) // 80 + 1))[: len(text)]
        for text in texts
    ]


def _languages() -> Table:
    """The same number of tokens from each training corpus, in documents of twenty sentences."""
    speeds = {}
    for set_name in _CORPORA:
        lang = SETS[set_name].lang
        sentences, tokens = [], 0
        for document in SETS[set_name].documents("train"):
            for spans in document.sentences or []:
                if tokens < _LANGUAGE_TOKENS:
                    sentences.append(document.text[spans[0][0] : spans[-1][1]])
                    tokens += len(spans)
        texts = [" ".join(sentences[start : start + 20]) for start in range(0, len(sentences), 20)]
        speeds[f"{lang}, {set_name}"] = tokens / min(_seconds_with_nothing_memoised(lang, texts) for _ in range(5))
    swedish = list(speeds.values())[:2]
    rows = [[name, f"{speed:,.0f}", *(f"{speed / base:.2f}" for base in swedish)] for name, speed in speeds.items()]
    return Table(["text", "tokens a second", "× Swedish news", "× Talbanken"], rows)


def _seconds_with_nothing_memoised(lang: str, texts: list[str]) -> float:
    tagger = nomen.load(lang)
    started = time.process_time()
    FORMATS["xml"].write(tagger.tag_many(texts), io.BytesIO())
    return time.process_time() - started


if __name__ == "__main__":
    run(command, "bench.workloads")
