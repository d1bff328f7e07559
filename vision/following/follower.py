"""Decides when a throw has landed. A state machine over timestamped observations."""

import math
from dataclasses import dataclass
from enum import StrEnum

from engine.dice import DICE
from vision.following.evidence import Verdict, origins, scattered_at_once, was_nudged, weigh
from vision.following.keepers import count_doubt, join
from vision.following.landing import Departure, Landing
from vision.following.observation import Observation
from vision.following.tracks import BLINK, LAST_TUMBLES, Track, Tracker
from vision.reading import Doubt

# How long dice must have lain still, in seconds. A player reaches for them after 0.4.
REST = 0.19  # they were seen to tumble
REVEALED = 0.32  # they came from under a cup, or may be lying in an open hand
SET_DOWN = 0.6  # before they count as only moved: the rest of a throw may still be hidden
PATIENCE = 0.9  # before a question: most doubts leave with the hand
LAST_CALL = 2.5  # however much else is moving

STRAGGLER = 3.0  # seconds; a die that rolls in later than this after the others is a throw of its own

SLID_OR_THROWN = "Was that a throw, or were the dice only moved?"


class Activity(StrEnum):
    WAITING = "waiting"
    MOVING = "moving"
    READING = "reading"


@dataclass(frozen=True, slots=True)
class Candidate:
    """A throw that may not be complete yet."""

    thrown: list[Track]
    kept: list[Track]
    missing: list[Track]  # earliest to leave first
    landing: Landing


