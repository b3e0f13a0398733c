"""A model's folder, as far as it is read without torch. nomen/neural/README.md describes it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from nomen.errors import NomenError
from nomen.neural import MANIFEST, SHIPPED
from nomen.neural.tasks import Task

FORMAT = 1
WEIGHTS = "model.safetensors"
CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
# The network's graph has no weights, and so fits every model with the same encoder.
GRAPH_FACTS = "graph.json"
FLOAT_GRAPH = "graph-float32.onnx"
INTEGER_GRAPH = "graph-int8.onnx"
# After the name of a matrix of integers, for its rows' scales.
SCALES = ":scales"

_OF_A_MODEL = {".json", ".safetensors", ".onnx", ".bin", ".model", ".txt", ".codes"}
_SHAPING = {"model_type", "vocab_size", "max_position_embeddings", "type_vocab_size", "layer_norm_eps", "hidden_act"}
_SHAPING |= {"hidden_size", "intermediate_size", "num_attention_heads", "num_hidden_layers", "is_decoder"}


class Manifest(NamedTuple):
    tasks: list[Task]
    is_compact: bool


def is_stored(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def files_of(folder: Path) -> list[Path]:
    """Those that loading may read, also of a model in the format of transformers."""
    return sorted(file for file in folder.glob("*") if file.suffix in _OF_A_MODEL and file.is_file())


def read_manifest(folder: Path) -> Manifest:
    with told_if_damaged(folder / MANIFEST):
        manifest = _json(folder / MANIFEST)
        if manifest["format"] > FORMAT:
            raise NomenError("the model was written by a later release; upgrade nomen", folder)
        tasks = [
            Task(task["name"], task["kind"], tuple(task["labels"]), task["scheme"], tuple(task["languages"]))
            for task in manifest["tasks"]
        ]
        return Manifest(tasks, bool(manifest.get("compact")))


def graph_folder(folder: Path) -> Path | None:
    """Where a stored model's graph is. One that has none borrows the shipped one, if it has the same encoder."""
    if (folder / GRAPH_FACTS).is_file():
        return folder
    with told_if_damaged(folder):
        own, shipped = _json(folder / CONFIG), _json(SHIPPED / CONFIG)
        return SHIPPED if all(own.get(key) == shipped.get(key) for key in _SHAPING) else None


@contextmanager
def told_if_damaged(place: Path) -> Iterator[None]:
    try:
        yield
    except NomenError:
        raise
    except Exception as error:  # The tokenizers, safetensors and ONNX Runtime raise nothing narrower.
        raise NomenError(f"the model is damaged: {first_line(error)}", place) from None


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _json(file: Path) -> Any:
    return json.loads(file.read_bytes())
