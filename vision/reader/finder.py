"""The first stage: where top faces may be, from a reduced frame."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from kismet_table.vision.pictures import Frame
from kismet_table.vision.reader.network import Array, Network

CELL = 8  # pixels of the reduced frame for each answer: a score, an offset and a size
PADDING = 16  # the network halves its input four times
USUAL_EDGE = 24  # sizes are given as a logarithm, relative to this
MIN_SCORE = 0.2  # low, since the second stage rejects what is no die
SAME_DIE = 0.62  # centers closer than this, in edges, belong to one die
MAX_SPOTS = 48


@dataclass(frozen=True, slots=True)
class Spot:
    """A likely top face, in the pixels of the full frame."""

    x: float
    y: float
    size: float
    score: float = 1.0

    def overlaps(self, other: "Spot") -> bool:
        return math.hypot(self.x - other.x, self.y - other.y) < SAME_DIE * max(self.size, other.size)


class Finder:
    def __init__(self) -> None:
        self._network = Network("finder")

    def find(self, reduced: Frame, scale: float) -> list[Spot]:
        """The spots in a frame that was reduced by `scale`, best first."""
        return spots_in(self._network(even_out(reduced)), scale)


def even_out(picture: Frame) -> Array:
    """Each pixel relative to the brightness around it, so that shadow and dimness matter little."""
    rows, columns = picture.shape[:2]
    around = cv2.blur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (41, 41))
    # Laid out and padded as the network takes it, since copies of this size cost a fifth of a reading.
    planes = np.zeros((3, rows + -rows % PADDING, columns + -columns % PADDING), np.float32)
    evened = planes[:, :rows, :columns]
    evened[:] = picture.transpose(2, 0, 1)
    evened /= around + np.float32(16)
    evened -= 0.85
    return planes.transpose(1, 2, 0)


def spots_in(answers: Array, scale: float) -> list[Spot]:
    logits = answers[0]
    rows, columns = np.nonzero(logits > math.log(MIN_SCORE / (1 - MIN_SCORE)))
    best = np.argsort(-logits[rows, columns])[: 8 * MAX_SPOTS]
    rows, columns = rows[best], columns[best]
    logit, dx, dy, log_size = answers[:, rows, columns]
    size = USUAL_EDGE * np.exp(log_size)
    x, y = (columns + 0.5) * CELL + dx * size, (rows + 0.5) * CELL + dy * size
    found = np.column_stack([x / scale - 0.5, y / scale - 0.5, size / scale, 1 / (1 + np.exp(-logit))])
    return distinct(Spot(*values) for values in found.tolist())


def distinct(spots: Iterable[Spot]) -> list[Spot]:
    """The best spot for each die, best first."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        if len(kept) < MAX_SPOTS and not any(spot.overlaps(other) for other in kept):
            kept.append(spot)
    return kept
