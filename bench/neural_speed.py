"""`--neural` beside spaCy on web pages, on a novel and on one line: `python -m bench.neural_speed`."""

import json
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from statistics import median

import click

from bench.processes import NOMEN, keep_to_one_core, measure
from bench.varied_text import RAW
from nomen.cli import run
from nomen.corpora import read_corpus
from nomen.scoring.tables import Table

_CONTENDERS = Path(__file__).with_name("contenders.py")
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": ""}
_WORDS = 100_000
_LINE = "I går träffade Ylva Vrenkhed chefen för Zqarb i Krakvik."
_AIMS = {"web pages": "1 × spaCy", "a novel": "3 × spaCy", "one line": "1 s, 300 MB"}


@click.command()
@click.option("--spacy", "spacy_python", default=sys.executable, help="A Python that has spaCy and sv_core_news_lg.")
@click.option("--repeat", default=3, show_default=True, type=click.IntRange(1), help="Take the median of so many runs.")
def command(spacy_python: str, repeat: int) -> None:
    """Time both as whole processes on one core, in CPU time. Run it on a processor that has AVX2 and no more."""
    keep_to_one_core()
    rows: list[list[str]] = []
    with tempfile.TemporaryDirectory() as scratch:
        # Apart, since a process that is started is charged with the most memory that its parent has had.
        with ProcessPoolExecutor(1) as apart:
            words = apart.submit(_write_inputs, Path(scratch)).result()
        tag = (*NOMEN, "tag", "--neural", "--lang", "sv", "--to", "xml", "--jobs", "1")
        for name, aim in _AIMS.items():
            given = Path(scratch, f"{name}.jsonl")
            commands = (*tag, given), (spacy_python, _CONTENDERS, "spacy", given)
            if not rows:
                # This fills the cache.
                measure(commands[0], environment=_ONE_THREAD)
            # In turns, so that a slow spell of the machine falls on both.
            runs = [[measure(each, environment=_ONE_THREAD) for each in commands] for _ in range(repeat)]
            own, rival = (median(cost.cpu_seconds for cost in costs) for costs in zip(*runs, strict=True))
            figures = f"{own:.2f}", f"{runs[0][0].megabytes:.0f}", f"{rival:.2f}", f"{rival / own:.2f}"
            rows.append([name, f"{words[name]:,}", *figures, aim])
    click.echo(Table(["", "words", "seconds", "MB", "spaCy's seconds", "× spaCy", "aim"], rows))


def _write_inputs(folder: Path) -> dict[str, int]:
    """Gives the words in each. The novel is the one nearest in length to the web pages."""
    pages = [document.text for document in read_corpus(RAW / "web.jsonl.gz")]
    Random(0).shuffle(pages)
    drawn, words = [], 0
    while words < _WORDS:
        drawn.append(pages.pop())
        words += len(drawn[-1].split())
    novels = (document.text for document in read_corpus(RAW / "novels.jsonl.gz"))
    novel = min(novels, key=lambda text: abs(len(text.split()) - _WORDS))
    inputs = dict(zip(_AIMS, (drawn, [novel], [_LINE]), strict=True))
    for name, texts in inputs.items():
        (folder / f"{name}.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")
    return {name: sum(len(text.split()) for text in texts) for name, texts in inputs.items()}


if __name__ == "__main__":
    run(command, "bench.neural_speed")
