"""Whole webcam frames of five Kismet dice on random tables, for measuring. No network learns from these."""

import math

import numpy as np

from kismet_table.engine.game.dice import color_of
from kismet_table.vision.pictures import Frame
from kismet_table.vision.render.canvas import Canvas
from kismet_table.vision.render.cube import Cube, Make
from kismet_table.vision.render.view import View
from training import palette
from training.clutter import scatter_clutter
from training.optics import photograph, random_light
from training.tables import random_surface

TRIAL_SEED = 1_000_003


def trial_frame(number: int) -> tuple[Frame, list[int]]:
    """A 720p frame, and its faces in ascending order."""
    rng = np.random.default_rng([TRIAL_SEED, number])
    edge = palette.between(rng, 32, 80)
    view = View(
        1280, 720, edge, math.radians(rng.uniform(0, 35)), distance=1280 / edge * rng.uniform(0.9, 1.4)
    )
    inks = {color: palette.ink(rng, color) for color in map(color_of, (1, 2, 3))}
    make = Make(inks=tuple(inks[color_of(face)] for face in range(1, 7)))
    cubes: list[Cube] = []
    while len(cubes) < 5:
        x, y = view.spot_at(rng.uniform(250, 1030), rng.uniform(130, 620), height=1)
        if all(math.hypot(x - cube.x, y - cube.y) > 1.4 for cube in cubes):
            cubes.append(Cube(int(rng.integers(1, 7)), x, y, rng.uniform(0, math.tau), make=make))
    canvas = Canvas(view, random_light(rng), random_surface(rng, view), cubes)
    scatter_clutter(rng, canvas)
    canvas.paint_dice()
    return photograph(rng, canvas.pixels, view), sorted(cube.face for cube in cubes)
