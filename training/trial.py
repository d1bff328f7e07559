"""Whole pictures of dice on random tables, to fit the scorer and to measure. No network learns from these."""

import math
from collections.abc import Iterator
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
from training.dice import dark_make, kismet_make, other_make, random_blank
from training.layout import arrange, line_up, perch, push_together
from training.optics import photograph, polish, random_light, reflect
from training.pads import lay_pad
from training.palette import between, pick
from training.photos import NO_PHOTOS, Photos
from training.tables import random_surface, shelf

MEASURING, FITTING = 1_000_003, 1_000_033  # seeds: the scorer is never fitted on what is measured
SAME_PLACE = 0.35  # edges
WIDE_UP_TO = math.radians(40)  # any lower, and a wide lens would see the far dice edge on
HIDDEN = 0.2  # of a top face


class Kind(StrEnum):
    ABOVE = "Kismet dice, from 0 to 45 degrees"
    LOW = "Kismet dice, from 45 to 65 degrees"
    OTHER = "Other dice, from 0 to 45 degrees"
    PUSHED = "Kismet dice in a tight row or block"
    DARK = "Small dark dice with red pips"
    PAD = "Five dice or none, beside printed ones"
    FOUR = "Four dice"
    ANY = "Up to nine dice, among clutter"
    PROPPED = "A die cocked by 12 to 28 degrees"
    PERCHED = "A die against or upon another"
    COVERED = "A die covered"
    HANDFUL = "Fewer dice, of which one leans or is covered"
    SIDE_ON = "From table height"

    @property
    def is_roll(self) -> bool:
        """Whether its dice should be read without a question."""
        return self not in (*FAULTS, Kind.HANDFUL, Kind.SIDE_ON)


FAULTS = (Kind.PROPPED, Kind.PERCHED, Kind.COVERED)
ODDS = dict(zip(Kind, (15, 16, 10, 7, 3, 6, 6, 12, 9, 6, 5, 2, 3), strict=True))
COUNTS = {
    Kind.PAD: [0, DICE],
    Kind.FOUR: [4],
    Kind.ANY: [0, 1, 1, 2, 2, 3, 3, 5, 6, 6, 6, 7, 9],
    Kind.HANDFUL: [2, 3, 4],
}
TILTS = {Kind.ABOVE: (0, 45), Kind.LOW: (45, 65), Kind.OTHER: (0, 45), Kind.SIDE_ON: (78, 89)}


@dataclass(frozen=True)
class Trial:
    kind: Kind
    frame: Frame
    view: View
    cubes: list[Cube]
    hidden: list[float]  # the share of each top face

    @property
    def faces(self) -> list[int]:
        return sorted(cube.face for cube in self.cubes)

    @property
    def slant(self) -> float:
        """Degrees between straight down and the way that the camera looks at the dice."""
        ways = np.array([self.view.eye - cube.top_center for cube in self.cubes])
        return float(np.degrees(np.median(np.arctan2(np.hypot(*ways.T[:2]), ways[:, 2]))))

    def top_seen_as(self, pose: Pose) -> Cube | None:
        """The die whose top face this is, if any."""

        def apart(cube: Cube) -> float:
            return math.hypot(*pose.place_of(self.view.project(cube.top_center)))

        return min((cube for cube in self.cubes if apart(cube) < SAME_PLACE), key=apart, default=None)


def draw_trial(
    seed: int,
    number: int,
    size: tuple[int, int] = (480, 360),
    photos: Photos = NO_PHOTOS,
    kind: Kind | None = None,
    turned: bool = False,  # any way up, as a phone that lies flat may film
) -> Trial:
    rng = np.random.default_rng([seed, number])
    kind = kind or pick(rng, ODDS)
    while not (trial := _attempt(rng, kind, *size, photos, turned)):
        pass
    return trial


def fitting_trials(photos: Photos) -> Iterator[Trial]:
    """Some are cluttered with photographs, or the scorer would take any faint candidate for a die."""
    yield from (draw_trial(FITTING, number) for number in range(8000))
    yield from (draw_trial(FITTING, number, photos=photos, kind=Kind.ANY) for number in range(8000, 11_000))
    yield from (draw_trial(FITTING, number, turned=True) for number in range(11_000, 14_000))


def _attempt(
    rng: Generator, kind: Kind, width: int, height: int, photos: Photos, turned: bool
) -> Trial | None:
    edge = between(rng, 24, 40) if kind is Kind.DARK else between(rng, 30, min(80, width / 8))
    tilt = math.radians(rng.uniform(*TILTS.get(kind, (0, 60))))
    lens = between(rng, 0.7 if tilt < WIDE_UP_TO else 1, 2.2)  # the focal length, in widths of the picture
    roll = rng.uniform(0, math.tau) if turned and tilt < WIDE_UP_TO else rng.normal(0, 0.04)
    view = View(width, height, edge, tilt, roll, distance=width / edge * lens)
    count = int(rng.choice(COUNTS.get(kind, [DICE])))
    layout = FAULTS[rng.integers(len(FAULTS))] if kind is Kind.HANDFUL else kind
    cubes = _lay(rng, layout, view, count)
    if len(cubes) != count and kind is not Kind.SIDE_ON:
        return None
    other = kind is Kind.OTHER or (kind in (Kind.FOUR, Kind.ANY, Kind.HANDFUL) and rng.random() < 0.6)
    make = dark_make(rng) if kind is Kind.DARK else other_make(rng) if other else kismet_make(rng)
    mixed, busy = other and rng.random() < 0.5, kind is Kind.ANY
    cubes = [replace(cube, make=other_make(rng) if mixed else make) for cube in cubes]
    surface = shelf(rng, view, photos) if kind is Kind.SIDE_ON else random_surface(rng, view, photos, busy)
    if kind is Kind.PAD:
        surface, _ = lay_pad(rng, view, surface)
    blanks = [random_blank(rng, view) for _ in range(rng.integers(3) if busy else 0)]
    blanks = [blank for blank in blanks if all(math.dist(blank.center, cube.center) > 2 for cube in cubes)]
    canvas = Canvas(view, random_light(rng), surface, [*cubes, *blanks])
    polish(rng, canvas)
    if rng.random() < 0.06:
        reflect(rng, canvas, cubes)
    for _ in range(rng.poisson(4 if busy else 1)):
        drop_something(rng, canvas, photos)
    canvas.paint_dice()
    if layout is Kind.COVERED:
        cover(rng, canvas, cubes[0].top_center)
    hidden = [canvas.hidden(index) for index in range(len(cubes))]
    # A die that is wholly hidden leaves nothing in the picture to doubt.
    if layout is Kind.COVERED and not HIDDEN < max(hidden) < 1 - HIDDEN:
        return None
    return Trial(kind, photograph(rng, canvas.pixels, view), view, cubes, hidden)


def _lay(rng: Generator, kind: Kind, view: View, count: int) -> list[Cube]:
    if kind is Kind.SIDE_ON:
        return line_up(rng, view)[:DICE]
    if kind is Kind.PUSHED:
        return push_together(rng, view, margin=1.3)
    borrowed = kind is Kind.ANY and rng.random() < 0.3
    cubes = arrange(rng, view, count - (kind is Kind.PERCHED), margin=1.3, odd_sizes=borrowed)
    if kind is Kind.PERCHED and cubes:
        cubes += perch(rng, cubes)
    if kind is Kind.PROPPED and cubes:
        cubes[-1] = replace(
            cubes[-1], tip=math.radians(rng.uniform(12, 28)), heading=rng.uniform(0, math.tau)
        )
    return cubes
