"""A model's folder: nomen.json, config.json, tokenizer.json and model.safetensors. docs/training.md describes it."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel

from nomen.errors import NomenError
from nomen.neural import MANIFEST
from nomen.neural.integers import quantise
from nomen.neural.network import Network
from nomen.neural.pieces import Pieces
from nomen.neural.tasks import Task
from nomen.storage.files import whole_file

_FORMAT = 1
_SCALES = ":scales"


def is_stored(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def is_compact(folder: Path) -> bool:
    return bool(_manifest(folder).get("compact"))


def save(network: Network, folder: Path, *, compact: bool, training: dict[str, Any]) -> None:
    tensors = {}
    for name, tensor in network.state_dict().items():
        tensor = tensor.cpu().contiguous()
        if compact and tensor.dim() == 2 and name.startswith("encoder.") and "token_type" not in name:
            tensors[name], tensors[name + _SCALES] = quantise(tensor)
        else:
            tensors[name] = tensor.half() if tensor.is_floating_point() else tensor
    tasks = [asdict(task) for task in network.tasks.values()]
    manifest = {"format": _FORMAT, "compact": compact, "tasks": tasks, "training": training}
    # The manifest comes last, since it makes the folder a model.
    files = {
        "model.safetensors": safetensors.torch.save(tensors),
        "config.json": network.encoder.config.to_json_string().encode(),
        "tokenizer.json": network.pieces.tokenizer.to_str().encode(),
        MANIFEST: json.dumps(manifest, ensure_ascii=False, indent=1).encode() + b"\n",
    }
    for name, content in files.items():
        with whole_file(folder / name) as out:
            out.write(content)


def load(folder: Path) -> Network:
    manifest = _manifest(folder)
    try:
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        pieces = Pieces(Tokenizer.from_file(str(folder / "tokenizer.json")), config.pad_token_id or 0)
        tasks = [
            Task(task["name"], task["kind"], tuple(task["labels"]), task["scheme"], tuple(task["languages"]))
            for task in manifest["tasks"]
        ]
        encoder = AutoModel.from_config(  # type: ignore[no-untyped-call]
            config, dtype=torch.float32, trust_remote_code=False
        )
        network = Network(without_pooler(encoder), pieces, tasks)
        stored = safetensors.torch.load_file(folder / "model.safetensors")
        network.load_state_dict({name: stored[name] * stored.get(name + _SCALES, 1) for name in network.state_dict()})
    except Exception as error:  # The tokenizer and safetensors raise nothing narrower.
        raise NomenError(f"the model is damaged: {first_line(error)}", folder) from None
    return network.eval()


def without_pooler(encoder: Any) -> Any:
    if getattr(encoder, "pooler", None) is not None:
        encoder.pooler = None
    return encoder


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        is_newer = manifest["format"] > _FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise NomenError(f"the model is damaged: {first_line(error)}", folder / MANIFEST) from None
    if is_newer:
        raise NomenError("the model was written by a later release; upgrade nomen", folder)
    return manifest
