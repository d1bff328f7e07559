"""Cheap changes that make one drawn scene into many."""
# mypy: allow-subclassing-any

import itertools

import torch
from torch import Tensor, nn
from torch.nn import functional


class Retake(nn.Module):
    """Pictures as other cameras give them. Unless one is recolored, its inks keep their names."""

    def __init__(self) -> None:
        super().__init__()
        self.swaps = nn.Buffer(torch.eye(3)[torch.tensor(list(itertools.permutations(range(3))))])

    def forward(self, pictures: Tensor, recolored: Tensor) -> Tensor:
        count, device, recolored = len(pictures), pictures.device, recolored.view(-1, 1, 1, 1)

        def uniform(low: float = 0, high: float = 1) -> Tensor:
            return low + (high - low) * torch.rand(count, 1, 1, 1, device=device)

        def normal(*shape: int) -> Tensor:
            return torch.randn(count, *(*shape, 1, 1, 1)[:3], device=device)

        mixing, saturation = self.swaps[0, ..., None] + 0.02 * normal(3, 3), uniform(0, 1.6)
        swaps = self.swaps[torch.randint(6, (count,), device=device), ..., None]
        wild = (saturation * swaps + (1 - saturation) / 3) * (0.1 * normal(1, 3)).exp()
        mixing = torch.where(recolored, wild, mixing) * ((0.11 + 0.11 * recolored) * normal() - 0.04).exp()
        mixed = (4 + 6 * recolored) * normal() + 1.5 * normal(3)
        for channel in range(3):
            mixed = torch.addcmul(mixed, mixing[:, :, channel, None], pictures[:, channel, None])
        pictures = 255 * (mixed / 255).clamp(0, 1) ** (uniform(-0.32, 0.32) * (uniform() < 0.25)).exp()

        soft = functional.avg_pool2d(pictures, 3, 1, 1, count_include_pad=False)
        pictures = pictures.lerp(soft, uniform(-0.8, 0.7) * (uniform() < 0.2))
        # A webcam's grain in a dim room: fine in brightness, with coarser blotches of color.
        side = pictures.shape[-1]
        blotches = functional.interpolate(normal(3, side // 2, side // 2), scale_factor=2, mode="bilinear")
        strength = uniform(-4.2, -2.6).exp() * (pictures.mean((2, 3), True).amax(1, True) + 20)
        grain = (normal(1, side, side) + 0.7 * blotches) * (strength * (uniform() < 0.13))
        return (pictures + grain).clamp(0, 255).round()
