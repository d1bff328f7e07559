"""Decides when a throw has landed, from timestamped sightings.

While any die rests outside the account of the roll, each frame's explanations are weighed afresh. The account
changes only once they are settled, so a question stays open to later evidence until the dice are acted on.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Landing, Turn
from kismet_table.engine.game.throw import Source
from kismet_table.vision.following.account import Account
from kismet_table.vision.following.explanations import Explanation, Situation, explanations
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.following.signs import chances
from kismet_table.vision.following.tracks import Track
from kismet_table.vision.following.traffic import BLINK
from kismet_table.vision.following.verdict import SURE, Verdict
from kismet_table.vision.reading import Die

# How long dice lie before they are asked about or taken as only moved, in seconds.
PATIENCE = 0.7
LAST_CALL = 2.5  # even with a hand beside them, or something still rolling

PLAIN = 0.985  # the chance at which a throw is reported at once

UNSEEN = {Doubt.MAYBE_MOVED}  # no better look can settle it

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
        self._judge, self._account = judge, Account()
        self._traffic = self._account.traffic
        self._verdict: Verdict | None = None  # on the arrivals, as they were last all seen
        self._asked: Verdict | None = None  # the open question
        self._counted: Report | None = None  # the last throw, if it was sure
        self._turn = NO_GAME
        self._now = self._blind_at = -math.inf

    @property
    def activity(self) -> Activity:
        if self._verdict and self._verdict.thrown and not self._asked:
            return Activity.READING
        return Activity.MOVING if self._now - self._traffic.last_motion < BLINK else Activity.WAITING

    @property
    def in_doubt(self) -> bool:
        """A die of the latest throw is missing or unclear, and a better look may yet spare a question."""
        if not (verdict := self._verdict) or not verdict.thrown or not set(verdict.throw.doubts) - UNSEEN:
            return False
        return PATIENCE / 2 < self._now - verdict.situation.arrivals[-1].since < LAST_CALL

    def observe(self, seen: Sighting, turn: Turn = NO_GAME) -> Report | None:
        self._hear(turn)
        self._take_in(seen)
        if self._verdict and self._played_on(self._verdict):
            return self.finish()
        if self._asked and self._played_on(self._asked):
            self._accept(self._asked)
        if not (arrivals := self._account.arrivals):
            self._verdict = self._verdict if self._asked else None
            return None
        if self._verdict is None or not self._is_hidden(self._verdict, arrivals):
            situation, self.weighed_at = self._account.situation(seen, turn), seen.time
            options = list(explanations(situation))
            self._verdict = Verdict.of(situation, options, self._judge(situation, options))
        verdict = self._verdict
        if self._has_waited(arrivals):
            return self._report(verdict) if verdict.thrown and not verdict.throw.sure else self.finish()
        return (
            self.finish()
            if verdict.thrown and verdict.chance >= self._enough(verdict) and verdict.throw.sure
            else None
        )

    def finish(self) -> Report | None:
        """Settles what is being weighed, as no more evidence will come."""
        if (verdict := self._verdict) is None:
            return None
        report = self._report(verdict) or self._second_thoughts(verdict)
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
            self._account.agree_with(turn.faces)

    def _take_in(self, seen: Sighting) -> None:
        self._now, self._blind_at = seen.time, seen.time if seen.blind else self._blind_at
        self._account.update(seen)
        unwatched = seen.time - self._blind_at <= BLINK or self._traffic.last_motion < self._blind_at
        if unwatched and self._account.arrivals:
            self._verdict = self._asked = None
            self._account.take_as_found()

    def _accept(self, verdict: Verdict) -> None:
        self._verdict = self._asked = None
        self._account.accept(verdict)

    def _is_hidden(self, verdict: Verdict, arrivals: list[Track]) -> bool:
        """A hand has come over the dice, and has shown nothing new."""
        situation = verdict.situation
        watched = [*situation.arrivals, *(situation.lying if self._asked else ())]
        news = (new not in situation.arrivals or new.read_at > self.weighed_at for new in arrivals)
        return any(each.established and each.handled and not each.gone for each in watched) and not any(news)

    def _played_on(self, verdict: Verdict) -> bool:
        """The players are taking the dice up again. A cocked one, or one in a palm, is yet to be thrown."""
        situation = verdict.situation
        together = (new for new in situation.arrivals if new.last_seen >= situation.arrivals[-1].since)
        good = [new for new in together if new.established and not (new.in_hand or new.dubious)]
        if not good:
            return False
        hidden = any(new.handled and not new.gone for new in good)
        room = max(len(situation.missing) + situation.unknown, len(situation.arrivals))
        watched = [*good, *situation.lying] if self._asked else good
        return any(each.taken for each in watched) or (hidden and len(self._account.arrivals) > room)

    def _has_waited(self, arrivals: list[Track]) -> bool:
        landed = arrivals[-1].since
        seen_well = self._traffic.last_calm > landed and _in_plain_view(arrivals)
        return self._now - landed >= (PATIENCE if seen_well else LAST_CALL)

    def _enough(self, verdict: Verdict) -> float:
        """The chance at which a throw is reported before that wait is over."""
        landed = verdict.situation.arrivals[-1].since
        waited = (self._now - landed) / PATIENCE * _in_plain_view(verdict.thrown)
        return PLAIN - (PLAIN - SURE) * min(1, waited) ** 2

    def _report(self, verdict: Verdict) -> Report | None:
        asked, self._asked = self._asked, verdict
        if not verdict.thrown:
            return WITHDRAWN if asked else None
        sure = verdict.throw.sure
        if asked and not sure and asked.faces_read == verdict.faces_read:
            self._asked = asked
            return None
        thrown, kept = (tuple(each.die for each in tracks) for tracks in (verdict.thrown, verdict.kept))
        report = Report(replace(verdict.landing, amends=asked is not None), thrown, kept)
        self._counted = report if sure else None
        return report

    def _second_thoughts(self, verdict: Verdict) -> Report | None:
        """A sixth die that shows just after a sure throw was probably thrown with it."""
        situation, counted = verdict.situation, self._counted
        spares = (new for new in verdict.explanation.extra if new.established and not new.dubious)
        soon = any(new.since - situation.last_throw < LAST_CALL + PATIENCE for new in spares)
        if not (counted and soon and len(situation.lying) == DICE):
            return None
        self._counted = None
        doubted = replace(counted.landing, doubts=(Doubt.TOO_MANY,), amends=False, recalls=True)
        return replace(counted, landing=doubted)


def _in_plain_view(arrivals: Sequence[Track]) -> bool:
    """One die of four or five may lie by a shadow that passes for a hand."""
    return 3 * sum(not new.established for new in arrivals) < len(arrivals)
