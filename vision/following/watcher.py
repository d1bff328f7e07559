"""Turns frames into sightings for the follower, running the reader only when something changed."""

import math
from collections import deque
from dataclasses import dataclass
from statistics import median
from typing import Protocol

import numpy as np

from kismet_table.calibration.profile import Profile
from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.landing import Landing, Turn
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.following.follower import Activity, Follower
from kismet_table.vision.following.motion import Sketch, is_covered, motion_between
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.pictures import Frame
from kismet_table.vision.reading import Die, Reading

# In seconds.
FRAME_GAP = 0.055  # about fifteen frames a second say all that thirty do
SECOND_LOOKS = 0.5  # reading goes on this long after a change, so that no verdict rests on one frame's noise
FURNITURE = 4.0  # whatever lies still for this long is part of the table

USUAL_DIE = 0.04  # of the frame's longer side, until a die has been seen
RECENT_SHOTS = 5
NO_GAME = Turn()


class Reads(Protocol):
    def read(
        self, frame: Frame, profile: Profile | None = None, *, kismet_set: bool | None = None
    ) -> Reading: ...


@dataclass(frozen=True, slots=True)
class FilmedLanding:
    landing: Landing
    frame: Frame  # the picture that shows it
    thrown: tuple[Die, ...]  # as they lie in that picture
    kept: tuple[Die, ...] = ()


@dataclass(slots=True)
class Sketches:
    previous: Sketch
    bare: Sketch  # the latest in which nothing was hiding any dice
    read: Sketch | None = None  # the one that the current reading is of


class Watcher:
    def __init__(self, reader: Reads) -> None:
        self.reading = Reading()
        self._reader = reader
        self._shots: deque[Shot] = deque(maxlen=RECENT_SHOTS)
        self._follower = Follower()
        self._sketches: Sketches | None = None
        self._changed_at = -math.inf
        self._die_size: float | None = None

    @property
    def activity(self) -> Activity:
        return self._follower.activity

    def see(
        self, shot: Shot, profile: Profile, turn: Turn = NO_GAME, *, kismet_set: bool | None = None
    ) -> FilmedLanding | None:
        if self._shots and shot.time - self._shots[-1].time < FRAME_GAP:
            return None
        self._shots.append(shot)
        sketch = Sketch.of(shot.frame, profile.area)
        if self._sketches is None or not sketch.lines_up_with(self._sketches.previous):
            # The start, a new play area, or a phone turned on its side: what lies there was not thrown.
            self._follower, self._sketches = Follower(), Sketches(previous=sketch, bare=sketch)
        if self._worth_reading(sketch, self._sketches.read, shot.time):
            self.reading = self._reader.read(shot.frame, profile, kismet_set=kismet_set)
            self._sketches.read = sketch
        settled = self._follower.observe(self._sighting(shot, sketch, self._sketches))
        if settled is None:
            return None
        frame = min(self._shots, key=lambda s: abs(s.time - settled.seen_at)).frame
        return FilmedLanding(settled.landing, frame, settled.thrown, settled.kept)

    def _worth_reading(self, sketch: Sketch, read: Sketch | None, now: float) -> bool:
        if read is None or sketch.differs_from(read):
            self._changed_at = now
            return True
        return now - self._changed_at < SECOND_LOOKS and not np.array_equal(sketch.pixels, read.pixels)

    def _sighting(self, shot: Shot, sketch: Sketch, sketches: Sketches) -> Sighting:
        if sizes := [die.size for die in self.reading.dice if not die.doubt]:
            self._die_size = median(sizes)
        die_size = self._die_size or USUAL_DIE * max(shot.frame.shape)
        motion = motion_between(sketches.previous, sketch, die_size)
        sketches.previous = sketch
        if motion.calm and (len(sizes) >= DICE or shot.time - self._changed_at > FURNITURE):
            sketches.bare = sketch
        covered = motion.calm and is_covered(sketches.bare, sketch, die_size)
        return Sighting(shot.time, self.reading, motion, covered)
