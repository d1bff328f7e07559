"""The scenes that the networks are learning from. Fresh ones keep taking the places of the oldest."""
# mypy: allow-subclassing-any

import os
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from kismet_table.vision.pose import Array, Pose
from training.labels import LABEL, Role, thing_label
from training.photos import load_photos
from training.scenes import SIDE, draw_scene

LABELS = 40  # for each scene, in the order of their roles
NOTHING = thing_label(Pose(np.zeros(2), np.eye(2), np.zeros(2)))
NOTHING["role"] = Role.NOTHING

Shard = tuple[Tensor, Array]


class Pool:
    def __init__(self, size: int, device: torch.device, added: int = 0) -> None:
        """A run that goes on has `added` scenes already, and fills the pool again from there."""
        self.pictures = torch.empty((size, SIDE, SIDE, 4), dtype=torch.uint8, device=device)
        self.labels = np.empty((size, LABELS), LABEL)
        self._added = added

    def __len__(self) -> int:
        return min(self._added, len(self.labels))

    def add(self, shard: Shard) -> slice:
        """Returns where they went. The pool's size is a multiple of a shard's."""
        pictures, labels = shard
        start = self._added % len(self.labels)
        slots = slice(start, start + len(labels))
        self.pictures[slots].copy_(pictures, non_blocking=True)
        self.labels[slots] = labels
        self._added += len(labels)
        return slots

    def sample(self, slots: Tensor, matrices: Tensor, places: Tensor, channels: int) -> Tensor:
        """From each scene, the pixels to which its matrix takes a grid of places."""
        if not self.pictures.is_cuda:
            return self._remap(slots.numpy(), matrices.numpy(), places.numpy(), channels)
        linear, shift = matrices[:, None, None, :, :2], matrices[:, None, None, :, 2]
        pixels = linear[..., 0] * places[..., :1] + linear[..., 1] * places[..., 1:] + shift
        scenes = self.pictures[slots][..., :channels].permute(0, 3, 1, 2).float()
        grid = (2 * pixels + 1) / SIDE - 1
        return torch.nn.functional.grid_sample(scenes, grid, padding_mode="border", align_corners=False)

    def _remap(self, slots: Array, matrices: Array, places: Array, channels: int) -> Tensor:
        """The same by OpenCV, which on a processor is several times as quick."""
        scenes, (rows, columns) = self.pictures.numpy(), places.shape[:2]
        sampled = np.empty((len(slots), channels, rows, columns), np.float32)
        for planes, slot, matrix in zip(sampled, slots, matrices, strict=True):
            pixels = cv2.transform(places, matrix)
            picture = cv2.remap(scenes[slot], pixels, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            planes[:] = cv2.split(picture)[:channels]
        return torch.from_numpy(sampled)


class Deck(nn.Module):
    """Deals examples from the pool, and those that went badly more often."""

    PATIENCE = 0.6  # the odds of one that is mastered, where an average one has 1 more

    def __init__(self, pool: Pool, each: int) -> None:
        """A scene has up to `each` examples, which are named by its slot and their column."""
        super().__init__()
        self._pool, self._odds = pool, np.zeros((len(pool.labels), each), np.float32)

    def get_extra_state(self) -> Tensor:
        return torch.from_numpy(self._odds)

    def set_extra_state(self, state: Tensor) -> None:
        self._odds[:] = state.numpy()

    def shuffle_in(self, slots: slice, usable: Array | bool = True) -> None:
        self._odds[slots] = np.multiply(usable, 1 + self.PATIENCE)

    def deal(self, rng: Generator, count: int) -> tuple[Array, Array]:
        each = self._odds.shape[1]
        drawn = rng.integers(len(self._pool) * each, size=count * max(each, 4))
        bounds = np.cumsum(self._odds.take(drawn), dtype=float)
        return np.divmod(drawn[bounds.searchsorted((np.arange(count) + 0.5) / count * bounds[-1])], each)

    def mark(self, dealt: tuple[Array, Array], losses: Array) -> None:
        # The cap keeps examples that nobody could read from taking over.
        relative = np.minimum(losses / (losses.mean() + 1e-6), 3) + self.PATIENCE
        self._odds[dealt] = (self._odds[dealt] + 2 * relative) / 3 * (self._odds[dealt] > 0)


class _Shards(Dataset[Shard]):
    def __init__(self, seed: int, size: int, photos: Path) -> None:
        self._seed, self._size, self._photos = seed, size, photos

    def __getitem__(self, index: int) -> Shard:
        cv2.setNumThreads(1)
        pictures, labels = [], np.full((self._size, LABELS), NOTHING)
        for row, number in zip(labels, range(index * self._size, (index + 1) * self._size), strict=True):
            picture, drawn = draw_scene(self._seed, number, load_photos(self._photos))
            pictures.append(picture)
            row[: len(drawn)] = drawn[np.argsort(drawn["role"], stable=True)][:LABELS]
        return torch.from_numpy(np.array(pictures)), labels


def draw_shards(seed: int, size: int, numbers: range, photos: Path, device: torch.device) -> Iterator[Shard]:
    """In order, from every core but the one that deals. Of two, both draw while it waits."""
    shards = DataLoader(
        _Shards(seed, size, photos),
        batch_size=None,
        sampler=numbers,
        collate_fn=tuple,
        num_workers=max(2, (os.cpu_count() or 1) - 1),
        prefetch_factor=6,
        pin_memory=device.type == "cuda",
    )
    yield from shards
