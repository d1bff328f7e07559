"""Random table surfaces: wood, felt, cloth, paper, and what is printed on them."""

import math
import string
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array
from kismet_table.vision.render.surfaces import felt, mottle, tinted, wood
from kismet_table.vision.render.view import Bgr, View
from training import palette
from training.palette import between, pick
from training.photos import NO_PHOTOS, Photos


def random_surface(rng: Generator, view: View, photos: Photos = NO_PHOTOS, busy: bool = False) -> Array:
    """A busy one has so much detail that some patch of it may pass for a face."""
    surface = _one_surface(rng, view, photos, busy)
    if rng.random() < 0.22:  # a mat, a sheet or the table's edge
        across, _ = _grid(rng, view, 1)
        inside = np.clip(across - rng.uniform(-0.4, 0.4) * view.width, 0, 1)
        surface = cv2.blendLinear(surface, _one_surface(rng, view, photos, busy), inside, 1 - inside)
    return surface


def shelf(rng: Generator, view: View, photos: Photos = NO_PHOTOS) -> Array:
    """From table height, the table is a narrow band. The room is above it, and often below it too."""
    far, near = (view.project((0, way * between(rng, 1, 6), 0))[1] for way in (-1, 1))
    rows = np.arange(view.height, dtype=np.float32)[:, None] - view.roll * (
        np.arange(view.width) - view.width / 2
    )
    band = np.clip(np.minimum(rows - far, near + view.edge * between(rng, 0.1, 6) - rows), 0, 1).astype(
        np.float32
    )
    upright = replace(view, tilt=0)
    table = wood(rng, upright, palette.anything(rng), between(rng, 0.02, 0.2))
    return cv2.blendLinear(table, _one_surface(rng, upright, photos, rng.random() < 0.4), band, 1 - band)


def _one_surface(rng: Generator, view: View, photos: Photos, busy: bool) -> Array:
    if photos.backdrops and rng.random() < (0.35 if busy else 0.13):
        if rng.random() < 0.3:
            return _motifs(rng, view, photos)
        return photos.backdrop(rng, view, between(rng, 0.25, 1.6))
    plain = {_plain: 4.5, _wood: 3, _weave: 1.5, checks: 2, _blots: 0.7, _glitter: 0.7}
    detailed = {_dots: 2.0, _print: 1.3, _doodles: 1, _drawings: 1.3, _stone: 1}
    odds: dict[Callable[[Generator, View], Array], float] = {
        kind: share / 4 if busy else share for kind, share in plain.items()
    }
    return pick(rng, odds | detailed)(rng, view)


def _motifs(rng: Generator, view: View, photos: Photos) -> Array:
    """An oilcloth with pictures on it."""
    surface, size = _plain(rng, view), view.edge * between(rng, 0.7, 3)
    for at in rng.uniform(0, (view.width, view.height), (rng.integers(3, 10), 2)):
        colors, mask = photos.cutout(rng, view, at, size)
        share = mask / np.float32(255)
        surface = cv2.blendLinear(colors, surface, share, 1 - share)
    return surface


def _grid(rng: Generator, view: View, period: float) -> tuple[Array, Array]:
    """Two coordinates at a random angle, which rise by one every `period` pixels."""
    xs = (np.arange(view.width, dtype=np.float32) - view.width / 2) / period
    ys = (
        (np.arange(view.height, dtype=np.float32)[:, None] - view.height / 2)
        / period
        / np.float32(np.cos(view.tilt))
    )
    angle = rng.uniform(0, 2 * np.pi)
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    if rng.random() < 0.3:  # creased, or loosely knitted
        span = between(rng, max(period, 4), view.width + period)
        slack = rng.uniform(0, 0.15) * min(1, span / period)
        xs, ys = (way + slack * mottle(rng, view, span) for way in (xs, ys))
    return xs * cos + ys * sin, ys * cos - xs * sin


def _two_tone(rng: Generator, view: View, share: Array, ground: Bgr | None = None) -> Array:
    colors = [ground or palette.anything(rng), palette.anything(rng)]
    if ground is None and rng.random() < 0.6:
        colors[rng.integers(2)] = palette.white(rng)
    share = share.astype(np.float32)
    threads = np.exp(between(rng, 0.01, 0.15) * mottle(rng, view, 1.5))
    return cv2.transform(np.dstack([(1 - share) * threads, share * threads]), np.array(colors).T)


