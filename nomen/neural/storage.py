"""Writes a torch network to a model's folder, and reads it back."""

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
from nomen.neural.export import graph_files
from nomen.neural.folder import CONFIG, FORMAT, SCALES, TOKENIZER, WEIGHTS, read_manifest, told_if_damaged
from nomen.neural.network import Network
from nomen.neural.pieces import Pieces
from nomen.neural.quantising import is_quantised, quantise
from nomen.notes import note
from nomen.storage.files import whole_file


def save(network: Network, folder: Path, *, compact: bool, training: dict[str, Any]) -> None:
    tensors = {}
    for name, tensor in network.state_dict().items():
        tensor = tensor.cpu().contiguous()
        if compact and is_quantised(name, tensor.shape):
            tensors[name], tensors[name + SCALES] = quantise(tensor)
        else:
            tensors[name] = tensor.half() if tensor.is_floating_point() else tensor
    tasks = [asdict(task) for task in network.tasks.values()]
    manifest = {"format": FORMAT, "compact": compact, "tasks": tasks, "training": training}
    files = {
        WEIGHTS: safetensors.torch.save(tensors),
        CONFIG: network.encoder.config.to_json_string().encode(),
        TOKENIZER: network.pieces.tokenizer.to_str().encode(),
    }
    try:
        files |= graph_files(network)
    except NomenError as fault:
        note(fault.cause, str(folder))
    # The manifest comes last, since it makes the folder a model.
    write(folder, files | {MANIFEST: json.dumps(manifest, ensure_ascii=False, indent=1).encode() + b"\n"})


def write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        with whole_file(folder / name) as out:
            out.write(content)


def load(folder: Path) -> Network:
    tasks = read_manifest(folder).tasks
    with told_if_damaged(folder):
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        pieces = Pieces(Tokenizer.from_file(str(folder / TOKENIZER)), config.pad_token_id or 0)
        encoder = AutoModel.from_config(  # type: ignore[no-untyped-call]
            config, dtype=torch.float32, trust_remote_code=False
        )
        network = Network(without_pooler(encoder), pieces, tasks)
        stored = safetensors.torch.load_file(folder / WEIGHTS)
        network.load_state_dict({name: stored[name] * stored.get(name + SCALES, 1) for name in network.state_dict()})
    return network.eval()


def without_pooler(encoder: Any) -> Any:
    if getattr(encoder, "pooler", None) is not None:
        encoder.pooler = None
    return encoder
