"""What hands can do to dice, one action at a time. The tests film with it too."""

import cmath
import itertools
import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from kismet_table.engine.game.dice import DICE, FACES, ascending
from kismet_table.vision.render.cube import Cube, Make
from kismet_table.vision.render.surfaces import felt
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import Bgr, View
from training.play.lens import Aim, Lens
from training.play.motion import Arm, Keyframe, Leg, Piece, Place
from training.play.stage import Stage, TrueThrow

SMALL_VIEW = View(640, 360, edge=38, tilt=0.15)
TOUCHING = 1.25  # between the centers of two dice
LEANING = 0.65  # radians, for a cocked die

Dice = Iterable[Piece | int]  # a number is any die on the table that shows that face
Tossing = Literal["roll", "snatch", "pour", "palm", "drop", "cup"]


class Film(Stage):
    def __init__(
        self, seed: int = 0, table: Tabletop | None = None, lens: Lens | None = None, *, tray: bool = False
    ) -> None:
        table = table or Tabletop(SMALL_VIEW, felt(np.random.default_rng(seed), SMALL_VIEW))
        right, near = table.view.spot_at(0.84 * table.view.width, 0.8 * table.view.height, 1)
        self.reach = min(right, 8.0), min(near, 5.0)  # how far from the middle dice are in good view
        super().__init__(
            table, lens or Lens(noise=0), (self.reach[0] + 1.2, self.reach[1] + 1.2) if tray else None
        )
        self.rng, self.make = random.Random(seed), Make()
        self.pace = 1.0  # a brisk player's is below 1
        self.scatter = 8.0  # how far thrown dice stop from their middle, at most
        self.in_hand: list[Piece] = []
        self.aside: list[Piece] = []  # out of view
        self.spares: list[Piece] = []
        self.arm = self.seat(math.pi / 2)
        self._tosses = itertools.count(1)
        self.tossed: list[Piece] = []  # for the throw that is under way
        self._release = self._stop = 0.0

    @property
    def lying(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.legs[-1].cube and piece not in self.spares]

    def seat(self, angle: float, size: float = 1.0, skin: Bgr = (125, 150, 205), stays: bool = False) -> Arm:
        """A player's arm. One that `stays` never leaves the picture."""
        home = Keyframe(*self.edge(angle, 0.5 if stays else 6), height=2, fist=0.9, away=not stays)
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

    def anywhere(self, margin: float = 0.0) -> Place:
        x, y = (self.rng.uniform(-1, 1) * max(0.0, limit - margin) for limit in self.reach)
        return x, y

    def wait(self, seconds: float) -> None:
        self.now += seconds

    def move(self, place: Place, seconds: float = 0.4, **keyframe: Any) -> None:
        start, self.now = self.now, self.now + self._about(seconds)
        self.arm.course.go(Keyframe(*place, **keyframe), start, self.now)

    def withdraw(self) -> None:
        if self.arm.course.keyframes[-1] != self.arm.home:
            start, self.now = self.now, self.now + self._about(0.35)
            self.arm.course.go(self.arm.home, start, self.now)

    # Throwing. A throw is one toss or several, and ends with `land`.

    def throw(
        self, faces: Sequence[int], rest: float = 0.5, how: Tossing | Literal["runaway", "cocked"] = "roll"
    ) -> None:
        """Those in the hand, and new ones for any that it lacks. A runaway or cocked die goes again."""
        if len(faces) >= DICE:
            self.take_back(self.aside)
        self.in_hand += self.unpack(len(faces) - len(self.in_hand))
        pieces = self.in_hand[: len(faces)]
        self.toss(pieces, faces, "roll" if how == "runaway" or how == "cocked" else how)
        if how in ("runaway", "cocked"):
            self.lose(pieces[0]) if how == "runaway" else self.cock(pieces[0])
            self.wait(3)
            self.pick_up([] if how == "runaway" else pieces[:1])
            self.toss(pieces[:1], faces[:1], "roll")
        self.land(rest)

    def toss(self, pieces: Sequence[Piece], faces: Sequence[int], how: Tossing) -> None:
        self.in_hand = [piece for piece in self.in_hand if piece not in pieces]
        release, stop = (self._drop if how in ("drop", "cup") else self._roll)(pieces, faces, how)
        self._note_toss(pieces, release, stop)

    def shake_tray(self) -> None:
        """The tray is lifted and shaken with the dice that lie in it."""
        pieces, grip = self.lying, self.edge(self.arm.seat, -1)
        self.move(grip, fist=0.8)
        release = self.now
        for _ in range(self.rng.randint(5, 10)):
            x, y, start = self.rng.uniform(-1.5, 1.5), self.rng.uniform(-1, 1), self.now
            self.move((grip[0] + x, grip[1] + y), 0.16, fist=0.8)
            self.tray_course.go(Keyframe(x, y), start, self.now)
            for piece in pieces:
                origin = piece.at(start).place_at(start)
                piece.go(Leg(start, self.now + 0.35, self._free([1])[0], origin, rolling=True))
        self.tray_course.go(Keyframe(self.rng.uniform(-0.4, 0.4), 0), self.now, self.now + 0.2)
        stop = max(
            self._tumble([p], [self.rng.choice(FACES)], p.at(self.now).place_at(self.now)) for p in pieces
        )
        self.wait(0.3)
        self.withdraw()
        self._note_toss(pieces, release, max(stop, self.now - 0.15))

    def lose(self, piece: Piece) -> None:
        """The die that was just tossed rolls out of the picture, and is caught."""
        leg, way = piece.legs[-1], self.arm.seat + math.pi + self.rng.uniform(-2, 2)
        piece.legs[-1] = replace(leg, cube=Cube(1, *self.edge(way, 9), make=self.make), end=leg.start + 1.2)
        piece.go(Leg(leg.start + 0.8, leg.start + 0.8, None))
        self.in_hand.append(piece)

    def cock(self, piece: Piece) -> None:
        """The die that was just tossed leans."""
        piece.legs[-1] = replace(piece.legs[-1], cube=replace(piece.cube, tip=LEANING))

    def land(self, rest: float) -> None:
        kept = [piece.face for piece in self.lying + self.aside + self.in_hand if piece not in self.tossed]
        faces = kept + [piece.face for piece in self.tossed]
        tosses = frozenset(piece.legs[-1].toss for piece in self.tossed)
        self.throws.append(TrueThrow(self._release, self._stop, ascending(faces), ascending(kept), tosses))
        self.now, self.tossed = max(self.now, self._stop + rest), []

    # Handling, which changes no face unless a die tips over.

    def unpack(self, count: int) -> list[Piece]:
        """New dice, which are nowhere yet."""
        new = [
            Piece(self.rng.choice(FACES), [Leg(-1, -1, None, toss=next(self._tosses))]) for _ in range(count)
        ]
        self.pieces += new
        return new

    def pick_up(self, dice: Dice, *, sweeping: bool = False, leaving: bool = True) -> None:
        """One by one, or swept together under the hand."""
        pieces = self._find(dice)
        in_order = sorted(pieces, key=lambda piece: piece.place)
        for group in [in_order] if sweeping and pieces else [[piece] for piece in in_order]:
            at = _middle(group)
            self.move(at, 0.5 if sweeping else 0.3, fist=0.1 if sweeping else 0.5, height=1.7)
            start = self.now
            self.move(at, 0.3 if sweeping else 0.12, fist=1, height=1.6)
            for piece in group:
                self._slide(piece, Cube(1, *at), start, self.now)
                piece.go(Leg(self.now, self.now, None))
        self.in_hand += pieces
        if pieces and leaving:
            self.withdraw()
            self.wait(self._about(0.5))

    def put_away(self, pieces: Sequence[Piece], beyond: float = 5) -> None:
        """From the hand to a place out of the picture, or into the other hand."""
        self.in_hand = [piece for piece in self.in_hand if piece not in pieces]
        self.aside += pieces
        self.move(self.edge(self.arm.seat + 0.4, beyond), fist=1)

    def take_back(self, pieces: Sequence[Piece]) -> None:
        self.in_hand, self.aside = (
            [*self.in_hand, *pieces],
            [each for each in self.aside if each not in pieces],
        )

    def set_down(self, pieces: Sequence[Piece], near: Place | None = None, *, together: bool = False) -> None:
        """Dice that are in the hand or aside, on the faces that they had."""
        near, pieces = near or self._open_place(), list(pieces)
        for piece in pieces:
            (cube,) = self._free([piece.face], near, 1.5 if pieces[1:] else 0.2)
            if piece is pieces[0] or not together:
                self.move((cube.x, cube.y), fist=0.8, height=1.6)
                self.wait(self.rng.uniform(0.05, 0.5))
            piece.go(Leg(self.now, self.now, cube))
        self.in_hand = [piece for piece in self.in_hand if piece not in pieces]
        self.aside = [piece for piece in self.aside if piece not in pieces]

    def slide(self, dice: Dice, to: Place, *, together: bool = False, tipping: bool = False) -> None:
        """Dragged or pushed along the table, each by a finger or all by the flat of the hand."""
        pieces = self._find(dice)
        for group in [pieces] if together else [[piece] for piece in pieces]:
            finger, back = not together and self.rng.random() < 0.5, self.rng.choice((0, 2))
            self.move(self._grip(_middle(group), finger, back), fist=0.3, pointing=finger, height=1.6)
            start, ends = self.now, self._free([piece.face for piece in group], to, 1)
            self.move(
                self._grip((ends[0].x, ends[0].y), finger, back), 0.6, fist=0.3, pointing=finger, height=1.6
            )
            for piece, cube in zip(group, ends, strict=True):
                self._slide(piece, cube, start, self.now)
        if tipping:
            piece = self.rng.choice(pieces)
            face = self.rng.choice([face for face in FACES if face not in (piece.face, 7 - piece.face)])
            piece.go(Leg(self.now - 0.1, self.now + 0.1, replace(piece.cube, face=face)))

    def flick(self, dice: Dice) -> None:
        """Shoved, so that they glide on by themselves."""
        for piece in self._find(dice):
            self.move(self._grip(piece.place, True), pointing=True, height=1.6)
            self._slide(piece, self._free([1], piece.place, 4)[0], self.now, self.now + 0.4)
        self.wait(0.4)

    def point_at(self, dice: Dice) -> None:
        for piece in self._find(dice):
            self.move(self._grip(piece.place, True), pointing=True, height=1.8)
            self.wait(self._about(0.2))

    def hover(self, linger: float = 0.0) -> None:
        """A hand passes over the table, and may rest there."""
        self.move(self.anywhere(), fist=self.rng.random())
        self.move(self.anywhere(), 0.6, fist=self.rng.random(), height=1.6)
        self.wait(linger)
        self.withdraw()

    def lay_spare(self) -> None:
        corner = self.rng.choice((-1, 1)) * self.reach[0], -self.reach[1]
        (cube,) = self._free([self.rng.choice(FACES)], corner, 0.5)
        self.spares += self.unpack(1)
        self.spares[-1].go(Leg(0, 0, cube))

    # The room and the camera.

    def relight(self, light: float) -> None:
        self.light.go(Keyframe(light, 0), self.now, self.now + self.rng.choice((0.05, 0.5)))

    def knock(self, across: float, down: float, degrees: float = 0.0) -> None:
        """By so many pixels."""
        for overshoot in (1.4, 0.8, 1.0):
            self.aims.append(Aim(self.now, overshoot * across, overshoot * down, degrees))
            self.wait(0.1)

    def change_lens(self, time: float) -> None:
        """As a phone does near a hand: the picture jumps by a die's width, and later jumps back."""
        jump = cmath.rect(self.table.view.edge, self.rng.uniform(0, math.tau)) * (self.aims[-1].zoom == 1)
        zoom = self.rng.uniform(0.96, 1.04) if jump else 1
        self.aims.append(Aim(max(time, self.aims[-1].since), jump.real, jump.imag, zoom=zoom))

    def _about(self, seconds: float) -> float:
        return seconds * self.pace * self.rng.uniform(0.75, 1.3)

    def _find(self, dice: Dice) -> list[Piece]:
        found: list[Piece] = []
        for die in dice:
            found.append(next(p for p in self.lying if die in (p, p.face) and p not in found))
        return found

    def _note_toss(self, pieces: Sequence[Piece], release: float, stop: float) -> None:
        self._release, self._stop = self._release if self.tossed else release, max(self._stop, stop)
        self.tossed += [piece for piece in pieces if piece not in self.tossed]

    def _roll(self, pieces: Sequence[Piece], faces: Sequence[int], how: Tossing) -> tuple[float, float]:
        """They tumble in, and may knock another die."""
        shown, start = self.now, self._wind_up(pieces, how)
        release, stop = shown if how == "palm" else self.now, self._tumble(pieces, faces, start)
        if near := [p for p in self.lying if p not in pieces and math.dist(p.place, pieces[0].place) < 2]:
            end = pieces[0].legs[-1].end
            if near[0].legs[-1].end < end - 0.35:
                self._slide(near[0], self._free([1], near[0].place, 0.7)[0], end - 0.35, end - 0.15)
        self.move(start, 0.15, fist=0, cup=how == "pour")
        self.wait(self.rng.choice((0, 0, 0.2, 0.6)))
        self.withdraw()
        return release, max(stop, self.now - 0.3)

    def _drop(self, pieces: Sequence[Piece], faces: Sequence[int], how: Tossing) -> tuple[float, float]:
        """From a low fist that lingers over the dice, or from a cup that is slammed down and lifted."""
        at, cup = self._open_place(), how == "cup"
        self.move(at, fist=1, cup=cup, height=3)
        self._shake(at, self.rng.choice((0, 2, 4)), cup)
        self.move(at, 0.15, fist=1 if cup else 0.1, cup=cup, height=1.8)
        release, spread = self.now, 1.0 if cup else self.rng.uniform(1, 2.5)
        for piece, cube in zip(pieces, self._free(faces, at, spread), strict=True):
            end = release + (0 if cup else self.rng.uniform(0.15, 0.4))
            piece.go(Leg(release, end, cube, at, not cup, toss=next(self._tosses)))
        self.wait(self.rng.uniform(0.3, 1.4))
        if self.rng.random() < 0.3:  # slowly, so that the dice come to light one by one
            self.move(self.edge(self.arm.seat, 0), 1.0, fist=0.3, cup=cup)
        self.withdraw()
        return release, self.now - 0.15

    def _wind_up(self, pieces: Sequence[Piece], how: Tossing) -> Place:
        """Where the dice are let go. Those that are snatched up are let go on the spot."""
        if how == "snatch" and not (keyframe := self.arm.course.keyframes[-1]).away:
            self.move((keyframe.x, keyframe.y), 0.12, fist=1, height=3)
            return keyframe.x, keyframe.y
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

    def _tumble(self, pieces: Sequence[Piece], faces: Sequence[int], start: Place) -> float:
        for piece, cube in zip(pieces, self._free(faces, self.anywhere(2), self.scatter), strict=True):
            spinning = self.rng.uniform(0.4, 1.2) if self.rng.random() < 0.04 else 0
            end = self.now + self.rng.uniform(0.4, 0.85) + spinning
            piece.go(Leg(self.now, end, cube, start, rolling=True, toss=next(self._tosses)))
        return max(piece.legs[-1].end for piece in pieces)

    def _shake(self, at: Place, times: int, cup: bool) -> None:
        for number in range(times):
            to = at[0] + 0.5 * (-1) ** number, at[1] + self.rng.uniform(-0.4, 0.4)
            self.move(to, 0.13, fist=1, cup=cup)

    def _slide(self, piece: Piece, to: Cube, start: float, end: float) -> None:
        piece.go(Leg(start, end, replace(piece.cube, x=to.x, y=to.y), piece.place))

    def _grip(self, place: Place, finger: bool, back: float = 2.0) -> Place:
        """Where the knuckles are while the fingers touch a die, or while the palm covers it."""
        back, across = self.arm.size * (4.3 if finger else back), self.arm.size * 2.4 * finger
        cos, sin = math.cos(self.arm.seat), math.sin(self.arm.seat)
        return place[0] + back * cos - across * sin, place[1] + back * sin + across * cos

    def _open_place(self) -> Place:
        places = [self.anywhere(1) for _ in range(4)]
        return max(
            places, key=lambda at: min((math.dist(at, piece.place) for piece in self.lying), default=0)
        )

    def _free(self, faces: Sequence[int], near: Place | None = None, spread: float = 1.0) -> list[Cube]:
        """Places for dice, anywhere or near one place, that no die and no resting hand has."""
        taken, cubes = [piece.place for piece in self.lying + self.spares], list[Cube]()
        hands = [(arm.home.x, arm.home.y - 1) for arm in self.arms]
        for tries in itertools.count():
            if len(cubes) == len(faces):
                break
            leeway = min(spread + 0.02 * tries, 16)
            x, y = [at + self.rng.uniform(-leeway, leeway) for at in near] if near else self.anywhere()
            inside = abs(x) < self.reach[0] + 0.3 and abs(y) < self.reach[1] + 0.2
            inside &= tries > 1000 or all(math.dist((x, y), hand) > 4.5 for hand in hands)
            if inside and all(math.dist((x, y), other) >= TOUCHING for other in taken):
                taken.append((x, y))
                cubes.append(Cube(faces[len(cubes)], x, y, self.rng.uniform(0, math.tau), make=self.make))
        return cubes


def _middle(pieces: Sequence[Piece]) -> Place:
    x, y = np.mean([piece.place for piece in pieces], axis=0).tolist()
    return x, y
