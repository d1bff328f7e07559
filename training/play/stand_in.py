"""Sightings made straight from a film's script, many times faster than through pictures.

It stands in for the sighter and has its failings, more often than the sighter does: it misses dice, misreads
them under fingers, sees phantoms, and takes shadows for hands.
"""

import functools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from kismet_table.engine.game.dice import FACES, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.following.hands import RESTING_HAND
from kismet_table.vision.following.scene import CELL, SKETCH_SIDE
from kismet_table.vision.following.sighter import FRAME_GAP
from kismet_table.vision.following.sighting import Cells, Grid, Sighting, grown
from kismet_table.vision.reading import Die
from training.play.film import Film
from training.play.motion import Arm, Leg, Pose


@dataclass(frozen=True, slots=True)
class Eyes:
    flukes: float = 0.0  # a factor on every chance of misreading
    keen: float = 1.0  # the chance of noticing a rolling die in one frame
    shadow: tuple[float, float] = (0.0, 0.0)  # where a hand's shadow falls, if it is taken for the hand
    patchy: float = 0.0  # the share of the time in which a hand has the table's color
    haunted: float = 0.0  # and in which a shadow or a shifted tray is taken for a hand that lies still

    @classmethod
    def random(cls, rng: random.Random) -> "Eyes":
        shadow = (rng.uniform(-6, 6), rng.uniform(-6, 6)) if rng.random() < 0.35 else (0.0, 0.0)
        flukes, keen = rng.choice((0.3, 1, 2)), rng.choice((0.25, 0.7, 1, 1))
        return cls(flukes, keen, shadow, rng.choice((0,) * 8 + (0.2, 0.5)), rng.choice((0, 0, 0, 0.2, 0.6)))


