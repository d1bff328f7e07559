"""What a station tells the table. A station is a source of real dice, such as a camera or a tray."""

from dataclasses import dataclass, replace

from kismet_table.engine.game.dice import DICE, Faces
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.throw import Source

NEVER_SEEN = 0  # the face of a die that has been out of view since the camera began
A_HANDFUL = 3  # fewer dice, rolled between turns, are only being played with

# Chances that dice were thrown, and not only moved.
MAYBE = 0.2
LIKELY = 0.5
SURELY = 0.9


@dataclass(frozen=True, slots=True)
class SeenDie:
    face: int
    kept: bool = False
    doubt: Doubt | None = None
    runner_up: int | None = None  # the next likeliest face
    identity: int | None = None  # the same from one throw to the next, for as long as the die is not thrown
    remembered: bool = False  # it lies out of view
    moved: bool = False  # it came with the thrown dice, on its old face, and is only thought to be kept
    misread: int | None = None  # what the station takes it for, where the players know better

    @property
    def as_read(self) -> int:
        return self.face if self.misread is None else self.misread

    def showing(self, face: int) -> "SeenDie":
        if face == self.face:
            return self
        return replace(self, face=face, runner_up=self.face or None, misread=self.as_read)


@dataclass(frozen=True, slots=True)
class Landing:
    """A station's account of one throw. A later landing with the same `number` replaces it."""

    source: Source
    dice: tuple[SeenDie, ...]  # with none, a station takes back its last unsure landing
    knows_hold: bool = True  # one picture cannot tell which dice were kept, and nor can most trays
    doubts: tuple[Doubt, ...] = ()  # those that belong to no single die
    picture: int | None = None  # the id under which the station keeps a picture of it
    number: int | None = None
    chance: float = 1.0  # that the dice were thrown, and not only moved or found lying
    after_outage: bool = False  # another throw may have been missed before it

    @property
    def faces(self) -> Faces:
        return tuple(die.face for die in self.dice)

    @property
    def in_view(self) -> Faces:
        return tuple(die.face for die in self.dice if not die.remembered)

    @property
    def is_likely(self) -> bool:
        return self.chance >= LIKELY

    @property
    def is_a_handful(self) -> bool:
        """All five dice came together, and most of them were plainly thrown."""
        keepers = [die for die in self.dice if die.kept]
        return len(keepers) <= DICE - A_HANDFUL and all(die.moved for die in keepers)

    @property
    def is_found(self) -> bool:
        """The dice lay there when the camera began."""
        return not self.chance and all(die.kept for die in self.dice)
