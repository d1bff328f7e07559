"""Cuts one die out of the full frame, as the second network expects it."""

import cv2
import numpy as np

from kismet_table.vision.pictures import Frame
from kismet_table.vision.reader.finder import Spot
from kismet_table.vision.reader.network import Array

CROP = 56  # pixels
SPAN = 1.9  # die edges: enough to show the side faces, and whatever the die leans on
UPRIGHT = np.eye(2)


def cut_out(frame: Frame, spot: Spot, warp: Array = UPRIGHT) -> Frame:
    """The square around a spot. `warp` takes directions in the crop to directions in the frame."""
    step, center = spot.size * SPAN / CROP, np.array([spot.x, spot.y])
    if step >= 2:  # sampling alone would skip pixels, and keep all their noise
        factor = int(step)
        corner = np.clip(center - spot.size * SPAN, 0, np.array(frame.shape[1::-1]) - 1).astype(int)
        reach = int(2 * spot.size * SPAN)
        around = frame[corner[1] : corner[1] + reach, corner[0] : corner[0] + reach]
        if min(around.shape[:2]) >= factor:
            frame = cv2.resize(around, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
            step, center = step / factor, (center - corner + 0.5) / factor - 0.5
    matrix = np.column_stack([step * warp, center - step * warp.sum(1) * (CROP - 1) / 2])
    return cv2.warpAffine(frame, matrix, (CROP, CROP), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def face_of(crops: Array) -> Array:
    """The middle of each crop, which the top face fills."""
    return crops[..., CROP // 3 : -CROP // 3, CROP // 3 : -CROP // 3, :]


def whites(crops: Array) -> Array:
    """How bright each die's own white is: its body, or its pips where they are the lighter."""
    levels = face_of(crops)[:, ::2, ::2].max(3).reshape(len(crops), -1)
    bright: Array = np.sort(levels, axis=1)[:, -levels.shape[1] // 10].astype(np.float32)
    return bright


def against_white(crops: Array) -> Array:
    relative: Array = crops * (2 / (whites(crops) + 6))[:, None, None, None]
    return np.minimum(relative, 4) - 1.2
