"""For a listener that cannot take anything back: each throw once, when it is unlikely to be revised."""

from dataclasses import replace

from kismet_table.engine.game.dice import ascending
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.landing import Landing
from kismet_table.engine.game.throw import Throw
from kismet_table.vision.following.account import STRAGGLING

HELD_BACK = 10.0  # seconds in which a better look may replace an unsure throw


class FinalWord:
    def __init__(self) -> None:
        self._held: tuple[float, Landing] | None = None
        self._told: Landing | None = None

    def settled(self, now: float, landing: Landing | None) -> list[tuple[float, Throw]]:
        """Each with the time that decided it."""
        settled = self._release() if landing and self._held and landing.number != self._held[1].number else []
        if landing and not (self._held and _says_the_same(landing, self._held[1])):
            is_news = landing.is_likely and not (self._told and _says_the_same(landing, self._told))
            self._held = (now, landing) if is_news else None
        if self._held and now - self._held[0] >= _wait_for(self._held[1]):
            settled += self._release()
        return settled

    def _release(self) -> list[tuple[float, Throw]]:
        held, self._held = self._held, None
        if held is None:
            return []
        time, self._told = held
        doubts = tuple(doubt for doubt in self._told.doubts if doubt is not Doubt.UNFINISHED)
        return [(time, join(replace(self._told, doubts=doubts)))]


def _says_the_same(new: Landing, old: Landing) -> bool:
    same_dice = new.number == old.number and ascending(new.faces) == ascending(old.faces)
    return same_dice and (join(old).sure or not join(new).sure)


def _wait_for(landing: Landing) -> float:
    """What seems to be kept out of view may only be slow to come."""
    if not join(landing).sure:
        return HELD_BACK
    return STRAGGLING if any(die.remembered for die in landing.dice) else 0
