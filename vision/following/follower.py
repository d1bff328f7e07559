"""Decides when a throw has landed. A state machine over timestamped sightings.

It keeps account of the roll: the dice last known to be in play, in view or not. A die at rest anywhere else
is an arrival, until it is explained as a die of the roll that was moved, or accepted as thrown.
"""

import math
from dataclasses import replace
from enum import StrEnum

from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.vision.following.candidate import Candidate, gather
from kismet_table.vision.following.evidence import (
    Verdict,
    origins,
    was_lifted,
    was_nudged,
    weigh,
    weigh_newcomers,
)
from kismet_table.vision.following.settled import Settled
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.following.tracks import BLINK, LAST_TUMBLES, Track, Tracker

# How long dice must have lain still, in seconds. A player may reach for them after 0.4.
REST = 0.19  # they were seen to tumble
REVEALED = 0.32  # they came from under a cup, or may be lying in an open hand
SECOND_LOOK = 0.32  # before a question about five dice, counted from when the thrower's hand left
SET_DOWN = 0.6  # before they count as only moved: the rest of a throw may still be hidden
PATIENCE = 0.9  # before a question otherwise: most doubts leave with the hand
LAST_CALL = 2.5  # however much else is moving

# In seconds.
ONE_BY_ONE = 2.0  # between dice that are being laid out
STRAGGLER = 3.0  # a die that rolls in later than this after the others is a throw of its own


class Activity(StrEnum):
    WAITING = "waiting"
    MOVING = "moving"
    READING = "reading"


