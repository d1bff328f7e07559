"""Cuts one face out of the full frame, and undoes its turn and its foreshortening."""

import cv2
import numpy as np

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array, Pose

CROP = 48  # pixels
FINE_EDGE = 44  # a die of twice this many pixels is reduced first, since sampling would skip some
_STEPS = (np.arange(2 * CROP, dtype=np.float32) + 0.5) / CROP - 1
# In edges from the face's center: densest on the pips, yet wide enough to show what the die leans on.
PLACES = np.stack(np.meshgrid(*[0.76 * _STEPS + 0.49 * _STEPS**3] * 2), axis=-1)
REACH = 1.8  # edges, to the crop's corner
PIPS = slice(13, CROP - 13)


def cut_out(frame: Frame, pose: Pose) -> Frame:
    matrix = np.column_stack([pose.axes, pose.at])
    if (factor := int(np.hypot(*pose.axes).max() / FINE_EDGE)) > 1:
        reach = REACH * pose.size
        corner = np.clip(pose.at - reach, 0, np.array(frame.shape[1::-1]) - 1).astype(int)
        around = frame[corner[1] : corner[1] + int(2 * reach), corner[0] : corner[0] + int(2 * reach)]
        if min(around.shape[:2]) >= factor:
            frame = cv2.resize(around, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
            matrix = np.column_stack([pose.axes / factor, (pose.at - corner + 0.5) / factor - 0.5])
    places = cv2.transform(PLACES, matrix)
    fine = cv2.remap(frame, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(fine, (CROP, CROP), interpolation=cv2.INTER_AREA)


def face_of(crops: Array) -> Array:
    """The middle of each crop, which carries the pips."""
    return crops[..., PIPS, PIPS, :]


def as_planes(crops: Array) -> Array:
    """What the network is given: each crop against its die's own white, and again at full contrast."""
    levels = np.ascontiguousarray(crops.transpose(0, 3, 1, 2)).astype(np.float32)
    face = levels[..., PIPS, PIPS]
    mean, spread = face.mean((2, 3), keepdims=True), face.std((2, 3), keepdims=True)
    white = (mean + spread).max(1, keepdims=True)
    against_white = np.minimum(levels * (2 / (white + 6)), 4) - 1.2
    levels -= mean
    levels /= np.abs(levels) * 0.4 + (spread.max(1, keepdims=True) + 3)
    return np.concatenate([against_white, levels], axis=1)
