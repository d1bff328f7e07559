"""What the table tells its listeners, once a change is saved."""

from dataclasses import dataclass
from typing import Literal

from kismet_table.engine.game.throw import Throw

Station = Literal["camera", "tray"]


@dataclass(frozen=True, slots=True)
class GameStarted:
    """A new game began, or a saved one was resumed."""


@dataclass(frozen=True, slots=True)
class Answered:
    """The players settled an unsure throw."""

    throw: Throw
    faces: tuple[int, ...]

    @property
    def overruled(self) -> bool:
        """The dice were just as they had been read, so the doubt was needless."""
        return sorted(self.faces) == sorted(self.throw.faces)


Event = GameStarted | Answered
