"""A stored model in ONNX Runtime, with no torch."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import safetensors.numpy
from kitoken import Kitoken
from numpy.typing import NDArray

from nomen.neural.devices import threads
from nomen.neural.folder import (
    FLOAT_GRAPH,
    GRAPH_FACTS,
    INTEGER_GRAPH,
    SCALES,
    TOKENIZER,
    WEIGHTS,
    read_manifest,
    told_if_damaged,
)
from nomen.neural.spelling import Marks, PieceIds, Spelling, flattened
from nomen.neural.windows import STATES, batches_by_width

_ONLY_FATAL = 4
# A processor is fastest while a batch fits its cache.
_PIECES_A_BATCH = 192

Floats = NDArray[np.float32]


class _LightSpelling(Spelling):
    """kitoken reads the same file as tokenizers, which would bring the hub's client with it."""

    def __init__(self, file: Path, marks: Marks) -> None:
        self._tokenizer = Kitoken.from_tokenizers(file.read_bytes())
        super().__init__(marks)

    def _encode(self, texts: list[str]) -> list[list[int]]:
        return self._tokenizer.encode_all(texts)


class ExportedNetwork:
    def __init__(self, folder: Path, graphs: Path) -> None:
        manifest = read_manifest(folder)
        self.tasks = {task.name: task for task in manifest.tasks}
        with told_if_damaged(folder):
            facts = json.loads((graphs / GRAPH_FACTS).read_bytes())
            self.window: int = facts["window"]
            self.pieces = _LightSpelling(folder / TOKENIZER, Marks(**facts["marks"]))
            stored = safetensors.numpy.load_file(folder / WEIGHTS)
            stored = {name: a.astype(np.float32) if a.dtype == np.float16 else a for name, a in stored.items()}
            self._heads = {
                name: (
                    stored[f"heads.{place}.weight"].T.copy(),
                    stored[f"heads.{place}.bias"].reshape(len(task.classes)),
                )
                for place, (name, task) in enumerate(self.tasks.items())
            }
            width = len(next(iter(self._heads.values()))[0])
            self._heads[STATES] = np.eye(width, dtype=np.float32), np.zeros(width, np.float32)
            names = [*facts["weights"], *(name + SCALES for name in facts["weights"] if name + SCALES in stored)]
            # The session may go on reading these arrays.
            self._weights = {name: onnxruntime.OrtValue.ortvalue_from_numpy(stored[name]) for name in names}
            self._session = _session(graphs / (INTEGER_GRAPH if manifest.is_compact else FLOAT_GRAPH), self._weights)

    def read(self, rows: Sequence[Sequence[PieceIds]], tasks: Sequence[str]) -> list[dict[str, Floats]]:
        """A batch has no padding and one thread, so that neither a row's company nor the cores change its result."""
        batches = list(batches_by_width(rows, lambda width: width, _PIECES_A_BATCH)) if tasks else []
        answers: list[dict[str, Floats]] = [{} for _ in rows]
        # No thread outlives the call, so the process can still fork.
        with ThreadPoolExecutor(threads()) as pool:
            found = pool.map(partial(self._read, tasks), ([rows[n] for n in numbers] for _, numbers in batches))
            for number, answer in zip(chain(*(numbers for _, numbers in batches)), chain(*found), strict=True):
                answers[number] = answer
        return answers

    def _read(self, tasks: Sequence[str], rows: Sequence[Sequence[PieceIds]]) -> list[dict[str, Floats]]:
        flat, first, last = zip(*map(self.pieces.framed, rows), strict=True)
        ids = np.stack(flat)
        weight, bias = (np.concatenate(parts, -1) for parts in zip(*(self._heads[name] for name in tasks), strict=True))
        edges = {"first": flattened(first, ids.shape[1]), "last": flattened(last, ids.shape[1])}
        [logits] = self._session.run(None, {"ids": ids, **edges, "weight": weight, "bias": bias})
        answers: list[dict[str, Floats]] = [{} for _ in rows]
        ends = accumulate(len(self._heads[name][1]) for name in tasks)
        for name, own in zip(tasks, np.split(logits, list(ends), 1), strict=False):
            own = own.astype(np.float16) if name == STATES else _log_softmax(own)
            *words, sentences = np.split(own, list(accumulate(map(len, rows))))
            each = sentences[:, None] if name != STATES and self.tasks[name].kind == "sentence" else words
            for answer, scores in zip(answers, each, strict=True):
                answer[name] = scores
        return answers


def _session(graph: Path, weights: dict[str, Any]) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = _ONLY_FATAL
    # It would keep a plan for every length of sentence.
    options.enable_mem_pattern = False
    options.add_external_initializers(list(weights), list(weights.values()))
    # On Windows it reports to Microsoft unless told not to.
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(graph.read_bytes(), options, ["CPUExecutionProvider"], enable_fallback=False)


def _log_softmax(logits: Floats) -> Floats:
    shifted: Floats = logits - logits.max(1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(1, keepdims=True))
    return shifted
