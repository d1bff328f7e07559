"""Score pads and cards with dice printed on them. A print has no sides and no shadow, and is no die."""

import math
import string

import cv2
import numpy as np
from numpy.random import Generator

from kismet_table.engine.game.dice import color_of
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array, Pose
from kismet_table.vision.render.cube import Make
from kismet_table.vision.render.view import Bgr, View, turn
from training import palette
from training.palette import between, pick

ICON = 40  # pixels of the page along a printed die
SUBPIXEL_BITS = 3
LAYOUTS = {(6, 1): 5, (6, 3): 1.5, (4, 5): 1, (1, 5): 1.5, (1, 2): 0.5}  # rows with dice, and dice in each
FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)


def lay_pad(rng: Generator, view: View, surface: Array) -> tuple[Array, Pose]:
    """The surface with a pad on it, and the pose that each print in sight would have as a die's top."""
    page, icons = _page(rng)
    size = between(rng, max(0.3, 13 / view.edge), 1.1)
    spot = view.spot_at(*rng.uniform(0.25, 0.75, 2) * (view.width, view.height))
    edges, middle = size * turn(rng.uniform(0, math.tau), 2), icons[rng.integers(len(icons))]

    def on_table(pixels: Array) -> Array:
        places: Array = np.array([*spot, 0]) + (pixels - middle) / ICON @ edges[:2]
        return places

    square = middle + ICON * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    to_view = cv2.getPerspectiveTransform(*np.array([square, view.project(on_table(square))], np.float32))
    page = cv2.GaussianBlur(page, (0, 0), 0.4 * ICON / (size * view.edge))
    seen = cv2.warpPerspective(page, to_view, (view.width, view.height)) / np.float32(255)
    surface = surface * (1 - seen[..., 3:]) + np.square(seen[..., :3])

    centers = on_table(icons)
    ends = view.project(centers[:, None] + np.array([edges, -edges])[:, None] / 2)
    at, axes = view.project(centers), ends[0] - ends[1]
    in_sight = np.all((at > 0) & (at < (view.width, view.height)), axis=1)
    return surface, Pose(at, axes[:, :2].transpose(0, 2, 1), axes[:, 2])[in_sight]


def _page(rng: Generator) -> tuple[Frame, Array]:
    """A ruled and lettered sheet with an opaque fourth channel, and the centers of its dice."""
    rows, each = pick(rng, LAYOUTS)
    pitch, step = ICON * between(rng, 1.08, 1.9), ICON * between(rng, 1.04, 1.5)
    margin, names, column = (
        ICON * between(rng, 0.3, 1.5),
        ICON * rng.uniform(2, 5),
        ICON * rng.uniform(1.3, 3),
    )
    before = names * (rng.random() < 0.75)  # the dice come after each row's name, or before it
    scores = margin + names + each * step + ICON * between(rng, 0.05, 1.5)
    xs = scores + column * np.arange(rng.integers(2, 6))
    ys = margin + pitch * np.arange(1, rows + rng.integers(2, 7))

    paper = palette.white(rng) if rng.random() < 0.75 else palette.shade(rng, (0, 360), (0, 0.35), (0.75, 1))
    ink = palette.black(rng) if rng.random() < 0.75 else palette.shade(rng, (0, 360), (0.6, 1), (0.2, 0.7))
    page = np.empty((round(ys[-1] + margin), round(xs[-1] + margin), 4), np.uint8)
    cv2.rectangle(page, (0, 0), page.shape[1::-1], _opaque(paper), -1)
    if rng.random() < 0.2:
        band = palette.dimmed(paper, rng.uniform(0.5, 0.9))
        for y in ys[:-1:2]:
            cv2.rectangle(
                page, (round(margin), round(y)), (round(xs[-1]), round(y + pitch)), _opaque(band), -1
            )
    rules = [[(margin, y), (xs[-1], y)] for y in ys if len(ys) > 1] if rng.random() < 0.88 else []
    uprights = [margin, *xs, *([margin + before] if rng.random() < 0.4 else [])]
    rules += [[(x, ys[0]), (x, ys[-1])] for x in uprights] if rng.random() < 0.8 else []
    cv2.polylines(page, list(np.array(rules, np.int32)), False, _opaque(ink), int(rng.integers(1, 4)))

    height, pencil = ICON * rng.uniform(0.3, 0.6), palette.shade(rng, (210, 250), (0, 0.8), (0.2, 0.55))
    _write(rng, page, (margin, ys[0] - pitch / 2), string.ascii_uppercase, 0.6 * pitch, xs[-1] / 2, ink)
    for y in ys[:-1] + pitch / 2:
        _write(
            rng, page, (margin + 4 + (not before) * each * step, y), string.ascii_letters, height, names, ink
        )
        for x in xs[:-1][rng.random(len(xs) - 1) < 0.35]:
            _write(rng, page, (x + 6, y), string.digits, 1.2 * height, 0.8 * column, pencil)

    icons = np.array(
        [(margin + before + step * (n + 0.5), y + pitch / 2) for y in ys[:rows] for n in range(each)]
    )
    faces = np.arange(len(icons)) // each + 1 if rows == 6 else rng.integers(1, 7, len(icons))
    _print_dice(rng, page, icons, faces, paper, ink)
    return page, icons


