"""Cheap changes that make one drawn scene into many."""
# mypy: allow-subclassing-any

import itertools
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional


class Retake(nn.Module):
    """Pictures as other cameras give them. Unless one is recolored, its inks keep their names."""

    def __init__(self) -> None:
        super().__init__()
        self.swaps = nn.Buffer(torch.eye(3)[torch.tensor(list(itertools.permutations(range(3))))])
        # On a processor the lessons run side by side, and would race for the common generator's numbers.
        self._own = torch.Generator().manual_seed(int(torch.randint(2**31, ())))

    def get_extra_state(self) -> Tensor:
        return self._own.get_state()

    def set_extra_state(self, state: Tensor) -> None:
        self._own.set_state(state)

    def forward(self, pictures: Tensor, recolored: Tensor) -> Tensor:
        pictures = self._mix_colors(pictures, recolored.view(-1, 1, 1, 1)).clamp_(0, 255)
        for share, change in ((0.25, self._bend_tones), (0.2, self._refocus), (0.13, self._add_grain)):
            self._change_some(pictures, share, change)
        return pictures.clamp_(0, 255).round_()

    def _change_some(self, pictures: Tensor, share: float, change: Callable[[Tensor], Tensor]) -> None:
        chosen = self._uniform(pictures).flatten().topk(round(share * len(pictures))).indices
        pictures.index_copy_(0, chosen, change(pictures.index_select(0, chosen)))

    def _mix_colors(self, pictures: Tensor, recolored: Tensor) -> Tensor:
        mild = self.swaps[0, ..., None] + 0.02 * self._normal(pictures, 3, 3)
        swaps = self.swaps[self._uniform(pictures, 0, 5.999).flatten().long(), ..., None]
        saturation = self._uniform(pictures, 0, 1.6)
        wild = (saturation * swaps + (1 - saturation) / 3) * (0.1 * self._normal(pictures, 1, 3)).exp()
        gain = ((0.11 + 0.11 * recolored) * self._normal(pictures) - 0.04).exp()
        mixing = torch.where(recolored, wild, mild) * gain
        black = (4 + 6 * recolored) * self._normal(pictures) + 1.5 * self._normal(pictures, 3)
        return torch.baddbmm(black[..., 0], mixing[..., 0], pictures.flatten(2)).view(pictures.shape)

    def _bend_tones(self, pictures: Tensor) -> Tensor:
        return 255 * (pictures / 255) ** self._uniform(pictures, -0.32, 0.32).exp()

    def _refocus(self, pictures: Tensor) -> Tensor:
        soft = functional.avg_pool2d(pictures, 3, 1, 1, count_include_pad=False)
        return pictures.lerp(soft, self._uniform(pictures, -0.8, 0.7))

    def _add_grain(self, pictures: Tensor) -> Tensor:
        """A webcam's, in a dim room: fine in brightness, with coarser blotches of color."""
        side = pictures.shape[-1]
        coarse = self._normal(pictures, 3, side // 2, side // 2)
        blotches = functional.interpolate(coarse, scale_factor=2, mode="bilinear")
        level = pictures.mean((2, 3), True).amax(1, True) + 20
        strength = self._uniform(pictures, -4.2, -2.6).exp() * level
        return pictures + (self._normal(pictures, 1, side, side) + 0.7 * blotches) * strength

    def _uniform(self, pictures: Tensor, low: float = 0, high: float = 1) -> Tensor:
        return pictures.new_empty(len(pictures), 1, 1, 1).uniform_(low, high, generator=self._generator)

    def _normal(self, pictures: Tensor, *shape: int) -> Tensor:
        return pictures.new_empty(len(pictures), *(*shape, 1, 1, 1)[:3]).normal_(generator=self._generator)

    @property
    def _generator(self) -> torch.Generator | None:
        return None if self.swaps.is_cuda else self._own
