"""What passes between the table and a station, which is a source of real dice such as a camera or a tray."""

from dataclasses import dataclass

from kismet_table.engine.game.dice import Faces
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.throw import Source, Throw


@dataclass(frozen=True, slots=True)
class SeenDie:
    face: int
    kept: bool = False
    doubt: Doubt | None = None
    runner_up: int | None = None  # the next likeliest face
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Landing:
    """What a station saw of one throw, before any keepers out of view are joined to it."""

    source: Source
    dice: tuple[SeenDie, ...]  # those in view
    knows_hold: bool = True  # one picture cannot tell which dice were kept, and nor can most trays
    away: tuple[SeenDie, ...] = ()  # the dice of the roll before that are out of view: set aside, or thrown
    doubts: tuple[Doubt, ...] = ()  # those that belong to no single die
    # A better look at the station's last unsure landing. With no dice, it says that nothing was thrown.
    amends: bool = False
    recalls: bool = False  # it is the station's last landing again, which had seemed sure and is now in doubt
    picture: int | None = None  # the id under which the station keeps a picture of it

    @property
    def faces(self) -> Faces:
        return tuple(die.face for die in self.dice)


@dataclass(frozen=True, slots=True)
class Turn:
    """What the game expects of the next throw."""

    playing: bool = False  # a game is on
    number: int = 0  # the boxes filled on all cards, so it changes when a turn ends
    roll: int = 0  # the rolls made in this turn
    # The dice that the throw may keep from, as the players have corrected them. There are none before a
    # turn's first roll or after its last, and None says that they are not known or are still in question.
    faces: Faces | None = None
    held: Faces = ()  # the faces tapped as held on the page
    advised: Faces | None = None  # the coach's hold, unless its advice is to score
    asked: Throw | None = None  # the throw that the players are being asked about