def _print_dice(rng: Generator, page: Frame, icons: Array, faces: Array, paper: Bgr, ink: Bgr) -> None:
    """In outline or solid, and in the page's ink or Kismet's three."""
    radius, spread = rng.uniform(0.065, 0.12), rng.uniform(0.21, 0.29)
    pips = Make(pip_spread=spread, six_spread=(spread * rng.uniform(0.8, 1), spread * 1.05)).pips
    angles = np.linspace(0, math.tau, 24, endpoint=False) + math.tau / 48
    ring, corner = np.column_stack([np.cos(angles), np.sin(angles)]), max(0, rng.uniform(-0.06, 0.25))
    outline = np.sign(ring) * (0.48 - corner) + corner * ring
    inks = {color: palette.ink(rng, color) for color in map(color_of, (1, 2, 3))}
    colored, solid, inked_outline, askew = rng.random(4) < (0.55, 0.2, 0.3, 0.12)
    blank, pen = paper if rng.random() < 0.7 else palette.white(rng), int(rng.choice([1, 1, 2, 2, 3]))
    for at, face in zip(icons, faces.tolist(), strict=True):
        own, edges = (
            inks[color_of(face)] if colored else ink,
            ICON * turn(askew * rng.normal(0, 0.3), 2)[:2, :2],
        )
        shapes = [outline, *(pip + radius * ring for pip in pips[:, :face, face - 1].T)]
        body, *dots = ((at + np.array(shapes) @ edges) * 2**SUBPIXEL_BITS).astype(np.int32)
        cv2.fillConvexPoly(page, body, _opaque(own if solid else blank), cv2.LINE_AA, SUBPIXEL_BITS)
        rim = _opaque(own if solid or inked_outline else ink)
        cv2.polylines(page, [body], True, rim, pen, cv2.LINE_AA, SUBPIXEL_BITS)
        cv2.fillPoly(page, dots, _opaque(blank if solid else own), cv2.LINE_AA, SUBPIXEL_BITS)


def _write(
    rng: Generator, page: Frame, start: tuple[float, float], signs: str, height: float, room: float, ink: Bgr
) -> None:
    word = "".join(rng.choice(list(signs), max(1, int(rng.uniform(0.5, 1.1) * room / height))))
    corner, font = (round(start[0]), round(start[1] + height / 2)), FONTS[rng.integers(len(FONTS))]
    cv2.putText(page, word, corner, font, height / 24, _opaque(ink), 1 + int(height / 14), cv2.LINE_AA)


def _opaque(color: Bgr) -> tuple[float, ...]:
    """The page keeps square roots, since eight linear bits are too few for dark inks."""
    return *(255 * part**0.5 for part in color), 255
