"""The network: one encoder, and a linear head for each task."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import nn

from nomen.neural.pieces import Batch, Pieces
from nomen.neural.tasks import Task

_WINDOW = 160
# Places that the encoder's own marks take, and that RoBERTa's numbering skips.
_RESERVED_POSITIONS = 4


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
        states = self.encoder(input_ids=batch.ids, attention_mask=batch.mask).last_hidden_state
        flat = states.flatten(0, 1)
        # The first piece has the capital and the stem, and the last has the ending or a compound's head.
        words = (flat[batch.first] + flat[batch.last]) / 2
        heads = dict(zip(self.tasks, self.heads, strict=True))
        scores = {}
        for name in tasks:
            if self.tasks[name].kind == "sentence":
                logits = heads[name]((states * batch.mask[..., None]).sum(1) / batch.mask.sum(1, keepdim=True))
            else:
                logits = heads[name](words)
            scores[name] = logits.float().log_softmax(-1)
        return scores


def best_device() -> torch.device:
    # cuDNN plans its attention anew for every sentence length.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
