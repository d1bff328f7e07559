"""Random dice: what they are made of, and their inks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from numpy.random import Generator

from kismet_table.engine.game.dice import Color, color_of
from kismet_table.vision.render.cube import Cube, Make
from kismet_table.vision.render.view import Bgr, View
from training import palette
from training.markings import marked
from training.palette import between, pick

ONE_INK_ODDS = {Color.BLACK: 0.7, Color.RED: 0.08, Color.GREEN: 0.1, Color.OTHER: 0.12}
ANY_INK_ODDS = {Color.BLACK: 0.32, Color.RED: 0.25, Color.GREEN: 0.28, Color.OTHER: 0.15}
ON_DARK_ODDS = {Color.RED: 0.7, Color.GREEN: 0.12, Color.OTHER: 0.18}
BARE = 0.04  # the share of dice with unpainted pips

Inking = tuple[Color | None, Bgr]  # no color is the right name for bare pips


@dataclass(frozen=True)
class PlacedDie:
    cube: Cube
    colors: tuple[Color | None, ...]  # of each face's pips


def dress(rng: Generator, cubes: Sequence[Cube], pale_share: float, dark_share: float = 0) -> list[PlacedDie]:
    """One set of dice, or odd ones from several. `dark_share` of them give way to dark dice."""
    pale, mixed = rng.random() < pale_share, rng.random() < (1 - pale_share) * 0.8
    make = _plain_make(rng) if pale and rng.random() < 0.55 else _random_make(rng, pale)
    inks_of_set = _pale_inks(rng)
    dice = []
    for cube in cubes:
        if mixed:
            pale, inks_of_set = rng.random() < 0.3, _pale_inks(rng)
            make = _random_make(rng, pale)
        own, inkings = make, _dealt(rng, inks_of_set) if pale else [_ink_on(rng, make.body)] * 6
        if rng.random() < BARE:
            own = replace(make, pip_depth=rng.uniform(0.8, 2.2), pip_grime=rng.uniform(0, 0.6), pip_paint=1)
            inkings = [(None, palette.dimmed(make.body, rng.uniform(0.25, 1)))] * 6
        if dark := rng.random() < dark_share:
            color = pick(rng, ON_DARK_ODDS)
            own = dark_make(rng, color)
            inkings = [(color, ink) for ink in own.inks]
        colors, inks = zip(*inkings, strict=True)
        if not dark and rng.random() < (0.12 if pale else 0.3):
            own = marked(rng, own, inks[0], pale)
        sheen = between(rng, 0.02, 0.3 if pale else 0.6) if rng.random() < 0.17 else 0
        own = replace(own, inks=inks, sheen=sheen * palette.lightness(own.body))
        dice.append(PlacedDie(replace(cube, make=own), colors))
    return dice


def kismet_make(rng: Generator) -> Make:
    inks = {color: palette.ink(rng, color) for color in map(color_of, (1, 2, 3))}
    return replace(_plain_make(rng), inks=tuple(inks[color_of(face)] for face in range(1, 7)))


def other_make(rng: Generator) -> Make:
    pale = rng.random() < 0.5
    make = _random_make(rng, pale)
    ink = palette.black(rng) if pale else _ink_on(rng, make.body)[1]
    return replace(marked(rng, make, ink, pale) if rng.random() < 0.15 else make, inks=(ink,) * 6)


def dark_make(rng: Generator, color: Color = Color.RED) -> Make:
    """Black or deeply colored, with pips that differ from it more in hue than in lightness."""
    hues = (110, 270) if color is Color.RED else (-30, 30)
    body = palette.black(rng) if rng.random() < 0.6 else palette.shade(rng, hues, (0.5, 1), (0.15, 0.5))
    ink = palette.ink(rng, color)
    make = replace(_random_make(rng, pale=False), body=body, inks=(ink,) * 6)
    return marked(rng, make, ink, pale=False) if rng.random() < 0.3 else make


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


def _pale_inks(rng: Generator) -> list[Inking]:
    """A set has one ink, Kismet's three, or any six."""
    kind = rng.random()
    if kind < 0.48:
        colors = [Color.BLACK, Color.RED, Color.GREEN]
    elif kind < 0.68:
        colors = [pick(rng, ONE_INK_ODDS)]
    else:
        colors = [pick(rng, ANY_INK_ODDS) for _ in range(6)]
    return [(color, palette.ink(rng, color)) for color in colors]


def _dealt(rng: Generator, inkings: list[Inking]) -> list[Inking]:
    """To the faces at random, so that neither can be learned from the other.

    Opposite faces of a Kismet die share an ink, so its sides tell which ink is left for the top.
    """
    shuffled = [inkings[place] for place in rng.permutation(len(inkings))]
    return ((shuffled + shuffled[::-1]) * 3)[:6]


def _ink_on(rng: Generator, body: Bgr) -> Inking:
    lightness = palette.lightness(body)
    if lightness > rng.uniform(0.42, 0.9):
        odd = lightness > 0.65 and rng.random() < 0.35
        color = pick(rng, {Color.RED: 3, Color.OTHER: 2}) if odd else Color.BLACK
        return color, palette.ink(rng, color)
    if lightness < 0.6 and rng.random() < 0.3:  # gold, or white that has aged
        return Color.OTHER, palette.shade(rng, (32, 55), (0.15, 0.75), (lightness / 2 + 0.5, 0.95))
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
    return palette.shade(rng, (-15, 60) if rng.random() < 0.4 else (0, 360), (0.3, 1), (0.3, 0.97))


def _plain_make(rng: Generator) -> Make:
    """The white dice of a boxed game."""
    radius, spread = rng.uniform(0.06, 0.11), rng.uniform(0.22, 0.3)
    return Make(
        body=palette.shade(rng, (30, 60), (0, 0.16), (0.82, 0.97)),
        edge_radius=rng.uniform(0.04, 0.16),
        corner_reach=rng.uniform(0.72, 0.87),
        pip_radius=radius,
        ace_radius=radius * max(1, rng.uniform(0.4, 1.4)),
        pip_spread=spread,
        six_spread=(spread * rng.uniform(0.85, 1), spread * rng.uniform(1, 1.1)),
        pip_depth=rng.uniform(0.1, 1.3),
        pip_gloss=between(rng, 0.1, 0.8) if rng.random() < 0.12 else 0,
        gloss=between(rng, 0.08, 0.7),
        shininess=between(rng, 25, 250),
    )


def _random_make(rng: Generator, pale: bool) -> Make:
    reach = rng.uniform(0.67, 0.76) if rng.random() < 0.5 else rng.uniform(0.76, 0.87)
    radius = rng.uniform(0.06, 0.135)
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
        straight_deuce=rng.random() < 0.2,
        pip_depth=rng.uniform(0, 1.7),
        pip_paint=rng.uniform(0.65, 1) if rng.random() < 0.15 else 1,
        pip_grime=rng.uniform(0.2, 0.9) if rng.random() < 0.3 else 0,
        pip_gloss=between(rng, 0.2, 2) if rng.random() < 0.3 else 0,
        gloss=between(rng, 0.04, 0.9 if pale else 1.6),
        shininess=between(rng, 12, 350),
        clearness=rng.uniform(0.15, 0.9) if not pale and rng.random() < 0.35 else 0,
    )
