"""Teaches the second network to read a face, and to reject what the first finds by mistake."""

import math

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from kismet_table.vision.pictures import Frame
from kismet_table.vision.reader.crops import against_white, cut_out
from kismet_table.vision.reader.faces import COLOR, FACE, OFFSET, STATE, State
from kismet_table.vision.reader.finder import Spot, even_out, spots_in
from kismet_table.vision.render.view import Array
from training.augment import random_warp, retake
from training.fit import answer
from training.palette import between
from training.scenes import NO_FACE, SIDE, Scenes

BATCH = 128
UNASKED = -100  # a label that cross-entropy skips
# Shares of a face that are hidden. Between the first two, either answer is right.
CLEAR, COVERED, GONE = 0.04, 0.13, 0.6
ASIDE = 0.5  # edges from a face's center at which a spot no longer shows that die

Decoy = tuple[int, Spot]  # a scene, and a spot in it that is no top face
Example = tuple[Frame, tuple[int, int, int], Array]  # a crop; its face, color and state; its geometry


def find_decoys(scenes: Scenes, finder: nn.Module) -> list[Decoy]:
    """What `finder` mistakes for dice, and every thing that was put on a table to be mistaken."""
    decoys = [
        (index, Spot(thing["at"][0], thing["at"][1], thing["size"]))
        for index, labels in enumerate(scenes.labels)
        for thing in labels[labels["face"] == NO_FACE]
    ]
    for start in range(0, len(scenes.pictures), BATCH):
        halves = [
            even_out(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
            for picture in scenes.pictures[start : start + BATCH]
        ]
        for index, answers in enumerate(answer(finder, np.array(halves)).detach().numpy(), start):
            answers[0] += 0.3  # near misses too
            decoys += [
                (index, spot) for spot in spots_in(answers, 0.5) if _misses(spot, scenes.labels[index])
            ]
    return decoys


def faces_loss(scenes: Scenes, decoys: list[Decoy], network: nn.Module, rng: Generator) -> Tensor:
    dice = [_die(scenes, rng) for _ in range(BATCH * 11 // 16)]
    examples = dice + [_no_die(scenes, decoys, rng) for _ in range(BATCH - len(dice))]
    crops, classes, geometry = (np.array(part) for part in zip(*examples, strict=True))
    answers = answer(network, against_white(crops))
    faces, colors, states = (
        functional.cross_entropy(answers[:, part], torch.from_numpy(labels), label_smoothing=0.002)
        for part, labels in zip((FACE, COLOR, STATE), classes.T, strict=True)
    )
    placed = answers[: len(dice), OFFSET.start :], torch.from_numpy(geometry[: len(dice)]).float()
    return 1.5 * faces + 0.5 * colors + states + 4 * functional.smooth_l1_loss(*placed, beta=0.05)


def _die(scenes: Scenes, rng: Generator) -> Example:
    index, label = _any_label(scenes, rng)
    warp = random_warp(rng, label["steep"], any_angle=True)
    slip = np.clip(rng.normal(0, 0.04 if rng.random() < 0.5 else 0.13, 2), -0.28, 0.28)
    x, y = label["at"] + slip * label["size"]
    spot = Spot(x, y, label["size"] * math.exp(rng.normal(0, 0.13)))
    unwarp = np.linalg.inv(warp)
    offset, lean = unwarp @ -slip * label["size"] / spot.size, unwarp @ label["lean"]
    geometry = np.array([*offset, math.log(label["size"] / spot.size), *lean])
    face = label["face"] - 1 if label["hidden"] < 2 * COVERED else UNASKED
    color = label["color"] if label["hidden"] < 2 * COVERED else UNASKED
    return retake(rng, cut_out(scenes.pictures[index], spot, warp)), (face, color, _state(label)), geometry


def _state(label: np.void) -> int:
    if label["hidden"] > COVERED:
        return State.COVERED
    if label["cocked"]:
        return State.COCKED
    return State.FLAT if label["hidden"] < CLEAR else UNASKED


def _no_die(scenes: Scenes, decoys: list[Decoy], rng: Generator) -> Example:
    while True:
        kind = rng.random()
        if kind < 0.72 and decoys:
            index, spot = decoys[rng.integers(len(decoys))]
            at, size = np.array([spot.x, spot.y]) + rng.normal(0, 0.06 * spot.size, 2), spot.size
        elif kind < 0.9:  # a side face, or the gap between two dice
            index, label = _any_label(scenes, rng)
            at, size = label["at"] + (rng.normal(0, 0.4, 2) - label["lean"]) * label["size"], label["size"]
        else:
            index, at, size = (
                int(rng.integers(len(scenes.pictures))),
                rng.uniform(0, SIDE, 2),
                between(rng, 13, 90),
            )
        spot, labels = Spot(at[0], at[1], size * math.exp(rng.normal(0, 0.15))), scenes.labels[index]
        if _misses(spot, labels):
            crop = cut_out(
                scenes.pictures[index], spot, random_warp(rng, any(labels["steep"]), any_angle=True)
            )
            return retake(rng, crop), (UNASKED, UNASKED, State.NO_DIE), np.zeros(5)


def _any_label(scenes: Scenes, rng: Generator) -> tuple[int, np.void]:
    """Every die in view is equally likely, however many share its scene."""
    while True:
        index, place = int(rng.integers(len(scenes.labels))), rng.integers(12)
        if place < len(scenes.labels[index]):
            label = scenes.labels[index][place]
            if label["hidden"] < (GONE if rng.random() < 0.4 else COVERED) and not label["faint"]:
                return index, label


def _misses(spot: Spot, labels: Array) -> bool:
    """Whether a spot is off every top face, or has far from the size of the one it is on."""
    off = np.hypot(*(labels["at"] - (spot.x, spot.y)).T) > ASIDE * labels["size"]
    missized = np.abs(np.log(labels["size"] / spot.size)) > math.log(1.8)
    return bool(np.all(off | missized | (labels["hidden"] > 0.95)))
