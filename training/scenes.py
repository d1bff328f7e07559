"""One labelled training scene for each seed, and the store that keeps them between runs."""

import math
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator

from kismet_table.engine.game.dice import Color
from kismet_table.vision.pictures import Frame
from kismet_table.vision.render.canvas import Canvas
from kismet_table.vision.render.view import Array, View
from training.clutter import cover, drop_something, scatter_clutter
from training.dice import PlacedDie, random_blank, random_dice
from training.optics import photograph, random_light
from training.palette import between
from training.tables import busy_surface, random_surface

SIDE = 256
SHARD = 1000
# Past this tilt a side face looks as large as the top, and only the picture's own "up" tells them apart.
STEEP = math.radians(43)
NO_FACE = 0  # marks a thing that is no die, which is labelled as a die wholly hidden
LABEL = np.dtype(
    [
        ("scene", "i4"),
        ("at", "f4", 2),
        ("size", "f4"),
        ("lean", "f4", 2),  # from the die's center to its top face's, in half edges
        ("face", "i1"),
        ("color", "i1"),
        ("cocked", "?"),
        ("hidden", "f4"),
        ("steep", "?"),
        ("faint", "?"),  # the light left too little of its pips to learn from
    ]
)


@dataclass(frozen=True)
class Scenes:
    pictures: list[Frame]
    labels: list[Array]  # for each picture, a LABEL for each die


def draw_scene(seed: int, number: int) -> tuple[Frame, Array]:
    rng = np.random.default_rng([seed, number])
    view = _random_view(rng)
    dice = random_dice(rng, view) if rng.random() < 0.93 else []
    canvas = Canvas(view, random_light(rng), random_surface(rng, view), [die.cube for die in dice])
    scatter_clutter(rng, canvas)
    canvas.paint_dice()
    if rng.random() < 0.2:
        cover(rng, canvas, dice[0].cube.top_center if dice else np.zeros(3))
    picture = photograph(rng, canvas.pixels, view)
    labels = [_label(number, die, picture, view, canvas.hidden(index)) for index, die in enumerate(dice)]
    return picture, np.array(labels, LABEL)


def draw_busy_scene(seed: int, number: int) -> tuple[Frame, Array]:
    """Few dice, among many things that could be taken for them."""
    rng = np.random.default_rng([seed, number, 1])
    view = _random_view(rng)
    dice = random_dice(rng, view)[: rng.integers(4)]
    dice = [die for die in dice if not die.cocked]  # what it leaned on may be gone
    cubes = [die.cube for die in dice]
    for blank in (random_blank(rng, view) for _ in range(rng.integers(5))):
        if all(math.dist(blank.center, cube.center) > 1.4 for cube in cubes):
            cubes.append(blank)
    canvas = Canvas(view, random_light(rng), busy_surface(rng, view), cubes)
    things = [(drop_something(rng, canvas), view.edge) for _ in range(rng.integers(3))]
    things += [(view.project(blank.center), view.edge * blank.size * 0.85) for blank in cubes[len(dice) :]]
    canvas.paint_dice()
    picture = photograph(rng, canvas.pixels, view)
    labels = [_label(number, die, picture, view, canvas.hidden(index)) for index, die in enumerate(dice)]
    labels += [(number, at, size, 0, NO_FACE, 0, False, 1, view.tilt > STEEP, False) for at, size in things]
    return picture, np.array(labels, LABEL)


def load_scenes(folder: Path, seed: int, count: int) -> Scenes:
    """`count` scenes and a quarter as many busy ones, in whole shards. Draws those that `folder` lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    shards = [(draw_scene, start) for start in range(0, count, SHARD)]
    shards += [(draw_busy_scene, start) for start in range(0, count // 4, SHARD)]
    scenes = Scenes([], [])
    with click.progressbar(shards, label="Drawing scenes") as progress:
        for draw, start in progress:
            name, numbers = f"{draw.__name__}-{seed}-{start}", range(start, start + SHARD)
            pictures_file, labels_file = folder / f"{name}-pictures.npy", folder / f"{name}-labels.npy"
            if not labels_file.exists():  # written last, so it marks a whole shard
                pictures, labels = zip(*(draw(seed, number) for number in numbers), strict=True)
                np.save(pictures_file, pictures)
                np.save(labels_file, np.concatenate(labels))
            stored = np.load(labels_file)
            scenes.pictures.extend(np.asarray(np.load(pictures_file, mmap_mode="r")))
            scenes.labels.extend(stored[stored["scene"] == number] for number in numbers)
    return scenes


def _random_view(rng: Generator) -> View:
    """A patch of a wider picture: its tilt is the camera's plus its angle off the camera's axis."""
    edge = between(rng, 20, 68)
    tilt = math.radians(rng.uniform(43, 59) if rng.random() < 0.12 else rng.triangular(0, 25, 47))
    roll = rng.normal(0, 0.3) if tilt > STEEP or rng.random() < 0.4 else rng.uniform(0, math.tau)
    return View(SIDE, SIDE, edge, tilt, roll, distance=SIDE / edge * between(rng, 2.5, 8))


def _label(number: int, die: PlacedDie, picture: Frame, view: View, hidden: float) -> tuple[object, ...]:
    cube = die.cube
    at, size = view.project(cube.top_center), view.edge_at(cube.top_center) * cube.size
    lean = (at - view.project(cube.center)) / (size / 2)
    return (
        number,
        at,
        size,
        lean,
        cube.face,
        list(Color).index(die.color),
        die.cocked,
        hidden,
        view.tilt > STEEP,
        hidden < 0.1 and _is_faint(picture, at, size),
    )


def _is_faint(picture: Frame, at: Array, size: float) -> bool:
    side = round(0.6 * size)
    face = cv2.blur(cv2.getRectSubPix(picture, (side, side), at.tolist()), (3, 3))
    darkest, lightest = np.percentile(face, (2, 98), axis=(0, 1))
    return bool(np.max(lightest - darkest) < max(14, 0.17 * lightest.max()))
