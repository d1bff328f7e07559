"""A throw that may not be complete yet: which of the dice on the table would belong to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Departure
from kismet_table.vision.following.settled import Settled
from kismet_table.vision.following.tracks import LAST_TUMBLES, Track


@dataclass(frozen=True, slots=True)
class Candidate:
    thrown: list[Track]
    kept: list[Track]
    missing: list[Track]  # earliest to leave first
    settled: Settled  # as the dice read when it was made, whatever covers them later

    @property
    def tumbled(self) -> bool:
        return any(new.tumbled for new in self.thrown)

    @property
    def unseen(self) -> list[Track]:
        """The missing dice that would make it five."""
        return self.missing[: max(0, DICE - len(self.thrown + self.kept))]


def gather(
    arrivals: list[Track],
    lying: list[Track],
    missing: list[Track],
    doubts: Sequence[Doubt],
    last_throw: float,
) -> Candidate:
    # A die that lay there while the others were in the air is a keeper, even if a hand hides it now.
    landed = min(new.since for new in arrivals)
    hidden = [old for old in missing if old.last_seen > landed - LAST_TUMBLES]
    if len(arrivals + lying + hidden) <= DICE:
        lying, missing = lying + hidden, [old for old in missing if old not in hidden]
    dice = _real_dice(arrivals + lying)
    five = sorted(dice, key=lambda t: (t in lying or not t.tumbled, t in lying, not t.ever_thrown))[:DICE]
    thrown = [new for new in arrivals if new in five] or arrivals[:1]
    kept = [old for old in lying if old in five][: DICE - len(thrown)]
    count = len(dice)
    if any(not old.ever_thrown for old in kept):
        # It may be a spare, standing in for a keeper that is out of view.
        count = max(count, sum(not old.die.doubt for old in lying + missing))
    settled = Settled(
        thrown=tuple(new.die for new in thrown),
        kept=tuple(old.die for old in kept),
        departures=tuple(
            Departure(old.die.seen(), old.last_seen, old.last_seen < last_throw) for old in missing
        ),
        doubts=(*doubts, Doubt.TOO_MANY) if count > DICE else tuple(doubts),
        seen_at=min(new.last_seen for new in thrown),
    )
    return Candidate(thrown, kept, missing, settled)


def _real_dice(tracks: list[Track]) -> list[Track]:
    """Beside five dice, a thing that never rolled and never reads clearly is a sweet or a coin."""
    real = [track for track in tracks if track.tumbled or track.ever_thrown or not track.die.doubt]
    return real if len(real) >= DICE else tracks
