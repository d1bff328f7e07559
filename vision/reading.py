"""What the reader saw in one picture."""

from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from kismet_table.calibration.ink import Ink
from kismet_table.engine.game.dice import Color
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import SeenDie
from kismet_table.vision.pose import Pose


class Region(NamedTuple):
    """A part of a frame, in pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def widened(self, margin: float) -> "Region":
        return Region(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def meets(self, other: "Region") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@dataclass(frozen=True, slots=True)
class DetectedDie:
    face: int
    color: Color  # from the pips; in a Kismet set, the face settles one that they leave open
    x: float  # the top face's center, in pixels
    y: float
    size: float  # the length of an edge, in pixels
    confidence: float
    runner_up: int  # the next likeliest face
    doubt: Doubt | None = None
    colors: tuple[float, ...] = ()  # the chance of each `Color`, from the pips alone
    ink: Ink | None = None  # against this die's own white; None unless the pips are darker than it
    pose: Pose | None = field(default=None, compare=False, repr=False)

    @property
    def is_legible(self) -> bool:
        """Its pips were clear, whatever their color."""
        return self.doubt in (None, Doubt.COLOR)

    def seen(self) -> SeenDie:
        return SeenDie(self.face, doubt=self.doubt, runner_up=self.runner_up)


@dataclass(frozen=True, slots=True)
class FrameReading:
    dice: tuple[DetectedDie, ...] = ()
    picture_doubts: tuple[Doubt, ...] = ()  # those that belong to no single die
    slant: float | None = None  # the camera's degrees off vertical, as seen from the dice
    strays: tuple[Pose, ...] = ()  # where a die may lie that could not be read

    @property
    def die_size(self) -> float | None:
        return median(die.size for die in self.dice) if self.dice else None

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return tuple(dict.fromkeys([*self.picture_doubts, *(die.doubt for die in self.dice if die.doubt)]))

    @property
    def sure(self) -> bool:
        return not self.doubts
