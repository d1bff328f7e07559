"""One labelled training scene for each seed."""

import math
from dataclasses import replace
from enum import Enum, auto

import numpy as np
from numpy.random import Generator

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array, Pose
from kismet_table.vision.render.canvas import Canvas
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import View, turn
from training.clutter import cover, drop_something, wall_off
from training.dice import dress, random_blank
from training.labels import LABEL, SIDE_ON, UPRIGHT, face_labels, thing_label
from training.layout import arrange, line_up, perch, push_together
from training.optics import photograph, polish, random_light, reflect
from training.pads import lay_pad
from training.palette import between, pick
from training.photos import NO_PHOTOS, Photos
from training.tables import random_surface, shelf

SIDE = 192
TILTS = {(0, 20): 0.22, (12, 43): 0.38, (43, 58): 0.19, (55, 68): 0.17}  # degrees


class Theme(Enum):
    THROW = auto()
    CLUTTER = auto()  # few dice, among many things that could be taken for them
    PAD = auto()  # printed dice, alone or beside real ones
    PUSHED = auto()  # into a tight row or block
    DARK = auto()  # small dark dice with colored pips
    LEANING = auto()  # some dice tipped a little, among flat ones


THEMES = dict(zip(Theme, (34, 16, 13, 14, 8, 15), strict=True))
TIPS = (6, 30)  # degrees


def draw_scene(seed: int, number: int, photos: Photos = NO_PHOTOS) -> tuple[Frame, Array]:
    """A picture, whose fourth channel marks the pixels that show a die, and a LABEL for each face."""
    rng = np.random.default_rng([seed, number])
    theme = pick(rng, THEMES)
    view, light, busy = _random_view(rng, theme), random_light(rng), theme is Theme.CLUTTER
    if view.tilt > SIDE_ON:
        cubes, surface = line_up(rng, view), shelf(rng, view, photos)
    else:
        cubes, surface = _throw(rng, view, theme), random_surface(rng, view, photos, busy)
    prints = []
    if theme is Theme.PAD:
        surface, poses = lay_pad(rng, view, surface)
        prints = [poses[n] for n in rng.permutation(len(poses.at))[:6]]
    pale_share = 0.85 if theme in (Theme.PAD, Theme.PUSHED) else 0.72 if view.tilt > UPRIGHT else 0.5
    dice = dress(rng, cubes, pale_share, dark_share=0.7 * (theme is Theme.DARK))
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
    if theme is Theme.PUSHED and surface.mean() < rng.uniform(0, 0.3):  # on a dark table, the seams burn out
        canvas.pixels *= between(rng, 2, 8)
    picture = photograph(rng, canvas.pixels, view)

    labels = [face_labels(index, die, canvas, picture) for index, die in enumerate(dice)]
    things += [view.project(blank.top_center * (1, 1, 0.8)) for blank in blanks]
    decoys = prints + [Pose(at, view.edge * np.eye(2), np.zeros(2)) for at in things]
    labels.append([thing_label(pose) for pose in decoys])
    shows_die = (canvas.owner >= 0) & (canvas.owner < len(dice))
    marked = np.dstack([picture, shows_die * np.uint8(255)])
    return marked, np.array([label for group in labels for label in group], LABEL)


def _random_view(rng: Generator, theme: Theme) -> View:
    """A patch of a wider picture: its tilt is the camera's plus its angle off the camera's axis."""
    side_on = theme in (Theme.THROW, Theme.CLUTTER) and rng.random() < 0.06
    tilt = math.radians(rng.uniform(*((77, 89.5) if side_on else pick(rng, TILTS))))
    if theme is Theme.PUSHED:  # rows are hardest from low down, where each die hides the next one's side
        tilt = max(tilt, math.radians(rng.uniform(0, 66)))
    edge = between(rng, 26 if tilt > UPRIGHT else 21, 58)
    edge *= {Theme.DARK: 0.8, Theme.PUSHED: 0.9}.get(theme, 1)
    if tilt > SIDE_ON:
        roll = rng.normal(0, 0.04)
    else:
        roll = rng.normal(0, 0.25) if tilt > UPRIGHT or rng.random() < 0.2 else rng.uniform(0, math.tau)
    return View(SIDE, SIDE, edge, tilt, roll, distance=SIDE / edge * between(rng, 3, 9))


def _throw(rng: Generator, view: View, theme: Theme) -> list[Cube]:
    if theme is Theme.PUSHED:
        return push_together(rng, view, margin=0)
    busy = theme in (Theme.CLUTTER, Theme.PAD)
    most = min(9, round((SIDE / view.edge) ** 2 / 5) + 3)
    count = int(rng.integers(3) if busy else rng.integers(2, most + 1))
    if view.tilt < UPRIGHT / 2 and theme is Theme.THROW and rng.random() < 0.25:
        # Like a view from table height, but none.
        return [_turned(cube, -view.roll) for cube in line_up(rng, view)]
    cubes = arrange(rng, view, count, 0.55 if rng.random() < 0.8 else 0, odd_sizes=rng.random() < 0.2)
    if theme is Theme.LEANING:  # on a crumb, a fold or a pencil that is out of sight
        return [_tipped(rng, cube) if rng.random() < 0.35 else cube for cube in cubes]
    return cubes + perch(rng, cubes) if cubes and rng.random() < 0.35 else cubes


def _tipped(rng: Generator, cube: Cube) -> Cube:
    return replace(cube, tip=math.radians(rng.uniform(*TIPS)), heading=rng.uniform(0, math.tau))


def _turned(cube: Cube, angle: float) -> Cube:
    x, y, _ = turn(angle, 2) @ (cube.x, cube.y, 0)
    return replace(cube, x=x, y=y, spin=cube.spin + angle)
