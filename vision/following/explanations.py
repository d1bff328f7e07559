"""What may have happened on the table since the dice were last accounted for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise

from kismet_table.engine.game.dice import DICE, Faces, ascending
from kismet_table.engine.game.landing import Turn
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.following.tracks import Track
from kismet_table.vision.following.traffic import BLINK
from kismet_table.vision.reading import Die

Tracks = tuple[Track, ...]

MOST_ARRIVALS = 7  # the explanations double with each
AFTERWARDS = 1.0  # seconds after a throw, from which keepers may be put back beside it


@dataclass(frozen=True, slots=True)
class Situation:
    seen: Sighting
    arrivals: Tracks  # dice at rest in new places, the earliest first
    lying: Tracks  # dice of the roll that lay where they were when the last of those came
    missing: Tracks  # the other dice of the roll, the earliest to leave first
    retreats: Mapping[Track, float]  # how far the hand drew back after each of them, before it took the next
    turn: Turn
    rolls_left: bool  # whether dice may be kept for the next throw
    last_throw: float
    last_rolling: float
    last_calm: float  # when nothing had rolled for a moment
    last_runaway: float
    hand_stayed: float  # from 0 to 1, since the last arrival
    taken_away: Mapping[Track, float]  # from 0 to 1: the hand that took a missing die left the picture
    last_retaken: float  # when a die that had just come was last picked up again

    @property
    def fresh(self) -> Tracks:
        """The missing dice that have been seen since the last throw. The others are its keepers."""
        return tuple(old for old in self.missing if old.last_seen >= self.last_throw)

    @property
    def unknown(self) -> int:
        """Dice of the set that the camera has not met."""
        return max(0, DICE - len(self.lying) - len(self.missing))


@dataclass(frozen=True, slots=True)
class Explanation:
    """A part for every arrival and for every missing die. With nothing `thrown`, dice were only moved."""

    thrown: Tracks = ()
    moved: dict[Track, Track] = field(default_factory=dict)  # arrivals, and the missing dice that they are
    extra: Tracks = ()  # arrivals that are no die of the roll
    aside: Tracks = ()  # missing dice that are kept out of view
    spent: Tracks = ()  # missing dice that were picked up to be thrown
    finished: bool = True  # every thrown die has stopped, is in view and is read rightly

    def kept(self, situation: Situation) -> Tracks:
        return (*situation.lying, *self.moved, *self.aside)

    def faces(self, situation: Situation) -> Faces | None:
        """The roll that it gives: empty for none, and None while the throw is unfinished."""
        if not self.thrown:
            return ()
        return (
            ascending(each.die.face for each in self.thrown + self.kept(situation)) if self.finished else None
        )


def explanations(situation: Situation) -> Iterator[Explanation]:
    for thrown, moved, extra in _parts(situation):
        rest = tuple(old for old in situation.missing if old not in moved.values())
        base = Explanation(thrown, moved, extra, aside=rest)
        if not thrown:
            yield base
            continue
        wanted = max(0, DICE - len(thrown) - len(moved) - len(situation.lying))
        for aside in combinations(rest, wanted):
            yield replace(base, aside=aside, spent=tuple(old for old in rest if old not in aside))
        for fewer in range(max(1, min(wanted, len(rest) + 1))):
            yield replace(base, aside=rest[:fewer], spent=rest[fewer:], finished=False)


def same_face(one: Die, other: Die) -> float:
    """The chance that two readings are of one face."""
    if one.face == other.face:
        return 1.0
    unclear = [(die, clear) for die, clear in ((one, other), (other, one)) if die.doubt]
    return max((0.7 if die.runner_up == clear.face else 0.3 for die, clear in unclear), default=0.0)


def _parts(situation: Situation) -> Iterator[tuple[Tracks, dict[Track, Track], Tracks]]:
    """The arrivals as thrown, moved and extra. Beside a throw, a dubious one is tried as both the latter."""
    for thrown in _likely_throws(situation):
        others = [new for new in situation.arrivals if new not in thrown]
        moved = _origins(others, situation.missing)
        clear = {new: old for new, old in moved.items() if not new.dubious}
        for each in (moved, clear) if thrown and clear != moved else (moved,):
            yield thrown, each, tuple(new for new in others if new not in each)


def _likely_throws(situation: Situation) -> list[Tracks]:
    """Those that came after some pause, less any that could be keepers or phantoms."""
    arrivals = situation.arrivals
    old_faces = {old.die.face for old in situation.missing}
    excused = [new for new in arrivals if new.die.face in old_faces or new.dubious]
    left_out = [group for count in (0, 1, 2) for group in combinations(excused, count)]
    for number, (one, other) in enumerate(pairwise(arrivals), 1):
        if other.since - one.since > AFTERWARDS and set(arrivals[number:]) <= set(excused):
            left_out.append(arrivals[number:])
    pauses = [n + 1 for n, (one, other) in enumerate(pairwise(arrivals)) if other.since - one.since > BLINK]
    throws = (
        tuple(new for new in arrivals[first:] if new not in group)
        for first in (0, *pauses, len(arrivals))
        for group in left_out
    )
    return list(dict.fromkeys(throws))


def _origins(arrivals: Sequence[Track], missing: Tracks) -> dict[Track, Track]:
    """For each arrival, the missing die that it most likely is, if there is one."""
    options = [
        (new, old)
        for new in arrivals
        for old in missing
        if old.last_seen < new.since and (not new.dubious or same_face(new.die, old.die) > 0.5)
    ]
    options.sort(key=lambda o: (-same_face(o[0].die, o[1].die), o[1].distance(o[0].die) > 2, -o[1].last_seen))
    moved: dict[Track, Track] = {}
    for new, old in options:
        if new not in moved and old not in moved.values():
            moved[new] = old
    return moved
