"""The training loop, with early stopping and checkpoints between epochs."""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from torch.utils.data import DataLoader
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from nomen.errors import NomenError
from nomen.neural.network import Network, has_bfloat16
from nomen.neural.tasks import NAMES, SUBTYPE, Task
from nomen.storage.files import whole_file
from nomen.training.batches import Epoch, Lesson
from nomen.training.examples import Example
from nomen.training.recipe import Recipe
from nomen.training.scores import score
from nomen.training.swaps import Swapper

# A new head starts from nothing, and has further to go than the encoder.
_HEAD_RATE = 10
_TEACHER_ON_NAMES, _TEACHER_ON_OTHERS = 2.0, 0.2

Weights = dict[str, torch.Tensor]


@dataclass
class Material:
    train: Sequence[Example]
    dev: Sequence[Example]
    test: Sequence[Example]
    teacher: Network | None = None
    swapper: Swapper | None = None


@dataclass
class Progress:
    # The scores before training, and after each epoch.
    history: list[dict[str, float]] = field(default_factory=list)
    best_epoch: int = 0
    best: Weights = field(default_factory=dict)
    average: Weights = field(default_factory=dict)


def mean_of(scores: dict[str, float]) -> float:
    return fmean(scores.values()) if scores else 0.0


class Trainer:
    def __init__(self, network: Network, material: Material, recipe: Recipe) -> None:
        self.network, self._material, self._recipe = network, material, recipe
        self._progress = Progress()
        self._words_a_batch = recipe.batch_size * fmean(len(example.words) for example in material.train)
        encoder = _learning(network, recipe.frozen_layers)
        groups: list[dict[str, Any]] = [
            {"params": [weight for weight in encoder if weight.dim() > 1]},
            {"params": [weight for weight in encoder if weight.dim() == 1], "weight_decay": 0.0},
            {"params": list(network.heads.parameters()), "lr": recipe.learning_rate * _HEAD_RATE},
        ]
        self._optimiser = torch.optim.AdamW(groups, recipe.learning_rate, weight_decay=recipe.weight_decay, fused=True)
        steps = recipe.epochs * len(self._epoch(1))
        self._schedule = get_linear_schedule_with_warmup(  # type: ignore[no-untyped-call]
            self._optimiser, int(recipe.warmup * steps), steps
        )

    def run(self, checkpoint: Path | None, report: Callable[[int, dict[str, float]], None]) -> Progress:
        """Leaves the network with the weights of its best epoch, or of its last if there is nothing to score on."""
        recipe = self._recipe
        if checkpoint and checkpoint.exists():
            self._resume(checkpoint)
        progress, saved = self._progress, time.monotonic()
        for epoch in range(len(progress.history), recipe.epochs + 1):
            if recipe.patience and progress.best_epoch and epoch > progress.best_epoch + recipe.patience:
                break
            if epoch:
                self._learn(epoch)
            self._judge(epoch)
            if checkpoint and 0 < epoch < recipe.epochs and time.monotonic() - saved >= recipe.checkpoint_seconds:
                self._save(checkpoint)
                saved = time.monotonic()
            report(epoch, progress.history[-1])
        self.network.load_state_dict(progress.best)
        return progress

    def _epoch(self, number: int) -> Epoch:
        material = self._material
        return Epoch(material.train, self._recipe, number, self.network, material.teacher, material.swapper)

    def _learn(self, epoch: int) -> None:
        network, recipe = self.network.train(self._recipe.dropout), self._recipe
        torch.manual_seed(recipe.seed * 1000 + epoch)
        lessons = DataLoader(self._epoch(epoch), batch_size=None, num_workers=recipe.workers)
        weights = list(network.parameters())
        current = network.state_dict()
        if recipe.averaging and not self._progress.average:
            self._progress.average = _copy(current)
        for lesson in tqdm(lessons, f"epoch {epoch}", leave=False, unit="batch", file=sys.stderr, disable=None):
            with torch.autocast(network.device.type, torch.bfloat16, enabled=has_bfloat16(network.device)):
                loss = self._loss(lesson)
            if loss.requires_grad:
                loss.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            self._optimiser.step()
            self._schedule.step()
            self._optimiser.zero_grad()
            if average := self._progress.average:
                torch._foreach_lerp_(list(average.values()), list(current.values()), 1 - recipe.averaging)
        if not all(weight.isfinite().all() for weight in weights):
            raise NomenError("training diverged; lower the learning rate")

    def _loss(self, lesson: Lesson) -> torch.Tensor:
        network, teacher, device = self.network, self._material.teacher, self.network.device
        taught = [name for name, task in network.tasks.items() if teacher and _can_teach(teacher.tasks.get(name), task)]
        scores = network(lesson.batch.to(device), dict.fromkeys([*lesson.targets, *taught]))
        loss = torch.zeros((), device=device)
        for name, target in lesson.targets.items():
            agreement, weights = (tensor.to(device, non_blocking=True) for tensor in target)
            loss = loss - ((scores[name] + agreement).logsumexp(1) * weights).sum()
        if teacher and lesson.for_teacher:
            with torch.no_grad():
                answers = teacher(lesson.for_teacher.to(device), taught)
            for name, answer in answers.items():
                weight = _TEACHER_ON_NAMES if name == NAMES.name else _TEACHER_ON_OTHERS
                probabilities = answer.exp()
                if name == SUBTYPE.name:
                    # Only names have one.
                    probabilities *= 1 - answers[NAMES.name][:, :1].exp()
                own, theirs, given = network.tasks[name], teacher.tasks[name], scores[name]
                if own != theirs:
                    # The teacher has no say on the new tags, which it has never seen.
                    given = given[:, [own.numbers[each] for each in theirs.classes]].log_softmax(-1)
                loss = loss - weight * (probabilities * given).sum()
        return loss / self._words_a_batch

    def _judge(self, epoch: int) -> None:
        progress, network = self._progress, self.network
        current = _copy(network.state_dict())
        judged = _copy(progress.average) or current
        network.load_state_dict(judged)
        progress.history.append(score(network, self._material.dev) if self._recipe.epochs else {})
        network.load_state_dict(current)
        is_best = mean_of(progress.history[-1]) > mean_of(progress.history[progress.best_epoch])
        if is_best or not (epoch and self._recipe.patience and self._material.dev):
            progress.best_epoch, progress.best = epoch, judged

    def _parts(self) -> dict[str, Any]:
        return {"network": self.network, "optimiser": self._optimiser, "schedule": self._schedule}

    def _save(self, checkpoint: Path) -> None:
        state = {name: part.state_dict() for name, part in self._parts().items()}
        with whole_file(checkpoint) as out:
            torch.save(state | {"progress": vars(self._progress)}, out)

    def _resume(self, checkpoint: Path) -> None:
        try:
            state = torch.load(checkpoint, self.network.device, weights_only=True)
            for name, part in self._parts().items():
                part.load_state_dict(state[name])
            self._progress = Progress(**state["progress"])
        except Exception:  # Unpickling can raise anything.
            raise NomenError("the checkpoint is damaged; remove it to train from the start", checkpoint) from None


def _learning(network: Network, frozen_layers: int) -> list[torch.nn.Parameter]:
    """The encoder's weights that learn. Those before the end of the last frozen layer are switched off."""
    weights = list(network.encoder.parameters())
    if not frozen_layers:
        return weights
    layers = next((part for part in network.encoder.modules() if isinstance(part, torch.nn.ModuleList)), ())
    if frozen_layers > len(layers):
        raise NomenError(f"frozen_layers must be at most {len(layers)} for this model, not {frozen_layers}")
    *_, last = layers[frozen_layers - 1].parameters()
    frozen = 1 + next(place for place, weight in enumerate(weights) if weight is last)
    for weight in weights[:frozen]:
        weight.requires_grad = False
    return weights[frozen:]


def _can_teach(theirs: Task | None, own: Task) -> bool:
    may_have_new_tags = own.name in (NAMES.name, SUBTYPE.name)
    return theirs is not None and (theirs == own or (may_have_new_tags and set(theirs.labels) <= set(own.labels)))


def _copy(weights: Weights) -> Weights:
    return {name: tensor.clone() for name, tensor in weights.items()}
