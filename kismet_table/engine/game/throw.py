"""A throw: the dice that landed, with the keepers joined to them. It is a roll once the game takes it."""

from dataclasses import dataclass
from enum import StrEnum

from kismet_table.engine.game.dice import color_of
from kismet_table.engine.game.doubts import Doubt, in_words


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
    doubts: tuple[Doubt, ...] = ()
    runners_up: tuple[int | None, ...] = ()  # each die's next likeliest face, in the order of `faces`
    picture: int | None = None  # the id under which the station keeps a picture of it
    doubted: tuple[int, ...] = ()  # the places in `faces` of the dice that raised a doubt

    @property
    def sure(self) -> bool:
        return not self.doubts


def problems(throw: Throw) -> tuple[str, ...]:
    """Its doubts in words, with the particulars where the throw has them."""
    return tuple(each for doubt in throw.doubts for each in _particulars(doubt, throw) or in_words([doubt]))


def _particulars(doubt: Doubt, throw: Throw) -> list[str]:
    if doubt is Doubt.TOO_FEW:
        count = len(throw.faces)
        seen = {0: "No dice are", 1: "Only one die is"}.get(count, f"Only {count} dice are")
        return [f"{seen} in view. Bring the rest into the picture."]
    if doubt is Doubt.TRAY_COLOR:  # such a die's runner-up is a face of the color that was seen
        pairs = dict.fromkeys(zip(throw.faces, throw.runners_up, strict=False))
        return [
            f"The tray saw a {face} with {color_of(other)} pips, but a {face} is {color_of(face)}."
            for face, other in pairs
            if other
        ]
    return []
