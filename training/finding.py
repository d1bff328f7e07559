"""Teaches the first network where top faces are."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from kismet_table.vision.reader.finder import CELL, USUAL_EDGE, even_out
from kismet_table.vision.render.view import Array
from training.augment import random_warp, retake
from training.fit import answer
from training.palette import between
from training.scenes import SIDE, Scenes

PATCH = 128
BATCH = 32
CELL_CENTERS = (np.indices((PATCH // CELL,) * 2)[::-1] + 0.5) * CELL - 0.5
FINDABLE = 0.5  # a die hidden more than this need not be found
GONE = 0.9


def finder_loss(scenes: Scenes, network: nn.Module, rng: Generator) -> Tensor:
    pictures, targets = zip(*(_patch(scenes, rng) for _ in range(BATCH)), strict=True)
    answers, target = answer(network, np.array(pictures)), torch.from_numpy(np.array(targets))
    present, weight = target[:, 0], target[:, 4]
    surprise = functional.binary_cross_entropy_with_logits(answers[:, 0], present, reduction="none")
    focus = (answers[:, 0].sigmoid() - present).abs().detach() + 0.02  # spend little on the easy empty cells
    misplaced = functional.smooth_l1_loss(answers[:, 1:], target[:, 1:4], beta=0.05, reduction="none").sum(1)
    return (weight * (surprise * focus + present * misplaced)).sum() / (4 * BATCH)


def _patch(scenes: Scenes, rng: Generator) -> tuple[Array, Array]:
    index = rng.integers(len(scenes.pictures))
    picture, labels = scenes.pictures[index], scenes.labels[index]
    side = PATCH if rng.random() < 0.5 else round(between(rng, PATCH, SIDE * 0.85))
    picture = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
    warp = random_warp(rng, steep=any(labels["steep"]), any_angle=False)
    center = (side - 1) / 2 + np.rint(rng.uniform(-1, 1, 2) * ((side - PATCH) / 2 + 3))
    matrix = np.column_stack([warp, center - warp.sum(1) * (PATCH - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, matrix, (PATCH, PATCH), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    centers = ((labels["at"] + 0.5) * side / SIDE - 0.5 - matrix[:, 2]) @ np.linalg.inv(warp).T
    hidden = np.where(labels["faint"], FINDABLE, labels["hidden"])
    return even_out(retake(rng, patch)), _target(centers, labels["size"] * side / SIDE, hidden)


def _target(centers: Array, sizes: Array, hidden: Array) -> Array:
    """For each cell: whether it is on a face, the offset, the size, and how much the cell counts."""
    target = np.zeros((5, *CELL_CENTERS.shape[1:]), np.float32)
    target[4] = 1
    for center, size, share in zip(centers, sizes, hidden, strict=True):
        offsets = (center[:, None, None] - CELL_CENTERS) / size
        distance = np.hypot(*offsets)
        findable = share < FINDABLE and np.all((center > 0) & (center < PATCH))
        if share < GONE:
            target[4][(distance < 0.5) & (target[0] == 0)] = 0
        if findable:
            on_face = distance <= max(0.25, distance.min())
            target[0][on_face], target[3][on_face] = 1, np.log(size / USUAL_EDGE)
            target[1:3, on_face], target[4][on_face] = offsets[:, on_face], on_face.sum() ** -0.7
    return target
