"""The ways in which dice come to lie."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import View, turn
from training.palette import between, pick

QUARTER = math.pi / 2
BLOCKS = {(5,): 6, (3, 2): 3, (4, 1): 0.5, (2, 2, 1): 0.5}  # dice in each row


def arrange(rng: Generator, view: View, count: int, margin: float, odd_sizes: bool = False) -> list[Cube]:
    """Up to `count` dice: scattered, huddled, or pushed into rows and blocks.

    Their top faces stay `margin` edges inside the picture.
    """
    huddle, tidy = rng.random() * 0.8, rng.random() < 0.27
    row = int(rng.integers(4)) if rng.random() < 0.5 else None
    inside = np.array([view.width, view.height]) / 2 - margin * view.edge
    middle = np.array([view.width, view.height]) / 2
    cubes: list[Cube] = []
    for _ in range(12 * count):
        size = rng.uniform(0.75, 1.25) if odd_sizes and not tidy else 1
        cube = Cube(int(rng.integers(1, 7)), 0, 0, rng.uniform(0, math.tau), size=size)
        if cubes and (tidy or rng.random() < huddle):
            neighbor = cubes[rng.integers(len(cubes))]
            if tidy or rng.random() < 0.3:
                side = row + 2 * rng.integers(2) if tidy and row is not None else rng.integers(4)
                gap = (neighbor.size + size) / 2 + between(rng, 0.002, 0.2)
                cube = replace(cube, spin=neighbor.spin + rng.normal(0, 0.025))
                cube = _beside(cube, neighbor, neighbor.spin + side * QUARTER, gap)
            else:
                cube = _beside(cube, neighbor, rng.uniform(0, math.tau), rng.uniform(1.02, 1.6))
        else:
            across, down = middle + inside * rng.uniform(-1, 1, 2)
            x, y = view.spot_at(across, down, height=1)
            cube = replace(cube, x=x, y=y)
        if any(_collide(cube, other) for other in cubes):
            continue
        top = cube.x, cube.y, cube.size
        if np.all(np.abs(view.project(top) - middle) < inside) and 0.6 < view.edge_at(top) / view.edge < 1.5:
            cubes.append(cube)
        if len(cubes) == count:
            break
    return [replace(cube, spin=cube.spin + int(rng.integers(4)) * QUARTER) for cube in cubes]


def push_together(rng: Generator, view: View, margin: float) -> list[Cube]:
    """Five dice that touch, in a row or a block, less any that is not `margin` edges inside the picture."""
    rows, spin, gap = pick(rng, BLOCKS), rng.uniform(0, math.tau), between(rng, 0.002, 0.06)
    if rng.random() < 0.3:  # straight across the picture, or straight away from the camera
        spin = rng.normal(0, 0.15) + int(rng.integers(4)) * QUARTER
    shift = rng.choice([0, 0, 0.5, 1]) if len(rows) == 2 else 0
    places = np.array(
        [(n + shift * row, row, 0) for row, count in enumerate(rows) for n in range(count)], float
    )
    places = (places - places.mean(0)) * (1 + gap)
    places[:, 1] += rng.normal(0, between(rng, 0.005, 0.08) if len(rows) == 1 else gap / 3, len(places))
    size = np.array([view.width, view.height])
    x, y = size * rng.uniform(0.35, 0.65, 2)
    places = places @ turn(spin, 2).T + (*view.spot_at(x, y, height=1), 1)
    inside = np.all(np.abs(view.project(places) - size / 2) < size / 2 - margin * view.edge, axis=1)
    return [
        Cube(int(rng.integers(1, 7)), x, y, spin + rng.normal(0, gap / 2) + int(rng.integers(4)) * QUARTER)
        for x, y, _ in places[inside].tolist()
    ]


def line_up(rng: Generator, view: View) -> list[Cube]:
    """Dice as a camera at table height has them: side by side, and often squarely set down."""
    half, depth, square = view.width / view.edge / 2, between(rng, 0.05, 2), rng.random() < 0.6
    cubes, x = [], rng.uniform(0.5, 0.5 + half) - half
    while x < half - 0.4:
        spin = rng.normal(0, 0.12) + int(rng.integers(4)) * QUARTER if square else rng.uniform(0, math.tau)
        cubes.append(Cube(int(rng.integers(1, 7)), x, rng.uniform(-depth, depth), spin))
        x += between(rng, 1.1 if square else 1.4, 3.5)
    return cubes


def perch(rng: Generator, cubes: list[Cube]) -> list[Cube]:
    """One more die, if there is room: stacked on the first, or leaning against it."""
    support = cubes[0]
    cube = replace(support, face=int(rng.integers(1, 7)))
    if rng.random() < 0.25:
        cube = _beside(cube, support, rng.uniform(0, math.tau), rng.uniform(0, 0.45))
        cube = replace(cube, spin=rng.uniform(0, math.tau), lift=support.size)
    else:
        tip = math.radians(rng.uniform(15, 45))
        away = support.spin + int(rng.integers(4)) * QUARTER + rng.normal(0, 0.2)
        gap = cube.size * (0.5 + (math.cos(tip) + math.sin(tip)) / 2 - rng.uniform(0.03, 0.3))
        spin = away + int(rng.integers(4)) * QUARTER + rng.normal(0, 0.12)
        heading = away + math.pi * int(rng.integers(2))
        cube = replace(_beside(cube, support, away, gap), spin=spin, tip=tip, heading=heading)
    return [] if any(_collide(cube, other) for other in cubes[1:]) else [cube]


def _beside(cube: Cube, neighbor: Cube, heading: float, gap: float) -> Cube:
    return replace(cube, x=neighbor.x + gap * math.cos(heading), y=neighbor.y + gap * math.sin(heading))


def _collide(one: Cube, other: Cube) -> bool:
    """Whether two footprints overlap: no side of either separates them."""
    dx, dy = one.x - other.x, one.y - other.y
    twist = abs(math.cos(one.spin - other.spin)) + abs(math.sin(one.spin - other.spin))
    for near, far in ((one, other), (other, one)):
        cos, sin = math.cos(near.spin), math.sin(near.spin)
        if (
            max(abs(dx * cos + dy * sin), abs(dy * cos - dx * sin))
            > (near.size + far.size * twist) / 2 * 0.95
        ):
            return False
    return True
