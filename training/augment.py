"""Cheap changes that make one drawn scene into many."""

import cv2
import numpy as np
from numpy.random import Generator

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array

LEVELS = np.linspace(0, 1, 256)


def augment(rng: Generator, pictures: Array, recolored: Array) -> Array:
    """Square pictures as other cameras give them. Unless one is recolored, its inks keep their names."""
    retaken = []
    for picture, mixing in zip(pictures, _color_mixings(rng, recolored), strict=True):
        picture = cv2.transform(picture, mixing)
        for share, change in ((0.25, _bend_tones), (0.2, _refocus), (0.13, _add_grain)):
            if rng.random() < share:
                picture = change(rng, picture)
        retaken.append(picture)
    return np.array(retaken)


def _color_mixings(rng: Generator, recolored: Array) -> Array:
    """For each picture, a matrix whose last column is the black level."""
    count, wild = len(recolored), recolored[:, None, None]
    swaps = np.eye(3)[rng.random((count, 3)).argsort()]
    saturation = rng.uniform(0, 1.6, (count, 1, 1))
    tinted = (saturation * swaps + (1 - saturation) / 3) * np.exp(rng.normal(0, 0.1, (count, 1, 3)))
    mixing = np.where(wild, tinted, rng.normal(np.eye(3), 0.02, (count, 3, 3)))
    gain = np.exp(rng.normal(-0.04, 0.11 + 0.11 * wild))
    black = rng.normal(0, 4 + 6 * wild) + rng.normal(0, 1.5, (count, 3, 1))
    return np.concatenate([mixing * gain, black], axis=-1)


def _bend_tones(rng: Generator, picture: Frame) -> Frame:
    return cv2.LUT(picture, np.rint(255 * LEVELS ** np.exp(rng.uniform(-0.32, 0.32))).astype(np.uint8))


def _refocus(rng: Generator, picture: Frame) -> Frame:
    softness = rng.uniform(-0.8, 0.7)
    return cv2.addWeighted(picture, 1 - softness, cv2.blur(picture, (3, 3)), softness, 0)


def _add_grain(rng: Generator, picture: Frame) -> Frame:
    """A webcam's, in a dim room: fine in brightness, with coarser blotches of color."""
    side = len(picture)
    blotches = cv2.resize(rng.standard_normal((side // 2, side // 2, 3), np.float32), (side, side))
    grain = rng.standard_normal((side, side, 1), np.float32) + 0.7 * blotches
    strength = np.exp(rng.uniform(-4.2, -2.6)) * (max(cv2.mean(picture)) + 20)
    return cv2.addWeighted(picture, 1, grain, strength, 0, dtype=cv2.CV_8U)
