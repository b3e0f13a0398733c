"""The peak memory of `nomen tag` on one long document in each format: `python -m bench.memory`."""

import os
import tempfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import click

from bench.memory_inputs import NAME, SHAPES, write_input
from bench.processes import NOMEN, measure
from nomen.cli import run
from nomen.formats.format import Format
from nomen.formats.table import FORMATS
from nomen.scoring.tables import Table
from nomen.storage.limits import MAX_NAMES, PDF_TEXT, RTF_TEXT, TEXT, XML_TREE

_SAMPLE = 100_000
# Half of it is still long enough to be tagged in sections.
_CHARACTERS = 3_000_000
_ONLY_IN_PLACE = ("any-xml", "alto", "page")
_ZIPPED = {".docx": "word/document.xml", ".odt": "content.xml", ".epub": "book/a.xhtml"}
_ALL = [
    *("text", "jsonl", "xml", "tei", "tei/untagged", "tei/words", "any-xml", "conll", "conll/unbroken", "conllu"),
    *("jsonl/untagged", "xml/untagged"),
    *("kblab", "sparv", "suc-sgml", "xmi", "brat", "webanno", "label-studio", "doccano", "prodigy", "docx"),
    *("alto", "page", "hocr", "html", "epub", "odt", "pdf", "rtf", "srt"),
    *(f"to-{name}" for name, to in FORMATS.items() if to.writes and name not in _ONLY_IN_PLACE and "-io" not in name),
]
_WHOLE = ("tei/words", "conll", "conll/unbroken")
_MEGABYTE = 1 << 20


@click.command()
@click.argument("cases", nargs=-1)
@click.option(
    "--shape",
    "shapes",
    multiple=True,
    type=click.Choice(list(SHAPES)),
    help="[default: all, or real text with --megabytes]",
)
@click.option("--megabytes", type=int, help="Measure files of this size, and estimate nothing.")
def command(cases: tuple[str, ...], shapes: tuple[str, ...], megabytes: int | None) -> None:
    """Measure two sizes, and estimate the peak at the limit. A case is a format to read, or to-FORMAT."""
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        measure([*NOMEN, "tag"])
        rows = []
        for case, shape in product(
            cases or (_WHOLE if megabytes else _ALL), shapes or (["real"] if megabytes else SHAPES)
        ):
            rows.append([case, shape, *(_at_size(case, shape, megabytes) if megabytes else _at_limit(case, shape))])
            click.echo("  ".join(rows[-1]), err=True)
    measured = ["file, MB", "CPU seconds", "peak, MB"]
    estimated = ["half the text, MB", "all of it, MB", "times to the limit", "there, MB"]
    click.echo(Table(["input", "text", *(measured if megabytes else estimated)], rows))


def _at_size(case: str, shape: str, megabytes: int) -> list[str]:
    sample = _input(case, shape, _SAMPLE)
    path = _input(case, shape, _SAMPLE * megabytes * _MEGABYTE // sample.stat().st_size)
    cost = measure([*NOMEN, "tag", path, "--jobs", "1"])
    return [f"{path.stat().st_size / _MEGABYTE:.0f}", f"{cost.cpu_seconds:.0f}", f"{cost.megabytes:,.0f}"]


def _at_limit(case: str, shape: str) -> list[str]:
    read = "text" if case.startswith("to-") else case
    reader, writer = FORMATS[read.partition("/")[0]], FORMATS[case.removeprefix("to-").partition("/")[0]]
    most = _most_characters(reader, writer, _input(read, shape, _SAMPLE), shape)
    characters, peaks = min(_CHARACTERS, most // 4), []
    for path in (_input(read, shape, characters // 2), _input(read, shape, characters)):
        with tempfile.TemporaryDirectory() as out:
            options = ["--to", writer.name, "-o", f"{out}/a{writer.suffixes[0]}"] if writer.writes else []
            peaks.append(measure([*NOMEN, "tag", path, "--from", reader.name, "--jobs", "1", *options]).megabytes)
    estimate = peaks[1] + 2 * (peaks[1] - peaks[0]) * (most / characters - 1)
    return [f"{peaks[0]:,.0f}", f"{peaks[1]:,.0f}", f"{most / characters:.1f}", f"{estimate:,.0f}"]


def _most_characters(reader: Format, writer: Format, sample: Path, shape: str) -> int:
    """The longest text of this shape that all the limits let through."""
    names = _SAMPLE / len(SHAPES[shape]) * len(NAME.findall(SHAPES[shape]))
    limit = XML_TREE if sample.suffix in _ZIPPED else reader.limit
    times = [limit.megabytes * _MEGABYTE / limit.size_of(part) for part in _parts(sample)]
    times += (
        MAX_NAMES / names,
        {"pdf": PDF_TEXT, "rtf": RTF_TEXT}.get(reader.name, TEXT).megabytes * _MEGABYTE / _SAMPLE,
    )
    if written := writer.writes and writer.written_limit:
        times.append(written.megabytes * _MEGABYTE / (_SAMPLE + written.mark_bytes * names))
    return int(_SAMPLE * min(times))


def _input(name: str, shape: str, characters: int) -> Path:
    """Made in another process, since a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1) as maker:
        return maker.submit(write_input, name, shape, characters).result()


def _parts(path: Path) -> Iterator[bytes]:
    if path.suffix in _ZIPPED:
        with zipfile.ZipFile(path) as archive:
            yield archive.read(_ZIPPED[path.suffix])
    else:
        yield from (file.read_bytes() for file in Path().glob(f"{path.stem}.*") if file.suffixes == [file.suffix])


if __name__ == "__main__":
    run(command, "bench.memory")