class StandIn:
    def __init__(self, film: Film, eyes: Eyes | None = None) -> None:
        self._film, self._view, self._eyes = film, film.table.view, eyes or Eyes()
        self._rng = random.Random(film.rng.random())
        self._grid = Grid(CELL * self._view.width / SKETCH_SIDE)
        self._nowhere = np.zeros((round(self._view.height / self._grid.cell), SKETCH_SIDE // CELL), bool)
        self._arm, self._read = functools.lru_cache(16)(self._draw), functools.cache(self._first_reading)
        self._known: set[Leg] = set()

    def sightings(self) -> Iterator[Sighting]:
        film, last, before, hand_moved, covered_before = self._film, -1.0, 0.0, 0.0, self._nowhere
        poses: list[Pose] = []
        for time, shown in film.lens.times(film.now):
            if time - last < FRAME_GAP:
                continue
            earlier, poses = poses, [arm.course.at(shown) for arm in film.arms]
            hand_moved = time if poses != earlier else hand_moved
            covered, hands = self._cover(poses, time)
            legs = [leg for piece in film.pieces if (leg := piece.at(shown)).cube]
            moving = [leg for leg in legs if leg.end > before + 0.03 and shown > before]
            knock, blur = film.knocks.at(shown), film.lens.blur(film.since_throw(shown))
            knocked, hidden = knock != film.knocks.at(before), covered | covered_before
            busy = hidden if time - hand_moved < RESTING_HAND else self._nowhere
            found = [self._die(leg, shown, hidden, busy, blur) for leg in legs if leg not in moving]
            dice = [die for die in (*found, *self._phantoms(poses, shown)) if die and not knocked]
            yield Sighting(
                time,
                tuple(replace(die, x=die.x + knock.x, y=die.y + knock.y) if knock.x else die for die in dice),
                self._grid,
                ~self._nowhere if knock != film.knocks.at(shown - 0.6) else hands,
                self._rolling(moving, shown) & ~(hands | covered_before),
                moving=bool(moving) or knocked or hand_moved == time,
                blind=time == 0,
                stalled=shown < time and hand_moved >= shown,
            )
            last, before, covered_before = time, shown, covered

    def _fluke(self, chance: float, rng: random.Random | None = None) -> bool:
        return (rng or self._rng).random() < chance * self._eyes.flukes

    def _cover(self, poses: list[Pose], time: float) -> tuple[Cells, Cells]:
        """Where hands are, and where they seem to be."""
        covered = seeming = self._nowhere
        for arm, pose in zip(self._film.arms, poses, strict=True):
            if not pose.away:
                solid, shaded = self._arm(arm, pose)
                covered, seeming = covered | solid, seeming | shaded
        if (luck := random.Random(hash((self._view.edge, time // 5)))).random() < self._eyes.haunted:
            seeming, left = seeming.copy(), luck.randrange(-10, seeming.shape[1])
            seeming[: luck.randint(5, 25), max(0, left) : left + 20] = True
        return covered, self._nowhere if (time * 0.618) % 1 < self._eyes.patchy else seeming

    def _draw(self, arm: Arm, pose: Pose) -> tuple[Cells, Cells]:
        back = np.array([math.cos(arm.seat), math.sin(arm.seat), 0.15]) * arm.size
        fingers = 0 if pose.cup or pose.pointing else 2.3 * (1 - pose.fist)
        knuckles = np.array([pose.x, pose.y, pose.height])
        spine = knuckles + np.outer((0.5 - fingers, 2, 9, -4.3 * pose.pointing), back)
        spine[3] += np.array([back[1], -back[0], 0]) * 2.4 * pose.pointing
        width = min(12, max(1, self._view.edge_at(spine[1]) * arm.size / self._grid.cell))
        mask, layers = self._nowhere.astype(np.uint8), []
        for points in (spine, np.add(spine, (*self._eyes.shadow, 0))):
            tip, palm, elbow, finger = (
                (self._view.project(points) / self._grid.cell).astype(int).clip(-300, 300).tolist()
            )
            cv2.line(mask, tip, palm, (1,), round(5 * width))
            cv2.line(mask, palm, elbow, (1,), round(3.5 * width))
            cv2.line(mask, tip, finger, (1,), round(width))
            layers.append(mask.astype(bool))
        return layers[0], grown(layers[1], 1)

    def _at(self, face: int, x: float, y: float, height: float = 1.0) -> Die:
        column, row = self._view.project((x, y, height)).tolist()
        confidence = 1 - min(0.06, self._rng.lognormvariate(-7.5, 1.8)) * min(1, self._eyes.flukes)
        return Die(face, color_of(face), column, row, self._view.edge_at((x, y, 1)), confidence, face % 6 + 1)

    def _first_reading(self, leg: Leg) -> tuple[Die, float]:
        """And how long after it stops it is first found."""
        assert leg.cube
        die = self._at(leg.cube.face, leg.cube.x, leg.cube.y, 1 + leg.cube.lift)
        if leg.cube.tip > 0.3:
            die = replace(die, doubt=Doubt.COCKED)
        late = math.inf if self._fluke(0.002) else self._rng.uniform(0.1, 0.6) if self._fluke(0.03) else -1.0
        return self._misread(die, Doubt.WEAK, self._rng) if self._fluke(0.004) else die, late

    def _misread(self, die: Die, doubt: Doubt, rng: random.Random) -> Die:
        face = rng.choice((rng.choice(FACES), die.face))
        if self._fluke(0.01, rng):
            return replace(die, face=face, confidence=rng.uniform(0.93, 0.995))
        return replace(die, face=face, runner_up=die.face, doubt=doubt, confidence=rng.uniform(0.4, 0.95))

    def _die(self, leg: Leg, time: float, covered: Cells, busy: Cells, blur: float) -> Die | None:
        die, late = self._read(leg)
        luck = functools.partial(random.Random, hash((die.x, int(time * 3))))  # the same for a moment
        if leg.end > time + 0.03:  # caught on its way, in a picture that stands still
            frozen = self._at(die.face, *leg.place_at(time))
            return self._misread(frozen, Doubt.COCKED, luck()) if luck().gauss() < 0 else None
        if time < leg.end + late or not (0 < die.x < self._view.width and 0 < die.y < self._view.height):
            return None
        over = covered[self._grid.around(die, 0.4)]
        hidden = 0.0 if leg.on_palm else np.count_nonzero(over) / max(1, over.size)
        if hidden > 0.6 or (leg not in self._known and busy[self._grid.around(die, 0.9)].any()):
            return None
        if hidden > 0.15:
            return self._misread(die, Doubt.COVERED, luck()) if luck().gauss() < -0.3 else None
        if blur > 0.075:
            return luck().choice((None, die, self._misread(die, Doubt.BLURRED, luck())))
        self._known.add(leg)
        return die

    def _phantoms(self, poses: list[Pose], time: float) -> list[Die]:
        """A fingertip for a moment, or a piece of clutter for some seconds."""
        phantoms = []
        places = [(pose.x, pose.y, 0.4, 0.03) for pose in poses if not pose.away] + [(0, 0, 3, 0.01)]
        for x, y, lasting, chance in places:
            luck = random.Random(hash((self._view.edge, lasting, time // lasting)))
            if self._fluke(chance, luck):
                die = self._at(luck.choice(FACES), x + luck.uniform(-4, 4), y + luck.uniform(-4, 4))
                doubt = luck.choice((Doubt.COCKED, Doubt.COVERED, Doubt.WEAK))
                phantoms.append(replace(die, doubt=doubt, confidence=luck.uniform(0.3, 0.7)))
        return phantoms

    def _rolling(self, legs: list[Leg], time: float) -> Cells:
        cells = self._nowhere.copy()
        for leg in legs:
            if self._rng.random() < self._eyes.keen:
                cells[self._grid.around(self._at(1, *leg.place_at(time)), 0.5)] = True
        if self._fluke(0.01):  # a shadow's edge, or a fingertip
            anywhere = self._at(1, self._rng.uniform(-11, 11), self._rng.uniform(-6, 6))
            cells[self._grid.around(anywhere, 0.5)] = True
        return cells
