"""Teaches the first network where top faces are, and how they lie."""
# mypy: allow-subclassing-any

import math

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import QUARTER_TURNS, Array, Pose
from kismet_table.vision.reader.finder import BODY, CELL, POSE, SIDE_ON, TOP, cell_poses, even_out
from training.augment import retake
from training.fit import Deck, answer
from training.labels import Role, poses_of
from training.palette import between
from training.scenes import SIDE, Scenes

PATCH = 96
BATCH = 24
MOSAIC = (3, 4)  # patches down and across
NOVICE_STEPS = 10_000
CELLS = cell_poses(*np.indices((PATCH // CELL,) * 2).reshape(2, -1))
FINDABLE, GONE = 0.5, 0.9  # shares of a face that are hidden; between them, either answer is right
ON_FACE, OFF_FACE = 0.27, 0.5  # edges from its center; likewise
POSE_WEIGHTS = torch.tensor([1, 1, 1, 1.2, 1.2, 0.2, 0.2, 0.6, 0.6])


class Finding(nn.Module):
    """A novice learns to find every die. Later lessons are more like whole frames, which are mostly table."""

    def __init__(self, scenes: Scenes) -> None:
        super().__init__()
        self._scenes, self._deck = scenes, Deck(len(scenes.pictures), patience=0.7)

    def forward(self, network: nn.Module, rng: Generator, step: int) -> dict[str, Tensor]:
        novice = step <= NOVICE_STEPS
        dealt = self._deck.deal(rng, BATCH)
        pictures, bodies, groups = zip(*(self._patch(rng, index, novice) for index in dealt), strict=True)
        answers = (answer if novice else _answer_in_mosaics)(network, np.array(pictures)).flatten(2)
        labels, patches = (
            np.concatenate(groups),
            np.repeat(np.arange(BATCH), [len(group) for group in groups]),
        )
        poses = poses_of(labels)
        dice, cells, weights, ignored = _assign(labels, poses)

        present, weight = (
            torch.zeros(BATCH, len(CELLS.at)),
            torch.full((BATCH, len(CELLS.at)), 0.4 if novice else 1.0),
        )
        weight[patches[ignored[0]], ignored[1]] = 0
        present[patches[dice], cells], weight[patches[dice], cells] = 1, weights
        focus = (answers[:, TOP].sigmoid() - present).abs().detach() + 0.03  # spend little on the easy cells
        if not novice:  # guessing at dice that cannot be seen would put phantoms on every table
            focus = torch.minimum(focus, 1.1 - 0.6 * present)
        missed = (weight * focus * _surprise(answers[:, TOP], present)).sum(1) / 4
        self._deck.mark(dealt, missed)

        found, share = answers[patches[dice], :, cells], weights / (4 * BATCH)
        truth = torch.from_numpy(Pose(CELLS.at[cells], CELLS.axes, CELLS.normal).encode(poses[dice])).float()
        misplaced = (
            functional.smooth_l1_loss(found[:, POSE], truth, beta=0.04, reduction="none") @ POSE_WEIGHTS
        )
        side_on = torch.from_numpy(labels["role"][dice] == Role.FRONT).float()
        return {
            "top": missed.mean(),
            "pose": 0.7 * share @ misplaced,
            "body": 1.5
            * _surprise(answers[:, BODY], torch.from_numpy(np.array(bodies)).flatten(1) / 255).mean(),
            "side on": 0.6 * share @ _surprise(found[:, SIDE_ON], side_on),
        }

    def _patch(self, rng: Generator, index: int, novice: bool) -> tuple[Array, Frame, Array]:
        """A part of a scene: what the network is given, where it shows dice, and the faces to find."""
        picture, labels = self._scenes.pictures[index], self._scenes.labels[index]
        whole, largest = (0.45, SIDE * 0.85) if novice else (0.35, SIDE)
        side = PATCH if rng.random() < whole else round(between(rng, PATCH, largest))
        picture = cv2.resize(picture, (side, side))
        # A mirror, a turn, and at times the stretch of a picture shown in the wrong proportions.
        stretch = math.exp(rng.uniform(-0.22, 0.22)) if rng.random() < 0.15 else 1
        turn = QUARTER_TURNS[0 if labels["upright"].any() else rng.integers(4)]
        warp = turn * (stretch if rng.random() < 0.5 else -stretch, 1 / stretch)
        middle = (side - 1) / 2 + np.rint(rng.uniform(-1, 1, 2) * ((side - PATCH) / 2 + 3))
        shift = (PATCH - 1) / 2 - warp @ middle
        patch = cv2.warpAffine(
            picture, np.column_stack([warp, shift]), (PATCH, PATCH), borderMode=cv2.BORDER_REPLICATE
        )
        body = cv2.resize(patch[..., 3], None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA)

        labels = labels[(labels["role"] == Role.TOP) | (labels["role"] == Role.FRONT)]
        seen = poses_of(labels).moved(warp * side / SIDE, shift + warp.sum(1) * (side / SIDE - 1) / 2)
        labels["at"], labels["axes"], labels["normal"] = seen.at, seen.axes, seen.normal
        colors = cv2.cvtColor(patch, cv2.COLOR_BGRA2BGR)
        return even_out(retake(rng, colors, recolor=rng.random() < 0.4)), body, labels


def _answer_in_mosaics(network: nn.Module, patches: Array) -> Tensor:
    """Alone, a patch is so small that every cell sees its border, which few cells of a frame do."""
    (down, across), cells = MOSAIC, PATCH // CELL
    tiled = patches.reshape(-1, down, across, 3, PATCH, PATCH).transpose(0, 3, 1, 4, 2, 5)
    answers = answer(network, tiled.reshape(-1, 3, down * PATCH, across * PATCH))
    parted = answers.reshape(-1, POSE.stop, down, cells, across, cells).permute(0, 2, 4, 1, 3, 5)
    return parted.reshape(BATCH, POSE.stop, cells, cells)


def _assign(labels: Array, poses: Pose) -> tuple[Array, Array, Tensor, tuple[Array, ...]]:
    """Pairs of a face and a cell that must find it, their weights, and the pairs that need not."""
    xs, ys = CELLS.at.T.astype(np.float32)[:, None] - poses.at.T[..., None]
    (a, b), (c, d) = np.linalg.inv(poses.axes).transpose(1, 2, 0)[..., None]
    along = np.sqrt((a * xs + b * ys) ** 2 + (c * xs + d * ys) ** 2)
    across = np.maximum(np.abs(xs), np.abs(ys))
    inside = np.all((poses.at > 0) & (poses.at < PATCH - 1), axis=1)
    findable = inside & (labels["hidden"] < FINDABLE) & ~labels["faint"]
    on_face = ((along < ON_FACE) | (across <= CELL / 2)) & findable[:, None]
    near = ((along < OFF_FACE) | (across < 0.8 * CELL)) & (labels["hidden"] < GONE)[:, None]
    dice, cells = np.nonzero(on_face)
    return dice, cells, torch.from_numpy(on_face.sum(1)[dice] ** -0.8).float(), np.nonzero(near)


def _surprise(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
