"""Traces the torch network into ONNX graphs that hold no weights. Those are given at load, from the model's file."""

import copy
import io
import json
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import Any

import onnx
import torch
from kitoken import Kitoken
from torch import nn

from nomen.errors import NomenError
from nomen.neural.folder import FLOAT_GRAPH, GRAPH_FACTS, INTEGER_GRAPH, first_line
from nomen.neural.network import Network, vectors
from nomen.neural.pieces import Batch
from nomen.neural.quantising import given_at_load, in_integers
from nomen.storage.cache import cached

_OPSET = 20
_CODE = [Path(__file__).with_name(name) for name in ("network.py", "export.py", "quantising.py")]


class _Unpadded(nn.Module):
    """The heads are an input, stacked, so that the graph does not depend on what the model has learned."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = copy.deepcopy(encoder).cpu()
        # The fused kinds are traced with guards for padding, of which there is none.
        self.encoder.set_attn_implementation("eager")

    def forward(
        self, ids: torch.Tensor, first: torch.Tensor, last: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor
    ) -> torch.Tensor:
        """Sentences of one length give a row for each word, and then one for each sentence."""
        batch = Batch(ids, torch.ones_like(ids, dtype=torch.bool), first, last)
        return torch.cat(vectors(self.encoder, batch)) @ weight + bias


def graph_files(network: Network) -> dict[str, bytes]:
    """By name in a model's folder."""
    try:
        with _quiet():
            Kitoken.from_tokenizers(network.pieces.tokenizer.to_str().encode())
            settings = network.encoder.config.to_json_string(), torch.__version__
            weights, graphs = cached("graph", _CODE, settings, lambda: _graphs(network))
    except Exception as error:  # Tracing fails in many ways, and a trained model must not be lost for it.
        raise NomenError(f"the model runs only with the extra neural: {first_line(error)}") from None
    facts = {"window": network.window, "marks": network.pieces.marks._asdict(), "weights": weights}
    return graphs | {GRAPH_FACTS: json.dumps(facts).encode() + b"\n"}


def _graphs(network: Network) -> tuple[list[str], dict[str, bytes]]:
    model, weights = _traced(network)
    graph = model.graph
    # The exporter's notes hold the paths of this machine's source files.
    parts: list[Any] = [model, graph, *graph.node, *graph.input, *graph.output, *graph.initializer, *graph.value_info]
    for part in parts:
        part.ClearField("metadata_props")
    used = {name for node in graph.node for name in node.input}
    inputs = [each for each in graph.input if each.name not in weights]
    graph.ClearField("input")
    graph.input.extend(inputs)
    weights = {name: weight for name, weight in weights.items() if name in used}
    graph.initializer.extend(given_at_load(name, *weight) for name, weight in weights.items())
    graphs = {FLOAT_GRAPH: model, INTEGER_GRAPH: in_integers(model, weights)}
    return list(weights), {name: each.SerializeToString() for name, each in graphs.items()}


def _traced(network: Network) -> tuple[onnx.ModelProto, dict[str, tuple[int, list[int]]]]:
    """The graph with its weights as inputs, and the type and shape of each."""
    from onnxscript.optimizer import optimize

    module, free = _Unpadded(network.encoder).eval(), torch.export.Dim.DYNAMIC
    heads = torch.zeros(network.encoder.config.hidden_size, 5), torch.zeros(5)
    example = torch.arange(14).view(2, 7), torch.arange(3), torch.arange(3), *heads
    shapes = {0: free, 1: free}, {0: free}, {0: free}, {1: free}, {0: free}
    program: Any = torch.onnx.export(
        module, example, dynamic_shapes=shapes, opset_version=_OPSET, optimize=False, verbose=False
    )
    graph = program.model.graph
    # As inputs they are not folded into the graph's constants.
    weights = [graph.initializers.pop(name) for name in module.state_dict() if name in graph.initializers]
    for weight in weights:
        weight.const_value = None
        graph.inputs.append(weight)
    optimize(program.model)
    return program.model_proto, {each.name: (int(each.dtype), list(each.shape)) for each in weights}


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter tells of its own dependencies, which is nothing that a user can act on."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(before)
