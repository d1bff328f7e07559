"""What is known about one table under one camera. Lengths are shares of the frame, not pixels."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from kismet_table.calibration.ink import Ink
from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.dice import Color

SMALLEST_AREA = 0.1  # of the frame, each way


class BadArea(KismetError):
    pass


@dataclass(frozen=True, slots=True)
class Area:
    """Where dice count. Spare dice outside it are ignored."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    def __post_init__(self) -> None:
        if not (0 <= self.left < self.right <= 1 and 0 <= self.top < self.bottom <= 1):
            raise BadArea("A play area is left, top, right and bottom, each from 0 to 1 across the picture.")
        if min(self.right - self.left, self.bottom - self.top) < SMALLEST_AREA:
            raise BadArea("That play area is too small to throw five dice in.")

    def window(self, width: int, height: int) -> tuple[slice, slice]:
        """The rows and columns of a frame of this size that lie inside."""
        rows = slice(int(self.top * height), math.ceil(self.bottom * height))
        return rows, slice(int(self.left * width), math.ceil(self.right * width))


@dataclass(frozen=True, slots=True)
class Profile:
    area: Area = field(default_factory=Area)
    die_size: float | None = None  # an edge, as a share of the frame's width
    inks: Mapping[Color, Ink] = field(default_factory=dict)  # black, red and green, or none of them
    brightness: float | None = None  # of the dice's bodies, from 0 to 1
    aspect: float | None = None  # the frame's width over its height

    def contains(self, x: float, y: float) -> bool:
        """Whether a point, given as shares of the frame, is in the play area."""
        return self.area.left <= x <= self.area.right and self.area.top <= y <= self.area.bottom
