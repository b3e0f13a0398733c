"""nomen beside spaCy and BERT, on the same text and one core: `python -m bench.speed`."""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import mean, median

import click

import nomen
from bench.datasets import SETS, riksdag_texts
from bench.processes import NOMEN, keep_to_one_core, measure
from nomen.cli import run
from nomen.scoring.tables import Table

_CONTENDERS = Path(__file__).with_name("contenders.py")
_TITLES = {
    "rules": "nomen, rules",
    "neural": "nomen --neural",
    "network": "nomen --handover 100",
    "spacy": "spaCy, large",
    "bert": "BERT-base",
}
# The slow ones get every nth document.
_EVERY = {"rules": 1, "neural": 6, "network": 30, "spacy": 6, "bert": 200}
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false", "CUDA_VISIBLE_DEVICES": ""}
_AVX2 = {"ATEN_CPU_CAPABILITY": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}
_SCORED_ON = ("suc", "webbnyheter", "webbnyheter-lower", "talbanken", "newseye")
_PAGE_CHARACTERS = 3000


@click.command()
@click.option("--spacy", "spacy_python", default=sys.executable, help="A Python that has spaCy and sv_core_news_lg.")
@click.option("--only", multiple=True, type=click.Choice(list(_TITLES)), help="Time only these.")
@click.option("--repeat", default=3, show_default=True, help="Take the median of this many runs.")
@click.option("--avx2", is_flag=True, help="Hold torch to a processor that has neither bfloat16 nor VNNI.")
@click.option("--chart", type=click.Path(path_type=Path), help="Draw accuracy against speed here. Needs matplotlib.")
def command(spacy_python: str, only: tuple[str, ...], repeat: int, avx2: bool, chart: Path | None) -> None:
    """Time each tagger on the Riksdag interpellations, each run in a new process, and then on one page."""
    keep_to_one_core()
    texts = riksdag_texts()
    tagger = nomen.load("sv")
    tokens = [sum(map(len, tagger.sentences(text))) for text in texts]
    pythons = {name: spacy_python if name == "spacy" else sys.executable for name in only or _TITLES}
    runs: dict[str, list[float]] = {name: [] for name in pythons}
    megabytes = {}
    environment = _ONE_THREAD | (_AVX2 if avx2 else {})
    with tempfile.TemporaryDirectory() as scratch:
        given, printed = Path(scratch, "texts.json"), Path(scratch, "seconds")
        # In turns, so that a slow spell of the machine falls on all of them.
        for _ in range(repeat):
            for name, python in pythons.items():
                given.write_text(json.dumps(texts[:: _EVERY[name]]))
                cost = measure([python, _CONTENDERS, name, given], stdout=printed, environment=environment)
                megabytes[name] = cost.megabytes
                runs[name].append(sum(tokens[:: _EVERY[name]]) / float(printed.read_text()))
        start_up = _start_up(Path(scratch), "\n\n".join(texts)[:_PAGE_CHARACTERS], pythons.get("spacy"))

    speeds = {name: median(figures) for name, figures in runs.items()}
    rivals = [name for name in ("spacy", "bert") if name in speeds]
    rows = [
        [_TITLES[name], f"{speed:,.0f}", *(f"{speed / speeds[r]:,.2f}" for r in rivals), f"{megabytes[name]:.0f}"]
        for name, speed in speeds.items()
    ]
    click.echo(Table([f"{sum(tokens):,} tokens", "a second", *(f"× {_TITLES[r]}" for r in rivals), "MB"], rows))
    click.echo(f"\n{start_up}")
    if chart:
        _draw(speeds, chart)


def _start_up(scratch: Path, page: str, spacy_python: str | None) -> Table:
    (scratch / "page.txt").write_text(page, "utf-8")
    (scratch / "page.json").write_text(json.dumps([page]))
    tag = partial(measure, [*NOMEN, "tag", scratch / "page.txt"], environment={"NOMEN_CACHE": str(scratch / "cache")})
    seconds = {"nomen, first run": tag().seconds, "nomen": median(tag().seconds for _ in range(9))}
    if spacy_python:
        spacy = partial(measure, [spacy_python, _CONTENDERS, "spacy", scratch / "page.json"])
        seconds["spaCy"] = median(spacy().seconds for _ in range(3))
    rows = [[name, f"{figure:.2f}", f"{figure / seconds['nomen']:.1f}"] for name, figure in seconds.items()]
    return Table(["one page, whole process", "seconds", "× nomen"], rows)


def _draw(speeds: dict[str, float], path: Path) -> None:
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
        f1 = mean(_f1(name, set_name) for set_name in _SCORED_ON)
        axes.scatter(speed, f1, s=70, color="grey" if name == "spacy" else "#1f5fa8")
        axes.annotate(_TITLES[name], (speed, f1), xytext=(0, 9), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Tokens a second on one core", ylabel="Mean F1, five Swedish dev sets")
    axes.margins(0.12, 0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)


def _f1(name: str, set_name: str) -> float:
    if name == "spacy":
        return SETS[set_name].spacy["dev"]
    return 100 * SETS[set_name].score("dev", partial(nomen.load, neural=name == "neural")).strict.f1


if __name__ == "__main__":
    run(command, "bench.speed")
