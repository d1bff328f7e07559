"""A film of play, made one action at a time, with the truth about every throw. The tests film with it too."""

import cmath
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np

from kismet_table.engine.game.dice import DICE, FACES, Faces, ascending
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.pictures import Frame
from kismet_table.vision.render.cube import Cube, Make
from kismet_table.vision.render.surfaces import felt
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import Bgr, View
from training.play.lens import Lens, Meter
from training.play.motion import Arm, Course, Leg, Piece, Place, Pose
from training.play.studio import Studio

SMALL_VIEW = View(640, 360, edge=38, tilt=0.15)
TOUCHING = 1.25  # between the centers of two dice

Dice = Iterable[Piece | int]  # a number is any die on the table that shows that face
Throwing = Literal["roll", "pour", "palm", "snatch", "in two goes", "runaway", "cocked"]


@dataclass(frozen=True, slots=True)
class TrueThrow:
    release: float
    rest: float  # when every die has stopped and can be seen
    faces: Faces
    kept: Faces


class Film:
    def __init__(
        self, seed: int = 0, table: Tabletop | None = None, lens: Lens | None = None, *, tray: bool = False
    ) -> None:
        self.rng, self.lens = random.Random(seed), lens or Lens(noise=0)
        self.table = table or Tabletop(SMALL_VIEW, felt(np.random.default_rng(seed), SMALL_VIEW))
        self.make, self.pace = Make(), 1.0  # a brisk player's pace is below 1
        self.now = 0.4
        self.throws: list[TrueThrow] = []
        self.pieces: list[Piece] = []
        self.in_hand: list[Piece] = []
        self.aside: list[Piece] = []
        self.spares: list[Piece] = []
        self.arms: list[Arm] = []
        view = self.table.view
        right, near = view.spot_at(0.84 * view.width, 0.8 * view.height, 1)
        self.reach = min(right, 8.0), min(near, 5.0)  # how far from the middle dice are in good view
        self._tray = (self.reach[0] + 1.2, self.reach[1] + 1.2) if tray else None
        self._tray_course, self.knocks = Course([0.0], [Pose(0, 0)]), Course([0.0], [Pose(0, 0, 0)])
        self._light = Course([0.0], [Pose(1, 0)])
        self.arm = self.seat(math.pi / 2)

    @property
    def lying(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.legs[-1].cube and piece not in self.spares]

    def seat(self, angle: float, size: float = 1.0, skin: Bgr = (125, 150, 205), stays: bool = False) -> Arm:
        """A player's arm. One that `stays` never leaves the picture."""
        home = Pose(*self.edge(angle, 0.5 if stays else 6), height=2, fist=0.9, away=not stays)
        self.arms.append(Arm(angle, size, skin, home))
        return self.arms[-1]

    def edge(self, angle: float, beyond: float) -> Place:
        """A place this far outside the picture, in this direction."""
        view, way = self.table.view, np.array([math.cos(angle), math.sin(angle), 0])
        steps = np.arange(3.0, 13.0, 0.5)
        seen_at = view.project(np.add(np.outer(steps, way), (0, 0, 1))) / (view.width, view.height)
        inside = (np.abs(seen_at - 0.5) < 0.5).all(1)
        x, y, _ = (steps[inside].max(initial=3) + beyond) * way
        return float(x), float(y)

    def wait(self, seconds: float) -> None:
        self.now += seconds

    def move(self, place: Place, seconds: float = 0.4, **pose: Any) -> None:
        start, self.now = self.now, self.now + self._about(seconds)
        self.arm.course.go(Pose(*place, **pose), start, self.now)

    def withdraw(self) -> None:
        start, self.now = self.now, self.now + self._about(0.35)
        self.arm.course.go(self.arm.home, start, self.now)

    # Ways to throw. Each takes the dice that are in the hand.

    def throw(self, faces: Sequence[int], rest: float = 0.5, how: Throwing = "roll") -> None:
        """They tumble in. A runaway die leaves the picture and a cocked one leans; each is thrown again."""
        pieces, cup = self._take(len(faces)), how == "pour"
        runaway, cocked = how == "runaway", how == "cocked"
        shown, start = self.now, self._wind_up(pieces, how)
        release = shown if how == "palm" else self.now
        first = self.rng.randint(1, len(pieces)) if how == "in two goes" else len(pieces)
        stop = self._roll(pieces[:first], faces[:first], start)
        if pieces[first:]:
            self.wait(self.rng.uniform(0.3, 1.5))
            stop = max(stop, self._roll(pieces[first:], faces[first:], start))
        if runaway:
            way = self.arm.seat + math.pi + self.rng.uniform(-2, 2)
            lost = Cube(1, *self.edge(way, 9), make=self.make)
            pieces[0].legs[-1] = replace(pieces[0].legs[-1], cube=lost, end=self.now + 1.2)
            pieces[0].go(Leg(self.now + 0.8, self.now + 0.8, None))
        elif cocked:
            pieces[0].legs[-1] = replace(pieces[0].legs[-1], cube=replace(pieces[0].cube, tip=0.65))
        elif near := [p for p in self.lying if p not in pieces and math.dist(p.place, pieces[0].place) < 2.2]:
            self._slide(near[0], self._free([1], near[0].place, 0.7)[0], stop - 0.35, stop - 0.15)  # knocked
        self.move(start, 0.15, fist=0, cup=cup)
        self.wait(self.rng.choice((0, 0, 0.2, 0.6)))
        self.withdraw()
        stop, self.now = max(stop, self.now - 0.3), max(self.now, stop)
        if runaway or cocked:
            self.wait(self.rng.uniform(1, 5))
            if cocked:
                self._gather(pieces[:1], sweeping=False)
            self.move(start, fist=1)
            stop = self._roll(pieces[:1], faces[:1], start)
            self.withdraw()
        self._landed(pieces, release, stop, rest)

    def drop(self, faces: Sequence[int], rest: float = 0.8, *, cup: bool = False) -> None:
        """From a low fist that lingers over the dice, or from a cup that is slammed down and lifted."""
        pieces, at = self._take(len(faces)), self._open_place()
        self.move(at, fist=1, cup=cup, height=3)
        self._shake(at, self.rng.choice((0, 2, 4)), cup)
        self.move(at, 0.15, fist=1 if cup else 0.1, cup=cup, height=1.8)
        release, spread = self.now, 1.0 if cup else self.rng.uniform(1, 2.5)
        for piece, cube in zip(pieces, self._free(faces, at, spread), strict=True):
            piece.go(Leg(release, release + (0 if cup else self.rng.uniform(0.15, 0.4)), cube, at, not cup))
        self.wait(self.rng.uniform(0.3, 1.4))
        if self.rng.random() < 0.3:  # slowly, so that the dice come to light one by one
            self.move(self.edge(self.arm.seat, 0), 1.0, fist=0.3, cup=cup)
        self.withdraw()
        self._landed(pieces, release, self.now - 0.15, rest)

    def shake_tray(self, rest: float = 0.8) -> None:
        """The tray is lifted and shaken with the dice that lie in it."""
        pieces, grip = self.lying, self.edge(self.arm.seat, -1)
        self.move(grip, fist=0.8)
        release = self.now
        for _ in range(self.rng.randint(5, 10)):
            x, y, start = self.rng.uniform(-1.5, 1.5), self.rng.uniform(-1, 1), self.now
            self.move((grip[0] + x, grip[1] + y), 0.16, fist=0.8)
            self._tray_course.go(Pose(x, y), start, self.now)
            for piece in pieces:
                origin = piece.at(start).place_at(start)
                piece.go(Leg(start, self.now + 0.35, self._free([1])[0], origin, rolling=True))
        self._tray_course.go(Pose(self.rng.uniform(-0.4, 0.4), 0), self.now, self.now + 0.2)
        stop = max(
            self._roll([p], [self.rng.choice(FACES)], p.at(self.now).place_at(self.now)) for p in pieces
        )
        self.wait(0.3)
        self.withdraw()
        self._landed(pieces, release, max(stop, self.now - 0.15), rest)

    # Ways to handle dice, none of which is a throw.

    def pick_up(self, dice: Dice, *, sweeping: bool = False, leaving: bool = True) -> None:
        if pieces := self._find(dice):
            self._gather(pieces, sweeping)
            self.in_hand += pieces
            if leaving:
                self.withdraw()
                self.wait(self._about(0.5))

    def set_aside(self, dice: Dice, *, sweeping: bool = False) -> None:
        """Out of the picture."""
        if pieces := self._find(dice):
            self._gather(pieces, sweeping)
            self.aside += pieces
            self.move(self.edge(self.arm.seat + 0.4, 5), fist=1)

    def set_down(self, pieces: Sequence[Piece], near: Place | None = None, *, together: bool = False) -> None:
        """Dice that are in the hand or aside, on the faces that they had."""
        near = near or self._open_place()
        for piece in pieces:
            (cube,) = self._free([piece.face], near, 1.5)
            if piece is pieces[0] or not together:
                self.move((cube.x, cube.y), fist=0.8, height=1.6)
                self.wait(self.rng.uniform(0.05, 0.4))
            piece.go(Leg(self.now, self.now, cube))
        self.in_hand = [piece for piece in self.in_hand if piece not in pieces]
        self.aside = [piece for piece in self.aside if piece not in pieces]
        self.withdraw()

    def slide(self, dice: Dice, to: Place, *, together: bool = False, tipping: bool = False) -> None:
        """Dragged or pushed along the table, each by a finger or all by the flat of the hand."""
        pieces = self._find(dice)
        for group in [pieces] if together else [[piece] for piece in pieces]:
            finger = not together and self.rng.random() < 0.5
            self.move(self._grip(_middle(group), finger), fist=0.3, pointing=finger, height=1.6)
            start, ends = self.now, self._free([piece.face for piece in group], to, 1)
            self.move(self._grip((ends[0].x, ends[0].y), finger), 0.6, fist=0.3, pointing=finger, height=1.6)
            for piece, cube in zip(group, ends, strict=True):
                self._slide(piece, cube, start, self.now)
        if tipping:
            piece = self.rng.choice(pieces)
            face = self.rng.choice([face for face in FACES if face not in (piece.face, 7 - piece.face)])
            piece.go(Leg(self.now - 0.1, self.now + 0.1, replace(piece.cube, face=face)))
        self.withdraw()

    def flick(self, dice: Dice) -> None:
        """Shoved, so that they glide on by themselves."""
        for piece in self._find(dice):
            self.move(self._grip(piece.place, True), pointing=True, height=1.6)
            self._slide(piece, self._free([1], piece.place, 4)[0], self.now, self.now + 0.4)
        self.withdraw()

    def count(self) -> None:
        for piece in self.lying:
            self.move(self._grip(piece.place, True), pointing=True, height=1.8)
            self.wait(self._about(0.2))
        self.withdraw()

    def hover(self, linger: float = 0.0) -> None:
        """A hand passes over the table, and may rest there."""
        self.move(self._anywhere(), fist=self.rng.random())
        self.move(self._anywhere(), 0.6, fist=self.rng.random(), height=1.6)
        self.wait(linger)
        self.withdraw()

    def lay_spare(self) -> None:
        corner = self.rng.choice((-1, 1)) * self.reach[0], -self.reach[1]
        (cube,) = self._free([self.rng.choice(FACES)], corner, 0.5)
        self.spares += self._take(1)
        self.spares[-1].go(Leg(0, 0, cube))

    def relight(self, light: float) -> None:
        self._light.go(Pose(light, 0), self.now, self.now + self.rng.choice((0.05, 0.5)))

    def knock(self, across: float, down: float, degrees: float = 0.0) -> None:
        """The camera, by so many pixels."""
        for overshoot in (1.4, 0.8, 1.0):
            self.knocks.go(Pose(overshoot * across, overshoot * down, degrees), self.now, self.now + 0.1)
            self.wait(0.1)

    # Filming.

    def since_throw(self, time: float) -> float:
        return min((time - true.release for true in self.throws if true.release <= time), default=math.inf)

    def shots(self) -> Iterator[Shot]:
        lens, view, rng = self.lens, self.table.view, random.Random(0)
        studio = Studio(self.table, lens.shutter, self._tray)
        meter = Meter(lens, studio.bare)
        grain = np.random.default_rng(0).normal(0, lens.noise, (view.height // 2 + 32, view.width // 2, 3))
        grains = cv2.resize((grain + 128).astype(np.uint8), None, fx=2, fy=2)
        moved = sent = -math.inf
        frame: Frame = np.empty(0, np.uint8)
        picture = frame
        for time, shown in lens.times(self.now):
            if shown < time:
                yield Shot(time, frame)
                continue
            previous = picture
            picture = studio.paint(time, self.pieces, self.arms, self._tray_course.at(time))
            moved = moved if picture is previous else time
            if lens.thrifty and time - moved > 1.5 and time - sent < 1:
                continue
            knock = self.knocks.at(time)
            pushed, light = np.array([knock.x, knock.y, knock.height]), self._light.at(time).x
            frame = lens.film(meter.exposed(picture), time, self.since_throw(time), view.edge, pushed, light)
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

    def _about(self, seconds: float) -> float:
        return seconds * self.pace * self.rng.uniform(0.75, 1.3)

    def _find(self, dice: Dice) -> list[Piece]:
        found: list[Piece] = []
        for die in dice:
            found.append(next(p for p in self.lying if die in (p, p.face) and p not in found))
        return found

    def _take(self, count: int) -> list[Piece]:
        """With five dice to throw, any keepers out of view are among them."""
        if count >= DICE:
            self.in_hand, self.aside = self.in_hand + self.aside, []
        new = [Piece() for _ in range(count - len(self.in_hand))]
        self.pieces += new
        taken, self.in_hand = (self.in_hand + new)[:count], []
        return taken

    def _landed(self, thrown: Sequence[Piece], release: float, stop: float, rest: float) -> None:
        kept = [piece.face for piece in self.lying + self.aside if piece not in thrown]
        faces = kept + [piece.face for piece in thrown]
        self.throws.append(TrueThrow(release, stop, ascending(faces), ascending(kept)))
        self.now = max(self.now, stop + rest)

    def _wind_up(self, pieces: Sequence[Piece], how: Throwing) -> Place:
        """Where the dice are let go. Those that are snatched up are let go on the spot."""
        if how == "snatch" and not (pose := self.arm.course.poses[-1]).away:
            self.move((pose.x, pose.y), 0.12, fist=1, height=3)
            return pose.x, pose.y
        x, y = self.edge(self.arm.seat + self.rng.uniform(-0.5, 0.5), self.rng.uniform(-3, 2))
        self.move((x, y), fist=0.4 if how == "palm" else 1, cup=how == "pour")
        if how != "palm":
            self._shake((x, y), self.rng.choice((0, 0, 2, 4)), how == "pour")
            return x, y
        middle = complex(x, y) + cmath.rect(1.8 * self.arm.size, self.arm.seat)
        for number, piece in enumerate(pieces):
            at, tip = middle + cmath.rect(1.15, number * math.tau / DICE), self.rng.uniform(0, 0.4)
            cube = Cube(self.rng.choice(FACES), at.real, at.imag, number, tip, lift=2.5, make=self.make)
            piece.go(Leg(self.now, self.now, cube, on_palm=True))
        self.wait(self.rng.uniform(0.2, 0.8))
        return x, y

    def _roll(self, pieces: Sequence[Piece], faces: Sequence[int], start: Place) -> float:
        ends = []
        for piece, cube in zip(pieces, self._free(faces), strict=True):
            spinning = self.rng.uniform(0.4, 1.2) if self.rng.random() < 0.04 else 0
            ends.append(self.now + self.rng.uniform(0.4, 0.85) + spinning)
            piece.go(Leg(self.now, ends[-1], cube, start, rolling=True))
        return max(ends)

    def _shake(self, at: Place, times: int, cup: bool) -> None:
        for number in range(times):
            to = at[0] + 0.5 * (-1) ** number, at[1] + self.rng.uniform(-0.4, 0.4)
            self.move(to, 0.13, fist=1, cup=cup)

    def _gather(self, pieces: Sequence[Piece], sweeping: bool) -> None:
        """One by one, or swept together under the hand."""
        in_order = sorted(pieces, key=lambda piece: piece.place)
        for group in [in_order] if sweeping else [[piece] for piece in in_order]:
            at = _middle(group)
            self.move(at, 0.5 if sweeping else 0.3, fist=0.1 if sweeping else 0.5, height=1.7)
            start = self.now
            self.move(at, 0.3 if sweeping else 0.12, fist=1, height=1.6)
            for piece in group:
                self._slide(piece, Cube(1, *at), start, self.now)
                piece.go(Leg(self.now, self.now, None))

    def _slide(self, piece: Piece, to: Cube, start: float, end: float) -> None:
        piece.go(Leg(start, end, replace(piece.cube, x=to.x, y=to.y), piece.place))

    def _grip(self, place: Place, finger: bool) -> Place:
        """Where the knuckles are while the fingers touch a die."""
        back, across = self.arm.size * (4.3 if finger else 2.0), self.arm.size * 2.4 * finger
        cos, sin = math.cos(self.arm.seat), math.sin(self.arm.seat)
        return place[0] + back * cos - across * sin, place[1] + back * sin + across * cos

    def _anywhere(self, margin: float = 0.0) -> Place:
        x, y = (self.rng.uniform(-1, 1) * max(0.0, limit - margin) for limit in self.reach)
        return x, y

    def _open_place(self) -> Place:
        places = [self._anywhere(1) for _ in range(4)]
        return max(
            places, key=lambda at: min((math.dist(at, piece.place) for piece in self.lying), default=0)
        )

    def _free(self, faces: Sequence[int], near: Place | None = None, spread: float = 1.0) -> list[Cube]:
        """Places for dice, anywhere or near one place, that no die has."""
        taken, cubes = [piece.place for piece in self.lying + self.spares], list[Cube]()
        while len(cubes) < len(faces):
            x, y = [at + self.rng.uniform(-spread, spread) for at in near] if near else self._anywhere()
            spread *= 1.02
            inside = abs(x) < self.reach[0] + 0.7 and abs(y) < self.reach[1] + 0.5
            inside &= all(
                math.dist((x, y + 1), (arm.home.x, arm.home.y)) > 4.5 or spread > 6 for arm in self.arms
            )
            if inside and all(math.dist((x, y), other) >= TOUCHING for other in taken):
                taken.append((x, y))
                cubes.append(Cube(faces[len(cubes)], x, y, self.rng.uniform(0, math.tau), make=self.make))
        return cubes


def _middle(pieces: Sequence[Piece]) -> Place:
    x, y = np.mean([piece.place for piece in pieces], axis=0).tolist()
    return x, y
