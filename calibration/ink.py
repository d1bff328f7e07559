"""The color of a die's pips, measured against that die's own white so that the lamp cancels out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kismet_table.engine.game.dice import Color

Pixels = NDArray[np.uint8]  # rows of blue, green, red

FACE_RADIUS = 0.45  # of an edge: a circle that stays on the top face however the die is turned
INK_SHARE = 0.02  # a lone pip covers about 4% of the middle of a face, and its rim is blurred
MIN_CONTRAST = 0.2  # pips that take away less of the body's light than this are not ink on white
NEAR = 0.3  # further than this from every known ink is some other color
CLEARLY_NEARER = 0.6  # the nearest ink counts only at this share of the distance to the next


@dataclass(frozen=True, slots=True)
class Ink:
    """The share of each primary that the pips reflect, where the die's body reflects 1."""

    red: float
    green: float
    blue: float

    @property
    def tint(self) -> tuple[float, ...]:
        """What the ink absorbs, at unit length. Blur and small pips fade an ink but keep its tint."""
        absorbed = (1 - self.red, 1 - self.green, 1 - self.blue)
        length = math.hypot(*absorbed) or 1.0
        return tuple(share / length for share in absorbed)

    def distance(self, other: "Ink") -> float:
        return math.dist(self.tint, other.tint)


def top_face(frame: Pixels, x: float, y: float, size: float) -> Pixels:
    """The pixels of the top face centered on x, y, one to a row."""
    radius = FACE_RADIUS * size
    top, left = max(0, round(y - radius)), max(0, round(x - radius))
    square = frame[top : max(0, round(y + radius) + 1), left : max(0, round(x + radius) + 1)]
    rows, columns = np.ogrid[top : top + square.shape[0], left : left + square.shape[1]]
    return square[(rows - y) ** 2 + (columns - x) ** 2 <= radius**2]


def measure_ink(face: Pixels) -> Ink | None:
    """None unless the face has dark pips on a paler body."""
    if len(face) * INK_SHARE < 1:
        return None
    darkest_first = face[np.argsort(face.sum(axis=1), kind="stable")].astype(float)
    pips = darkest_first[: round(len(face) * INK_SHARE)].mean(axis=0)
    body = np.median(darkest_first[len(face) // 2 :], axis=0)
    blue, green, red = np.minimum(pips / np.maximum(body, 1), 1).tolist()
    return Ink(red, green, blue) if min(red, green, blue) < 1 - MIN_CONTRAST else None


def nearest_color(ink: Ink, inks: Mapping[Color, Ink]) -> Color | None:
    """Which of a set's inks this is, or None where it is close to none or between two."""
    (nearest, color), (next_nearest, _), *_ = sorted((ink.distance(inks[color]), color) for color in inks)
    return color if nearest < min(NEAR, CLEARLY_NEARER * next_nearest) else None
