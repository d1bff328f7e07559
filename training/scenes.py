"""One labelled training scene for each seed, and the store that keeps them between runs."""

import math
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator

from engine.colors import Color
from training.clutter import cover, scatter_clutter
from training.dice import PlacedDie, random_dice
from training.optics import photograph, random_light
from training.palette import between
from training.tables import random_surface
from vision.pictures import Frame
from vision.render.canvas import Canvas
from vision.render.view import Array, View

SIDE = 256
SHARD = 1000
# Past this tilt a side face looks as large as the top, and only the picture's own "up" tells them apart.
STEEP = math.radians(43)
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


def load_scenes(folder: Path, seed: int, count: int) -> Scenes:
    """The first `count` scenes of a seed, rounded up to whole shards. Draws those that `folder` lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    scenes = Scenes([], [])
    with click.progressbar(range(0, count, SHARD), label="Drawing scenes") as starts:
        for start in starts:
            pictures_file, labels_file = (
                folder / f"{seed}-{start}-{part}.npy" for part in ("pictures", "labels")
            )
            numbers = range(start, start + SHARD)
            if not labels_file.exists():  # written last, so it marks a whole shard
                pictures, labels = zip(*(draw_scene(seed, number) for number in numbers), strict=True)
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
