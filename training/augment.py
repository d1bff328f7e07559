"""Cheap changes that make one stored scene into many."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.pictures import Frame
from vision.render.view import Array, turn


def random_warp(rng: Generator, steep: bool, any_angle: bool) -> Array:
    """A mirror, a turn, and at times the stretch of a picture shown in the wrong proportions."""
    if steep:
        angle = rng.normal(0, 0.12) if any_angle else 0
    else:
        angle = rng.uniform(0, math.tau) if any_angle else int(rng.integers(4)) * math.pi / 2
    stretch = math.exp(rng.uniform(-0.22, 0.22)) if rng.random() < 0.25 else 1
    warp: Array = turn(angle, 2)[:2, :2] * (stretch if rng.random() < 0.5 else -stretch, 1 / stretch)
    return warp


def recolor(rng: Generator, picture: Frame) -> Frame:
    """A change of exposure and color balance too small to change the name of an ink."""
    gain = math.exp(rng.normal(-0.05, 0.12)) * (np.eye(3) + rng.normal(0, 0.02, (3, 3)))
    return cv2.transform(picture, np.column_stack([gain, rng.normal(0, 4) + rng.normal(0, 2, 3)]))
