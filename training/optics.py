"""What a room's light and a cheap camera do to a picture."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array
from kismet_table.vision.render.canvas import Canvas, develop, soften
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.surfaces import mottle
from kismet_table.vision.render.view import Bgr, Lamp, Light, View
from training.palette import between, pick

DIM = 0.5
EXPOSURES = {(0.1, DIM): 0.22, (DIM, 1.5): 0.69, (1.5, 3.2): 0.09}


def random_light(rng: Generator) -> Light:
    def glow(strength: float) -> Bgr:
        warmth = rng.normal(0, 0.13)
        return strength * math.exp(-warmth), strength, strength * math.exp(warmth)

    count, direct = int(rng.choice([1, 1, 1, 2, 3])), rng.uniform(0.1, 0.92)
    lamps = tuple(
        Lamp(
            rng.uniform(0, math.tau),
            rng.uniform(0.15, 0.5) if rng.random() < 0.2 else rng.uniform(0.45, 1.5),
            glow(1.2 * direct / count),
            between(rng, 0.015, 0.35),
        )
        for _ in range(count)
    )
    return Light(lamps, glow(1 - direct), bounce=rng.uniform(0.15, 1))


def polish(rng: Generator, canvas: Canvas) -> None:
    """At times, mirrors a lamp or a window in the table. It comes before the dice, which stand out dark."""
    if rng.random() < 0.1:
        patches = np.exp(rng.uniform(0, 0.5) * mottle(rng, canvas.view, canvas.view.edge * 0.6))
        canvas.pixels += (_glare(rng, canvas.view) * patches * between(rng, 2, 14))[..., None]


def reflect(rng: Generator, canvas: Canvas, cubes: Sequence[Cube]) -> None:
    """Mirrors the dice in a varnished table."""
    below = [replace(cube, lift=-cube.size) for cube in cubes if not (cube.tip or cube.lift)]
    mirror = Canvas(canvas.view, canvas.light, np.zeros_like(canvas.pixels), below)
    mirror.paint_dice()
    blur = canvas.view.edge * between(rng, 0.005, 0.1)
    canvas.pixels += between(rng, 0.04, 0.4) * soften(mirror.pixels, blur)


def photograph(rng: Generator, pixels: Array, view: View) -> Frame:
    pixels = cv2.multiply(pixels, cv2.cvtColor(_uneven_light(rng, view), cv2.COLOR_GRAY2BGR))
    if rng.random() < 0.12:
        pixels += _glare(rng, view)[..., None]
    pixels = _blur(rng, pixels, view.edge)
    if rng.random() < 0.3:  # a cheap lens spills a tinted haze from bright things into dark ones
        haze = between(rng, 0.01, 0.07) * np.diag(np.exp(rng.normal(0, 0.24, 3)))
        pixels += cv2.transform(soften(pixels, view.edge * between(rng, 0.05, 0.5)), haze)
    exposure = between(rng, *pick(rng, EXPOSURES))
    metered = np.sort(pixels[::6, ::6].max(2), axis=None)[-pixels[::6, ::6].size // 90] / 0.8 + 0.05
    warmth, tint = rng.normal(0.08, 0.24), rng.normal(0, 0.09)
    gains = exposure / metered**0.6 * np.exp([-warmth, tint, 0.7 * warmth])
    veil = between(rng, 0.0005, 0.02) * np.exp(rng.normal(0, 0.16, 3))
    pixels = cv2.transform(pixels, np.column_stack([np.diag(gains), gains * veil]))
    if rng.random() < 0.4:  # a phone rolls its highlights off where a webcam clips them
        pixels = 1.4 * pixels / (0.6 + pixels)
    return _process(rng, develop(pixels, rng.uniform(1.5, 2.5)), exposure)


def _uneven_light(rng: Generator, view: View) -> Array:
    light: Array = np.exp(rng.uniform(0, 0.35) * mottle(rng, view, view.width * 0.7))
    if rng.random() < 0.25:  # the shadow of a player, a lampshade or a window frame
        shade = (mottle(rng, view, view.width * between(rng, 0.3, 1.5), view.width * 2) > 0).astype(
            np.float32
        )
        light *= 1 - rng.uniform(0.3, 0.9) * soften(shade, view.edge * between(rng, 0.02, 0.4))
    return light


def _glare(rng: Generator, view: View) -> Array:
    radius = view.edge * between(rng, 0.7, 4)
    across, down = (
        np.exp(-(((np.arange(side, dtype=np.float32) - rng.uniform(0, side)) / radius) ** 2))
        for side in (view.width, view.height)
    )
    veil: Array = between(rng, 0.04, 0.4) * np.outer(down, across)
    return veil


def _blur(rng: Generator, pixels: Array, edge: float) -> Array:
    if rng.random() < 0.07:  # a shaking hand
        length = max(2, round(edge * rng.uniform(0.04, 0.16)))
        kernel = np.eye(length, dtype=np.float32) if rng.random() < 0.5 else np.ones((1, length), np.float32)
        pixels = cv2.filter2D(pixels, -1, kernel / kernel.sum())
    return cv2.GaussianBlur(pixels, (0, 0), between(rng, 0.3, max(0.9, edge * 0.04)))


def _process(rng: Generator, frame: Frame, exposure: float) -> Frame:
    """Sensor noise, then the camera's own color, sharpening and compression."""
    grainy = exposure < DIM and rng.random() < 0.6
    strength = between(rng, 4, 15) * exposure**0.2 / DIM**0.2 if grainy else between(rng, 0.5, 6)
    # Even noise is many times quicker to draw than normal noise, and the blur makes it nearly normal.
    noise = cv2.GaussianBlur(
        rng.random(frame.shape, np.float32) - 0.5, (3, 3), softness := rng.uniform(0.4, 0.9)
    )
    tinted = rng.uniform(0.25, 1)
    noise = cv2.transform(noise, 11 * softness * strength * (tinted * np.eye(3) + (1 - tinted) / 2))
    saturation = rng.uniform(0.7, 1.35)
    signal = cv2.transform(frame + noise, saturation * np.eye(3) + (1 - saturation) / 3)
    if rng.random() < 0.4:
        amount = between(rng, 0.2, 0.6 if grainy else 1.6)
        signal = cv2.addWeighted(
            signal, 1 + amount, cv2.GaussianBlur(signal, (0, 0), rng.uniform(0.8, 2.2)), -amount, 0
        )
    frame = np.clip(signal, 0, 255).astype(np.uint8)
    if rng.random() < 0.12:  # a large photo has lost its JPEG blocks by the time it is reduced
        return frame
    _, jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, int(rng.triangular(35, 88, 98))])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
