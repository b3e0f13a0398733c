"""Weights as 8-bit integers: a quarter of the size, and several times the speed on a processor."""

import torch
from torch import nn

_LARGEST = 127
# The product's scale, zero and type, and no operation after it.
_PLAIN_OUTPUT: tuple[object, ...] = (1.0, 0, torch.float32, "none", [], "")


def quantise(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """A matrix as integers, and each row's scale."""
    scales = weight.abs().amax(1, keepdim=True).clamp_min(1e-12) / _LARGEST
    return (weight / scales).round().to(torch.int8), scales


class IntegerLinear(nn.Module):
    """Scales each token by itself, so that its result does not depend on the rest of the batch."""

    def __init__(self, linear: nn.Linear, largest: int) -> None:
        super().__init__()
        integers, scales = quantise(linear.weight.data)
        self._weight = torch.ops.onednn.qlinear_prepack(integers, None)
        self._scales = scales.flatten() / largest
        self._zeros = torch.zeros(len(scales), dtype=torch.long)
        self._bias = torch.zeros(len(scales)) if linear.bias is None else linear.bias.data
        # The kernel takes unsigned inputs, and the cast to those rounds down.
        self._largest, self._zero = largest, largest + 1
        self._shift = torch.tensor(self._zero + 0.5)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.flatten(0, -2)
        sizes = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_min_(1e-12)
        integers = torch.addcmul(self._shift, rows, self._largest / sizes).to(torch.uint8)
        weights = (self._weight, self._scales, self._zeros, None)
        product = torch.ops.onednn.qlinear_pointwise(integers, 1.0, self._zero, *weights, *_PLAIN_OUTPUT)
        return torch.addcmul(self._bias, product, sizes, out=product).view(*inputs.shape[:-1], -1)


def compute_in_integers(encoder: nn.Module) -> None:
    """Swaps the linear layers, where the processor has the instructions for it."""
    capabilities = torch.cpu.get_capabilities()
    if not capabilities.get("avx2") or not torch.backends.mkldnn.is_available():  # type: ignore[no-untyped-call]
        return
    # Without VNNI, pairs of products are summed in 16 bits, which full-range inputs would overflow.
    has_vnni = capabilities.get("avx512_vnni") and torch.backends.cpu.get_cpu_capability() == "AVX512"
    for parent in list(encoder.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, IntegerLinear(child, _LARGEST if has_vnni else _LARGEST // 2))
