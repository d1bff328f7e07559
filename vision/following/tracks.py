"""Links each frame's dice to those of the frames before. A track is one die in one resting place."""

import math
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import count

from kismet_table.engine.game.dice import Color
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import NEVER_SEEN
from kismet_table.vision.following.motion import BLINK, Approach, Motion
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.reading import DetectedDie

# In die edges.
UNTOUCHED = 0.2
SAME_PLACE = 0.35
BESIDE = 1.2

LEGIBLE = 0.7  # the least confidence of a detection that counts
SHOWN_IN_A_PALM = 1.0  # seconds, at most

_IDS = count(1 + secrets.randbits(48))


def new_id() -> int:
    """Unlike any of an earlier run, which a saved game may still hold. They rise, so ties break alike."""
    return next(_IDS)


@dataclass(eq=False, slots=True)
class Track:
    die: DetectedDie
    approach: Approach
    since: float
    last_seen: float
    identity: int = field(default_factory=new_id)  # passed on to the next track when the die is only moved
    seen_for: float = 0.0
    thrown: float = 0.0  # the chance that it was, once it has been taken for thrown
    in_hand: float = 1.0  # the least share of its surroundings that has been hand
    handled: bool = False  # a hand has been here since it was last seen
    bare_since: float = math.inf  # its place shows neither it nor a hand
    gone: bool = False  # and has done so for a moment
    surplus: bool = False  # five clear dice have lain in view with it

    @classmethod
    def never_seen(cls) -> "Track":
        nowhere = DetectedDie(NEVER_SEEN, Color.OTHER, math.inf, math.inf, 1, 1, NEVER_SEEN)
        return cls(nowhere, Approach(*[0] * len(Approach._fields)), -1e9, -1e9, bare_since=-1e9, gone=True)

    @property
    def face(self) -> int:
        return self.die.face

    @property
    def is_die(self) -> bool:
        """And not a fingertip, or the side of another die."""
        return self.die.confidence >= LEGIBLE and (self.seen_for >= BLINK or not self.die.doubt)

    @property
    def is_thrown_again(self) -> bool:
        """It is cocked or half out of the picture, or may only have been shown in an open palm."""
        in_a_palm = self.in_hand > 0.5 and self.seen_for < SHOWN_IN_A_PALM and not self.approach.rolled_near
        return in_a_palm or self.die.doubt in (Doubt.COCKED, Doubt.CUT_OFF)

    def distance(self, die: DetectedDie) -> float:
        """In die edges."""
        return math.hypot(self.die.x - die.x, self.die.y - die.y) / die.size


class Tracker:
    def __init__(self) -> None:
        self.motion = Motion()
        self._tracks: list[Track] = []  # those that are not gone

    def update(self, seen: Sighting) -> list[Track]:
        """Returns the tracks that begin in this frame."""
        self.motion.update(seen)
        if any(seen.shift):
            for track in self._tracks:
                track.die = replace(track.die, x=track.die.x + seen.shift[0], y=track.die.y + seen.shift[1])
        born = []
        for die in seen.dice:
            if (found := self._track_of(die, seen.time)) is None:
                born.append(found := Track(die, self.motion.approach_of(die), seen.time, seen.time))
            _see(found, die, seen, self.motion.frame_gap)
        for track in self._tracks:
            if track.last_seen < seen.time:
                _miss(track, seen, replaced=any(track.distance(new.die) < 2 * SAME_PLACE for new in born))
        self._tracks = [track for track in self._tracks if not track.gone] + born
        return born

    def keep_only(self, wanted: Collection[Track]) -> None:
        """Any other that is out of sight is taken to be gone, so a die that shows there is a new arrival."""
        self._tracks = [
            each for each in self._tracks if each in wanted or each.last_seen == self.motion.seen.time
        ]

    def _track_of(self, die: DetectedDie, now: float) -> Track | None:
        """Another face in the same place is the reader wavering, unless there was time to swap the die."""

        def fits(track: Track) -> bool:
            if now - track.last_seen <= 1.5 * BLINK:
                return track.distance(die) < SAME_PLACE
            return track.face == die.face and track.distance(die) < UNTOUCHED

        return next(
            (track for track in reversed(self._tracks) if track.last_seen < now and fits(track)), None
        )


def _see(track: Track, die: DetectedDie, seen: Sighting, lasted: float) -> None:
    old = track.die
    hand = seen.hand_over(die, BESIDE) if track.in_hand or die.doubt else 0
    if die.doubt and not old.doubt and (die.face == old.face or hand or seen.moving):
        die = replace(old, x=die.x, y=die.y)  # fingers and shadows must not talk us out of a clear look
    track.die, track.last_seen, track.handled, track.bare_since = die, seen.time, False, math.inf
    track.seen_for, track.in_hand = track.seen_for + lasted, min(track.in_hand, hand)


def _miss(track: Track, seen: Sighting, replaced: bool) -> None:
    covered = bool(seen.hand_over(track.die))
    track.handled |= covered
    track.bare_since = math.inf if covered and not replaced else min(track.bare_since, seen.time)
    track.gone = replaced or seen.time - track.bare_since >= 0.95 * BLINK
