"""Cheap changes that make one stored scene into many."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from kismet_table.vision.pictures import Frame
from kismet_table.vision.render.view import Array, turn
from training.palette import between


def random_warp(rng: Generator, steep: bool, any_angle: bool) -> Array:
    """A mirror, a turn, and at times the stretch of a picture shown in the wrong proportions."""
    if steep:
        angle = rng.normal(0, 0.12) if any_angle else 0
    else:
        angle = rng.uniform(0, math.tau) if any_angle else int(rng.integers(4)) * math.pi / 2
    stretch = math.exp(rng.uniform(-0.22, 0.22)) if rng.random() < 0.25 else 1
    warp: Array = turn(angle, 2)[:2, :2] * (stretch if rng.random() < 0.5 else -stretch, 1 / stretch)
    return warp


def retake(rng: Generator, picture: Frame) -> Frame:
    """The picture as another camera gives it. Its colors change too little to change the name of an ink."""
    gain = math.exp(rng.normal(-0.05, 0.12)) * (np.eye(3) + rng.normal(0, 0.02, (3, 3)))
    picture = cv2.transform(picture, np.column_stack([gain, rng.normal(0, 4) + rng.normal(0, 2, 3)]))
    return _grainy(rng, picture) if rng.random() < 0.14 else picture


def _grainy(rng: Generator, picture: Frame) -> Frame:
    """A webcam in a dim room: fine grain in brightness, and coarser blotches of color."""
    side, blotch = len(picture), between(rng, 1.5, 4)
    grain = cv2.GaussianBlur(rng.standard_normal((side, side), np.float32), (3, 3), rng.uniform(0.3, 0.7))
    tints = cv2.resize(rng.standard_normal((*(round(side / blotch),) * 2, 3), np.float32), (side, side))
    strength = between(rng, 0.025, 0.11) * float(np.percentile(picture[::4, ::4], 90))
    noisy = picture + strength * (grain[..., None] + rng.uniform(0.2, 0.8) * tints)
    return np.clip(noisy, 0, 255).astype(np.uint8)
