"""The neural fallback. A model runs in ONNX Runtime, and in torch for training, on a GPU or from the hub."""

import json
from contextlib import suppress
from importlib.util import find_spec
from os import PathLike
from pathlib import Path

from nomen.errors import missing_extra
from nomen.neural.tasks import SUBTYPE

SHIPPED = Path(__file__).parent / "model"
MANIFEST = "nomen.json"
_EXTRAS = {"onnx": ("onnxruntime", "kitoken", "safetensors"), "neural": ("torch", "transformers", "onnxscript")}


def learned_tags(model: str | PathLike[str] | None) -> list[str]:
    """The tags of a user's own that a model gives. What is wrong with a model is told when it is loaded."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        tasks = json.loads(Path(model, MANIFEST).read_bytes())["tasks"] if model else []
        labels = [label for task in tasks if task["name"] == SUBTYPE.name for label in task["labels"]]
        return [str(label) for label in labels if label not in SUBTYPE.labels]
    return []


def require_extra(extra: str, *modules: str) -> None:
    for module in (*_EXTRAS[extra], *modules):
        if find_spec(module) is None:
            raise missing_extra(module, extra)
