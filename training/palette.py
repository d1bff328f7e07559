"""Random colors, in the renderer's linear BGR."""

import colorsys
import math
from collections.abc import Mapping
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from kismet_table.engine.game.dice import Color
from kismet_table.vision.render.canvas import GAMMA
from kismet_table.vision.render.view import Bgr

Span = tuple[float, float]
Choice = TypeVar("Choice")


def between(rng: Generator, low: float, high: float) -> float:
    """A value whose logarithm is uniform, for sizes and strengths."""
    return low * math.exp(rng.random() * math.log(high / low))


def pick(rng: Generator, odds: Mapping[Choice, float]) -> Choice:
    bounds = np.cumsum(list(odds.values()))
    return list(odds)[int(bounds.searchsorted(rng.random() * bounds[-1]))]


def shade(rng: Generator, hue: Span = (0, 360), saturation: Span = (0, 1), value: Span = (0.1, 1)) -> Bgr:
    red, green, blue = colorsys.hsv_to_rgb(
        rng.uniform(*hue) / 360 % 1, rng.uniform(*saturation), rng.uniform(*value)
    )
    return blue**GAMMA, green**GAMMA, red**GAMMA


def white(rng: Generator) -> Bgr:
    return shade(rng, saturation=(0, 0.07), value=(0.8, 0.97))


def black(rng: Generator) -> Bgr:
    return shade(rng, saturation=(0, 0.2), value=(0.03, 0.21))


def timber(rng: Generator) -> Bgr:
    return shade(rng, (12, 42), (0.15, 0.75), (0.25, 0.92))


def skin(rng: Generator) -> Bgr:
    return shade(rng, (8, 30), (0.2, 0.6), (0.35, 0.95))


def anything(rng: Generator) -> Bgr:
    return (white, black, timber, shade, shade)[rng.integers(5)](rng)


def ink(rng: Generator, color: Color) -> Bgr:
    """A pip's ink. No real green pips have been measured, so that range is the widest."""
    if color is Color.BLACK:
        return black(rng)
    if color is Color.RED:
        return shade(rng, (-20, 14), (0.6, 1), (0.42, 0.95))
    if color is Color.GREEN:
        value = between(rng, 0.23, 0.7)  # a drilled pip lies in its own shade
        return shade(rng, (92, 172), (0.5, 1), (value, value))
    return shade(rng, (205, 280), (0.6, 1), (0.4, 0.9))


def dimmed(color: Bgr, share: float) -> Bgr:
    return color[0] * share, color[1] * share, color[2] * share


def lightness(color: Bgr) -> float:
    return float(np.dot(color, (0.1, 0.6, 0.3)) ** (1 / GAMMA))
