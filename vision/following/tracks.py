"""Links each frame's dice to those of the frames before. A track is one die in one resting place."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.following.traffic import APPEARING, BLINK, NEARBY, Coming, Traffic
from kismet_table.vision.reading import Die

# In die edges.
UNTOUCHED = 0.12
SAME_PLACE = 0.35
BESIDE = 1.2

# Confidences.
LIKELY = 0.7
UNMISTAKABLE = 0.95

# Shares of a die's surroundings that are hand.
IN_PLAIN_VIEW = ((0.1, 0.4, 0.7), (1, 0.35, 0.18))  # and how much the time for which it is seen so counts
IN_HAND = 0.5


@dataclass(eq=False, slots=True)
class Track:
    die: Die
    since: float  # when it was first seen at rest
    came: Coming
    read_at: float  # when its face or its doubt last changed
    told: int = 0  # its face as it joined the roll
    last_seen: float = -math.inf
    clear_for: float = 0.0  # seconds in plain view
    in_hand: bool = True  # it never rolled, and has been seen only with a hand all around it
    unattended_at: float = -math.inf  # when it was last seen with no hand anywhere near
    handled: bool = False  # a hand has been here since it was last seen
    bare_since: float = math.inf  # its place has shown neither it nor a hand
    gone_at: float = math.inf  # the same, once that has lasted

    @property
    def gone(self) -> bool:
        return self.gone_at < math.inf

    @property
    def taken(self) -> bool:
        return self.gone and self.handled

    @property
    def likely(self) -> bool:
        """It reads well enough for a die, though it may be cocked or covered."""
        return self.die.confidence >= (UNMISTAKABLE if self.came.from_nowhere else LIKELY)

    @property
    def dubious(self) -> bool:
        """It may be no die at all, but a fingertip, a sweet, a picture on a score card or a die's side."""
        unlike = (Doubt.COCKED, Doubt.COVERED, Doubt.CUT_OFF, Doubt.SMALL)
        return not self.likely or self.die.doubt in unlike

    @property
    def established(self) -> bool:
        """It has lain for a moment, and so was no glimpse of a die between fingers."""
        return self.clear_for >= BLINK

    def distance(self, die: Die) -> float:
        """In die edges."""
        return math.hypot(self.die.x - die.x, self.die.y - die.y) / self.die.size


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.traffic = Traffic()

    def update(self, seen: Sighting) -> None:
        self.traffic.update(seen)
        if any(seen.shift):
            for track in self.tracks:
                track.die = replace(track.die, x=track.die.x + seen.shift[0], y=track.die.y + seen.shift[1])
        for die in seen.dice:
            track = self._track_of(die, seen.time) or self._begin(die, seen.time)
            _look(track, die, seen, self.traffic.step)
        for track in self.tracks:
            if track.last_seen < seen.time and not track.gone:
                _miss(track, seen)

    def forget(self, tracks: Iterable[Track]) -> None:
        unwanted = set(tracks)
        self.tracks = [track for track in self.tracks if track not in unwanted]

    def _begin(self, die: Die, now: float) -> Track:
        self.tracks.append(Track(die, now, self.traffic.coming_of(die), read_at=now))
        return self.tracks[-1]

    def _track_of(self, die: Die, now: float) -> Track | None:
        """Another face in the same place is the reader wavering, unless there was time to swap the die."""
        here = [track for track in self.tracks if track.distance(die) < SAME_PLACE and track.last_seen < now]
        for track in sorted(here, key=lambda track: (track.die.face != die.face, -track.last_seen)):
            alike, glimpsed = track.die.face == die.face, now - track.last_seen <= 2 * BLINK
            unclear = bool(track.die.doubt or (die.doubt and (glimpsed or not track.handled)))
            untouched = alike and track.distance(die) < UNTOUCHED
            if not track.gone:
                same = alike or unclear or not track.handled
            elif untouched and now - track.gone_at < 1:
                same = True
            else:  # the reader had lost it, or it lay under a hand so still as to pass for the table
                lost = (alike or unclear) and not track.handled
                same = (lost or untouched) and self.traffic.coming_of(die).rolled <= APPEARING
            if same:
                return track
        return None


def _look(track: Track, die: Die, seen: Sighting, step: float) -> None:
    old = track.die
    passing = seen.moving or die.doubt is Doubt.BLURRED or seen.hand_over(die, BESIDE) > 0
    if not old.doubt and (
        die.doubt if die.face == old.face else passing and (die.doubt or track.established)
    ):
        die = replace(old, x=die.x, y=die.y)  # fingers and shadows must not talk us out of a clear look
    elif not old.doubt and die.face != old.face:
        die = replace(die, doubt=die.doubt or Doubt.WEAK, runner_up=old.face)
    if (die.face, die.doubt) != (old.face, old.doubt):
        track.read_at = seen.time
    track.die, track.last_seen, track.handled = die, seen.time, False
    track.bare_since = track.gone_at = math.inf
    around = 0.0 if track.came.rolled >= BLINK else seen.hand_over(die, BESIDE)
    track.in_hand &= around > IN_HAND
    if not (around and die.doubt):
        track.clear_for += step * float(np.interp(around, *IN_PLAIN_VIEW))
    if not seen.hand_over(die, 2 * NEARBY):
        track.unattended_at = seen.time


def _miss(track: Track, seen: Sighting) -> None:
    covered = bool(seen.hand_over(track.die))
    track.handled |= covered
    track.bare_since = math.inf if covered else min(track.bare_since, seen.time)
    if seen.time - track.bare_since >= BLINK - 0.01:
        track.gone_at = track.bare_since
