"""Readies trained weights for being stored as 8-bit integers."""

import torch

from nomen.neural.network import Network

_STEPS = 127


@torch.no_grad()
def dither(network: Network, seed: int) -> None:
    """A short training moves most weights by less than half a step, and plain rounding would put those back.

    With half a step of noise either way, each is rounded up or down by chance, and keeps its change on average.
    """
    generator = torch.Generator().manual_seed(seed)
    for weight in network.encoder.parameters():
        if weight.requires_grad and weight.dim() == 2:
            largest = weight.abs().amax(1, keepdim=True)
            noise = (torch.rand(weight.shape, generator=generator) - 0.5).to(weight.device) * largest / _STEPS
            # A row's largest weight sets its step, and stays.
            weight.copy_((weight + noise * (weight.abs() < largest)).clamp(-largest, largest))
