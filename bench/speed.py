"""nomen beside spaCy and BERT, on the same text and one core: `python -m bench.speed`."""

import json
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from operator import truediv
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

import nomen
from bench.labelling.gold import Scores, gold_document, passages_of
from bench.processes import NOMEN, Cost, keep_to_one_core, measure
from bench.rival import CONTENDERS, Spacy
from bench.varied_text import varied_texts
from nomen.cli import run
from nomen.core.document import Document
from nomen.scoring.tables import Table

_SIZES = (130_000, 500_000, 5_000_000)
_TITLES = {
    "rules": "nomen, rules",
    "neural": "nomen --neural",
    "network": "nomen --handover 100",
    "spacy": "spaCy, large",
    "bert": "BERT-base",
}
_OPTIONS = {"rules": [], "neural": ["--neural"], "network": ["--handover", "100"]}
# Of more words than this, the slow ones get an even sample.
_MOST_WORDS = {"rules": _SIZES[-1], "neural": 130_000, "network": 30_000, "spacy": 130_000, "bert": 5_000}
_AT_EVERY_SIZE = ("rules", "spacy")
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false", "CUDA_VISIBLE_DEVICES": ""}
_AVX2 = {"ATEN_CPU_CAPABILITY": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}
_PAGE_CHARACTERS = 3000


@click.command()
@click.option("--spacy", "spacy_python", default=sys.executable, help="A Python that has spaCy and sv_core_news_lg.")
@click.option("--only", multiple=True, type=click.Choice(list(_TITLES)), help="Time only these.")
@click.option("--quick", is_flag=True, help="Leave out the largest size.")
@click.option("--repeat", default=5, show_default=True, type=click.IntRange(1), help="Take the median of so many runs.")
@click.option("--avx2", is_flag=True, help="Hold torch to a processor that has neither bfloat16 nor VNNI.")
@click.option("--chart", type=click.Path(path_type=Path), help="Draw accuracy against speed here. Needs matplotlib.")
def command(spacy_python: str, only: tuple[str, ...], quick: bool, repeat: int, avx2: bool, chart: Path | None) -> None:
    """Time each tagger on varied Swedish, in CPU time: nomen's whole process, and the others without their loading."""
    keep_to_one_core()
    # Apart, since a process that is started is charged with the most memory that its parent has had.
    with ProcessPoolExecutor(1) as apart:
        mixes = apart.submit(varied_texts, _SIZES[:-1] if quick else _SIZES).result()
    names = only or tuple(_TITLES)
    with tempfile.TemporaryDirectory() as scratch:
        environment = _ONE_THREAD | (_AVX2 if avx2 else {}) | {"NOMEN_CACHE": str(Path(scratch, "cache"))}
        timer = _Timer(Path(scratch), spacy_python, environment)
        # This comes first, since its first run is the one that fills the cache.
        click.echo(_start_up(timer, "\n\n".join(mixes[0])[:_PAGE_CHARACTERS], names, repeat))
        speeds = _compare(timer, mixes[0], names, repeat)
        for texts in mixes[1:]:
            _compare(timer, texts, [name for name in names if name in _AT_EVERY_SIZE], repeat)
    if chart:
        _draw(speeds, spacy_python, chart)


class _Timer(NamedTuple):
    scratch: Path
    spacy_python: str
    environment: dict[str, str]

    def __call__(self, name: str, texts: Sequence[str]) -> tuple[Cost, float]:
        """What a new process costs, and the CPU seconds of it that count. nomen goes from text to validated XML."""
        given, printed = self.scratch / "texts.jsonl", self.scratch / "printed"
        with given.open("w", encoding="utf-8") as lines:
            lines.writelines(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)
        timed = partial(measure, stdout=printed, environment=self.environment)
        if name in _OPTIONS:
            cost = timed([*NOMEN, "tag", given, "--to", "xml", "--jobs", "1", *_OPTIONS[name]])
            return cost, cost.cpu_seconds
        cost = timed([self.spacy_python if name == "spacy" else sys.executable, CONTENDERS, name, given])
        return cost, float(printed.read_text())


def _compare(timer: _Timer, texts: Sequence[str], names: Sequence[str], repeat: int) -> dict[str, float]:
    """Prints a table, and gives each one's words a second."""
    words = [len(text.split()) for text in texts]
    runs: dict[str, list[float]] = {name: [] for name in names}
    megabytes = {}
    # In turns, so that a slow spell of the machine falls on all of them.
    for _ in range(repeat):
        for name in names:
            every = max(round(sum(words) / _MOST_WORDS[name]), 1)
            cost, seconds = timer(name, texts[::every])
            megabytes[name] = cost.megabytes
            runs[name].append(sum(words[::every]) / seconds)
    rivals = [name for name in ("spacy", "bert") if name in runs]
    rows = [
        [
            _TITLES[name],
            _spread(speeds, ",.0f"),
            *(_spread(list(map(truediv, speeds, runs[rival])), ",.2f") for rival in rivals),
            f"{megabytes[name]:.0f}",
        ]
        for name, speeds in runs.items()
    ]
    head = [f"{sum(words):,} words", "a second", *(f"× {_TITLES[rival]}" for rival in rivals), "MB"]
    click.echo(f"\n{Table(head, rows)}")
    return {name: median(speeds) for name, speeds in runs.items()}


def _start_up(timer: _Timer, page: str, names: Sequence[str], repeat: int) -> Table:
    def whole(name: str, times: int) -> list[float]:
        return [timer(name, [page])[0].cpu_seconds for _ in range(times)]

    runs = {"nomen, first run": whole("rules", 1), "nomen": whole("rules", repeat)}
    runs |= {_TITLES[name]: whole(name, repeat) for name in ("neural", "spacy") if name in names}
    usual = median(runs["nomen"])
    rows = [[title, _spread(seconds, ".2f"), f"{median(seconds) / usual:.1f}"] for title, seconds in runs.items()]
    return Table(["one page, whole process", "seconds", "× nomen"], rows)


def _spread(figures: Sequence[float], form: str) -> str:
    """The median and the range."""
    return f"{median(figures):{form}} ({min(figures):{form}}–{max(figures):{form}})"


def _draw(speeds: dict[str, float], spacy_python: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.4), dpi=120, layout="constrained")
    axes = figure.subplots()
    for name, speed in speeds.items():
        if name == "network":
            continue
        if name == "bert":
            axes.axvline(speed, color="grey", linestyle=":")
            axes.annotate(" BERT-base\n (speed only)", (speed, 0.05), xycoords=("data", "axes fraction"), color="grey")
            continue
        f1 = _f1(name, spacy_python)
        axes.scatter(speed, f1, s=70, color="grey" if name == "spacy" else "#1f5fa8")
        axes.annotate(_TITLES[name], (speed, f1), xytext=(0, 9), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Words a second on one core", ylabel="F1 on model-labelled documents")
    axes.margins(0.12, 0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)


def _f1(name: str, spacy_python: str) -> float:
    tagger = Spacy(spacy_python, "sv") if name == "spacy" else nomen.load("sv", neural=name == "neural")
    passages, scores = passages_of("test"), Scores()
    for passage, tagged in zip(passages, tagger.tag_many(Document(each.text()) for each in passages), strict=True):
        scores.add(passage, gold_document(passage).entities, tagged.entities)
    return 100 * scores.score().f1


if __name__ == "__main__":
    run(command, "bench.speed")
