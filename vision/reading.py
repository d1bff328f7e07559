"""What the reader saw in one picture."""

from dataclasses import dataclass
from enum import Enum

from kismet_table.engine.game.dice import Color


class Doubt(Enum):
    """Why a reading is unsure, in words that a player can act on."""

    COCKED = "A die is cocked or lies on another. Throw it again."
    COVERED = "A die is partly covered. Clear the view."
    CUT_OFF = "A die is at the edge of the picture. Move it toward the middle."
    WEAK = "A die is hard to read. Check its face."
    STRAY = "Something that may be a die could not be read. Check the dice."
    COLOR = "A die's pip color does not fit its face. Check its face."
    DARK = "The picture is too dark. Add some light."
    BLURRED = "The picture is blurred. Steady or refocus the camera."
    SMALL = "The dice are too small in the picture. Move the camera closer."


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    color: Color  # measured from the pips, never derived from the face
    x: float  # the top face's center, in pixels
    y: float
    size: float  # the length of an edge, in pixels
    confidence: float
    runner_up: int  # the next likeliest face
    doubt: Doubt | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    dice: tuple[Die, ...] = ()
    picture_doubts: tuple[Doubt, ...] = ()  # those that belong to no single die

    @property
    def problems(self) -> tuple[str, ...]:
        doubts = [*self.picture_doubts, *(die.doubt for die in self.dice if die.doubt)]
        return tuple(doubt.value for doubt in dict.fromkeys(doubts))

    @property
    def sure(self) -> bool:
        return not self.problems
