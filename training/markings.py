"""What a die's body shows besides its pips: grain, marbling, glitter, dirt, or a maker's name."""

import string
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from kismet_table.vision.pose import Array
from kismet_table.vision.render.cube import Make
from kismet_table.vision.render.surfaces import mottle
from kismet_table.vision.render.view import Bgr, View
from training import palette
from training.palette import between, pick

EDGE = 56  # pixels
SHEET = View(2 * EDGE, 2 * EDGE, EDGE)


def marked(rng: Generator, make: Make, ink: Bgr, pale: bool) -> Make:
    kind = pick(rng, {_grain: 3, _marbling: 1 if pale else 4, _specks: 3, _lettering: 0.7})
    if kind is _lettering:
        return replace(make, markings=_lettering(rng), marking_color=ink)
    color = (
        palette.dimmed(make.body, rng.uniform(0.1, 0.5))
        if pale or rng.random() < 0.4
        else palette.anything(rng)
    )
    strength = between(rng, 0.15, 0.6 if pale else 0.8)
    return replace(make, markings=strength * kind(rng).clip(0, 1), marking_color=color)


def _grain(rng: Generator) -> Array:
    return 0.4 + 0.5 * mottle(rng, SHEET, between(rng, 1.5, 8), between(rng, 20, 90))


def _marbling(rng: Generator) -> Array:
    swirls = mottle(rng, SHEET, between(rng, 10, 40), between(rng, 20, 60)) + 0.2 * mottle(rng, SHEET, 5)
    veins: Array = np.sin(between(rng, 1, 5) * swirls) * between(rng, 0.4, 1.5) + 0.3
    return veins


def _specks(rng: Generator) -> Array:
    size = between(rng, 1, 3.5)
    return 2 * (mottle(rng, SHEET, size, size * between(rng, 1, 3)) - rng.uniform(0.4, 1.6))


def _lettering(rng: Generator) -> Array:
    sheet, height = np.zeros((2 * EDGE, 2 * EDGE), np.uint8), EDGE * between(rng, 0.1, 0.26)
    word = "".join(rng.choice(list(string.ascii_uppercase + string.digits), round(0.8 * EDGE / height)))
    for across, down in np.ndindex(2, 2):
        corner = round((across + 0.2) * EDGE), round((down + 0.5) * EDGE + height / 2)
        cv2.putText(sheet, word, corner, 0, height / 22, (255,), 1, cv2.LINE_AA)
    return (sheet.T if rng.random() < 0.5 else sheet) / np.float32(255)
