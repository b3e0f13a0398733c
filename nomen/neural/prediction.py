"""Loads a network for tagging, and runs it over sentences of any length."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from nomen.errors import NomenError
from nomen.neural import require_extra
from nomen.neural.devices import has_gpu
from nomen.neural.folder import files_of, graph_folder, is_stored, read_manifest
from nomen.neural.scopes import centred, context, marked, openings
from nomen.neural.spelling import PieceIds, Spelling
from nomen.neural.tasks import Task
from nomen.neural.windows import STATES, windows

# Log-probabilities, with a row for each word, or one row for the sentence.
Scores = NDArray[np.float32]


class Reader(Protocol):
    """A network in torch or in ONNX Runtime."""

    window: int

    @property
    def tasks(self) -> Mapping[str, Task]: ...
    @property
    def pieces(self) -> Spelling: ...
    def read(self, rows: Sequence[Sequence[PieceIds]], tasks: Sequence[str]) -> list[dict[str, Scores]]: ...


# One network serves all the taggers that name its model, while the model's files stay the same.
_loaded: WeakValueDictionary[object, Reader] = WeakValueDictionary()


def load_for_tagging(model: str | Path) -> Reader:
    key = str(model), *((file.resolve(), file.stat().st_mtime_ns) for file in files_of(Path(model)))
    return _loaded.get(key) or _loaded.setdefault(key, _load(model))


def _load(model: str | Path) -> Reader:
    folder = Path(model)
    if is_stored(folder):
        if not read_manifest(folder).tasks:
            raise NomenError("the model has learned no task yet; train it with nomen train", folder)
        if (graphs := graph_folder(folder)) and not has_gpu():
            from nomen.neural.runtime import ExportedNetwork

            return ExportedNetwork(folder, graphs)
    try:
        require_extra("neural")
    except NomenError as missing:
        kind = "has no ONNX graph" if is_stored(folder) else "is no folder from nomen train"
        raise NomenError(f"the model {kind}, so {missing.cause}", model) from None
    from nomen.neural import hub, storage
    from nomen.neural.network import best_device

    return (storage.load(folder) if is_stored(folder) else hub.load_classifier(str(model))).to(best_device())


def predict(network: Reader, sentences: Sequence[Sequence[str]], tasks: Sequence[str]) -> list[dict[str, Scores]]:
    """Each sentence's scores for each task. A task of cues brings that of its scopes with it."""
    heads = [network.tasks[name] for name in tasks if name != STATES]
    results = _read(network, sentences, [task.name for task in heads if task.kind != "scopes"], STATES in tasks)
    for task in heads:
        if task.kind == "cues":
            _add_scopes(network, task, sentences, results)
    return results


def _add_scopes(
    network: Reader, task: Task, sentences: Sequence[Sequence[str]], results: Sequence[dict[str, Scores]]
) -> None:
    cues = [
        [(part.word, context(spelled, part.word, network.window)) for part, _ in openings(task, words, own[task.name])]
        for words, spelled, own in zip(sentences, network.pieces.of(sentences), results, strict=True)
    ]
    again = [marked(words, *cue) for words, own in zip(sentences, cues, strict=True) for cue in own]
    answers = iter(_read(network, again, [task.scopes]))
    for result, own in zip(results, cues, strict=True):
        result[task.scopes] = np.array([centred(next(answers)[task.scopes], *cue) for cue in own], np.float32)


def _read(
    network: Reader, sentences: Sequence[Sequence[str]], tasks: Sequence[str], with_states: bool = False
) -> list[dict[str, Scores]]:
    spelled = network.pieces.of(sentences)
    parts = [(number, window) for number, words in enumerate(spelled) for window in windows(words, network.window)]
    rows = [spelled[number][window.start : window.end] for number, window in parts]
    answers = network.read(rows, [*tasks, *[STATES] * with_states])
    results = [{name: _empty(network.tasks[name], len(words)) for name in tasks} for words in sentences]
    for (number, window), answer in zip(parts, answers, strict=True):
        kept = slice(window.keep_from, window.keep_to)
        for name, scores in answer.items():
            if name == STATES and name not in results[number]:
                results[number][name] = np.zeros((len(sentences[number]), scores.shape[1]), np.float16)
            if name != STATES and network.tasks[name].kind == "sentence":
                results[number][name] += scores * (kept.stop - kept.start) / len(sentences[number])
            else:
                results[number][name][kept] = scores[kept.start - window.start : kept.stop - window.start]
    return results


def _empty(task: Task, length: int) -> Scores:
    return np.zeros((1 if task.kind == "sentence" else length, len(task.classes)), np.float32)
