"""A throw that has come to rest, with the places of its dice."""

from dataclasses import dataclass

from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Departure, Landing
from kismet_table.engine.game.throw import Source
from kismet_table.vision.reading import Die


@dataclass(frozen=True, slots=True)
class Settled:
    thrown: tuple[Die, ...]
    kept: tuple[Die, ...] = ()  # in view, and not thrown
    departures: tuple[Departure, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    amends: bool = False
    seen_at: float = 0.0  # the time of the last frame that showed all the thrown dice

    @property
    def landing(self) -> Landing:
        dice = [*(die.seen(kept=True) for die in self.kept), *(die.seen() for die in self.thrown)]
        dice.sort(key=lambda die: die.face)
        return Landing(Source.CAMERA, tuple(dice), True, self.departures, self.doubts, self.amends)
