"""Links each frame's dice to those of the frames before. A track is one die in one resting place."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.reading import Die

# In die edges.
UNTOUCHED = 0.12
SAME_PLACE = 0.35
BESIDE = 1.2
NEARBY = 2.5

# In seconds.
BLINK = 0.2  # a die cannot be turned over, or taken away, in less
LAST_TUMBLES = 0.6
HISTORY = 2.0

# Confidences.
LIKELY = 0.7
UNMISTAKABLE = 0.95


@dataclass(eq=False, slots=True)
class Track:
    die: Die
    since: float  # when it was first seen at rest
    # How it came, in seconds of the time just before.
    rolled: float  # something rolled nearby
    covered: float  # a hand lay over this place
    uncovered: float  # since a hand last did
    from_nowhere: bool  # on a table that was being watched, with no roll and no hand
    # What has been seen of it since.
    last_seen: float = -math.inf
    read_at: float = -math.inf  # when its face or its doubt last changed
    clear_for: float = 0.0  # seconds in view; those beside a hand count for little, unless it rolled there
    unattended_at: float = -math.inf  # when it was last seen with no hand anywhere near
    handled: bool = False  # a hand has been here since it was last seen
    turned: bool = False  # it was moved onto another face, which may as well be a misreading
    bare_since: float = math.inf  # its place has shown neither it nor a hand
    gone_at: float = math.inf  # the same, once that has lasted

    @property
    def gone(self) -> bool:
        return self.gone_at < math.inf

    @property
    def taken(self) -> bool:
        return self.gone and self.handled

    @property
    def dubious(self) -> bool:
        """It may be no die at all, but a fingertip, a sweet or another die's side."""
        least = UNMISTAKABLE if self.from_nowhere else LIKELY
        return self.die.confidence < least or self.die.doubt in (Doubt.COCKED, Doubt.COVERED, Doubt.CUT_OFF)

    @property
    def established(self) -> bool:
        """It has lain in plain view, and so was no glimpse of a die in a palm or between fingers."""
        return self.clear_for >= BLINK

    def distance(self, die: Die) -> float:
        """In die edges."""
        return math.hypot(self.die.x - die.x, self.die.y - die.y) / self.die.size


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.last_motion = self.last_rolling = self.last_calm = self.last_stray = -math.inf
        self._history: deque[Sighting] = deque()

    def update(self, seen: Sighting) -> None:
        step = min(BLINK, seen.time - self._history[-1].time) if self._history else 0.0
        self._history.append(seen)
        while seen.time - self._history[0].time > HISTORY:
            self._history.popleft()
        self.last_motion = seen.time if seen.moving else self.last_motion
        self.last_rolling = seen.time if seen.rolling.any() else self.last_rolling
        self.last_calm = seen.time if seen.time - self.last_rolling > BLINK else self.last_calm
        self.last_stray = seen.time if seen.stray and not seen.moving else self.last_stray
        if any(seen.shift):
            for track in self.tracks:
                track.die = replace(track.die, x=track.die.x + seen.shift[0], y=track.die.y + seen.shift[1])
        for die in seen.dice:
            _look(self._track_of(die, seen.time) or self._begin(die, seen.time), die, seen, step)
        for track in self.tracks:
            if track.last_seen < seen.time and not track.gone:
                covered = bool(seen.hand_over(track.die))
                track.handled |= covered
                track.bare_since = math.inf if covered else min(track.bare_since, seen.time)
                if seen.time - track.bare_since >= BLINK - 0.01:
                    track.gone_at = track.bare_since

    def forget(self, tracks: Iterable[Track]) -> None:
        unwanted = set(tracks)
        self.tracks = [track for track in self.tracks if track not in unwanted]

    def _track_of(self, die: Die, now: float) -> Track | None:
        """Another face in the same place is the reader wavering, unless there was time to swap the die."""
        here = [track for track in self.tracks if track.distance(die) < SAME_PLACE and track.last_seen < now]
        for track in sorted(here, key=lambda track: (track.die.face != die.face, -track.last_seen)):
            unclear = bool(die.doubt or track.die.doubt)
            untouched = (
                track.die.face == die.face and track.distance(die) < UNTOUCHED and now - track.gone_at < 1
            )
            if untouched or (
                not track.taken and (track.die.face == die.face or unclear or not track.handled)
            ):
                return track
        return None

    def _begin(self, die: Die, now: float) -> Track:
        rolled, covered, uncovered = 0.0, 0.0, HISTORY
        for before, seen in pairwise(self._history):
            step = min(BLINK, seen.time - before.time)
            if seen.hand_over(die, 0.3) > 0.5:
                covered, uncovered = covered + step, now - seen.time
            elif now - seen.time < LAST_TUMBLES and seen.rolling_near(die, NEARBY):
                rolled += step
        from_nowhere = not (rolled or covered or any(seen.blind for seen in self._history))
        self.tracks.append(Track(die, now, rolled, covered, uncovered, from_nowhere, read_at=now))
        return self.tracks[-1]


def _look(track: Track, die: Die, seen: Sighting, step: float) -> None:
    old = track.die
    if not old.doubt and (die.doubt or (die.face != old.face and track.established and seen.moving)):
        die = replace(old, x=die.x, y=die.y)  # fingers and shadows must not talk us out of a clear look
    elif not old.doubt and die.face != old.face:
        die = replace(die, doubt=Doubt.WEAK, runner_up=old.face)
    if (die.face, die.doubt) != (old.face, old.doubt):
        track.read_at = seen.time
    track.die, track.last_seen, track.handled = die, seen.time, False
    track.bare_since = track.gone_at = math.inf
    clear = seen.hand_over(die, BESIDE) < 0.1
    if clear or not die.doubt:
        track.clear_for += step if clear or track.rolled >= BLINK else step / 10
    if not seen.hand_over(die, 2 * NEARBY):
        track.unattended_at = seen.time
