"""Tells a rolling die from a moving hand by the size of what changes between two small pictures."""

from dataclasses import dataclass

import cv2
import numpy as np

from kismet_table.calibration.profile import Area
from kismet_table.vision.following.sighting import Motion
from kismet_table.vision.pictures import Frame

SKETCH_SIDE = 320  # pixels along the longer side: the smallest readable die is still 7 across
NOTICEABLE = 20  # levels of 255; sensor noise and compression stay below this once averaged
FEWEST_PIXELS = 4

# In die edges.
ONE_THING = 1.0  # changes this close together belong together: a hand shows only as its edges
CLEAR_OF_HAND = 2.0  # anything nearer may be a finger, or a die that a finger is pushing
LONGEST_ROLL = 4.5  # a die, its shadow and the place that it has just left
THINNEST_HAND = 2.2  # thicker than a row of dice with its shadow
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
    reach = max(1, round(ONE_THING * edge / 2))
    count, labels, boxes, middles = cv2.connectedComponentsWithStats(_grown(changed, reach))
    owners = np.where(changed, labels, 0)
    noticed = np.bincount(owners.ravel(), minlength=count) >= max(FEWEST_PIXELS, FAINTEST_ROLL * edge**2)
    noticed[0] = False  # the background
    large = boxes[:, 2:4].max(axis=1) - 2 * reach > LONGEST_ROLL * edge
    # Fingertips are as small as a die, but they come in from the picture's edge.
    large[np.concatenate([owners[0], owners[-1], owners[:, 0], owners[:, -1]])] = True
    hands, free = noticed & large, noticed & ~large
    if hands.any() and free.any():
        free[owners[_grown(hands[owners].astype(np.uint8), round(CLEAR_OF_HAND * edge)) > 0]] = False
    spots = (middles[free] + 0.5) * after.step + (after.left, after.top)
    return Motion(tuple((x, y) for x, y in spots.tolist()), bool(hands.any()))


def is_covered(bare: Sketch, now: Sketch, die_size: float) -> bool:
    """Whether something as large as a hand has come over the table since it was bare."""
    if not now.differs_from(bare):
        return False
    side = round(THINNEST_HAND * die_size / now.step) + 1
    return bool(cv2.erode(_changed(bare.pixels, now.pixels), np.ones((side, side), np.uint8)).any())


def _grown(mask: Frame, reach: int) -> Frame:
    return cv2.dilate(mask, np.ones((2 * reach + 1, 2 * reach + 1), np.uint8))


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
