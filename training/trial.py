"""Whole pictures of five dice on random tables, for measuring. No network learns from these."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from numpy.random import Generator

from kismet_table.engine.game.dice import DICE
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Pose
from kismet_table.vision.render.canvas import Canvas
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import View
from training.clutter import cover, drop_something
from training.dice import kismet_make, other_make
from training.layout import arrange, line_up, perch
from training.optics import photograph, polish, random_light, reflect
from training.palette import between, pick
from training.tables import random_surface, shelf

MEASURING, FITTING = 1_000_003, 1_000_033  # seeds: thresholds are never fitted on what is measured
SAME_PLACE = 0.35  # edges
WIDE_UP_TO = math.radians(40)  # any lower, and a wide lens would see the far dice edge on
HIDDEN = 0.2  # of a top face


class Kind(StrEnum):
    ABOVE = "Kismet dice, from 0 to 45 degrees"
    LOW = "Kismet dice, from 45 to 65 degrees"
    OTHER = "Other dice, from 0 to 45 degrees"
    PROPPED = "A die cocked by 12 to 28 degrees"
    PERCHED = "A die against or upon another"
    COVERED = "A die covered"
    SIDE_ON = "From table height"

    @property
    def is_roll(self) -> bool:
        return self in (Kind.ABOVE, Kind.LOW, Kind.OTHER)


ODDS = dict(zip(Kind, (32, 32, 18, 6, 5, 4, 3), strict=True))
TILTS = {Kind.ABOVE: (0, 45), Kind.LOW: (45, 65), Kind.OTHER: (0, 45), Kind.SIDE_ON: (78, 89)}


@dataclass(frozen=True)
class Trial:
    kind: Kind
    frame: Frame
    view: View
    cubes: list[Cube]

    @property
    def faces(self) -> list[int]:
        return sorted(cube.face for cube in self.cubes)

    @property
    def slant(self) -> float:
        """Degrees between straight down and the way that the camera looks at the dice."""
        ways = np.array([self.view.eye - cube.top_center for cube in self.cubes])
        return float(np.degrees(np.median(np.arctan2(np.hypot(*ways.T[:2]), ways[:, 2]))))

    def shows_a_face_at(self, pose: Pose) -> bool:
        """Whether this is the top of a die, or one of the sides that the camera sees."""
        faces = [(cube.center, cube.normal(face)) for cube in self.cubes for face in range(1, 7)]
        centers = [center + normal / 2 for center, normal in faces if normal @ (self.view.eye - center) > 0]
        return bool(np.hypot(*pose.place_of(self.view.project(centers)).T).min() < SAME_PLACE)

    def top_seen_as(self, pose: Pose) -> Cube | None:
        """The die whose top face this is, if any."""
        tops = self.view.project([cube.top_center for cube in self.cubes])
        apart = np.hypot(*pose.place_of(tops).T)
        return self.cubes[apart.argmin()] if apart.min() < SAME_PLACE else None


def draw_trial(seed: int, number: int, width: int = 480, height: int = 360) -> Trial:
    rng = np.random.default_rng([seed, number])
    kind = pick(rng, ODDS)
    while not (trial := _attempt(rng, kind, width, height)):
        pass
    return trial


def _attempt(rng: Generator, kind: Kind, width: int, height: int) -> Trial | None:
    edge, tilt = between(rng, 30, min(80, width / 8)), math.radians(rng.uniform(*TILTS.get(kind, (0, 60))))
    lens = between(rng, 0.7 if tilt < WIDE_UP_TO else 1, 2.2)  # the focal length, in widths of the picture
    view = View(width, height, edge, tilt, rng.normal(0, 0.04), distance=width / edge * lens)
    cubes = _lay(rng, kind, view)
    if len(cubes) != DICE and kind is not Kind.SIDE_ON:
        return None
    make = other_make(rng) if kind is Kind.OTHER else kismet_make(rng)
    mixed = kind is Kind.OTHER and rng.random() < 0.5
    cubes = [replace(cube, make=other_make(rng) if mixed else make) for cube in cubes]
    surface = shelf(rng, view) if kind is Kind.SIDE_ON else random_surface(rng, view)
    canvas = Canvas(view, random_light(rng), surface, cubes)
    polish(rng, canvas)
    if rng.random() < 0.06:
        reflect(rng, canvas, cubes)
    for _ in range(rng.poisson(1)):
        drop_something(rng, canvas)
    canvas.paint_dice()
    if kind is Kind.COVERED:
        cover(rng, canvas, cubes[0].top_center)
        # A die that is wholly hidden leaves nothing in the picture to doubt.
        hidden = max(map(canvas.hidden, range(DICE)))
        if not HIDDEN < hidden < 1 - HIDDEN:
            return None
    return Trial(kind, photograph(rng, canvas.pixels, view), view, cubes)


def _lay(rng: Generator, kind: Kind, view: View) -> list[Cube]:
    if kind is Kind.SIDE_ON:
        return line_up(rng, view)[:DICE]
    cubes = arrange(rng, view, DICE - (kind is Kind.PERCHED), margin=1.3)
    if kind is Kind.PERCHED and cubes:
        cubes += perch(rng, cubes)
    if kind is Kind.PROPPED and cubes:
        cubes[-1] = replace(
            cubes[-1], tip=math.radians(rng.uniform(12, 28)), heading=rng.uniform(0, math.tau)
        )
    return cubes
