"""What a camera, a tray or a tap hands to the scorekeeper. A throw is a roll only once the game takes it."""

from dataclasses import dataclass
from enum import StrEnum


class Source(StrEnum):
    CAMERA = "camera"
    PHOTO = "photo"
    TRAY = "tray"
    TAP = "tap"
    VIRTUAL = "virtual"


@dataclass(frozen=True, slots=True)
class Throw:
    faces: tuple[int, ...]  # keepers included; an unsure throw may have more or fewer than five
    source: Source
    kept: tuple[int, ...] | None = None  # the faces that were not thrown; None is unknown, () is none
    doubts: tuple[str, ...] = ()  # sentences that a player can act on
    runners_up: tuple[int | None, ...] = ()  # each die's next likeliest face, in the order of `faces`

    @property
    def sure(self) -> bool:
        return not self.doubts
