"""Films dice and arms that follow their courses over a table, and knows the truth."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from kismet_table.engine.game.dice import Faces
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array
from kismet_table.vision.reading import DetectedDie
from kismet_table.vision.render.tabletop import Tabletop
from training.play.lens import Aim, Lens, Meter, Outage
from training.play.motion import Arm, Course, Keyframe, Piece, Place
from training.play.studio import Studio

SAME_DIE = 0.55  # edges between a detection and the die that it is of
ALL_BUT_STOPPED = 0.15  # seconds before a die's last tumble ends, from which its top face shows


@dataclass(frozen=True, slots=True)
class TrueThrow:
    release: float
    rest: float  # when every die has stopped and can be seen
    faces: Faces
    kept: Faces
    tosses: frozenset[int]  # of the thrown dice


class Stage:
    def __init__(self, table: Tabletop, lens: Lens, tray: Place | None) -> None:
        self.table, self.lens, self.tray = table, lens, tray
        self.now = 0.4
        self.throws: list[TrueThrow] = []
        self.pieces: list[Piece] = []
        self.arms: list[Arm] = []
        self.aims, self.outages = [Aim()], list[Outage]()
        self.tray_course, self.light = Course([0.0], [Keyframe(0, 0)]), Course([0.0], [Keyframe(1, 0)])

    def shots(self) -> Iterator[Shot]:
        lens, view, rng = self.lens, self.table.view, random.Random(0)
        studio = Studio(self.table, lens.shutter, self.tray)
        meter = Meter(lens, studio.bare)
        grain = np.random.default_rng(0).normal(0, lens.noise, (view.height // 2 + 32, view.width // 2, 3))
        grains = cv2.resize((grain + 128).astype(np.uint8), None, fx=2, fy=2)
        moved = sent = -math.inf
        frame: Frame = np.empty(0, np.uint8)
        picture = frame
        for time, shown in lens.times(self.now):
            if any(outage.start < time < outage.end for outage in self.outages):
                continue
            if shown < time:
                yield Shot(time, frame)
                continue
            previous = picture
            picture = studio.paint(time, self.pieces, self.arms, self.tray_course.at(time))
            moved = moved if picture is previous else time
            if lens.thrifty and time - moved > 1.5 and time - sent < 1:
                continue
            since_throw, light = self._since_throw(time), self.light.at(time).x
            frame = lens.film(meter.exposed(picture), time, since_throw, view.edge, self._warp(time), light)
            sent = time
            if lens.noise:
                frame = cv2.addWeighted(frame, 1, grains[rng.randrange(64) :][: view.height], 1, -128)
            yield Shot(time, frame)

    def save(self, path: Path) -> Path:
        """As Motion JPEG, which every build of OpenCV writes; name it .avi."""
        size = self.table.view.width, self.table.view.height
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), self.lens.rate, size)
        for shot in self.shots():
            writer.write(shot.frame)
        writer.release()
        return path

    def toss_of(self, die: DetectedDie, time: float) -> int:
        """The toss that gave a detected die its face, or 0 if no die rests on the table there."""
        warp, nearest = self._warp(time), [(SAME_DIE * die.size, 0)]
        for leg in (piece.at(time) for piece in self.pieces):
            if leg.cube and not leg.on_palm and not (leg.rolling and time < leg.end - ALL_BUT_STOPPED):
                x, y = self.table.view.project((*leg.place_at(time), 1))
                nearest.append((math.dist(warp @ (x, y, 1), (die.x, die.y)), leg.toss))
        return min(nearest)[1]

    def _since_throw(self, time: float) -> float:
        return min((time - true.release for true in self.throws if true.release <= time), default=math.inf)

    def _warp(self, time: float) -> Array:
        aim = next(aim for aim in reversed(self.aims) if aim.since <= time)
        return self.lens.warp(self.table.view, aim, time, self._since_throw(time))
