"""Scripted play at a rendered table, with the truth about every throw. The tests film with it too."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.cameras.tumbling import on_its_way, scatter
from kismet_table.vision.pictures import Frame
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.hand import Hand
from kismet_table.vision.render.surfaces import felt
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View

SMALL_VIEW = View(640, 360, edge=38, tilt=0.15)

# In die edges from the middle of the picture.
THROWING_REACH = (4.2, 2.9)
ROW_X, ROW_TOP, ROW_STEP = -6.6, -2.6, 1.2
AWAY = Hand(1.0, 14.0)
HOVERING = Hand(3.0, 7.2, reach=0.0)  # a fist that stays in view
RELEASE = Hand(1.0, 7.5, reach=0.3)
GRIP = 2.6  # from the middle of the palm to a die under the fingers


@dataclass(frozen=True, slots=True)
class Scene:
    cubes: tuple[Cube, ...] = ()
    hand: Hand = AWAY
    exposure: float = 1.0
    shift: tuple[float, float] = (0.0, 0.0)  # of the whole picture, in pixels


@dataclass(frozen=True, slots=True)
class TrueThrow:
    rest: float
    faces: tuple[int, ...]
    kept: tuple[int, ...]


class Film:
    """Each action adds frames. Dice are named by their faces."""

    def __init__(
        self, seed: int = 0, table: Tabletop | None = None, rate: int = 15, *, hovering: bool = False
    ) -> None:
        self.rng = random.Random(seed)
        self.table = table or Tabletop(SMALL_VIEW, felt(np.random.default_rng(seed), SMALL_VIEW))
        self.rate = rate
        self.throws: list[TrueThrow] = []
        self._home = HOVERING if hovering else AWAY
        self._scenes = [Scene(hand=self._home)]
        self._aside: list[int] = []
        self.wait(0.4)

    @property
    def now(self) -> float:
        return (len(self._scenes) - 1) / self.rate

    @property
    def scene(self) -> Scene:
        return self._scenes[-1]

    def wait(self, seconds: float) -> None:
        self._scenes += [self.scene] * round(seconds * self.rate)

    def throw(self, faces: Sequence[int], rest: float = 0.5) -> None:
        """Throws dice that are in the hand. With five of them, any keepers out of view were among them."""
        thrown = self._landing(faces)
        lying = self.scene.cubes
        self._reach(RELEASE, 0.2)
        for progress in self._steps(0.65):
            rolling = (on_its_way(cube, (1 + cube.x / 4, 4.5), progress) for cube in thrown)
            hand = _between(RELEASE, self._home, min(1.0, 2 * progress))
            self._scenes.append(replace(self.scene, cubes=(*lying, *rolling), hand=hand))
        self._record(lying, thrown)
        self.wait(rest)

    def pour(self, faces: Sequence[int], rest: float = 1.0) -> None:
        """As from a cup: the dice are at rest before they are seen."""
        lying, middle = self.scene.cubes, self._clear_spot()
        poured = [
            Cube(face, middle.x + 1.1 * (n % 3 - 1), middle.y + 1.1 * (n // 3), spin=self.rng.uniform(0, 0.2))
            for n, face in enumerate(faces)
        ]
        self._reach(Hand(middle.x, middle.y + 1, reach=0.5), 0.4)
        self._scenes.append(replace(self.scene, cubes=(*lying, *poured)))
        self._withdraw()
        self._record(lying, poured, early=0.15)
        self.wait(rest)

    def pick_up(self, faces: Sequence[int]) -> None:
        for cube in self._find(faces):
            self._grip(cube)
            self._scenes.append(replace(self.scene, cubes=self._without(cube)))
        self._withdraw()
        self.wait(0.5)

    def set_aside(self, faces: Sequence[int]) -> None:
        self.pick_up(faces)
        self._aside += faces
        self.wait(0.7)

    def put_back(self) -> None:
        while self._aside:
            cube = self._in_row(Cube(self._aside.pop(), 0, 0))
            self._grip(cube)
            self._scenes.append(replace(self.scene, cubes=(*self.scene.cubes, cube)))
        self._withdraw()

    def slide_to_row(self, faces: Sequence[int]) -> None:
        for cube in self._find(faces, keepers=True):
            if cube.x != ROW_X:
                self._push(cube, self._in_row(cube))
        self._withdraw()

    def nudge(self, face: int) -> None:
        (cube,) = self._find([face])
        self._push(cube, replace(cube, x=cube.x + 0.5, y=cube.y - 0.3, spin=cube.spin + 0.3))
        self._withdraw()

    def wave(self, linger: float = 0.0) -> None:
        self._reach(Hand(-5, 3), 0.4)
        self._reach(Hand(2, 2), 0.5)
        self.wait(linger)
        self._withdraw()

    def relight(self, exposure: float) -> None:
        start = self.scene.exposure
        for progress in self._steps(0.3):
            self._scenes.append(replace(self.scene, exposure=start + progress * (exposure - start)))

    def bump(self, across: float, down: float) -> None:
        for overshoot in (0.6, 1.3, 0.85, 1.0):
            self._scenes.append(replace(self.scene, shift=(overshoot * across, overshoot * down)))

    def shots(self, noise: float = 0.0, tremble: float = 0.0) -> Iterator[Shot]:
        """`noise` is the sensor's, in levels, and `tremble` the camera's, in pixels."""
        rng, view = np.random.default_rng(0), self.table.view
        grains = rng.normal(0, noise, (7, view.height, view.width, 3)).astype(np.int16) if noise else None
        drawn, picture = None, np.empty(0)
        for number, scene in enumerate(self._scenes):
            if drawn != (scene.cubes, scene.hand):
                drawn = scene.cubes, scene.hand
                picture = self.table.draw(scene.cubes, None if scene.hand == AWAY else scene.hand)
            frame = _filmed(picture, scene.exposure, scene.shift + rng.normal(0, tremble, 2))
            if grains is not None:
                frame = cv2.add(frame, grains[number % len(grains)], dtype=cv2.CV_8U)
            yield Shot(number / self.rate, frame)

    def save(self, path: Path) -> Path:
        """As Motion JPEG, which every build of OpenCV writes; name it .avi."""
        size = self.table.view.width, self.table.view.height
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), self.rate, size)
        for shot in self.shots():
            writer.write(shot.frame)
        writer.release()
        return path

    def _steps(self, seconds: float) -> list[float]:
        count = max(1, round(seconds * self.rate))
        return [(step + 1) / count for step in range(count)]

    def _record(self, lying: Sequence[Cube], thrown: Sequence[Cube], early: float = 0.0) -> None:
        if len(thrown) == 5:
            self._aside = []
        kept = sorted([cube.face for cube in lying] + self._aside)
        faces = sorted(kept + [cube.face for cube in thrown])
        self.throws.append(TrueThrow(self.now - early, tuple(faces), tuple(kept)))

    def _landing(self, faces: Sequence[int]) -> list[Cube]:
        places = scatter(self.rng, len(faces), THROWING_REACH, clear_of=self.scene.cubes)
        return [replace(cube, face=face) for cube, face in zip(places, faces, strict=True)]

    def _clear_spot(self) -> Cube:
        spots = [scatter(self.rng, 1, (3.5, 2.0), clear_of=())[0] for _ in range(40)]
        lying = [(cube.x, cube.y - 0.5) for cube in self.scene.cubes]
        return max(spots, key=lambda spot: min((math.dist((spot.x, spot.y), at) for at in lying), default=0))

    def _find(self, faces: Sequence[int], *, keepers: bool = False) -> list[Cube]:
        """Among equal faces, the keepers are those nearest the row."""
        cubes = sorted(self.scene.cubes, key=lambda cube: cube.x, reverse=not keepers)
        return [cubes.pop([cube.face for cube in cubes].index(face)) for face in faces]

    def _without(self, cube: Cube) -> tuple[Cube, ...]:
        return tuple(other for other in self.scene.cubes if other is not cube)

    def _in_row(self, cube: Cube) -> Cube:
        taken = [other.y for other in self.scene.cubes if other.x == ROW_X]
        free = next(y for y in (ROW_TOP + ROW_STEP * place for place in range(5)) if y not in taken)
        return replace(cube, x=ROW_X, y=free, spin=0.0)

    def _grip(self, cube: Cube) -> None:
        self._reach(Hand(cube.x, cube.y + GRIP, reach=0.6), 0.3)

    def _push(self, cube: Cube, to: Cube) -> None:
        self._grip(cube)
        others = self._without(cube)
        for progress in self._steps(0.45)[:-1]:
            x, y = cube.x + progress * (to.x - cube.x), cube.y + progress * (to.y - cube.y)
            hand = Hand(x, y + GRIP, reach=0.6)
            self._scenes.append(replace(self.scene, cubes=(*others, replace(cube, x=x, y=y)), hand=hand))
        self._scenes.append(replace(self.scene, cubes=(*others, to)))

    def _reach(self, hand: Hand, seconds: float) -> None:
        start = self.scene.hand
        for progress in self._steps(seconds):
            self._scenes.append(replace(self.scene, hand=_between(start, hand, progress)))

    def _withdraw(self) -> None:
        self._reach(self._home, 0.35)


def _between(start: Hand, end: Hand, progress: float) -> Hand:
    if progress >= 1:
        return end
    x, y = start.x + progress * (end.x - start.x), start.y + progress * (end.y - start.y)
    return Hand(x, y, reach=start.reach + progress * (end.reach - start.reach))


def _filmed(picture: Frame, exposure: float, shift: Frame) -> Frame:
    if shift.any():
        move = np.array([[1, 0, shift[0]], [0, 1, shift[1]]], np.float32)
        picture = cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    return picture if exposure == 1 else cv2.convertScaleAbs(picture, alpha=exposure)
