"""Tells a rolling die from a moving hand by the size of what changes between two small pictures."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.profile import Area
from vision.following.observation import Motion
from vision.pictures import Frame

SKETCH_SIDE = 320  # pixels along the longer side: the smallest readable die is still 7 across
NOTICEABLE = 20  # levels of 255; sensor noise and compression stay below this once averaged
FEWEST_PIXELS = 4

# In die edges.
HAND_GAP = 1.0  # changes this close together belong to one thing: a hand shows only as its edges
LONGEST_ROLL = 4.5  # a die, its shadow and the place that it has just left
FAINTEST_ROLL = 0.08  # squared edges

NEIGHBORS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, slots=True)
class Sketch:
    """The play area of a frame, reduced."""

    pixels: Frame
    step: int  # the frame's pixels to one of the sketch's
    left: int
    top: int

    @classmethod
    def of(cls, frame: Frame, area: Area) -> "Sketch":
        height, width = frame.shape[:2]
        step = max(1, round(max(height, width) / SKETCH_SIDE))
        window = area.window(width, height)
        rows, columns = (max(1, length // step) for length in frame[window].shape[:2])
        whole_steps = frame[window][: rows * step, : columns * step]  # which OpenCV averages much faster
        pixels = cv2.resize(whole_steps, (columns, rows), interpolation=cv2.INTER_AREA)
        return cls(pixels, step, window[1].start, window[0].start)

    def lines_up_with(self, other: "Sketch") -> bool:
        return (self.pixels.shape, self.left, self.top) == (other.pixels.shape, other.left, other.top)

    def differs_from(self, other: "Sketch") -> bool:
        return int(np.count_nonzero(cv2.absdiff(self.pixels, other.pixels) > NOTICEABLE)) >= FEWEST_PIXELS


def motion_between(before: Sketch, after: Sketch, die_size: float) -> Motion:
    """`die_size` is an edge in the frame's pixels."""
    if not after.differs_from(before):
        return Motion()
    changed = _changed(before.pixels, after.pixels)
    edge = die_size / after.step
    reach = max(1, round(HAND_GAP * edge / 2))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(changed, np.ones((2 * reach + 1,) * 2, np.uint8))
    )
    areas = np.bincount(labels[changed > 0], minlength=count)
    rows, columns = changed.shape
    rolling, reaching = [], False
    for (left, top, width, height, _), area in zip(boxes[1:].tolist(), areas[1:], strict=True):
        if area < max(FEWEST_PIXELS, FAINTEST_ROLL * edge**2):
            continue
        # Fingertips are as small as a die, but they come in from the picture's edge.
        at_edge = left == 0 or top == 0 or left + width == columns or top + height == rows
        if at_edge or max(width, height) - 2 * reach > LONGEST_ROLL * edge:
            reaching = True
        else:
            x, y = (left + width / 2) * after.step, (top + height / 2) * after.step
            rolling.append((after.left + x, after.top + y))
    return Motion(tuple(rolling), reaching)


def _changed(before: Frame, after: Frame) -> Frame:
    """Where one picture has a color that the other has nowhere near, exposure aside.

    Allowing each pixel its neighbors' colors keeps a trembling camera from outlining every die.
    """
    gain = np.median((after[::8, ::8] + 1.0) / (before[::8, ::8] + 1.0))
    exposed = cv2.convertScaleAbs(before, alpha=float(gain))
    excess = np.zeros_like(after)
    for one, other in ((after, exposed), (exposed, after)):
        excess = np.maximum(excess, cv2.subtract(one, cv2.dilate(other, NEIGHBORS)))
        excess = np.maximum(excess, cv2.subtract(cv2.erode(other, NEIGHBORS), one))
    strongest = np.maximum(np.maximum(excess[..., 0], excess[..., 1]), excess[..., 2])
    return (strongest > NOTICEABLE).astype(np.uint8)