class Follower:
    def __init__(self) -> None:
        self._tracker = Tracker()
        self._blind = True  # before the first frame, or in the dark
        self._first_sight = -math.inf
        self._last_throw = self._last_put_back = -math.inf
        self._candidate: Candidate | None = None
        self._in_doubt = False  # about the last landing, in a way that a better look could settle
        self._cluttered = False  # something die-like lay on the table before these dice came

    @property
    def activity(self) -> Activity:
        if self._candidate:
            return Activity.READING
        return Activity.WAITING if self._calm else Activity.MOVING

    def observe(self, seen: Sighting) -> Settled | None:
        if self._blind:
            self._first_sight = seen.time
        self._blind = Doubt.DARK in seen.reading.picture_doubts and not seen.reading.dice
        self._tracker.update(seen)
        earlier, self._candidate = self._candidate, None
        if earlier and self._snatched(earlier, seen):
            return self._accept(earlier)
        arrivals = self._account_for_moves()
        if self._in_doubt and (amended := self._amend(arrivals)):
            return amended
        if not arrivals:
            settled = self._now - self._tracker.last_motion > SET_DOWN
            self._cluttered |= settled and Doubt.STRAY in seen.reading.picture_doubts
            return None
        self._candidate = self._consider(arrivals, seen)
        return self._accept(self._candidate) if self._candidate and self._ready(self._candidate) else None

    @property
    def _now(self) -> float:
        return self._tracker.now

    @property
    def _calm(self) -> bool:
        return self._now - self._tracker.last_motion > BLINK

    def _rolled_within(self, seconds: float) -> bool:
        return self._now - self._tracker.last_rolling <= seconds

    def _roll(self, *, in_view: bool) -> list[Track]:
        tracks = (t for t in self._tracker.tracks if t.in_roll and t.in_view(self._now) == in_view)
        return sorted(tracks, key=lambda track: track.last_seen)

    def _resting(self) -> list[Track]:
        return [t for t in self._tracker.tracks if t.in_view(self._now) and t.last_seen - t.since >= REST]

    def _rested(self, arrivals: list[Track]) -> float:
        return self._now - max(new.since for new in arrivals)

    def _account_for_moves(self) -> list[Track]:
        """Takes in the dice that lay there all along, or were nudged or slid. Returns the other arrivals."""
        arrivals = [track for track in self._resting() if not (track.in_roll or track.spare)]
        for new in arrivals:
            new.in_roll = new.since - self._first_sight <= BLINK or self._tracker.last_motion == -math.inf
        arrivals = [new for new in arrivals if not new.in_roll]
        moved = origins(arrivals, self._roll(in_view=False))
        moved = {
            new: old for new, old in moved.items() if was_nudged(new, old) or self._set_down(new, arrivals)
        }
        for new, old in moved.items():
            new.take_over(old)
            if was_lifted(old, new):
                self._last_put_back = new.since
        self._tracker.forget(moved.values())
        return [new for new in arrivals if new not in moved]

    def _set_down(self, new: Track, arrivals: list[Track]) -> bool:
        # A die set down well before the next one arrived is no part of that one's throw.
        company = [other for other in arrivals if abs(other.since - new.since) < SET_DOWN]
        waited = self._rested(company) >= SET_DOWN and not self._rolled_within(BLINK)
        return waited and self._verdict(company) is Verdict.MOVED

    def _verdict(self, arrivals: list[Track]) -> Verdict:
        missing = self._roll(in_view=False)
        if missing or any(new.tumbled for new in arrivals):
            laying_out = arrivals[0].since - self._last_put_back < ONE_BY_ONE
            return weigh(arrivals, missing, self._last_throw, laying_out=laying_out)
        return weigh_newcomers(arrivals, len(self._roll(in_view=True)))

    def _consider(self, arrivals: list[Track], seen: Sighting) -> Candidate | None:
        verdict = self._verdict(arrivals)
        lying, missing = self._roll(in_view=True), self._roll(in_view=False)
        if verdict is Verdict.MOVED:
            if not missing and self._rested(arrivals) >= SET_DOWN:
                for extra in arrivals:
                    extra.spare = bool(extra.die.doubt) and len(lying) >= DICE
                    extra.in_roll = not extra.spare
            return None
        # Something unreadable matters only if it came with a throw that is short of dice.
        harmless = Doubt.STRAY if self._cluttered or len(arrivals + lying) >= DICE else None
        doubts = [Doubt.MAYBE_MOVED] if verdict is Verdict.UNCLEAR else []
        doubts += [doubt for doubt in seen.reading.picture_doubts if doubt is not harmless]
        return gather(arrivals, lying, missing, doubts, self._last_throw)

    def _ready(self, candidate: Candidate) -> bool:
        rested, sure = self._rested(candidate.thrown), join(candidate.settled.landing).sure
        complete = sum(track.in_view(self._now) for track in candidate.thrown + candidate.kept) == DICE
        if rested >= LAST_CALL:
            return True
        if not candidate.tumbled:
            if sure and complete:
                return rested >= (REVEALED if self._calm else SET_DOWN)
            return self._calm and rested >= (SET_DOWN if sure else PATIENCE)
        if sure and complete:
            return rested >= (REVEALED if self._rolled_within(BLINK) else REST)
        if sure and self._calm:  # no die that is taken on trust can be rolling, or under a moving hand
            return True
        if self._rolled_within(BLINK if complete else LAST_TUMBLES):
            return False
        hand_left = self._now - self._tracker.last_calm < rested
        clear_view = min(rested, self._now - self._tracker.calm_since) if hand_left else 0.0
        return rested >= PATIENCE or (complete and clear_view >= SECOND_LOOK)

    def _snatched(self, candidate: Candidate, seen: Sighting) -> bool:
        """A hand has come for dice that we were waiting to see better. It is now or never."""
        covered = any(not new.in_view(self._now) for new in candidate.thrown)
        return covered and candidate.tumbled and seen.motion.reaching and not self._rolled_within(BLINK)

    def _accept(self, candidate: Candidate) -> Settled:
        """The candidate's dice become the roll."""
        doubts, unseen = join(candidate.settled.landing).doubts, candidate.unseen
        five = candidate.thrown + candidate.kept + unseen
        self._last_throw = min(new.since for new in candidate.thrown)
        self._in_doubt = bool(doubts) and set(candidate.settled.doubts) <= {Doubt.STRAY}
        self._candidate, self._cluttered = None, False
        self._tracker.forget(old for old in candidate.missing if old not in unseen)
        for track in five:
            track.in_roll, track.kept = True, track not in candidate.thrown
            track.ever_thrown |= not track.kept
            if track in unseen and Doubt.WHICH_KEPT in doubts:
                track.die = replace(track.die, doubt=Doubt.WEAK)
        all_played = sum(track.ever_thrown for track in five) == DICE
        for extra in (track for track in self._resting() if track not in five and not track.spare):
            extra.in_roll, extra.spare = not all_played, all_played
        return candidate.settled

    def _amend(self, arrivals: list[Track]) -> Settled | None:
        """The last landing again, once a doubtful die reads clearly or the dice that it lacked turn up."""
        missing, dice = self._roll(in_view=False), self._roll(in_view=True) + arrivals
        handled = any(old.last_seen >= self._last_throw for old in missing)
        rethrown = any(new.tumbled and new.since - self._last_throw > STRAGGLER for new in arrivals)
        if handled or rethrown or len(dice) != DICE or any(track.die.doubt for track in dice):
            return None
        for new in arrivals:
            new.in_roll = new.ever_thrown = True
        self._tracker.forget(missing)
        self._in_doubt = False
        return Settled(
            thrown=tuple(track.die for track in dice if not track.kept),
            kept=tuple(track.die for track in dice if track.kept),
            amends=True,
            seen_at=self._now,
        )
