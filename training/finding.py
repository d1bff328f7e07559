"""Teaches the first network where top faces are, and how they lie."""
# mypy: allow-subclassing-any

import math

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from kismet_table.vision.pose import POSE_NUMBERS, QUARTER_TURNS, Array, Pose
from kismet_table.vision.reader import finder
from kismet_table.vision.reader.finder import BODY, CELL, POSE, SIDE_ON, TOP, USUAL_EDGE, cell_poses
from training.augment import Retake
from training.labels import Role, poses_of
from training.networks import finder_net, surprise
from training.pool import Deck, Pool
from training.scenes import SIDE

PATCH = 96
MOSAIC = 4  # patches down and across
TOPS = 12  # the most that a scene has
CELLS = cell_poses(*np.indices((PATCH // CELL,) * 2).reshape(2, -1))
ORIGIN = Pose(np.zeros(2), CELLS.axes, CELLS.normal)
FINDABLE, GONE = 0.5, 0.9  # shares of a face that are hidden; between them, either answer is right
ON_FACE, OFF_FACE = 0.27, 0.5  # edges from its center; likewise
POSE_WEIGHTS = [1, 1, 1, 1.2, 1.2, 0.2, 0.2, 0.6, 0.6]


class Finding(nn.Module):
    def __init__(self, pool: Pool, batch: int) -> None:
        super().__init__()
        self.network, self._retake = finder_net(), Retake()
        self._pool, self._batch, self._deck = pool, batch, Deck(pool, 1)
        self.pixels = nn.Buffer(torch.from_numpy(np.indices((PATCH, PATCH), np.float32).T.copy()))
        self.cells = nn.Buffer(torch.from_numpy(CELLS.at).float())
        self.pose_weights = nn.Buffer(torch.tensor(POSE_WEIGHTS))

    def shuffle_in(self, slots: slice) -> None:
        self._deck.shuffle_in(slots)

    def deal(self, rng: Generator) -> dict[str, Array]:
        """Which part of which scene each patch shows, and the faces to find in it."""
        slots, _ = self._deck.deal(rng, self._batch)
        labels = self._pool.labels[slots, :TOPS]
        linear, shift = _random_warps(rng, labels["upright"][:, 0])
        tops = (labels["role"] <= Role.FRONT) & (labels["hidden"] < GONE)
        patches = tops.nonzero()[0]
        faces = poses_of(labels[tops]).moved(linear[patches], shift[patches])

        def spread(values: Array) -> Array:
            each = np.zeros((*tops.shape, *values.shape[1:]), np.float32)
            each[tops] = values
            return each

        at, back = spread(faces.at), np.linalg.inv(linear)
        inside = np.all((at > 0) & (at < PATCH - 1), axis=-1)
        return {
            "slots": slots,
            "to scene": np.concatenate([back, -back @ shift[..., None]], axis=-1),
            "recolored": rng.random(self._batch) < 0.4,
            "at": at,
            "inverse": spread(faces.inverse),
            "pose": spread(ORIGIN.encode(faces)),
            "shown": tops,
            "findable": tops & inside & (labels["hidden"] < FINDABLE) & ~labels["faint"],
            "side on": labels["role"] == Role.FRONT,
        }

    def forward(self, dealt: dict[str, Tensor]) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
        """The losses by name, and what `mark` and `temptations` need to know."""
        patches = self._pool.sample(dealt["slots"], dealt["to scene"], self.pixels, channels=4)
        answers = self._answer(even_out(self._retake(patches[:, :3], dealt["recolored"])))
        bodies = functional.avg_pool2d(patches[:, 3:], CELL).flatten(1) / 255
        faces, shares, clear = self._assign(dealt)

        present = (shares > 0).float()
        focus = (
            answers[..., TOP].sigmoid() - present
        ).abs().detach() + 0.03  # spend little on the easy cells
        # Guessing at dice that cannot be seen would put phantoms on every table.
        focus = torch.minimum(focus, 1.1 - 0.5 * present)
        missed = ((shares + clear) * focus * surprise(answers[..., TOP], present)).sum(1) / 4

        truth = dealt["pose"].gather(1, faces[..., None].expand(-1, -1, POSE_NUMBERS))
        truth[..., :2] -= self.cells / (USUAL_EDGE * truth[..., 2:3].exp())
        misplaced = functional.smooth_l1_loss(answers[..., POSE], truth, beta=0.04, reduction="none")
        side_on = surprise(answers[..., SIDE_ON], dealt["side on"].gather(1, faces))
        losses = {
            "top": missed.mean(),
            "place": 0.12 * (shares * (misplaced * self.pose_weights).sum(-1)).sum(1).mean(),
            "body": 1.5 * surprise(answers[..., BODY], bodies).mean(),
            "side on": 0.15 * (shares * side_on).sum(1).mean(),
        }
        cells = answers[..., TOP].masked_fill(~clear, -math.inf).argmax(1)
        mistakes = answers.gather(1, cells[:, None, None].expand(-1, -1, POSE.stop))[:, 0]
        return losses, {"missed": missed, "cells": cells, "mistakes": mistakes}

    def mark(self, dealt: dict[str, Array], marks: dict[str, Array]) -> None:
        self._deck.mark((dealt["slots"], np.zeros(self._batch, int)), marks["missed"])

    def _answer(self, planes: Tensor) -> Tensor:
        """For each patch and cell. Patches are joined, or every cell would see a border."""
        cells = PATCH // CELL
        mosaics = planes.view(-1, MOSAIC, MOSAIC, 3, PATCH, PATCH).permute(0, 1, 4, 2, 5, 3)
        answers = self.network(mosaics.reshape(-1, MOSAIC * PATCH, MOSAIC * PATCH, 3).permute(0, 3, 1, 2))
        parted = answers.reshape(-1, POSE.stop, MOSAIC, cells, MOSAIC, cells).permute(0, 2, 4, 3, 5, 1)
        return parted.reshape(len(planes), cells * cells, POSE.stop)

    def _assign(self, dealt: dict[str, Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        """For each cell: the face that it must find, its share in that, and whether it must find none."""
        xs, ys = (self.cells - dealt["at"][:, :, None]).unbind(-1)
        a, b, c, d = dealt["inverse"].flatten(2)[..., None].unbind(2)
        along, across = torch.hypot(a * xs + b * ys, c * xs + d * ys), torch.maximum(xs.abs(), ys.abs())
        on_face = ((along < ON_FACE) | (across <= CELL / 2)) & dealt["findable"][..., None]
        near = ((along < OFF_FACE) | (across < 0.8 * CELL)) & dealt["shown"][..., None]
        faces = along.masked_fill(~on_face, math.inf).min(1).indices
        shares = on_face.sum(2).clamp(min=1).pow(-0.8).gather(1, faces) * on_face.any(1)
        return faces, shares, ~near.any(1)


def temptations(dealt: dict[str, Array], marks: dict[str, Array]) -> tuple[Array, Pose]:
    """Scenes' slots, and the place in each that was most like a top face and is none. The worst are first."""
    order = np.argsort(-marks["mistakes"][:, TOP])
    cells = Pose(CELLS.at[marks["cells"][order]], CELLS.axes, CELLS.normal)
    matrices = dealt["to scene"][order]
    poses = cells.decode(marks["mistakes"][order, POSE])
    return dealt["slots"][order], poses.moved(matrices[..., :2], matrices[..., 2])


def even_out(pictures: Tensor) -> Tensor:
    """`finder.even_out`, for many pictures at once."""
    levels = (pictures / finder.DARK).log1p_().mul_(255 / math.log1p(255 / finder.DARK))
    gray = 0.114 * levels[:, :1] + 0.587 * levels[:, 1:2] + 0.299 * levels[:, 2:]
    reach = finder.AROUND // 2
    sums = functional.pad(gray, [reach + 1, reach] * 2, mode="reflect")
    for _ in range(2):
        running = sums.cumsum(3)
        sums = (running[..., finder.AROUND :] - running[..., : -finder.AROUND]).mT.contiguous()
    return levels.sub_(sums / finder.AROUND**2).div_(finder.LEVELS)


def _random_warps(rng: Generator, upright: Array) -> tuple[Array, Array]:
    """From a scene's pixels to a patch's: a zoom, a mirror, a turn, and at times the wrong proportions."""
    count = len(upright)
    sides = np.rint(PATCH * (SIDE / PATCH) ** rng.uniform(-0.25, 1.3, count).clip(0, 1))[:, None]
    stretch = np.exp(rng.uniform(-0.22, 0.22, count) * (rng.random(count) < 0.12))
    scales = np.column_stack([stretch * rng.choice([-1, 1], count), 1 / stretch])
    warps = QUARTER_TURNS[rng.integers(4, size=count) * ~upright] * scales[:, None]
    aside = np.rint(rng.uniform(-1, 1, (count, 2)) * ((sides - PATCH) / 2 + 3))
    linear, middles = warps * sides[..., None] / SIDE, (SIDE - 1) / 2 + aside * SIDE / sides
    return linear, (PATCH - 1) / 2 - (linear @ middles[..., None])[..., 0]
