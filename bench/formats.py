"""What each reader and writer costs, as a ratio to tagging the same documents: `python -m bench.formats`."""

import io
import textwrap
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

import click

import nomen
from bench.datasets import RIKSDAG
from nomen.cli import run
from nomen.core.document import Document
from nomen.errors import NomenError
from nomen.formats.format import Format
from nomen.formats.table import FORMATS
from nomen.formats.xml.nomen_xml_output import escaped
from nomen.scoring.tables import Table
from nomen.storage.files import Input

_IN_PLACE = {"tei": "<TEI><text>{}</text></TEI>", "any-xml": "<letter>{}</letter>"}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(FORMATS)), metavar="[FORMAT]...")
@click.option("--documents", "limit", type=int, help="Use only the first documents.")
@click.option("--repeat", default=3, show_default=True, help="Take the least CPU time of this many runs.")
def command(names: tuple[str, ...], limit: int | None, repeat: int) -> None:
    """Time the formats on the Riksdag documents, and count the names that come back with their type."""
    tagger = nomen.load("sv")
    texts = list(islice(FORMATS["jsonl"].read(Input(RIKSDAG)), limit))
    tagged = list(tagger.tag_many(texts))
    tagging = _seconds(lambda: deque(tagger.tag_many(texts), 0), repeat)

    def row(format_: Format) -> list[str]:
        documents, writing, reading, same = tagged, "", "", ""
        sources = _made_elsewhere(format_, tagged)
        if sources and format_.writes:
            documents = list(tagger.tag_many(_read(format_, sources)))
        if format_.writes:
            writing = f"{_seconds(lambda: _written(format_, documents), repeat) / tagging:.2f}"
            sources = _written(format_, documents)
        if format_.reads and sources:
            reading = f"{_seconds(lambda: deque(_read(format_, sources), 0), repeat) / tagging:.2f}"
        if format_.reads and format_.writes and format_.name != "text":
            before = _names(documents)
            same = f"{(before & _names(_read(format_, sources))).total() / before.total():.2%}"
        return [format_.name, writing, reading, same]

    rows = [row(FORMATS[name]) for name in names or FORMATS]
    rows = [cells for cells in rows if any(cells[1:])]
    click.echo(Table(["format", "write", "read", "names back"], rows))
    click.echo(f"Tagging {len(texts):,} documents took {tagging:.2f} s of CPU time, which counts as 1.")


def _seconds(work: Callable[[], object], repeat: int) -> float:
    times = []
    for _ in range(repeat):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _written(format_: Format, documents: list[Document]) -> list[Input]:
    suffix = "".join(format_.suffixes[:1])
    try:
        format_.write(documents, out := io.BytesIO())
    except NomenError:
        if not format_.file_each:
            raise
        return [Input(Path(name), data) for name, data in format_.files(documents) if name.endswith(suffix)]
    return [Input(Path(f"corpus{suffix}"), out.getvalue())]


def _read(format_: Format, sources: list[Input]) -> Iterable[Document]:
    return (document for source in sources for document in format_.read(source))


def _names(documents: Iterable[Document]) -> Counter[tuple[str, str]]:
    """Without white space, which formats of tokens do not keep."""
    return Counter(("".join(e.text.split()), e.type) for document in documents for e in document.entities)


def _made_elsewhere(format_: Format, documents: list[Document]) -> list[Input]:
    """A file for each document, in the formats that nomen does not make from text."""
    if format_.name in _IN_PLACE:
        return [Input(data=_IN_PLACE[format_.name].format(_indented(d.text)).encode()) for d in documents]
    return [Input(data=_docx(d.text)) for d in documents] if format_.name == "docx" else []


def _indented(text: str) -> str:
    paragraphs = (
        textwrap.wrap(escaped(line), break_long_words=False, break_on_hyphens=False) for line in text.splitlines()
    )
    return "".join("\n  <p>\n    " + "\n    ".join(lines) + "\n  </p>" for lines in paragraphs if lines)


def _docx(text: str) -> bytes:
    import docx

    document = docx.Document()
    for line in filter(None, text.splitlines()):
        document.add_paragraph(line)
    document.save(out := io.BytesIO())
    return out.getvalue()


if __name__ == "__main__":
    run(command, "bench.formats")
