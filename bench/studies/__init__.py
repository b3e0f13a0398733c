"""What the studies share. Each runs as `python -m bench.studies.NAME WORK_FOLDER` and prints its tables."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import click

from bench.neural_recipe import cut_down, train

# The papers' plain set-up: the text as it is, and the last epoch's weights.
_SETTINGS = {"casing": "cased", "learning_rate": 2e-4, "batch_size": 32, "patience": 0, "held_out": 0}

Corpus = dict[str, Any]
# A model's record in nomen.json, once it is trained.
Run = Future[dict[str, Any]]


class Study:
    def __init__(self, folder: Path, encoder: Path, jobs: int) -> None:
        self.folder, self._encoder = folder, encoder
        self.pool = ThreadPoolExecutor(jobs)
        self._runs: dict[str, Run] = {}

    def train(self, name: str, corpora: Sequence[Corpus], *options: object, after: str = "", **settings: Any) -> Run:
        """Starts `nomen train` from the small encoder, or from the model of an earlier run."""
        lines = [f"{key} = {_toml(value)}" for key, value in (_SETTINGS | settings).items()]
        for corpus in corpora:
            lines += ["[[corpus]]", *(f"{key} = {_toml(value)}" for key, value in ({"shared": 0} | corpus).items())]
        recipe = self.folder / f"{name}.toml"
        recipe.write_text("\n".join(lines) + "\n", "utf-8")

        def run() -> dict[str, Any]:
            if after:
                self._runs[after].result()
            start = self.folder / after if after else self._encoder
            model = train(self.folder / name, "--recipe", recipe, "--model", start, *options)
            return dict(json.loads((model / "nomen.json").read_bytes())["training"])

        self._runs[name] = self.pool.submit(run)
        return self._runs[name]


def study(body: Callable[[Study], None]) -> click.Command:
    @click.command(help=sys.modules[body.__module__].__doc__)
    @click.argument("work", type=click.Path(path_type=Path, resolve_path=True))
    @click.option("--jobs", default=1, help="Train so many models side by side.")
    def command(work: Path, jobs: int) -> None:
        folder = work / body.__name__
        folder.mkdir(parents=True, exist_ok=True)
        body(Study(folder, cut_down(work), jobs))

    return command


def nomen(*arguments: object) -> str:
    command = [sys.executable, "-m", "nomen", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def tested(run: Run, file: Path) -> float:
    scores: dict[str, float] = run.result()["test"]
    return next(score for name, score in scores.items() if name.startswith(f"{Path(*file.parts[-2:])} "))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
    print(flush=True)


def write_columns(path: Path, headings: Sequence[str], sentences: Iterable[Iterable[Sequence[str]]]) -> Path:
    blocks = ("".join("\t".join(row) + "\n" for row in rows) for rows in sentences)
    path.write_text("\t".join(headings) + "\n" + "\n".join(blocks), "utf-8")
    return path


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + "}"
    return json.dumps(value, default=str, ensure_ascii=False)
