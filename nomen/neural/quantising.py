"""A compact model's 8-bit weights, and the graph that computes with them as they are stored."""

import copy
from collections.abc import Collection, Iterator, Sequence

import numpy as np
import torch
from onnx import ModelProto, NodeProto, TensorProto, numpy_helper
from onnx.helper import make_node, make_opsetid

from nomen.neural.folder import SCALES, WEIGHTS

_LARGEST_WEIGHT = 127
# A processor without VNNI sums pairs of products in 16 bits, which inputs of the full range would overflow.
_LARGEST_INPUT = 63
_CONSTANTS = {
    "int8.step": np.float32(1 / _LARGEST_INPUT),
    "int8.zero": np.uint8(_LARGEST_INPUT + 1),
    "int8.last_axis": np.array([-1], np.int64),
}
_RUNTIMES_OWN = "com.microsoft"


def is_quantised(name: str, shape: Sequence[int]) -> bool:
    return len(shape) == 2 and name.startswith("encoder.") and "token_type" not in name


def quantise(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """A matrix as integers, and each row's scale."""
    scales = weight.abs().amax(1, keepdim=True).clamp_min(1e-12) / _LARGEST_WEIGHT
    return (weight / scales).round().to(torch.int8), scales


def given_at_load(name: str, data_type: int, shape: Sequence[int]) -> TensorProto:
    tensor = TensorProto(name=name, data_type=data_type, dims=shape, data_location=TensorProto.EXTERNAL)
    tensor.external_data.add(key="location", value=WEIGHTS)
    return tensor


def in_integers(floating: ModelProto, weights: Collection[str]) -> ModelProto:
    model = copy.deepcopy(floating)
    graph = model.graph
    matrices = {
        each.name: each for each in graph.initializer if each.name in weights and is_quantised(each.name, each.dims)
    }
    for name, matrix in matrices.items():
        matrix.data_type = TensorProto.INT8
        graph.initializer.append(given_at_load(name + SCALES, TensorProto.FLOAT, [matrix.dims[0], 1]))
    graph.initializer.extend(numpy_helper.from_array(np.asarray(value), name) for name, value in _CONSTANTS.items())
    # Layers that read the same input round it once.
    nodes = {node.output[0]: node for node in _rewritten(floating.graph.node, matrices)}
    graph.ClearField("node")
    graph.node.extend(_needed(list(nodes.values()), {output.name for output in graph.output}))
    model.opset_import.append(make_opsetid(_RUNTIMES_OWN, 1))
    return model


def _rewritten(nodes: Sequence[NodeProto], matrices: Collection[str]) -> Iterator[NodeProto]:
    transposed = {n.output[0]: n.input[0] for n in nodes if n.op_type == "Transpose" and n.input[0] in matrices}
    for node in map(copy.deepcopy, nodes):
        if node.op_type == "MatMul" and node.input[1] in transposed:
            yield from _product(node.input[0], transposed[node.input[1]], node.output[0])
        elif node.op_type == "Gather" and node.input[0] in matrices and not any(a.i for a in node.attribute):
            rows = f"{node.output[0]}.rows"
            yield from (make_node("Gather", [node.input[0] + end, node.input[1]], [rows + end]) for end in ("", SCALES))
            yield from _as_floats(rows, node.output[0])
        else:
            for place, name in enumerate(node.input):
                if name in matrices:
                    node.input[place] = f"{name}.whole"
                    yield from _as_floats(name, node.input[place])
            yield node


def _product(given: str, matrix: str, result: str) -> Iterator[NodeProto]:
    """Each piece is scaled by itself, where ONNX Runtime's own quantisation has one scale for them all."""
    yield make_node("Abs", [given], [f"{given}.abs"])
    yield make_node("ReduceMax", [f"{given}.abs", "int8.last_axis"], [f"{given}.size"])
    # A row of zeros gives any integers, and its size makes their product zero.
    yield make_node("Div", [given, f"{given}.size"], [f"{given}.share"])
    yield make_node("QuantizeLinear", [f"{given}.share", "int8.step", "int8.zero"], [f"{given}.int"])
    yield make_node("Transpose", [matrix], [f"{matrix}.T"])
    yield make_node("Reshape", [matrix + SCALES, "int8.last_axis"], [f"{matrix}.scales"])
    inputs = [f"{given}.int", f"{matrix}.T", "int8.step", f"{matrix}.scales", "int8.zero"]
    yield make_node("MatMulIntegerToFloat", inputs, [f"{result}.product"], domain=_RUNTIMES_OWN)
    yield make_node("Mul", [f"{result}.product", f"{given}.size"], [result])


def _as_floats(integers: str, result: str) -> Iterator[NodeProto]:
    yield make_node("Cast", [integers], [f"{integers}.float"], to=TensorProto.FLOAT)
    yield make_node("Mul", [f"{integers}.float", integers + SCALES], [result])


def _needed(nodes: list[NodeProto], wanted: set[str]) -> list[NodeProto]:
    kept = []
    for node in reversed(nodes):
        if wanted.intersection(node.output):
            kept.append(node)
            wanted.update(node.input)
    return kept[::-1]
