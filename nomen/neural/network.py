"""The network: one encoder, and a linear head for each task."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from nomen.neural.pieces import Batch, Pieces
from nomen.neural.spelling import PieceIds
from nomen.neural.tasks import Task
from nomen.neural.windows import STATES, batches_by_width

_WINDOW = 160
# Places that the encoder's own marks take, and that RoBERTa's numbering skips.
_RESERVED_POSITIONS = 4
# A processor is fastest while a batch fits its cache. Coarser widths give a GPU fewer and fuller batches.
_PIECES_A_BATCH = {"cpu": 768}
_PIECES_A_GPU_BATCH = 16_384
_WIDTH_STEP = {"cpu": 2}
_GPU_WIDTH_STEP = 32


class Network(nn.Module):
    def __init__(self, encoder: Any, pieces: Pieces, tasks: Iterable[Task] = ()) -> None:
        super().__init__()
        self.encoder = encoder
        self.pieces = pieces
        self.window = min(_WINDOW, getattr(encoder.config, "max_position_embeddings", 512) - _RESERVED_POSITIONS)
        self.tasks: dict[str, Task] = {}
        self.heads = nn.ModuleList()
        for task in tasks:
            self.learn(task)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def learn(self, task: Task) -> None:
        """Gives the task a head. What the network knows of a task of that name is kept, class by class."""
        head = nn.Linear(self.encoder.config.hidden_size, len(task.classes), device=self.device)
        nn.init.zeros_(head.bias)
        if earlier := self.tasks.get(task.name):
            place = list(self.tasks).index(task.name)
            kept = [name for name in earlier.classes if name in task.numbers]
            rows, earlier_rows = [task.numbers[name] for name in kept], [earlier.numbers[name] for name in kept]
            for new, old in zip(head.parameters(), self.heads[place].parameters(), strict=True):
                new.data[rows] = old.data[earlier_rows]
            self.heads[place] = head
        else:
            self.heads.append(head)
        self.tasks[task.name] = task

    def forget(self, names: Iterable[str]) -> None:
        for name in names:
            del self.heads[list(self.tasks).index(name)]
            del self.tasks[name]

    def forward(self, batch: Batch, tasks: Iterable[str]) -> dict[str, torch.Tensor]:
        """For each task, log-probabilities with a row for each word, or for each sentence."""
        words, sentences = vectors(self.encoder, batch)
        heads = dict(zip(self.tasks, self.heads, strict=True))
        return {
            name: words.half()
            if name == STATES
            else heads[name](sentences if self.tasks[name].kind == "sentence" else words).float().log_softmax(-1)
            for name in tasks
        }

    @torch.inference_mode()
    def read(self, rows: Sequence[Sequence[PieceIds]], tasks: Sequence[str]) -> list[dict[str, NDArray[np.float32]]]:
        device = self.device
        step, size = (
            _WIDTH_STEP.get(device.type, _GPU_WIDTH_STEP),
            _PIECES_A_BATCH.get(device.type, _PIECES_A_GPU_BATCH),
        )
        answers: list[dict[str, NDArray[np.float32]]] = [{} for _ in rows]
        for width, numbers in batches_by_width(rows, lambda own: min(self.window, -(-own // step) * step), size):
            batch = self.pieces.batch([rows[number] for number in numbers], width).to(device)
            for name, scores in self(batch, tasks).items():
                is_of_sentences = name != STATES and self.tasks[name].kind == "sentence"
                ends = accumulate(1 if is_of_sentences else len(rows[n]) for n in numbers)
                for number, own in zip(numbers, np.split(scores.cpu().numpy(), list(ends)), strict=False):
                    answers[number][name] = own
        return answers


def vectors(encoder: Any, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
    """What the heads read: one for each word, and one for each sentence."""
    states = encoder(input_ids=batch.ids, attention_mask=batch.mask).last_hidden_state
    flat = states.flatten(0, 1)
    # The first piece has the capital and the stem, and the last has the ending or a compound's head.
    words = (flat[batch.first] + flat[batch.last]) / 2
    return words, (states * batch.mask[..., None]).sum(1) / batch.mask.sum(1, keepdim=True)


def best_device() -> torch.device:
    # cuDNN plans its attention anew for every sentence length.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
