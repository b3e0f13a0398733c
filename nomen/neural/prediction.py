"""Runs a network over sentences of any length."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from nomen.errors import NomenError
from nomen.neural import hub, storage
from nomen.neural.integers import compute_in_integers
from nomen.neural.network import Network, best_device
from nomen.neural.pieces import PieceIds, Window, windows

# Log-probabilities, with a row for each word, or one row for the sentence.
Scores = NDArray[np.float32]

# A processor is fastest while a batch fits its cache. Coarser widths give a GPU fewer and fuller batches.
_PIECES_A_BATCH = {"cpu": 768}
_PIECES_A_GPU_BATCH = 16_384
_WIDTH_STEP = {"cpu": 2}
_GPU_WIDTH_STEP = 32


def load_for_tagging(model: str | Path) -> Network:
    folder, device = Path(model), best_device()
    if not storage.is_stored(folder):
        return hub.load_classifier(str(model)).to(device)
    network = storage.load(folder).to(device)
    if not network.tasks:
        raise NomenError("the model has learned no task yet; train it with nomen train", folder)
    if device.type == "cpu" and storage.is_compact(folder):
        compute_in_integers(network.encoder)
    return network


@torch.inference_mode()
def predict(
    network: Network, sentences: Sequence[Sequence[str]], tasks: Sequence[str], pieces_a_batch: int | None = None
) -> list[dict[str, Scores]]:
    """Each sentence's scores for each task. A sentence is padded by its own length alone, whatever its company."""
    device = network.device
    step = _WIDTH_STEP.get(device.type, _GPU_WIDTH_STEP)
    pieces_a_batch = pieces_a_batch or _PIECES_A_BATCH.get(device.type, _PIECES_A_GPU_BATCH)
    by_width: dict[int, list[tuple[int, Window, list[PieceIds]]]] = defaultdict(list)
    for number, words in enumerate(network.pieces.of(sentences)):
        for window in windows(words, network.window):
            row = words[window.start : window.end]
            by_width[min(network.window, -(-sum(map(len, row)) // step) * step)].append((number, window, row))

    results = [{name: _empty(network, name, len(words)) for name in tasks} for words in sentences]
    for width, jobs in by_width.items():
        rows_a_batch = max(1, pieces_a_batch // width)
        for first in range(0, len(jobs), rows_a_batch):
            chunk = jobs[first : first + rows_a_batch]
            batch = network.pieces.batch([row for *_, row in chunk], width).to(device)
            for name, tensor in network(batch, tasks).items():
                scores, offset = tensor.cpu().numpy(), 0
                for place, (number, window, row) in enumerate(chunk):
                    kept = slice(window.keep_from, window.keep_to)
                    if network.tasks[name].kind == "sentence":
                        results[number][name] += scores[place] * (kept.stop - kept.start) / len(sentences[number])
                    else:
                        shift = offset - window.start
                        results[number][name][kept] = scores[shift + kept.start : shift + kept.stop]
                    offset += len(row)
    return results


def _empty(network: Network, name: str, length: int) -> Scores:
    task = network.tasks[name]
    return np.zeros((1 if task.kind == "sentence" else length, len(task.classes)), np.float32)
