"""The peak memory of `nomen tag` on one long document in each format: `python -m bench.memory`."""

import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from bench.memory_inputs import SHAPES, write_input
from bench.processes import NOMEN, measure
from nomen.cli import run
from nomen.formats.table import FORMATS
from nomen.scoring.tables import Table
from nomen.storage.limits import MAX_NAMES, TEXT, XML_TREE

# Both are long enough to be tagged in sections.
_CHARACTERS = (1_500_000, 3_000_000)
_READ = ("text", "jsonl", "xml", "tei", "tei/untagged", "tei/words", "any-xml", "conll", "conll/unbroken", "conllu")
_READ_TOO = ("kblab", "sparv", "suc-sgml", "xmi", "brat", "webanno", "label-studio", "doccano", "prodigy", "docx")
_WRITTEN = [name for name, format_ in FORMATS.items() if format_.writes and name != "any-xml" and "-io" not in name]
_WHOLE = ("tei/words", "conll", "conll/unbroken")
_MEGABYTE = 1 << 20


@click.command()
@click.argument("cases", nargs=-1)
@click.option("--shape", "shapes", multiple=True, default=list(SHAPES), type=click.Choice(list(SHAPES)))
@click.option("--megabytes", type=int, help="Measure files of this size, and estimate nothing.")
def command(cases: tuple[str, ...], shapes: tuple[str, ...], megabytes: int | None) -> None:
    """Measure two sizes, and estimate the peak at the limit. A case is a format to read, or to-FORMAT."""
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        measure([*NOMEN, "tag"])
        if megabytes:
            rows = [[case, shape, *_at_size(case, shape, megabytes)] for case in cases or _WHOLE for shape in shapes]
            click.echo(Table(["input", "text", "file, MB", "CPU seconds", "peak, MB"], rows))
        else:
            cases = cases or (*_READ, *_READ_TOO, *(f"to-{name}" for name in _WRITTEN))
            rows = [[case, shape, *_at_limit(case, shape)] for case in cases for shape in shapes]
            click.echo(Table(["input", "text", "small, MB", "twice that, MB", "times to the limit", "there, MB"], rows))


def _at_size(case: str, shape: str, megabytes: int) -> list[str]:
    sample = _input(case, shape, _MEGABYTE // 8)
    path = _input(case, shape, _MEGABYTE // 8 * megabytes * _MEGABYTE // sample.stat().st_size)
    cost = measure([*NOMEN, "tag", path, "--jobs", "1"])
    return [f"{path.stat().st_size / _MEGABYTE:.0f}", f"{cost.cpu_seconds:.0f}", f"{cost.megabytes:,.0f}"]


def _at_limit(case: str, shape: str) -> list[str]:
    read = "text" if case.startswith("to-") else case
    reader, writer = FORMATS[read.partition("/")[0]], FORMATS[case.removeprefix("to-").partition("/")[0]]
    peaks = []
    for characters in _CHARACTERS:
        path = _input(read, shape, characters)
        Path("out").mkdir()
        options = ["--to", writer.name, "-o", f"out/a{writer.suffixes[0]}"] if writer.writes else []
        peaks.append(measure([*NOMEN, "tag", path, "--from", reader.name, "--jobs", "1", *options]).megabytes)
        shutil.rmtree("out")
    names = _CHARACTERS[1] // len(SHAPES[shape]) * (1 if shape == "prose" else 4)
    limit = XML_TREE if reader.name == "docx" else reader.limit
    room = [limit.megabytes * _MEGABYTE / limit.size_of(part) for part in _parts(path)]
    room += MAX_NAMES / names, TEXT.megabytes * _MEGABYTE / _CHARACTERS[1]
    if written := writer.writes and writer.written_limit:
        room.append(written.megabytes * _MEGABYTE / (_CHARACTERS[1] + written.mark_bytes * names))
    estimate = peaks[1] + 2 * (peaks[1] - peaks[0]) * (min(room) - 1)
    return [f"{peaks[0]:,.0f}", f"{peaks[1]:,.0f}", f"{min(room):.1f}", f"{estimate:,.0f}"]


def _input(name: str, shape: str, characters: int) -> Path:
    """Made in another process, since a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1) as maker:
        return maker.submit(write_input, name, shape, characters).result()


def _parts(path: Path) -> Iterator[bytes]:
    if path.suffix == ".docx":
        with zipfile.ZipFile(path) as archive:
            yield archive.read("word/document.xml")
    else:
        yield from (file.read_bytes() for file in Path().glob(f"{path.stem}.*") if file.suffixes == [file.suffix])


if __name__ == "__main__":
    run(command, "bench.memory")
