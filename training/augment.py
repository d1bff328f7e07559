"""Cheap changes that make one stored scene into many."""

import math
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array
from training.palette import between

GRAIN_SIDE = 512


def retake(rng: Generator, picture: Frame, recolor: bool) -> Frame:
    """The picture as another camera gives it. Unless it is recolored, its inks keep their names."""
    noise = rng.standard_normal(17)
    mixing = np.eye(3) + 0.02 * noise[:9].reshape(3, 3)
    if recolor:
        saturation = rng.uniform(0, 1.6)
        mixing = (saturation * mixing + (1 - saturation) / 3)[rng.permutation(3)] * np.exp(0.1 * noise[14:])
    contrast = math.exp((0.22 if recolor else 0.11) * noise[9] - 0.04)
    black = (10 if recolor else 4) * noise[10] + 1.5 * noise[11:14]
    picture = cv2.transform(picture, np.column_stack([contrast * mixing, black]))
    if rng.random() < 0.25:
        picture = cv2.LUT(picture, _tone_curve(int(rng.integers(-4, 5))))
    if rng.random() < 0.15:
        side, (top, left) = len(picture), rng.integers(GRAIN_SIDE - len(picture), size=2)
        strength = between(rng, 0.015, 0.07) * (max(cv2.mean(picture)) + 20)
        grain = _grain()[top : top + side, left : left + side]
        picture = cv2.addWeighted(picture, 1, grain, strength, 0, dtype=cv2.CV_8U)
    return picture


@cache
def _tone_curve(bend: int) -> Array:
    return np.rint(255 * np.linspace(0, 1, 256) ** math.exp(0.08 * bend)).astype(np.uint8)


@cache
def _grain() -> Array:
    """A webcam's in a dim room: fine in brightness, with coarser blotches of color."""
    rng, shape = np.random.default_rng(0), (GRAIN_SIDE, GRAIN_SIDE)
    fine = cv2.GaussianBlur(rng.standard_normal(shape, np.float32), (3, 3), 0.5)
    tints = cv2.GaussianBlur(rng.standard_normal((*shape, 3), np.float32), (5, 5), 1)
    grain: Array = 1.5 * (fine[..., None] + tints)
    return grain
