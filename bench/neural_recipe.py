"""Trains the shipped model: `python -m bench.neural_recipe WORK_FOLDER`. Finished steps are not done again."""

import os
import subprocess
import sys
from pathlib import Path

import click

from bench.datasets import DATA
from bench.neural_excerpts import write_excerpts

RECIPE = Path(__file__).with_suffix(".toml")
TUNING = RECIPE.with_name("neural_tuning.toml")
SMALL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LARGE = "FacebookAI/xlm-roberta-base"


def train(folder: Path, *arguments: object) -> Path:
    """Runs `nomen train`, unless the folder already holds its model."""
    if not (folder / "nomen.json").exists():
        resume = ["--resume"] if (folder / "unfinished").exists() else []
        command = [sys.executable, "-m", "nomen", "train", "-o", folder, *resume, *arguments]
        subprocess.run(list(map(str, command)), check=True)
    return folder


def cut_down(work: Path, model: str = SMALL) -> Path:
    """An encoder with the vocabulary of the recipe's languages, in 8-bit integers, and not yet trained."""
    name = "small" if model == SMALL else "large"
    return train(work / name, "--recipe", RECIPE, "--model", model, "--epochs", 0, "--compact")


def first_stage(work: Path) -> Path:
    """On the public corpora, with a teacher. It wants a GPU."""
    common = ("--recipe", RECIPE, "--workers", min(10, (os.cpu_count() or 1) // 3 * 2))
    teacher = train(work / "teacher", *common, "--model", cut_down(work, LARGE), "--epochs", 6, "--learning-rate", 7e-5)
    student = ("--model", cut_down(work), "--teacher", teacher, "--compact")
    return train(work / "first", *common, *student, "--epochs", 24, "--batch-size", 256, "--learning-rate", 1.6e-4)


def second_stage(work: Path, first: Path) -> Path:
    """On the model-labelled documents."""
    write_excerpts(work / "excerpts")
    recipe = work / TUNING.name
    recipe.write_text(TUNING.read_text("utf-8").replace("../../shared/data", DATA.as_posix()), "utf-8")
    return train(work / "model", "--recipe", recipe, "--model", first)


@click.command(help=__doc__)
@click.argument("work", type=click.Path(path_type=Path))
@click.option("--first", type=click.Path(exists=True, path_type=Path), help="Go on from this model of the first stage.")
def main(work: Path, first: Path | None) -> None:
    print(second_stage(work, first or first_stage(work)))


if __name__ == "__main__":
    main()
