"""One labelled training scene for each seed."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array
from kismet_table.vision.render.canvas import Canvas
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import View, turn
from training.clutter import cover, drop_something, wall_off
from training.dice import dress, random_blank
from training.labels import LABEL, SIDE_ON, UNASKED, UPRIGHT, face_labels, thing_label
from training.layout import arrange, line_up, perch
from training.optics import photograph, polish, random_light, reflect
from training.palette import between, pick
from training.photos import NO_PHOTOS, Photos
from training.tables import random_surface, shelf

SIDE = 192
TILTS = {(0, 20): 0.22, (12, 43): 0.38, (43, 58): 0.19, (55, 68): 0.17, (77, 89.5): 0.04}  # degrees


def draw_scene(seed: int, number: int, photos: Photos = NO_PHOTOS) -> tuple[Frame, Array]:
    """A picture, whose fourth channel marks the pixels that show a die, and a LABEL for each face."""
    rng = np.random.default_rng([seed, number])
    view, light = _random_view(rng), random_light(rng)
    busy = rng.random() < 0.27  # few dice, among many things that could be taken for them
    if view.tilt > SIDE_ON:
        cubes, surface = line_up(rng, view), shelf(rng, view, photos)
    else:
        cubes, surface = _throw(rng, view, busy), random_surface(rng, view, photos, busy)
    # With nothing in sight to lean on, only its neighbors can show that a die is cocked.
    propped = bool(cubes) and rng.random() < 0.05
    if propped:
        cubes[0] = replace(cubes[0], tip=rng.uniform(0.15, 0.5), heading=rng.uniform(0, math.tau))
    dice = dress(rng, cubes, pale_share=0.72 if view.tilt > UPRIGHT else 0.5)
    blanks = [random_blank(rng, view) for _ in range(rng.integers(3) if busy and view.tilt < SIDE_ON else 0)]
    blanks = [blank for blank in blanks if all(math.dist(blank.center, cube.center) > 1.4 for cube in cubes)]

    canvas = Canvas(view, light, surface, [*(die.cube for die in dice), *blanks])
    polish(rng, canvas)
    if rng.random() < 0.06:
        reflect(rng, canvas, [die.cube for die in dice])
    things = [drop_something(rng, canvas, photos) for _ in range(rng.poisson(1.6 if busy else 0.5))]
    canvas.paint_dice()
    if cubes and rng.random() < 0.07:
        wall_off(rng, canvas, max(cubes, key=lambda cube: cube.y).center)
    if rng.random() < 0.17:
        cover(rng, canvas, cubes[0].top_center if cubes else np.zeros(3))
    picture = photograph(rng, canvas.pixels, view)

    labels = [face_labels(index, die, canvas, picture) for index, die in enumerate(dice)]
    for label in labels[0] if propped else []:
        label["cocked"] = UNASKED
    things += [view.project(blank.top_center * (1, 1, 0.8)) for blank in blanks]
    labels.append([thing_label(at, view.edge) for at in things])
    shows_die = (canvas.owner >= 0) & (canvas.owner < len(dice))
    marked = np.dstack([picture, shows_die * np.uint8(255)])
    return marked, np.array([label for group in labels for label in group], LABEL)


def _random_view(rng: Generator) -> View:
    """A patch of a wider picture: its tilt is the camera's plus its angle off the camera's axis."""
    tilt = math.radians(rng.uniform(*pick(rng, TILTS)))
    edge = between(rng, 26 if tilt > UPRIGHT else 21, 58)
    if tilt > SIDE_ON:
        roll = rng.normal(0, 0.04)
    else:
        roll = rng.normal(0, 0.25) if tilt > UPRIGHT or rng.random() < 0.2 else rng.uniform(0, math.tau)
    return View(SIDE, SIDE, edge, tilt, roll, distance=SIDE / edge * between(rng, 3, 9))


def _throw(rng: Generator, view: View, busy: bool) -> list[Cube]:
    most = min(9, round((SIDE / view.edge) ** 2 / 5) + 3)
    count = int(rng.integers(3) if busy else rng.integers(2, most + 1))
    if view.tilt < UPRIGHT / 2 and not busy and rng.random() < 0.2:  # like a view from table height, but none
        cubes = line_up(rng, view)
        return [_turned(cube, -view.roll) for cube in cubes]
    cubes = arrange(rng, view, count, 0.55 if rng.random() < 0.8 else 0, odd_sizes=rng.random() < 0.2)
    return cubes + perch(rng, cubes) if cubes and rng.random() < 0.3 else cubes


def _turned(cube: Cube, angle: float) -> Cube:
    x, y, _ = turn(angle, 2) @ (cube.x, cube.y, 0)
    return replace(cube, x=x, y=y, spin=cube.spin + angle)
