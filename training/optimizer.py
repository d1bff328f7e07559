"""Kernels step along their whitened momentum, as in Muon, and biases as in Adam.

PyTorch's own Muon whitens in half precision, which most processors only emulate.
"""

import math

import torch
from torch import Tensor, nn

KERNEL_RATE = 4e-4  # of each filter's size. Batch norms are folded into them, so their sizes differ widely
BIAS_RATE = 2e-4
MOMENTUM = 0.95
FAINTEST = 1e-4  # a direction with less power than this, against the strongest, is not made louder


class Optimizer:
    def __init__(self, networks: nn.Module) -> None:
        self._kernels = [weights for weights in networks.parameters() if weights.ndim > 1]
        self._sizes = [k.detach().flatten(1).square().mean(1, keepdim=True).sqrt() for k in self._kernels]
        self._momenta = [torch.zeros_like(kernel.flatten(1)) for kernel in self._kernels]
        self._adam = torch.optim.Adam([weights for weights in networks.parameters() if weights.ndim == 1])

    def step(self, share: float) -> None:
        """At this share of the full learning rates."""
        self._adam.param_groups[0]["lr"] = share * BIAS_RATE
        self._adam.step()
        for kernel, sizes, momentum in zip(self._kernels, self._sizes, self._momenta, strict=True):
            gradient = sizes * kernel.grad.flatten(1)
            way = _whitened(gradient.lerp(momentum.lerp_(gradient, 1 - MOMENTUM), MOMENTUM))
            kernel.data -= (share * KERNEL_RATE * sizes * way).view(kernel.shape)


def _whitened(way: Tensor) -> Tensor:
    """With all its singular values alike, and entries of about 1."""
    if len(way) > way.shape[1]:
        return _whitened(way.T).T.contiguous()
    powers, directions = torch.linalg.eigh(way @ way.T)
    gains = (powers + FAINTEST * powers[-1] + 1e-20).rsqrt() * math.sqrt(way.shape[1])
    return directions * gains @ directions.T @ way
