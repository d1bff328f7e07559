"""What one frame says, as the follower takes it."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from kismet_table.vision.reading import DetectedDie

Point = tuple[float, float]
Cells = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Grid:
    """Coarse cells over the play area, in the frame's pixels."""

    cell: float = 1.0
    left: float = 0.0
    top: float = 0.0

    def around(self, die: DetectedDie, reach: float) -> tuple[slice, slice]:
        """The rows and columns within `reach` edges of a die's center."""
        x, y, span = (
            (die.x - self.left) / self.cell,
            (die.y - self.top) / self.cell,
            reach * die.size / self.cell,
        )
        rows = slice(max(0, int(y - span)), max(0, int(y + span) + 1))
        return rows, slice(max(0, int(x - span)), max(0, int(x + span) + 1))


def grown(cells: Cells, reach: int) -> Cells:
    return cv2.dilate(cells.view(np.uint8), np.ones((2 * reach + 1, 2 * reach + 1), np.uint8)).view(bool)


def _nowhere() -> Cells:
    return np.zeros((0, 0), bool)


@dataclass(frozen=True, slots=True)
class Sighting:
    time: float  # seconds
    dice: tuple[DetectedDie, ...] = ()  # those that lie as they did in the frame before
    grid: Grid = Grid()
    hands: Cells = field(default_factory=_nowhere)  # or a cup or a tray: whatever could hide or carry a die
    rolling: Cells = field(default_factory=_nowhere)  # small things that move clear of any hand
    moving: bool = False  # anything at all
    shift: Point = (0.0, 0.0)  # of the whole picture since the frame before
    blind: bool = False  # the first frame, or the dark: nobody saw how the dice came to lie there
    stray: bool = False  # something lies still that may be a die, but could not be read
    stalled: bool = False  # the picture seems to stand still while play goes on

    def hand_over(self, die: DetectedDie, reach: float = 0.5) -> float:
        """The share of the table within `reach` edges of a die that lies under a hand."""
        near = self.hands[self.grid.around(die, reach)]
        return np.count_nonzero(near) / max(near.size, 1)

    def rolling_near(self, die: DetectedDie, reach: float) -> bool:
        return bool(self.rolling[self.grid.around(die, reach)].any())