def _plain(rng: Generator, view: View) -> Array:
    return felt(
        rng,
        view,
        palette.white(rng) if rng.random() < 0.2 else palette.anything(rng),
        between(rng, 0.01, 0.4),
    )


def _wood(rng: Generator, view: View) -> Array:
    return wood(
        rng,
        view,
        palette.timber(rng) if rng.random() < 0.8 else palette.anything(rng),
        between(rng, 0.04, 0.45),
    )


def _stone(rng: Generator, view: View) -> Array:
    """Detail at every scale, with cracks: slate, carpet, leather or cork."""
    finest, stretch, roughness = between(rng, 1.5, 6), between(rng, 1, 2), rng.uniform(0.6, 1.2)
    octaves = [roughness**n * mottle(rng, view, finest * 2**n, finest * stretch * 2**n) for n in range(4)]
    cracks = np.exp(-((octaves[2] / roughness**2 / rng.uniform(0.1, 0.4)) ** 2)) * max(0, rng.uniform(-4, 4))
    pattern = between(rng, 0.1, 0.6) * (np.sum(octaves, axis=0) - cracks) - 0.3
    return tinted(pattern, palette.anything(rng))


def _weave(rng: Generator, view: View) -> Array:
    period = between(rng, 3, 16)
    warp, weft = _grid(rng, view, period / (2 * np.pi))
    pattern = np.sin(warp) * np.sin(weft * rng.uniform(0.5, 1.5)) + rng.random() * mottle(
        rng, view, period / 2
    )
    return tinted(between(rng, 0.15, 1) * pattern - 0.3, palette.anything(rng))


def _glitter(rng: Generator, view: View) -> Array:
    """Crumbs, lint, or the sparkle of a dark, grained surface."""
    grain = between(rng, 1.2, 7)
    sparks = np.clip(mottle(rng, view, grain, grain * between(rng, 1, 3)) - rng.uniform(0.3, 1.8), 0, 1)
    color = palette.black(rng) if rng.random() < 0.6 else palette.anything(rng)
    return tinted(sparks * rng.uniform(1, 4) + 0.3 * mottle(rng, view, grain), color)


def checks(rng: Generator, view: View) -> Array:
    period = view.edge * (between(rng, 0.3, 4) if rng.random() < 0.6 else rng.uniform(1.6, 3.2))  # die-sized
    duty = 0.25 if rng.random() < 0.6 else rng.uniform(0.02, 0.15)
    first, second = (
        np.clip((duty - np.abs(way - np.rint(way))) * period + 0.5, 0, 1) for way in _grid(rng, view, period)
    )
    patterns = ((first + second) / 2, np.abs(first - second), np.maximum(first, second), first)
    return _two_tone(rng, view, patterns[rng.choice([0, 0, 1, 1, 2, 3])])


def _dots(rng: Generator, view: View) -> Array:
    period = view.edge * between(rng, 0.17, 3)
    across, along = _grid(rng, view, period)
    across = across + np.rint(along) * float(rng.choice([0, 0.5]))
    radius = min(rng.uniform(0.08, 0.36), between(rng, 0.07, 0.5) * view.edge / period)
    distance = cv2.magnitude(across - np.rint(across), along - np.rint(along))
    return _two_tone(rng, view, np.clip((radius - distance) * period + 0.5, 0, 1))


def _blots(rng: Generator, view: View) -> Array:
    """Granite, terrazzo, knots and flowers."""
    size = between(rng, 3, 40)
    level = cv2.GaussianBlur(mottle(rng, view, size) + 0.4 * mottle(rng, view, size / 3), (5, 5), 0)
    return _two_tone(rng, view, np.clip((level - rng.uniform(0, 1.3)) * between(rng, 1, 12), 0, 1))


