"""What the reader saw in one picture."""

from dataclasses import dataclass

from kismet_table.engine.game.dice import Color
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import SeenDie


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

    def seen(self, *, kept: bool = False) -> SeenDie:
        return SeenDie(self.face, kept, self.doubt, self.runner_up, self.confidence)


@dataclass(frozen=True, slots=True)
class Reading:
    dice: tuple[Die, ...] = ()
    picture_doubts: tuple[Doubt, ...] = ()  # those that belong to no single die

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return tuple(dict.fromkeys([*self.picture_doubts, *(die.doubt for die in self.dice if die.doubt)]))

    @property
    def sure(self) -> bool:
        return not self.doubts
