"""What each reader and writer costs, as a ratio to tagging the same documents: `python -m bench.formats`."""

import io
import resource
from collections import Counter, deque
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from statistics import median

import click

import nomen
from bench.datasets import RIKSDAG
from bench.formats_inputs import MAKERS
from bench.formats_tables import TABLE_MAKERS, rows_of
from nomen.cli import run
from nomen.core.document import Document
from nomen.errors import NomenError
from nomen.formats.format import Format
from nomen.formats.table import FORMATS
from nomen.scoring.tables import Table
from nomen.storage.files import Input


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(FORMATS)), metavar="[FORMAT]...")
@click.option("--documents", "limit", type=int, help="Use only the first documents.")
@click.option("--repeat", default=3, show_default=True, help="Take the median of so many runs.")
@click.option("--together", default=10, show_default=True, help="Documents in each PDF file, book, page and the like.")
def command(names: tuple[str, ...], limit: int | None, repeat: int, together: int) -> None:
    """Time the formats on the Riksdag documents, and count the names that come back with their type."""
    tagger = nomen.load("sv")
    texts = list(islice(FORMATS["jsonl"].read(Input(RIKSDAG)), limit))
    tagged = list(tagger.tag_many(texts))
    tagging = _seconds(lambda: deque(tagger.tag_many(texts), 0), repeat)
    words = sum(len(document.text.split()) for document in texts)

    def row(format_: Format) -> list[str]:
        documents, writing, reading, speed, same = tagged, "", "", "", ""
        sources = _made_elsewhere(format_, tagged, together)
        if format_.in_place or (format_.is_table and sources):
            documents = list(tagger.tag_many(_read(format_, sources)))
        if format_.writes:
            writing = f"{_seconds(lambda: _written(format_, documents), repeat) / tagging:.2f}"
            sources = sources if format_.is_report or format_.is_table else _written(format_, documents)
        if format_.reads and sources:
            seconds = _seconds(lambda: deque(_read(format_, sources), 0), repeat)
            reading, speed = f"{seconds / tagging:.2f}", f"{words / seconds:,.0f}"
        if format_.reads and format_.writes and not (format_.is_report or format_.is_table) and format_.name != "text":
            before = _names(documents)
            same = f"{(before & _names(_read(format_, sources))).total() / before.total():.2%}"
        return [format_.name, writing, reading, speed, same]

    rows = [row(FORMATS[name]) for name in names or FORMATS]
    rows = [cells for cells in rows if any(cells[1:])]
    click.echo(Table(["format", "write", "read", "words read a second", "names back"], rows))
    click.echo(f"Tagging {words:,} words took {tagging:.2f} s of CPU time, which counts as 1.")


def _seconds(work: Callable[[], object], repeat: int) -> float:
    times = []
    for _ in range(repeat):
        start = _cpu_time()
        work()
        times.append(_cpu_time() - start)
    return median(times)


def _cpu_time() -> float:
    """Some readers parse in a process of their own."""
    return sum(sum(resource.getrusage(whose)[:2]) for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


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


def _made_elsewhere(format_: Format, documents: list[Document], together: int) -> list[Input]:
    """The formats that nomen does not make from text."""
    if format_.name in TABLE_MAKERS:
        return [Input(data=TABLE_MAKERS[format_.name](rows_of(documents)))]
    if format_.name not in MAKERS:
        return []
    texts = ("\n".join(d.text for d in documents[at : at + together]) for at in range(0, len(documents), together))
    return [Input(data=MAKERS[format_.name](text)) for text in texts]


if __name__ == "__main__":
    run(command, "bench.formats")
