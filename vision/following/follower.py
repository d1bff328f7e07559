"""Decides when a throw has landed, from timestamped sightings.

It keeps account of the roll: the dice last known to be in play, in view or not. While any die rests anywhere
else, each frame's explanations are weighed afresh. The account changes only once they are settled, so a
question stays open to later evidence until somebody acts on the dice.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from kismet_table.engine.game.dice import DICE, ROLLS_PER_TURN, Faces
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Landing, Turn
from kismet_table.engine.game.throw import Source
from kismet_table.vision.following.explanations import MOST_ARRIVALS, Explanation, Situation, explanations
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.following.signs import chances
from kismet_table.vision.following.tracks import Track, Tracker
from kismet_table.vision.following.traffic import BLINK, HISTORY
from kismet_table.vision.following.verdict import SURE, Verdict
from kismet_table.vision.reading import Die

# How long dice lie before they are asked about or taken as only moved, in seconds.
PATIENCE = 0.7
LAST_CALL = 2.5  # even with a hand beside them, or something still rolling

PLAIN = 0.985  # the chance at which a throw is reported at once; it falls to `SURE` as patience runs out

NO_GAME = Turn()

Judge = Callable[[Situation, Sequence[Explanation]], Sequence[float]]


class Activity(StrEnum):
    WAITING = "waiting"
    MOVING = "moving"
    READING = "reading"


@dataclass(frozen=True, slots=True)
class Report:
    landing: Landing
    thrown: tuple[Die, ...] = ()
    kept: tuple[Die, ...] = ()


WITHDRAWN = Report(Landing(Source.CAMERA, (), amends=True))


class Follower:
    def __init__(self, judge: Judge = chances) -> None:
        self.weighed_at = -math.inf  # the time of the frame that a report is about
        self._judge, self._tracker = judge, Tracker()
        self._traffic = self._tracker.traffic
        self._roll: list[Track] = []
        self._spares: dict[Track, bool] = {}  # and whether each was then too unclear to be called a die
        self._verdict: Verdict | None = None  # on the arrivals, as they were last all seen
        self._asked: Verdict | None = None  # the open question
        self._counted: Report | None = None  # the last throw, if it was sure
        self._turn = NO_GAME
        self._rolls = 0  # its own count of the turn's rolls, for when there is no game
        self._now = self._blind_at = self._last_throw = -math.inf

    @property
    def activity(self) -> Activity:
        if self._verdict and self._verdict.thrown and not self._asked:
            return Activity.READING
        return Activity.MOVING if self._now - self._traffic.last_motion < BLINK else Activity.WAITING

    def observe(self, seen: Sighting, turn: Turn = NO_GAME) -> Report | None:
        self._now = seen.time
        self._hear(turn)
        self._tracker.update(seen)
        self._take_stock(seen)
        if self._verdict and self._played_on(self._verdict):
            return self.finish()
        if self._asked and self._played_on(self._asked):
            self._accept(self._asked)
        arrivals = self._arrivals()
        if not arrivals:
            self._verdict = self._verdict if self._asked else None
            return None
        if self._verdict is None or not self._is_hidden(self._verdict, arrivals):
            situation, self.weighed_at = self._situation(seen, arrivals), seen.time
            options = list(explanations(situation))
            self._verdict = Verdict.of(situation, options, self._judge(situation, options))
        verdict = self._verdict
        if self._has_waited(arrivals):
            return self._report(verdict) if verdict.thrown and not verdict.throw.sure else self.finish()
        waited = (seen.time - arrivals[-1].since) / PATIENCE * all(new.established for new in arrivals)
        plain = verdict.chance >= PLAIN - (PLAIN - SURE) * min(1, waited) ** 2
        return self.finish() if plain and verdict.throw.sure else None

    def finish(self) -> Report | None:
        """Settles what is being weighed, as no more evidence will come."""
        if self._verdict is None:
            return None
        verdict = self._verdict
        report = self._report(verdict) or self._second_thoughts(verdict)
        self._counted = report if verdict.thrown and verdict.throw.sure else self._counted
        self._accept(verdict)
        return report

    def _hear(self, turn: Turn) -> None:
        """An answer on the page closes the question."""
        before, self._turn = self._turn, turn
        if self._asked and turn.playing and turn.roll > before.roll:
            self._accept(self._asked)
        elif self._asked and turn.playing and before.asked and not turn.asked:
            only_moved = next(each for each in explanations(self._asked.situation) if not each.thrown)
            self._accept(Verdict(self._asked.situation, only_moved))
        if turn.faces and (turn.faces, turn.roll) != (before.faces, before.roll) and not self._verdict:
            self._agree_with(turn.faces)

    def _agree_with(self, faces: Faces) -> None:
        """The keepers out of view are whatever the players have said that they are."""
        seen = [old for old in self._roll if old.last_seen >= self._last_throw]
        unseen = list((Counter(faces) - Counter(old.die.face for old in seen)).elements())
        if seen and len(seen) + len(unseen) == DICE:
            self._tracker.forget(old for old in self._roll if old not in seen)
            left = self._last_throw - HISTORY
            away = replace(seen[0], last_seen=left, gone_at=left, handled=True)
            self._roll = seen + [
                replace(away, die=replace(away.die, face=f, doubt=None), told=f) for f in unseen
            ]

    def _take_stock(self, seen: Sighting) -> None:
        """Takes in the dice that lay there before anyone looked, and forgets those that are of no account."""
        self._blind_at = seen.time if seen.blind else self._blind_at
        unwatched = seen.time - self._blind_at <= BLINK or self._traffic.last_motion < self._blind_at
        if unwatched and self._arrivals():
            self._tracker.forget(each for each in self._tracker.tracks if each.last_seen < seen.time)
            self._roll = [old for old in self._roll if old.last_seen == seen.time]
            self._verdict = self._asked = None
            self._adopt(self._arrivals(), room=MOST_ARRIVALS)
        self._spares = {
            each: unclear
            for each, unclear in self._spares.items()
            if not (each.gone and (unclear or each.handled)) and unclear <= each.dubious
        }
        stale = (each for each in self._unaccounted() if seen.time - each.last_seen > HISTORY)
        self._tracker.forget(each for each in stale if each.gone or not each.established)

    def _unaccounted(self) -> list[Track]:
        return [each for each in self._tracker.tracks if each not in self._roll and each not in self._spares]

    def _arrivals(self) -> list[Track]:
        """With those that lay in plain view before a hand came over them."""
        there = [t for t in self._unaccounted() if t.last_seen == self._now or (t.established and not t.gone)]
        return there[-MOST_ARRIVALS:]

    def _situation(self, seen: Sighting, arrivals: list[Track]) -> Situation:
        roll, turn, traffic = sorted(self._roll, key=lambda old: old.last_seen), self._turn, self._traffic
        missing = tuple(old for old in roll if old.last_seen < arrivals[-1].since)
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
            hand_stayed=traffic.stayed(arrivals[-1].since),
        )

    def _is_hidden(self, verdict: Verdict, arrivals: list[Track]) -> bool:
        """A hand has come over the dice, and has shown nothing new."""
        situation = verdict.situation
        watched = [*situation.arrivals, *(situation.lying if self._asked else ())]
        covered = any(each.established and each.handled and not each.gone for each in watched)
        return covered and all(
            new in situation.arrivals and new.read_at <= self.weighed_at for new in arrivals
        )

    def _played_on(self, verdict: Verdict) -> bool:
        """The players are taking the dice up again. A cocked one, or one in a palm, is yet to be thrown."""
        situation = verdict.situation
        together = (new for new in situation.arrivals if new.last_seen >= situation.arrivals[-1].since)
        good = [t for t in together if t.established and not (t.in_hand or t.dubious)]
        if not good:
            return False
        hidden = any(new.handled and not new.gone for new in good)
        outnumbered = len(self._arrivals()) > max(
            len(situation.missing) + situation.unknown, len(situation.arrivals)
        )
        watched = [*good, *situation.lying] if self._asked else good
        return any(each.taken for each in watched) or (hidden and outnumbered)

    def _has_waited(self, arrivals: list[Track]) -> bool:
        landed = max(new.since for new in arrivals)
        seen_well = self._traffic.last_calm > landed and all(new.established for new in arrivals)
        return self._now - landed >= (PATIENCE if seen_well else LAST_CALL)

    def _report(self, verdict: Verdict) -> Report | None:
        asked, self._asked = self._asked, verdict
        self._counted = None if verdict.thrown else self._counted
        if not verdict.thrown:
            return WITHDRAWN if asked else None
        if asked and not verdict.throw.sure and asked.faces_read == verdict.faces_read:
            self._asked = asked
            return None
        thrown, kept = (tuple(each.die for each in tracks) for tracks in (verdict.thrown, verdict.kept))
        return Report(replace(verdict.landing, amends=asked is not None), thrown, kept)

    def _second_thoughts(self, verdict: Verdict) -> Report | None:
        """A sixth die that shows just after a sure throw was probably thrown with it."""
        late = (
            new for new in verdict.explanation.extra if new.since - self._last_throw < LAST_CALL + PATIENCE
        )
        sixth = len(verdict.situation.lying) == DICE and any(
            new.established and not new.dubious for new in late
        )
        if not (sixth and self._counted):
            return None
        counted, self._counted = self._counted, None
        doubted = replace(counted.landing, doubts=(Doubt.TOO_MANY,), amends=False, recalls=True)
        return replace(counted, landing=doubted)

    def _accept(self, verdict: Verdict) -> None:
        """The verdict's dice become the roll."""
        explanation = verdict.explanation
        self._verdict = self._asked = None
        for new, old in explanation.moved.items():
            new.told = old.told
            if new.die.doubt and new.die.face == old.die.face:  # any other reading keeps its doubt
                new.die = replace(old.die, x=new.die.x, y=new.die.y)
        replaced = {*explanation.moved.values(), *explanation.spent}
        self._tracker.forget(replaced)
        if verdict.thrown:
            self._last_throw = verdict.thrown[0].since
            counts = Doubt.MAYBE_MOVED not in verdict.doubts
            self._rolls = (self._rolls if verdict.kept or explanation.aside else 0) + counts
            if Doubt.WHICH_KEPT in verdict.throw.doubts:
                for old in explanation.aside:
                    old.die = replace(old.die, doubt=Doubt.WEAK)
            self._roll = [*verdict.thrown, *verdict.kept, *explanation.aside]
            for each in self._roll:
                each.told = each.die.face
            left_over = (*verdict.situation.lying, *verdict.situation.arrivals)
            self._adopt([each for each in left_over if each not in self._roll], room=0)
        else:
            self._roll = [*(old for old in self._roll if old not in replaced), *explanation.moved]
            self._adopt(explanation.extra, room=DICE - len(self._roll))

    def _adopt(self, newcomers: Sequence[Track], room: int) -> None:
        """Clear dice join the roll while there is room. The rest are spares until they are picked up."""
        clear = [new for new in newcomers if not new.dubious][: max(0, room)]
        self._roll += clear
        for new in clear:
            new.told = new.die.face
        self._spares |= {new: new.dubious for new in newcomers if new not in clear}
