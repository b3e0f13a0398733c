"""Trains the shipped model: `python -m bench.neural_recipe WORK_FOLDER`. Finished steps are not done again."""

import os
import subprocess
import sys
from pathlib import Path

import click

RECIPE = Path(__file__).with_suffix(".toml")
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


@click.command(help=__doc__)
@click.argument("work", type=click.Path(path_type=Path))
def main(work: Path) -> None:
    common = ("--recipe", RECIPE, "--workers", min(10, (os.cpu_count() or 1) // 3 * 2))
    teacher = train(work / "teacher", *common, "--model", cut_down(work, LARGE), "--epochs", 6, "--learning-rate", 7e-5)
    student = ("--model", cut_down(work), "--teacher", teacher, "--compact")
    print(train(work / "model", *common, *student, "--epochs", 24, "--batch-size", 256, "--learning-rate", 1.6e-4))


if __name__ == "__main__":
    main()
