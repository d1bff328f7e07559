"""Random dice, and the ways in which they come to lie."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from kismet_table.engine.game.dice import Color
from kismet_table.vision.render.cube import Cube, Make
from kismet_table.vision.render.view import Bgr, View
from training import palette
from training.palette import between

PALE_INK_ODDS = {Color.BLACK: 0.42, Color.RED: 0.24, Color.GREEN: 0.26, Color.OTHER: 0.08}


@dataclass(frozen=True)
class PlacedDie:
    cube: Cube
    color: Color  # of the top face's pips

    @property
    def cocked(self) -> bool:
        return bool(self.cube.tip or self.cube.lift)


def random_dice(rng: Generator, view: View) -> list[PlacedDie]:
    pale, mixed = rng.random() < 0.72, rng.random() < 0.3
    make = _random_make(rng, pale)
    dice = []
    for cube in _arrange(rng, view, mixed):
        if mixed:
            pale = rng.random() < 0.5
            make = _random_make(rng, pale)
        # Inks are dealt to faces at random, so that neither can be learned from the other.
        colors, inks = zip(
            *([_pale_ink(rng) for _ in range(6)] if pale else [_ink_on(rng, make.body)] * 6), strict=True
        )
        if rng.random() < 0.3:
            colors, inks = colors[:1] * 6, inks[:1] * 6
        sheen = between(rng, 0.03, 0.3) * palette.lightness(make.body) if rng.random() < 0.15 else 0
        dice.append(
            PlacedDie(replace(cube, make=replace(make, inks=inks, sheen=sheen)), colors[cube.face - 1])
        )
    return dice


def random_blank(rng: Generator, view: View) -> Cube:
    """A glossy ball, or now and then a cube: lit exactly like a die, but without pips."""
    body = (
        palette.shade(rng, saturation=(0.6, 1), value=(0.3, 1))
        if rng.random() < 0.6
        else palette.anything(rng)
    )
    reach = rng.uniform(0.5, 0.53) if rng.random() < 0.85 else rng.uniform(0.6, 0.87)
    gloss, shininess = between(rng, 0.1, 1.2), between(rng, 30, 400)
    make = Make(body, (body,) * 6, corner_reach=reach, pip_depth=0, gloss=gloss, shininess=shininess)
    x, y = view.spot_at(rng.uniform(0, view.width), rng.uniform(0, view.height), height=0.5)
    return Cube(1, x, y, rng.uniform(0, math.tau), size=rng.uniform(0.6, 1.3), make=make)


def _pale_ink(rng: Generator) -> tuple[Color, Bgr]:
    color = list(PALE_INK_ODDS)[rng.choice(len(PALE_INK_ODDS), p=list(PALE_INK_ODDS.values()))]
    return color, palette.ink(rng, color)


def _ink_on(rng: Generator, body: Bgr) -> tuple[Color, Bgr]:
    lightness = palette.lightness(body)
    if lightness > rng.uniform(0.4, 0.85):
        color = Color.RED if lightness > 0.7 and rng.random() < 0.25 else Color.BLACK
        return color, palette.ink(rng, color)
    if lightness < 0.6 and rng.random() < 0.3:
        return Color.OTHER, palette.shade(rng, (35, 55), (0.3, 0.7), (lightness / 2 + 0.62, 0.95))
    return Color.OTHER, palette.white(rng)


def _random_body(rng: Generator, pale: bool) -> Bgr:
    if pale:
        return (
            palette.white(rng)
            if rng.random() < 0.65
            else palette.shade(rng, (28, 58), (0.05, 0.42), (0.75, 0.97))
        )
    if rng.random() < 0.12:
        return palette.black(rng)
    return palette.shade(rng, (-15, 60) if rng.random() < 0.4 else (0, 360), (0.4, 1), (0.35, 0.97))


def _random_make(rng: Generator, pale: bool) -> Make:
    reach = rng.uniform(0.67, 0.76) if rng.random() < 0.5 else rng.uniform(0.76, 0.87)
    radius = rng.uniform(0.062, 0.122)
    widest = min((math.sqrt(reach**2 - 0.25) + 0.02 - radius) / math.sqrt(2), 0.42 - radius, 0.31)
    spread = (
        rng.uniform(min(max(0.155, 1.55 * radius), widest), widest)
        if rng.random() < 0.4
        else widest * rng.uniform(0.85, 1)
    )
    # The columns of a six may stand as close together as its rows.
    six_across = max(spread * rng.uniform(0.5, 1.03), 1.1 * radius)
    big_ace = rng.random() < 0.25
    return Make(
        body=_random_body(rng, pale),
        edge_radius=between(rng, 0.025, 0.2),
        corner_reach=reach,
        pip_radius=radius,
        ace_radius=rng.uniform(radius, 0.23) if big_ace else radius,
        pip_spread=spread,
        six_spread=(six_across, max(spread * rng.uniform(0.97, 1.15), 2.03 * radius)),
        straight_deuce=rng.random() < 0.12,
        pip_depth=rng.uniform(0, 1.5),
        gloss=between(rng, 0.04, 0.9),
        shininess=between(rng, 12, 250),
        grain=rng.uniform(0.05, 0.35) if rng.random() < 0.12 else 0,
        clearness=rng.uniform(0.1, 0.55) if not pale and rng.random() < 0.35 else 0,
    )


def _arrange(rng: Generator, view: View, mixed: bool) -> list[Cube]:
    def cube_at(x: float, y: float, spin: float, size: float = 1) -> Cube:
        return Cube(int(rng.integers(1, 7)), x, y, spin + int(rng.integers(4)) * math.pi / 2, size=size)

    def anywhere() -> tuple[float, float]:
        return view.spot_at(rng.uniform(0, view.width), rng.uniform(0, view.height), height=1)

    def beside(cube: Cube, heading: float, gap: float) -> tuple[float, float]:
        return cube.x + gap * math.cos(heading), cube.y + gap * math.sin(heading)

    cubes: list[Cube] = []
    wanted = rng.integers(1, min(11, int((view.width / view.edge) ** 2 / 5) + 3))
    huddle, tidy = rng.random() * 0.8, rng.random() < 0.25
    for _ in range(4 * wanted):
        spin, size = rng.uniform(0, math.tau), rng.uniform(0.75, 1.25) if mixed and not tidy else 1
        if cubes and (tidy or rng.random() < huddle):
            neighbor = cubes[rng.integers(len(cubes))]
            if tidy or rng.random() < 0.3:  # face to face, as in a row or a block
                heading = neighbor.spin + int(rng.integers(4)) * math.pi / 2
                gap = (neighbor.size + size) / 2 + between(rng, 0.002, 0.15)
                cube = cube_at(*beside(neighbor, heading, gap), neighbor.spin + rng.normal(0, 0.03), size)
            else:
                cube = cube_at(
                    *beside(neighbor, rng.uniform(0, math.tau), rng.uniform(1.05, 1.6)), spin, size
                )
        else:
            cube = cube_at(*anywhere(), spin, size)
        if len(cubes) < wanted and not any(_collide(cube, other) for other in cubes):
            cubes.append(cube)
    for support in cubes[:2] if rng.random() < 0.4 else []:
        cube = _perch(rng, cube_at(support.x, support.y, 0, support.size), support)
        if not any(_collide(cube, other) for other in cubes if other is not support):
            cubes.append(cube)
    return cubes


def _perch(rng: Generator, cube: Cube, support: Cube) -> Cube:
    """`cube` stacked on `support`, or leaning against it."""
    if rng.random() < 0.15:
        dx, dy = rng.uniform(-0.4, 0.4, 2)
        return replace(cube, x=cube.x + dx, y=cube.y + dy, spin=rng.uniform(0, math.tau), lift=support.size)
    tip = math.radians(rng.uniform(20, 45))
    away = support.spin + int(rng.integers(4)) * math.pi / 2 + rng.normal(0, 0.2)
    gap = cube.size * (0.5 + (math.cos(tip) + math.sin(tip)) / 2 - rng.uniform(0.03, 0.32))
    x, y = cube.x + gap * math.cos(away), cube.y + gap * math.sin(away)
    spin = away + int(rng.integers(4)) * math.pi / 2 + rng.normal(0, 0.12)
    return replace(cube, x=x, y=y, spin=spin, tip=tip, heading=away + math.pi * int(rng.integers(2)))


def _collide(one: Cube, other: Cube) -> bool:
    """Whether two footprints overlap: no side of either separates them."""
    apart = np.array([one.x - other.x, one.y - other.y])
    twist = abs(math.cos(one.spin - other.spin)) + abs(math.sin(one.spin - other.spin))
    for near, far in ((one, other), (other, one)):
        cos, sin = math.cos(near.spin), math.sin(near.spin)
        if max(abs(apart @ (cos, sin)), abs(apart @ (-sin, cos))) > (near.size + far.size * twist) / 2 * 0.95:
            return False
    return True
