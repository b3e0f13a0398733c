"""A whole training run, from a recipe to a model's folder."""

import json
import shutil
import sys
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from nomen.errors import NomenError
from nomen.neural import storage
from nomen.neural.folder import is_stored
from nomen.storage.files import whole_file
from nomen.training.loop import Trainer, mean_of
from nomen.training.preparation import prepare, read_material
from nomen.training.recipe import Recipe
from nomen.training.rounding import dither
from nomen.training.scores import score

# Holds all that an interrupted run has, and is removed once the model is written.
_UNFINISHED = "unfinished"
_TOLD_IN_FULL = 3


def train(recipe: Recipe, folder: Path, *, resume: bool = False) -> dict[str, float]:
    """Writes the model to the folder, and gives its dev scores."""
    work = folder / _UNFINISHED
    check_output(folder, resume=resume)
    if resume and _stored_recipe(work) != _as_json(recipe):
        raise NomenError("the interrupted run had other files or settings; give the same ones to resume", folder)
    stages = [replace(recipe, corpora=[corpus]) for corpus in recipe.corpora] if recipe.sequential else [recipe]
    # Every file is read, and any fault in it found, before the long work begins.
    materials = [read_material(stage) for stage in stages]
    scores: dict[str, float] = {}
    for number, (stage, material) in enumerate(zip(stages, materials, strict=True), 1):
        is_last = number == len(stages)
        target = folder if is_last else work / str(number)
        if is_stored(target):
            continue
        if number > 1:
            stage = replace(stage, model=str(work / str(number - 1)))
        network, material = prepare(stage, material)
        work.mkdir(parents=True, exist_ok=True)
        with whole_file(work / "recipe.json") as out:
            out.write(_as_json(recipe))
        say(
            f"training on {len(material.train):,} sentences, scoring on {len(material.dev):,}, on {network.device.type}"
        )
        progress = Trainer(network, material, stage).run(work / f"{number}.checkpoint", partial(_report, stage))
        scores = progress.history[progress.best_epoch]
        if stage.epochs and not progress.best_epoch:
            say("no epoch scored above the starting model, so its weights are kept")
        tested = score(network, material.test)
        for name, value in tested.items():
            say(f"test: {name} {value:.1f}")
        settings = {key: value for key, value in asdict(recipe).items() if key not in ("corpora", "model", "teacher")}
        if recipe.compact and is_last and progress.best_epoch:
            dither(network, recipe.seed)
        target.mkdir(exist_ok=True)
        record = {"settings": settings, "epoch": progress.best_epoch, "dev": scores, "test": tested}
        storage.save(network, target, compact=recipe.compact and is_last, training=record)
    shutil.rmtree(work)
    return scores


def check_output(folder: Path, *, resume: bool = False) -> None:
    if (folder / _UNFINISHED).is_dir():
        if not resume:
            raise NomenError("holds an interrupted run; add --resume to go on with it, or remove the folder", folder)
    elif resume:
        raise NomenError("no interrupted run to resume", folder)
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise NomenError("already exists; give a new or empty folder for the model", folder)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _report(recipe: Recipe, epoch: int, scores: dict[str, float]) -> None:
    figures = [f"{name} {value:.1f}" for name, value in scores.items()]
    figures = figures if len(figures) <= _TOLD_IN_FULL else [f"mean dev score {mean_of(scores):.1f}"]
    if epoch or figures:
        say(
            ": ".join(filter(None, [f"epoch {epoch}/{recipe.epochs}" if epoch else "at the start", ", ".join(figures)]))
        )


def _as_json(recipe: Recipe) -> bytes:
    return json.dumps(asdict(replace(recipe, workers=0))).encode()


def _stored_recipe(work: Path) -> bytes:
    path = work / "recipe.json"
    return path.read_bytes() if path.is_file() else b""
