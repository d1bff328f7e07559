"""Links each frame's dice to those of the frames before. A track is one die in one resting place."""

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from statistics import median

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.following.sighting import Point, Sighting
from kismet_table.vision.reading import Die

# In die edges.
SAME_PLACE = 0.4  # from one frame to the next
TREMBLE = 0.15  # the reader's own scatter, and a shaking table
TOUCHING = 1.1
ROLL_REACH = 2.5  # how far from its resting place a die's last tumbles are

# In seconds.
BLINK = 0.15  # the reader may miss a die for this long without its having been covered
LAST_TUMBLES = 0.4
EMPTY_TABLE = 0.25  # a die that is missing while nothing moves for this long is gone, not just covered
FORGET = 1.5
FORGET_SPARE = 30.0

LOOKS = 6  # the latest readings of a die, which vote on its face


@dataclass(eq=False, slots=True)
class Track:
    die: Die  # the latest place, and the face that the looks agree on
    anchor: Point  # where it came to rest
    since: float  # when it came to rest
    last_seen: float
    tumbled: bool = False  # it was seen rolling here, free of any hand
    may_be_side: bool = False  # it turned up in doubt against another die, as that die's side face would
    gone_at: float = math.inf  # when the table was first seen at rest without it
    in_roll: bool = False  # one of the dice that the follower has accounted for
    spare: bool = False  # it lay there while five others were thrown, so it is not in the game
    kept: bool = False  # it was not among the dice last thrown
    ever_thrown: bool = False
    looks: deque[Die] = field(default_factory=lambda: deque(maxlen=LOOKS))

    @property
    def gone(self) -> bool:
        return self.gone_at < math.inf

    def distance(self, x: float, y: float) -> float:
        """In die edges."""
        return math.dist((self.die.x, self.die.y), (x, y)) / self.die.size

    def in_view(self, now: float) -> bool:
        return now - self.last_seen <= BLINK

    def take_over(self, old: "Track") -> None:
        """This is that die, moved without turning over."""
        self.in_roll, self.kept = True, old.kept
        hard_to_read = self.die.doubt not in (None, Doubt.COCKED)
        if hard_to_read and not old.die.doubt and old.die.face in (self.die.face, self.die.runner_up):
            self.die = replace(old.die, x=self.die.x, y=self.die.y)
        # A doubtful thing with another face may be no die at all, and must give way if the real one turns up.
        self.ever_thrown = old.ever_thrown and (self.die.face == old.die.face or not self.die.doubt)

    def could_be(self, die: Die, now: float) -> bool:
        distance = self.distance(die.x, die.y)
        if die.face == self.die.face:
            return distance <= (TREMBLE if self.gone else SAME_PLACE)
        if die.doubt or self.die.doubt:
            return distance <= SAME_PLACE and not self.gone
        # A die cannot turn over without moving or being covered, so this is the reader wavering.
        return distance <= TREMBLE and self.in_view(now)


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.now = self.last_calm = self.calm_since = self.last_motion = self.last_rolling = -math.inf
        self._rolling: deque[tuple[float, tuple[Point, ...]]] = deque()

    def update(self, seen: Sighting) -> None:
        self._note_motion(seen)
        pairs = dict(self._pairs(seen.reading.dice))
        self._follow_camera(pairs)
        for track, die in pairs.items():
            self._look(track, die)
        for die in seen.reading.dice:
            if die not in pairs.values():
                track = Track(die, (die.x, die.y), self.now, self.now)
                track.may_be_side = bool(die.doubt) and any(
                    track.distance(other.x, other.y) < TOUCHING for other in seen.reading.dice if other != die
                )
                self._land(track, die)
                self._look(track, die)
                self.tracks.append(track)
        for track in self.tracks:
            if not seen.covered and self.now - max(track.last_seen, self.last_motion) >= EMPTY_TABLE:
                track.gone_at = min(track.gone_at, self.now)
        self.forget(filter(self._stale, self.tracks))

    def forget(self, tracks: Iterable[Track]) -> None:
        unwanted = set(tracks)
        self.tracks = [track for track in self.tracks if track not in unwanted]

    def _note_motion(self, seen: Sighting) -> None:
        self.now = seen.time
        if seen.motion.calm:
            if self.last_calm <= self.last_motion:
                self.calm_since = seen.time
            self.last_calm = seen.time
        else:
            self.last_motion = seen.time
        if seen.motion.rolling:
            self.last_rolling = seen.time
            self._rolling.append((seen.time, seen.motion.rolling))
        while self._rolling and seen.time - self._rolling[0][0] > LAST_TUMBLES:
            self._rolling.popleft()

    def _pairs(self, dice: tuple[Die, ...]) -> Iterator[tuple[Track, Die]]:
        """Each die with the track that it continues: by face first, then the roll's own, then by distance."""
        options = [
            (track, die)
            for track in self.tracks
            for die in dice
            if track.could_be(die, self.now) and not (track.gone and self._tumbled_to(die))
        ]
        options.sort(
            key=lambda o: (o[0].die.face != o[1].face, not o[0].in_roll, o[0].distance(o[1].x, o[1].y))
        )
        taken: set[Track | Die] = set()
        for track, die in options:
            if taken.isdisjoint((track, die)):
                taken.update((track, die))
                yield track, die

    def _follow_camera(self, pairs: dict[Track, Die]) -> None:
        """When the dice all shift together it is the camera that moved, and they are still at rest."""
        if len(pairs) >= 3:
            across = median(die.x - track.die.x for track, die in pairs.items())
            down = median(die.y - track.die.y for track, die in pairs.items())
            for track in pairs:
                track.anchor = (track.anchor[0] + across, track.anchor[1] + down)

    def _look(self, track: Track, die: Die) -> None:
        track.last_seen, track.gone_at = self.now, math.inf
        if not track.in_roll and math.dist(track.anchor, (die.x, die.y)) > TREMBLE * die.size:
            self._land(track, die)
        if track.in_roll and not track.die.doubt:
            # Its face is settled: fingers and shadows must not talk us out of it.
            track.die = replace(track.die, x=die.x, y=die.y)
        else:
            track.looks.append(die)
            track.die = replace(_consensus(track.looks, strict=track.in_roll), x=die.x, y=die.y)

    def _land(self, track: Track, die: Die) -> None:
        track.anchor, track.since = (die.x, die.y), self.now
        track.tumbled |= self._tumbled_to(die)
        track.looks.clear()

    def _tumbled_to(self, die: Die) -> bool:
        """It takes two frames in which something near here rolled freely, or was caught turning over.

        A hand's shadow or a fingertip can pass for a rolling die in a single frame.
        """
        rolled = sum(any(_within_roll(die, at) for at in spots) for _, spots in self._rolling)
        near = (t for t in self.tracks if _within_roll(die, t.anchor) and not t.may_be_side)
        glimpses = [t for t in near if t.since == t.last_seen < self.now]
        tipped = len({glimpse.since for glimpse in glimpses if glimpse.die.doubt is Doubt.COCKED})
        other_face = any(g.die.face != die.face and g.die.doubt is not Doubt.COVERED for g in glimpses)
        return rolled + max(tipped, other_face) >= 2

    def _stale(self, track: Track) -> bool:
        glimpsed = track.since == track.last_seen
        memory = FORGET_SPARE if track.spare else LAST_TUMBLES if glimpsed else FORGET
        return not track.in_roll and self.now - track.last_seen > memory


def _within_roll(die: Die, point: Point) -> bool:
    return math.dist((die.x, die.y), point) <= ROLL_REACH * die.size


def _consensus(looks: deque[Die], *, strict: bool) -> Die:
    """Sure where the sure looks agree and are at least half. To take back a doubt, they must be all."""
    sure = [look for look in looks if not look.doubt]
    ranked = Counter(look.face for look in reversed(sure or looks)).most_common()
    face = ranked[0][0]
    best = max((look for look in sure or looks if look.face == face), key=lambda look: look.confidence)
    if sure and len(ranked) > 1:
        return replace(best, doubt=Doubt.WEAK, runner_up=ranked[1][0])
    if len(sure) >= (len(looks) if strict else len(looks) / 2):
        return best
    return replace(best, doubt=Counter(look.doubt for look in looks if look.doubt).most_common(1)[0][0])