def _print(rng: Generator, view: View) -> Array:
    """A score pad or a newspaper."""
    side = round(1.3 * max(view.width, view.height))
    page = np.zeros((side, side), np.uint8)
    pitch = max(7, int(view.edge * between(rng, 0.25, 1.6)))
    pen = 1 + int(pitch / rng.uniform(7, 25))
    letters = list(string.ascii_letters + string.digits * 3 + " " * 30 + ".:o0" * 4)
    for row in range(pitch, side, pitch):
        words = "".join(rng.choice(letters, rng.integers(1, 3 + side // pitch)))
        cv2.putText(
            page,
            words,
            (int(rng.integers(side // 2)), row - 2),
            0,
            pitch / 36,
            (255,),
            pen,
            cv2.LINE_AA,
        )
    if rng.random() < 0.7:
        page[::pitch], page[:, :: int(pitch * rng.uniform(1, 4))] = 220, 220
    return _two_tone(rng, view, _laid_flat(rng, view, page), palette.white(rng))


def _drawings(rng: Generator, view: View) -> Array:
    """Line drawings on a cloth or a place mat: faces, wheels, boxes and scribbles."""
    side = round(1.3 * max(view.width, view.height))
    page, pen = np.zeros((side, side), np.uint8), 1 + int(view.edge * between(rng, 0.01, 0.08))
    for _ in range(int((side / view.edge) ** 2 * between(rng, 0.15, 0.9)) + 1):
        at, radius = rng.uniform(0, side, 2), view.edge * between(rng, 0.2, 1.1)
        corners = int(rng.choice([3, 4, 4, 6, 14, 24, 24]))
        angles = rng.uniform(0, math.tau) + np.arange(corners) * math.tau / corners
        reach = radius * (1 + rng.choice([0.02, 0.02, 0.2]) * rng.normal(size=(corners, 1)))
        outline = (at + reach * np.column_stack([np.cos(angles), np.sin(angles)])).astype(np.int32)
        cv2.fillPoly(page, [outline], (0,))
        cv2.polylines(page, [outline], rng.random() < 0.8, (255,), pen, cv2.LINE_AA)
        x, y = at.astype(int).tolist()
        if rng.random() < 0.4:
            for eye in (-1, 1):
                center = round(x + eye * 0.33 * radius), round(y - 0.2 * radius)
                cv2.circle(page, center, round(radius * 0.12), (255,), -1, cv2.LINE_AA)
            cv2.ellipse(page, (x, y), (round(radius / 2),) * 2, 0, 30, 150, (255,), pen, cv2.LINE_AA)
        else:
            cv2.circle(page, (x, y), round(radius * rng.uniform(0.15, 0.7)), (255,), pen, cv2.LINE_AA)
            scribble = at + np.cumsum(rng.normal(0, radius / 3, (rng.integers(2, 7), 2)), 0)
            cv2.polylines(page, [scribble.astype(np.int32)], False, (255,), pen, cv2.LINE_AA)
    ground = palette.white(rng) if rng.random() < 0.6 else None
    return _two_tone(rng, view, _laid_flat(rng, view, page), ground)


def _laid_flat(rng: Generator, view: View, page: Frame) -> Array:
    """A square page, turned and foreshortened, as shares of ink."""
    middle = len(page) / 2
    matrix: Array = cv2.getRotationMatrix2D((middle, middle), rng.uniform(0, 360), 1)
    matrix[:, 2] -= middle
    matrix[1] *= math.cos(view.tilt)
    matrix[:, 2] += view.width / 2, view.height / 2
    seen = cv2.warpAffine(page, matrix, (view.width, view.height), borderMode=cv2.BORDER_WRAP)
    return seen / np.float32(255)


def _doodles(rng: Generator, view: View) -> Array:
    """Overlapping shapes at every scale, which stand in for whatever else a room holds."""
    sheet = np.empty((view.height, view.width, 3), np.uint8)
    colors = [tuple(255 * part**0.5 for part in palette.anything(rng)) for _ in range(rng.integers(2, 8))]
    sheet[:] = colors[0]
    for size in sorted((between(rng, 2, view.width / 3) for _ in range(rng.integers(10, 90))), reverse=True):
        center, color = rng.integers(0, (view.width, view.height)), colors[rng.integers(len(colors))]
        if rng.random() < 0.5:
            axes = int(size), int(size * rng.uniform(0.4, 1))
            cv2.ellipse(
                sheet,
                center.tolist(),
                axes,
                rng.uniform(0, 180),
                0,
                360,
                color,
                int(rng.choice([-1, -1, 2])),
                cv2.LINE_AA,
            )
        else:
            box = cv2.boxPoints(
                (center.tolist(), (2 * size, size * between(rng, 0.1, 2)), rng.uniform(0, 180))
            )
            cv2.fillConvexPoly(sheet, box.astype(np.int32), color, cv2.LINE_AA)
    surface: Array = (sheet.astype(np.float32) / 255) ** 2 * felt(rng, view, (1, 1, 1), 0.05)
    return surface
