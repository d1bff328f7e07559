"""Turns frames into observations for the follower, running the reader only when something changed."""

import math
from collections import deque
from dataclasses import dataclass
from statistics import median
from typing import Protocol

from calibration.profile import Profile
from vision.cameras.camera import Shot
from vision.following.follower import Activity, Follower
from vision.following.landing import Landing
from vision.following.motion import Sketch, motion_between
from vision.following.observation import Motion, Observation
from vision.pictures import Frame
from vision.reading import Reading

FRAME_GAP = 0.055  # seconds; about fifteen frames a second say all that thirty do
SECOND_LOOKS = 1.0  # seconds after a change in which undecided dice are read afresh, noise and all
USUAL_DIE = 0.04  # of the frame's longer side, until a die has been seen
RECENT_SHOTS = 5


class Reads(Protocol):
    def read(
        self, frame: Frame, profile: Profile | None = None, *, kismet_set: bool | None = None
    ) -> Reading: ...


@dataclass(frozen=True, slots=True)
class Sighting:
    landing: Landing
    frame: Frame  # the picture that shows it


class Watcher:
    def __init__(self, reader: Reads) -> None:
        self.reading = Reading()
        self._reader = reader
        self._follower = Follower()
        self._shots: deque[Shot] = deque(maxlen=RECENT_SHOTS)
        self._sketch: Sketch | None = None
        self._last_read: Sketch | None = None
        self._changed_at = -math.inf
        self._die_size: float | None = None

    @property
    def activity(self) -> Activity:
        return self._follower.activity

    def see(self, shot: Shot, profile: Profile, *, kismet_set: bool | None = None) -> Sighting | None:
        if self._shots and shot.time - self._shots[-1].time < FRAME_GAP:
            return None
        self._shots.append(shot)
        sketch = Sketch.of(shot.frame, profile.area)
        motion = self._motion_to(sketch, shot.frame)
        if self._last_read is None or sketch.differs_from(self._last_read):
            self._changed_at = shot.time
        undecided = self.activity is not Activity.WAITING and shot.time - self._changed_at < SECOND_LOOKS
        if self._changed_at == shot.time or undecided:
            self.reading, self._last_read = (
                self._reader.read(shot.frame, profile, kismet_set=kismet_set),
                sketch,
            )
            if sizes := [die.size for die in self.reading.dice if not die.doubt]:
                self._die_size = median(sizes)
        landing = self._follower.observe(Observation(shot.time, self.reading, motion))
        if landing is None:
            return None
        return Sighting(landing, min(self._shots, key=lambda s: abs(s.time - landing.seen_at)).frame)

    def _motion_to(self, sketch: Sketch, frame: Frame) -> Motion:
        before, self._sketch = self._sketch, sketch
        if before is None or not before.lines_up_with(sketch):
            # A new play area, or a phone turned on its side: whatever lies there now was not thrown.
            self._follower, self._last_read = Follower(), None
            return Motion()
        return motion_between(before, sketch, self._die_size or USUAL_DIE * max(frame.shape))
