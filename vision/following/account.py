"""Keeps account of the roll: the dice last known to be in play, in view or not."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from kismet_table.engine.game.dice import DICE, ROLLS_PER_TURN, Faces
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Turn
from kismet_table.vision.following.explanations import MOST_ARRIVALS, Situation
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.following.tracks import Track, Tracker
from kismet_table.vision.following.traffic import HISTORY, LAST_TUMBLES
from kismet_table.vision.following.verdict import Verdict


class Account:
    """Every track is a die of the roll, a spare, or yet to be explained."""

    def __init__(self) -> None:
        self._tracker = Tracker()
        self.traffic = self._tracker.traffic
        self._roll: list[Track] = []
        self._spares: dict[Track, bool] = {}  # and whether each was then too unclear to be called a die
        self._rolls = 0  # its own count of the turn's rolls, for when there is no game
        self._now = self._last_throw = self._last_retaken = -math.inf

    @property
    def arrivals(self) -> list[Track]:
        """The dice to be explained, with those that lay in plain view before a hand came over them."""
        there = [
            t
            for t in self._unaccounted()
            if t.last_seen == self._now or (t.established and t.likely and not t.gone)
        ]
        return there[-MOST_ARRIVALS:]

    def update(self, seen: Sighting) -> None:
        self._now = seen.time
        self._tracker.update(seen)
        self._spares = {
            each: unclear
            for each, unclear in self._spares.items()
            if not (each.gone and (unclear or each.handled)) and unclear <= each.dubious
        }
        retaken = (each for each in self._unaccounted() if each.gone and each.established and each.likely)
        self._last_retaken = max([self._last_retaken, *(each.last_seen for each in retaken)])
        stale = (each for each in self._unaccounted() if seen.time - each.last_seen > HISTORY)
        self._tracker.forget(each for each in stale if each.gone or not each.established)

    def situation(self, seen: Sighting, turn: Turn) -> Situation:
        arrivals, traffic = self.arrivals, self.traffic
        roll, landed = sorted(self._roll, key=lambda old: old.last_seen), arrivals[-1].since
        missing = tuple(old for old in roll if old.last_seen < landed)
        fresh = (old for old in missing if old.last_seen >= self._last_throw)
        return Situation(
            seen,
            arrivals=tuple(arrivals),
            lying=tuple(old for old in roll if old not in missing),
            missing=missing,
            retreats={old: traffic.retreat(old.last_seen, then.last_seen) for old, then in pairwise(fresh)},
            turn=turn,
            rolls_left=turn.faces != () if turn.playing else self._rolls < ROLLS_PER_TURN,
            last_throw=self._last_throw,
            last_rolling=traffic.last_rolling,
            last_calm=traffic.last_calm,
            last_runaway=traffic.last_runaway([new.die for new in arrivals]),
            hand_stayed=traffic.stayed(landed),
            taken_away={old: 1 - traffic.stayed(old.last_seen, landed - LAST_TUMBLES) for old in missing},
            last_retaken=self._last_retaken,
        )

    def take_as_found(self) -> None:
        """The roll is the dice that lie in view, since nobody saw how they came."""
        self._tracker.forget(each for each in self._tracker.tracks if each.last_seen < self._now)
        self._roll = [old for old in self._roll if old.last_seen == self._now]
        self._adopt(self.arrivals, room=MOST_ARRIVALS)

    def accept(self, verdict: Verdict) -> None:
        """The verdict's dice become the roll."""
        explanation = verdict.explanation
        for new, old in explanation.moved.items():
            new.told = old.told
            if new.die.doubt and new.likely and new.die.face == old.die.face:  # any other keeps its doubt
                new.die = replace(old.die, x=new.die.x, y=new.die.y)
        replaced = {*explanation.moved.values(), *explanation.spent}
        self._tracker.forget(replaced)
        if not verdict.thrown:
            self._roll = [*(old for old in self._roll if old not in replaced), *explanation.moved]
            self._adopt(explanation.extra, room=DICE - len(self._roll))
            return
        self._last_throw, counts = verdict.thrown[0].since, Doubt.MAYBE_MOVED not in verdict.doubts
        self._rolls = (self._rolls if verdict.kept or explanation.aside else 0) + counts
        if Doubt.WHICH_KEPT in verdict.throw.doubts:
            for old in explanation.aside:
                old.die = replace(old.die, doubt=Doubt.WEAK)
        self._roll = []
        self._join([*verdict.thrown, *verdict.kept, *explanation.aside])
        left_over = (*verdict.situation.lying, *verdict.situation.arrivals)
        self._adopt([each for each in left_over if each not in self._roll], room=0)

    def agree_with(self, faces: Faces) -> None:
        """Where the keepers out of view were guessed, they are whatever the players have said."""
        seen = [old for old in self._roll if old.last_seen >= self._last_throw > -math.inf]
        guessed = len(self._roll) < DICE or any(old.die.doubt for old in self._roll if old not in seen)
        unseen = list(
            (Counter(faces) - Counter(old.die.face for old in seen if not old.die.doubt)).elements()
        )
        if seen and guessed and len(seen) + len(unseen) == DICE:
            self._tracker.forget(old for old in self._roll if old not in seen)
            left = self._last_throw - HISTORY
            away = replace(seen[0], last_seen=left, gone_at=left, handled=True)
            self._roll = seen
            self._join([replace(away, die=replace(away.die, face=face)) for face in unseen])

    def _unaccounted(self) -> list[Track]:
        return [each for each in self._tracker.tracks if each not in self._roll and each not in self._spares]

    def _join(self, dice: list[Track]) -> None:
        self._roll += dice
        for each in dice:
            each.told = each.die.face

    def _adopt(self, newcomers: Sequence[Track], room: int) -> None:
        """Clear dice join the roll while there is room. The rest are spares until they are picked up."""
        clear = [new for new in newcomers if not new.dubious][: max(0, room)]
        self._join(clear)
        self._spares |= {new: new.dubious for new in newcomers if new not in clear}
