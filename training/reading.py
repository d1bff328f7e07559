"""Teaches the second network to read a face, to correct its pose, and to reject what is none."""
# mypy: allow-subclassing-any

import math
from dataclasses import replace

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from kismet_table.vision.pose import QUARTER_TURNS, Array, Pose
from kismet_table.vision.reader.crops import as_planes, cut_out
from kismet_table.vision.reader.look import COCKED, COLOR, COVERED, FACE, IS_FACE, IS_TOP, POSE
from training.augment import retake
from training.fit import Deck, answer
from training.labels import UNASKED, Role, poses_of
from training.scenes import Scenes

DEALS = (58, 10, 28)  # top faces, sides and decoys in a batch
# Shares of a face that are hidden. Between the first two, either answer is right.
CLEAR, PARTLY, UNREADABLE, GONE = 0.04, 0.13, 0.26, 0.6
POSE_WEIGHTS = torch.tensor([1, 1, 1, 1.5, 1.5, 0.15, 0.15, 0.8, 0.8])
NOVICE_STEPS = 3_500
FROM_ABOVE = math.cos(math.radians(38))


class Reading(nn.Module):
    """A novice always has the die's body below the face, which is quicker to learn.

    Later, dice seen from above come any way up, or the lean would be guessed from the crop's own "up".
    """

    def __init__(self, scenes: Scenes, decoys: Array) -> None:
        super().__init__()
        labels = np.concatenate(scenes.labels)
        labels = labels[(labels["hidden"] < GONE) & ~labels["faint"]]
        tops = labels["role"] == Role.TOP
        self._pictures, self._piles = scenes.pictures, (labels[tops], labels[~tops], decoys)
        self._decks = nn.ModuleList(Deck(len(pile), patience=0.6) for pile in self._piles)

    def forward(self, network: nn.Module, rng: Generator, step: int) -> dict[str, Tensor]:
        hands = [deck.deal(rng, count) for deck, count in zip(self._decks, DEALS, strict=True)]
        labels = np.concatenate([pile[hand] for pile, hand in zip(self._piles, hands, strict=True)])
        real, hidden = labels["role"] != Role.THING, labels["hidden"]
        guesses, recolored = _guess(rng, poses_of(labels), real), rng.random(len(labels)) < 0.25
        weights = POSE_WEIGHTS.repeat(len(labels), 1)
        if step > NOVICE_STEPS:
            above = poses_of(labels).facing[:, 2] > FROM_ABOVE
            turns = QUARTER_TURNS[rng.integers(4, size=len(labels)) * above]
            guesses = replace(guesses, axes=guesses.axes @ turns)
            # From lower down, foreshortening tells the lean better.
            weights[:, -2:] *= torch.from_numpy(np.where(above, 2.0, 0.5))[:, None]
        crops = [
            retake(
                rng,
                cv2.cvtColor(cut_out(self._pictures[scene], guesses[n]), cv2.COLOR_BGRA2BGR),
                recolored[n],
            )
            for n, scene in enumerate(labels["scene"])
        ]
        answers = answer(network, as_planes(np.array(crops)))
        readable = real & (hidden < UNREADABLE)
        losses = {
            "face": 1.5 * _which(answers[:, FACE], labels["face"] - 1, readable),
            "color": 0.8 * _which(answers[:, COLOR], labels["color"], readable & ~recolored),
            "is face": _whether(answers[:, IS_FACE], real, np.where(real, np.float32(0.8), 1.3)),
            "covered": 0.5
            * _whether(answers[:, COVERED], hidden > PARTLY, real & ((hidden < CLEAR) | (hidden > PARTLY))),
            "cocked": 0.4
            * _whether(answers[:, COCKED], labels["cocked"] == 1, real & (labels["cocked"] != UNASKED)),
        }
        for deck, hand, lost in zip(
            self._decks, hands, torch.split(sum(losses.values()), DEALS), strict=True
        ):
            deck.mark(hand, lost)
        truth = torch.from_numpy(guesses.encode(poses_of(labels))).float()
        misplaced = functional.smooth_l1_loss(answers[:, POSE], truth, beta=0.03, reduction="none")
        losses["pose"] = (misplaced * weights).sum(1) * torch.from_numpy(real)
        losses["is top"] = 0.2 * _whether(
            answers[:, IS_TOP], labels["role"] == Role.TOP, real & (labels["cocked"] != 1)
        )
        return {name: loss.mean() for name, loss in losses.items()}


def _guess(rng: Generator, poses: Pose, real: Array) -> Pose:
    """Poses as the finder gives them, or, for the rest, as a first look has corrected them."""
    count = len(real)
    rough = (rng.random(count) < 0.5) & real
    errors = rng.normal(size=(count, 9)) * np.where(rough, 1, 0.35)[:, None]
    errors[:, :5] = (errors[:, :5] * (0.1, 0.1, 0.13, 0.07, 0.07)).clip(-0.27, 0.27)
    spin = np.where(rough & (rng.random(count) < 0.3), rng.uniform(-np.pi, np.pi, count), 0.6 * errors[:, 5])
    errors[:, 5], errors[:, 6] = np.cos(spin), np.sin(spin)
    guess = poses.decode(errors)
    mirrors = np.column_stack([rng.choice([-1, 1], count), np.ones(count)])[:, None]
    normal = poses.normal + 0.13 * poses.size[:, None] * rng.normal(size=(count, 2))
    return Pose(guess.at, guess.axes * mirrors, normal).squared_up()


def _which(logits: Tensor, truth: Array, asked: Array) -> Tensor:
    answers = torch.from_numpy(np.where(asked, truth, UNASKED)).long()
    return functional.cross_entropy(logits, answers, reduction="none", label_smoothing=0.001)


def _whether(logits: Tensor, truth: Array, weights: Array) -> Tensor:
    surprise = functional.binary_cross_entropy_with_logits(
        logits, torch.from_numpy(truth).float(), reduction="none"
    )
    return surprise * torch.from_numpy(weights)