class Follower:
    def __init__(self) -> None:
        self._tracker = Tracker()
        self._blind = True  # before the first frame, or in the dark
        self._first_sight = -math.inf
        self._last_throw = -math.inf
        self._candidate: Candidate | None = None
        self._in_doubt = False  # about the last landing, in a way that a better look could settle

    @property
    def activity(self) -> Activity:
        if self._candidate:
            return Activity.READING
        return Activity.WAITING if self._calm else Activity.MOVING

    def observe(self, seen: Observation) -> Landing | None:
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
        if arrivals:
            self._candidate = self._consider(arrivals, seen)
        if self._candidate and self._ready(self._candidate):
            return self._accept(self._candidate)
        return None

    @property
    def _now(self) -> float:
        return self._tracker.now

    @property
    def _calm(self) -> bool:
        return self._now - self._tracker.last_motion > BLINK

    @property
    def _rolling(self) -> bool:
        return self._now - self._tracker.last_rolling <= BLINK

    def _roll(self, *, in_view: bool) -> list[Track]:
        tracks = (t for t in self._tracker.tracks if t.in_roll and t.in_view(self._now) == in_view)
        return sorted(tracks, key=lambda track: track.last_seen)

    def _rested(self, arrivals: list[Track]) -> float:
        return self._now - max(new.since for new in arrivals)

    def _account_for_moves(self) -> list[Track]:
        """Take in the dice that lay there all along, or were nudged or slid. Returns the other arrivals."""
        arrivals = [
            track
            for track in self._tracker.tracks
            if not (track.in_roll or track.spare)
            and track.in_view(self._now)
            and track.last_seen - track.since >= REST
        ]
        for new in arrivals:
            new.in_roll = new.since - self._first_sight <= BLINK or self._tracker.last_motion == -math.inf
        arrivals = [new for new in arrivals if not new.in_roll]
        moved = origins(arrivals, self._roll(in_view=False))
        for new, old in moved.items():
            # A die set down well before the next one arrived is no part of that one's throw.
            company = [other for other in arrivals if abs(other.since - new.since) < SET_DOWN]
            if was_nudged(new, old) or (
                self._rested(company) >= SET_DOWN and self._verdict(company) is Verdict.MOVED
            ):
                new.take_over(old)
        for new, old in moved.items():
            if new.in_roll:
                self._tracker.tracks.remove(old)
        return [new for new in arrivals if not new.in_roll]

    def _verdict(self, arrivals: list[Track]) -> Verdict:
        missing = self._roll(in_view=False)
        if missing or any(new.tumbled for new in arrivals):
            return weigh(arrivals, missing, self._last_throw)
        # Dice from nowhere: a spare, or the set being laid out, unless a cup has just made them five.
        if len(self._roll(in_view=True)) + len(arrivals) != DICE:
            return Verdict.MOVED
        return Verdict.THROWN if scattered_at_once(arrivals) else Verdict.UNCLEAR

    def _consider(self, arrivals: list[Track], seen: Observation) -> Candidate | None:
        verdict = self._verdict(arrivals)
        kept, missing = self._roll(in_view=True), self._roll(in_view=False)
        if verdict is Verdict.MOVED:
            if not missing and self._rested(arrivals) >= SET_DOWN:
                for extra in arrivals:
                    extra.spare = bool(extra.die.doubt) and len(kept) >= DICE
                    extra.in_roll = not extra.spare
            return None
        doubts = [SLID_OR_THROWN] if verdict is Verdict.UNCLEAR else []
        # A die that lay there while the others were in the air is a keeper, even if a hand hides it now.
        landed = min(new.since for new in arrivals)
        hidden = [old for old in missing if old.last_seen > landed - LAST_TUMBLES]
        if verdict is Verdict.THROWN and len(arrivals + kept + hidden) <= DICE:
            kept, missing = kept + hidden, [old for old in missing if old not in hidden]
        thrown, kept, crowd = _without_spares(arrivals, kept, missing)
        if crowd:
            doubts.append(count_doubt(crowd))
        # A single picture must wonder whether a stray thing is a die. Here the count of dice answers that.
        doubts += [doubt.value for doubt in seen.reading.picture_doubts if doubt is not Doubt.STRAY]
        landing = Landing(
            thrown=tuple(track.die for track in thrown),
            kept=tuple(track.die for track in kept),
            departures=tuple(Departure(t.die, t.last_seen, t.last_seen < self._last_throw) for t in missing),
            doubts=tuple(doubts),
            seen_at=min(track.last_seen for track in thrown),
        )
        return Candidate(thrown, kept, missing, landing)

    def _ready(self, candidate: Candidate) -> bool:
        rested = self._rested(candidate.thrown)
        tumbled = any(new.tumbled for new in candidate.thrown)
        if rested >= LAST_CALL:
            return True
        waited = rested >= PATIENCE and self._now - self._tracker.last_rolling >= LAST_TUMBLES
        if not join(candidate.landing).sure:
            return waited and (tumbled or self._calm)
        if sum(track.in_view(self._now) for track in candidate.thrown + candidate.kept) == DICE:
            if tumbled:
                return rested >= (REVEALED if self._rolling else REST)
            return rested >= (REVEALED if self._calm else SET_DOWN)
        # Some dice are taken on trust, so wait until none can be rolling or hidden under a moving hand.
        if tumbled:
            return self._calm or waited
        return self._calm and rested >= SET_DOWN

    def _snatched(self, candidate: Candidate, seen: Observation) -> bool:
        """A hand has come for dice that we were waiting to see better. It is now or never."""
        covered = any(not new.in_view(self._now) for new in candidate.thrown)
        tumbled = any(new.tumbled for new in candidate.thrown)
        return covered and tumbled and seen.motion.reaching and not self._rolling

    def _accept(self, candidate: Candidate) -> Landing:
        unseen = candidate.missing[: max(0, DICE - len(candidate.thrown + candidate.kept))]
        self._tracker.tracks = [t for t in self._tracker.tracks if t not in candidate.missing or t in unseen]
        for track in self._tracker.tracks:
            track.kept = track not in candidate.thrown
        for track in candidate.thrown:
            track.in_roll = track.ever_thrown = True
        five = candidate.thrown + candidate.kept + unseen
        if len(five) == DICE and all(track.ever_thrown for track in five):
            for track in self._tracker.tracks:
                if track not in five and track.since < min(new.since for new in candidate.thrown):
                    track.in_roll, track.spare = False, True
        self._last_throw = min(new.since for new in candidate.thrown)
        self._candidate = None
        self._in_doubt = not join(candidate.landing).sure and not candidate.landing.doubts
        return candidate.landing

    def _amend(self, arrivals: list[Track]) -> Landing | None:
        """The last landing again, once a doubtful die reads clearly or the dice that it lacked turn up."""
        in_view, missing = self._roll(in_view=True), self._roll(in_view=False)
        dice = in_view + arrivals
        untouched = all(old.last_seen < self._last_throw for old in missing)
        rethrown = any(new.tumbled and new.since - self._last_throw > STRAGGLER for new in arrivals)
        if rethrown or not untouched or len(dice) != DICE or any(track.die.doubt for track in dice):
            return None
        for new in arrivals:
            new.in_roll = new.ever_thrown = True
        self._tracker.tracks = [track for track in self._tracker.tracks if track not in missing]
        self._in_doubt = False
        return Landing(
            thrown=tuple(track.die for track in dice if not track.kept),
            kept=tuple(track.die for track in dice if track.kept),
            amends=True,
            seen_at=self._now,
        )


def _without_spares(
    arrivals: list[Track], kept: list[Track], missing: list[Track]
) -> tuple[list[Track], list[Track], int]:
    """The likeliest five dice, as thrown and kept, and how many there were if a spare could be among them."""
    # A thing that never rolled and never reads clearly is a sweet or a knot in the wood.
    real = [t for t in arrivals + kept if t.tumbled or t.ever_thrown or not t.die.doubt]
    dice = real if len(real) >= DICE else arrivals + kept
    idle = any(t in kept and not t.ever_thrown for t in dice)
    crowd = max(len(dice), sum(not t.die.doubt for t in kept + missing) if idle else 0)
    five = sorted(dice, key=lambda t: (not t.tumbled or t in kept, t in kept, not t.ever_thrown))[:DICE]
    return (
        [t for t in arrivals if t in five] or arrivals,
        [t for t in kept if t in five],
        crowd * (crowd > DICE),
    )
