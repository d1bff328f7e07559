"""What hands, rolling dice and the camera itself have been doing lately."""

import math
from bisect import bisect, bisect_left
from collections import deque
from itertools import islice
from typing import NamedTuple

import numpy as np

from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.reading import DetectedDie

# In seconds.
BLINK = 0.2  # a die cannot be turned over, or taken away, in less
TUMBLE = 0.6  # a thrown die rolls for about so long
OUTAGE = 1.4  # without a frame. A phone sends one a second while nothing moves
RECENT, A_TURN = 2.0, 30.0

NEAR, FAR = 2.5, 6.0  # die edges
A_HAND = 0.015  # of the picture, at the least


class Approach(NamedTuple):
    """How a die came to its place, in seconds."""

    rolled_near: float
    rolled_far: float
    covered: float  # a hand lay over the place
    uncovered: float  # since a hand last did
    unwatched: float  # the picture stalled or was missing, just before
    frame_gap: float


class Motion:
    def __init__(self) -> None:
        self.moved_at = self.rolled_at = -math.inf
        self.outage = -math.inf, -math.inf  # when the latest began and ended
        self._recent = deque[tuple[float, Sighting]]()  # each with the seconds since the one before
        self._times: list[float] = []
        self._hands: list[float] = []  # at those times, the share of the picture under a hand

    @property
    def seen(self) -> Sighting:
        return self._recent[-1][1]

    @property
    def frame_gap(self) -> float:
        return min(BLINK, self._recent[-1][0])

    def update(self, seen: Sighting) -> None:
        gap = seen.time - self.seen.time if self._recent else A_TURN
        if gap > OUTAGE or seen.blind:
            self.outage = self.outage[0] if self.outage[1] == seen.time - gap else seen.time - gap, seen.time
        self.moved_at = seen.time if seen.moving else self.moved_at
        self.rolled_at = seen.time if seen.rolling.any() else self.rolled_at
        self._recent.append((gap, seen))
        self._times.append(seen.time)
        self._hands.append(int(np.count_nonzero(seen.hands)) / max(1, seen.hands.size))
        while seen.time - self._recent[0][1].time > RECENT:
            self._recent.popleft()
        old = bisect(self._times, seen.time - A_TURN)
        del self._times[:old], self._hands[:old]

    def approach_of(self, die: DetectedDie) -> Approach:
        near = far = covered = 0.0
        start, end = self.outage
        uncovered, unwatched = RECENT, (end - start) * (self.seen.time - end < TUMBLE)
        for gap, seen in self._recent:
            ago, lasted = self.seen.time - seen.time, min(BLINK, gap)
            unwatched += A_TURN * (seen.blind and ago < TUMBLE)
            if seen.hand_over(die, 0.3) > 0.5:
                covered, uncovered = covered + lasted, ago
            elif ago < TUMBLE:
                near += lasted * seen.rolling_near(die, NEAR)
                unwatched += gap * (seen.stalled or 1.5 * BLINK < gap <= OUTAGE)
            far += lasted * (ago < 2 * TUMBLE and seen.rolling_near(die, FAR))
        frame_gap = min([BLINK, *(gap for gap, _ in islice(reversed(self._recent), 3))])
        return Approach(near, far, covered, uncovered, unwatched, frame_gap)

    def retreat(self, start: float, end: float) -> float:
        """How far a hand that was there at both times drew back between them, from 0 to 1.

        It goes by how much of the picture is covered, so a hand that never leaves does not matter.
        """
        first, last = bisect_left(self._times, start), bisect(self._times, end + 2 * BLINK)
        if start < self._times[0] or end - start < BLINK or first == last:
            return float(start < self._times[0])
        during = np.subtract(self._hands[first:last], min(self._hands))
        before, after = np.maximum.accumulate(during), np.maximum.accumulate(during[::-1])[::-1]
        reach = np.minimum(before, after)
        return float(((reach - during) / np.maximum(reach, A_HAND)).max())

    def hand_in_view(self) -> float:
        """The share of the picture that hands cover now, beyond those that never leave."""
        return self._hands[-1] - min(self._hands)
