"""What hands and rolling dice have been doing lately."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kismet_table.vision.following.sighting import Cells, Sighting, grown
from kismet_table.vision.reading import Die

# In seconds.
BLINK = 0.2  # a die cannot be turned over, or taken away, in less
LAST_TUMBLES = 0.6
APPEARING = 0.05  # a die that is set down is seen to move once too, however far apart the frames are
HISTORY = 2.0
A_TURN = 30.0

NEARBY = 2.5  # die edges
RIM = 6  # cells along the picture's edge, which a rolling die crosses in a frame or two
A_HAND = 0.015  # of the picture, at the least


class Coming(NamedTuple):
    """How a die came to its place, in seconds of the time just before."""

    rolled: float  # something rolled nearby
    covered: float  # a hand lay over the place
    uncovered: float  # since a hand last did
    unwatched: float  # the picture stalled, with no hand over the place
    from_nowhere: bool  # on a table that was being watched, with no roll and no hand


class Traffic:
    def __init__(self) -> None:
        self.last_motion = self.last_rolling = -math.inf
        self.last_calm = -math.inf  # when nothing had rolled for a moment
        self.step = 0.0  # seconds that the latest sighting stands for
        self._history = deque[Sighting]()
        self._hands = deque[tuple[float, float]]()  # times, and the share of the picture under a hand
        self._at_rim = deque[tuple[float, Cells]](maxlen=8)  # when and where something rolled out to the rim

    def update(self, seen: Sighting) -> None:
        self.step = min(BLINK, seen.time - self._history[-1].time) if self._history else 0.0
        self.last_motion = seen.time if seen.moving else self.last_motion
        if seen.rolling.any():
            self.last_rolling = seen.time
            self._watch_the_rim(seen)
        self.last_calm = seen.time if seen.time - self.last_rolling > BLINK else self.last_calm
        self._history.append(seen)
        self._hands.append((seen.time, np.count_nonzero(seen.hands) / max(1, seen.hands.size)))
        while seen.time - self._history[0].time > HISTORY:
            self._history.popleft()
        while seen.time - self._hands[0][0] > A_TURN:
            self._hands.popleft()

    def coming_of(self, die: Die) -> Coming:
        now, tumbles, covered, uncovered, unwatched = self._history[-1].time, [], 0.0, HISTORY, 0.0
        for before, seen in pairwise(self._history):
            gap, ago = seen.time - before.time, now - seen.time
            if seen.hand_over(die, 0.3) > 0.5:
                covered, uncovered = covered + min(BLINK, gap), ago
            elif ago < LAST_TUMBLES:
                tumbles += [min(BLINK, gap)] * seen.rolling_near(die, NEARBY)
                unwatched += gap * (seen.stalled or (before.moving and gap > 1.5 * BLINK))
        rolled = sum(tumbles[:-1]) + APPEARING * bool(tumbles)
        watched = not any(seen.blind for seen in self._history)
        return Coming(rolled, covered, uncovered, unwatched, watched and not (rolled or covered))

    def retreat(self, start: float, end: float) -> float:
        """How far a hand that was there at both times drew back between them, from 0 to 1.

        It goes by how much of the picture is covered, so a child's hand that never leaves does not matter.
        """
        if end - start < BLINK:
            return 0.0
        times, shares = np.array(self._hands).T
        if start < times[0]:
            return 1.0
        during = shares[(times >= start) & (times <= end + 2 * BLINK)] - shares.min()
        before, after = np.maximum.accumulate(during), np.maximum.accumulate(during[::-1])[::-1]
        reach = np.minimum(before, after)
        return float(((reach - during) / np.maximum(reach, A_HAND)).max())

    def stayed(self, since: float, until: float = math.inf) -> float:
        """How much of the hand that was there just before the first time stayed throughout, from 0 to 1."""
        times, shares = np.array(self._hands).T
        shares -= shares.min()
        before = shares[(times > since - LAST_TUMBLES) & (times <= since)].max(initial=A_HAND)
        return min(1.0, float(shares[(times >= since) & (times <= until)].min(initial=1) / before))

    def last_runaway(self, dice: Sequence[Die]) -> float:
        """When something that is none of these dice last rolled out to the picture's edge."""
        grid = self._history[-1].grid
        lost = (time for time, at in self._at_rim if not any(at[grid.around(d, NEARBY)].any() for d in dice))
        return max(lost, default=-math.inf)

    def _watch_the_rim(self, seen: Sighting) -> None:
        lately = [each for each in self._history if seen.time - each.time < LAST_TUMBLES]
        lately = [each for each in lately if each.rolling.shape == seen.rolling.shape]
        rim = np.ones_like(seen.rolling)
        rim[RIM:-RIM, RIM:-RIM] = False
        if (seen.rolling & rim).any() and any((each.rolling & ~rim).any() for each in lately):
            way_in = rim & np.logical_or.reduce([each.rolling | each.hands for each in lately])
            if (way_out := seen.rolling & rim & ~grown(way_in, RIM)).any():
                self._at_rim.append((seen.time, way_out))
