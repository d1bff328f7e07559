"""The color of a die's pips, measured against that die's own white so that the lamp cancels out."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np
from numpy.typing import NDArray

from kismet_table.engine.game.dice import Color

Pixels = NDArray[np.uint8]  # rows of blue, green, red

COLORS = tuple(Color)
KISMET_COLORS = (Color.BLACK, Color.RED, Color.GREEN)

FACE_RADIUS = 0.45  # of an edge: a circle that stays on the top face however the die is turned
INK_SHARE = 0.02  # a lone pip covers about 4% of the middle of a face, and its rim is blurred
MIN_CONTRAST = 0.2  # pips that take away less of the body's light than this are not ink on white
LEAST_SCATTER = 0.04  # of one ink's tint, however alike a few dice happen to be
# Likelihoods, where a perfect match has 1: of an ink not seen so far, and of one that the set lacks.
UNSEEN_INK, OTHER_INK = 0.1, 0.002


@dataclass(frozen=True)
class Ink:
    """The share of each primary that the pips reflect, where the die's body reflects 1."""

    red: float
    green: float
    blue: float

    @cached_property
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


def usual_ink(inks: Iterable[Ink]) -> Ink:
    return Ink(*map(median, zip(*((ink.red, ink.green, ink.blue) for ink in inks), strict=True)))


def likelihoods(ink: Ink, usual: Mapping[Color, Ink], scatter: float = LEAST_SCATTER) -> list[float]:
    """How well each of `COLORS` explains these pips, given how some of the set's inks usually look."""

    def fit(color: Color) -> float:
        if color not in usual:
            return OTHER_INK if len(usual) == len(KISMET_COLORS) else UNSEEN_INK
        student_t = (1 + (ink.distance(usual[color]) / scatter) ** 2 / 4) ** -3
        return float(student_t) + OTHER_INK / 2

    return [fit(color) for color in COLORS]
