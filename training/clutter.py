"""Things on a table that are not dice."""

import itertools
import math

import cv2
import numpy as np
from numpy.random import Generator

from kismet_table.vision.pose import Array
from kismet_table.vision.render.canvas import Canvas, soften
from kismet_table.vision.render.hand import Hand, paint_hand
from kismet_table.vision.render.surfaces import felt
from kismet_table.vision.render.view import turn
from training import palette
from training.palette import between, pick
from training.photos import NO_PHOTOS, Photos

SOLID = (255,)


def drop_something(rng: Generator, canvas: Canvas, photos: Photos = NO_PHOTOS) -> Array:
    """Returns the pixel at which it lies."""
    kinds = {_coin: 1, _sweet: 2, _pencil: 1, _cable: 1, _rim: 1, _cup: 0.6, _block: 1.2, _keys: 0.8}
    at: Array = rng.uniform(0, (canvas.view.width, canvas.view.height))
    if photos.cutouts and rng.random() < 0.4:
        colors, mask = photos.cutout(rng, canvas.view, at, canvas.view.edge * between(rng, 0.8, 5))
        canvas.paint_solid(mask, colors, bevel=between(rng, 0.03, 0.4), height=rng.uniform(0.1, 1))
    else:
        pick(rng, kinds | {_plug: 1.5, _button: 0.6})(rng, canvas, at)
    return at


def wall_off(rng: Generator, canvas: Canvas, nearest: Array) -> None:
    """The near wall of a tray, which hides the foot of the die that is nearest to the camera."""
    gap, height = rng.uniform(0.7, 1.5), rng.uniform(0.4, 1.3)
    box = np.array(list(itertools.product((-5, 5), (gap, gap + rng.uniform(0.2, 0.9)), (0, height))))
    outline = canvas.view.project(nearest * (1, 1, 0) + box @ turn(rng.normal(0, 0.35), 2))
    mask = cv2.fillConvexPoly(
        canvas.blank_mask(), cv2.convexHull(outline.astype(np.int32)), SOLID, cv2.LINE_AA
    )
    canvas.paint_solid(mask, palette.anything(rng), between(rng, 0.05, 0.5), 0, gloss=between(rng, 0.02, 0.4))


def cover(rng: Generator, canvas: Canvas, target: Array) -> None:
    """Lays a hand or some object over the picture, near this point of the table."""
    if rng.random() < 0.6:
        heading, reach = rng.uniform(0, math.tau), rng.random()
        back = 3.3 + 3.2 * reach + rng.normal(0, 0.6)
        x, y = target[0] - back * math.cos(heading), target[1] - back * math.sin(heading)
        paint_hand(canvas, Hand(x, y, heading, reach, palette.skin(rng)))
    else:
        kind = (_pencil, _block, _coin)[rng.integers(3)]
        kind(rng, canvas, canvas.view.project(target) + rng.normal(0, 0.6 * canvas.view.edge, 2))


def _disc(canvas: Canvas, at: Array, radius: float, squash: float = 1, angle: float = 0) -> Array:
    pixels = radius * canvas.view.edge
    axes = (round(pixels), round(pixels * squash))
    return cv2.ellipse(
        canvas.blank_mask(), at.astype(int).tolist(), axes, angle, 0, 360, SOLID, -1, cv2.LINE_AA
    )


def _coin(rng: Generator, canvas: Canvas, at: Array) -> None:
    metal = palette.shade(rng, (15, 55), (0, 0.65), (0.4, 0.9))
    stamped = felt(rng, canvas.view, metal, between(rng, 0.05, 0.5))
    mask = _disc(
        canvas, at, rng.uniform(0.45, 0.9), math.cos(canvas.view.tilt), math.degrees(canvas.view.roll)
    )
    canvas.paint_solid(mask, stamped, bevel=0.05, height=0.08)


def _sweet(rng: Generator, canvas: Canvas, at: Array) -> None:
    radius = between(rng, 0.25, 0.85)
    mask = _disc(canvas, at, radius, min(1, rng.uniform(0.6, 1.4)), rng.uniform(0, 180))
    color = palette.shade(rng, saturation=(0.6, 1)) if rng.random() < 0.5 else palette.anything(rng)
    canvas.paint_solid(mask, color, bevel=radius, height=radius, gloss=between(rng, 0.02, 1))
    for _ in range(rng.choice([0, 1, 1, 1, 2])):  # a lamp mirrored in the glaze looks much like a pip
        glint = _disc(
            canvas, at + rng.normal(0, 0.22 * radius * canvas.view.edge, 2), radius * rng.uniform(0.08, 0.26)
        )
        canvas.pixels += soften(glint / np.float32(255), rng.uniform(0, 1))[..., None] * between(rng, 0.3, 3)


def _pencil(rng: Generator, canvas: Canvas, at: Array) -> None:
    way = rng.normal(size=2)
    way *= canvas.view.edge / np.hypot(*way)
    girth, length = rng.uniform(0.3, 0.7), rng.uniform(2, 9)
    for start, end in ((0.0, length), (-0.5, 0.0)):
        first, last = (np.rint(at + way * along).astype(int).tolist() for along in (start, end))
        mask = cv2.line(canvas.blank_mask(), first, last, SOLID, int(girth * canvas.view.edge), cv2.LINE_AA)
        canvas.paint_solid(mask, palette.anything(rng), bevel=girth / 2, height=girth, gloss=0.2)


def _cable(rng: Generator, canvas: Canvas, at: Array) -> None:
    headings = rng.uniform(0, math.tau) + np.cumsum(rng.normal(rng.normal(0, 0.1), 0.1, 40))
    path = at + np.cumsum(np.column_stack([np.cos(headings), np.sin(headings)]), 0) * canvas.view.edge / 4
    girth = rng.uniform(0.1, 0.35)
    mask = canvas.blank_mask()
    cv2.polylines(mask, [path.astype(np.int32)], False, SOLID, 1 + int(girth * canvas.view.edge), cv2.LINE_AA)
    canvas.paint_solid(
        mask, (palette.black, palette.white)[rng.integers(2)](rng), girth / 2, girth, gloss=0.3
    )


def _rim(rng: Generator, canvas: Canvas, at: Array) -> None:
    """The wall of a tray or a cup."""
    radius, wall = between(rng, 1.2, 9), rng.uniform(0.15, 0.9)
    way = rng.normal(size=2)
    squash = math.cos(canvas.view.tilt)
    middle = at + way / np.hypot(*way) * (1, squash) * radius * canvas.view.edge
    mask = cv2.subtract(_disc(canvas, middle, radius + wall, squash), _disc(canvas, middle, radius, squash))
    canvas.paint_solid(mask, palette.anything(rng), bevel=wall / 2, height=1, gloss=between(rng, 0.05, 1))


def _cup(rng: Generator, canvas: Canvas, at: Array) -> None:
    radius, squash = rng.uniform(1.2, 2.4), math.cos(canvas.view.tilt)
    mouth = at + canvas.view.project((0, 0, rng.uniform(2, 4))) - canvas.view.project((0, 0, 0))
    ends = cv2.bitwise_or(_disc(canvas, at, radius * 0.85, squash), _disc(canvas, mouth, radius, squash))
    color = palette.anything(rng)
    if ends.any():
        cv2.fillConvexPoly(ends, cv2.convexHull(cv2.findNonZero(ends)), SOLID, cv2.LINE_AA)
    canvas.paint_solid(ends, color, bevel=radius / 2, height=2, gloss=0.2)
    canvas.paint_solid(_disc(canvas, mouth, radius * 0.88, squash), np.multiply(color, 0.3).tolist(), 0, 0)


def _plug(rng: Generator, canvas: Canvas, at: Array) -> None:
    """A USB plug, a charger or a buckle: a small plate with two slots, at the end of something longer."""
    side, angle = canvas.view.edge * between(rng, 0.6, 1.4), rng.uniform(0, math.tau)
    along, across = side * np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    degrees, length = math.degrees(angle), rng.uniform(1.2, 3.5)
    metal = (
        palette.shade(rng, (15, 55), (0, 0.5), (0.4, 0.95)) if rng.random() < 0.7 else palette.anything(rng)
    )
    canvas.paint_solid(
        _slab(canvas.blank_mask(), at, (0.9 * side, 0.8 * side), degrees), metal, 0.04, 0.3, 0.5
    )
    slots, slot = canvas.blank_mask(), side * np.array([rng.uniform(0.12, 0.3), rng.uniform(0.07, 0.2)])
    apart, ahead = rng.uniform(0.17, 0.26), rng.uniform(-0.1, 0.15)
    for way in (-1, 1):
        _slab(slots, at + way * apart * across + ahead * along, tuple(slot), degrees)
    canvas.paint_solid(slots, palette.black(rng) if rng.random() < 0.7 else palette.anything(rng), 0, 0)
    grip = (length * side, rng.uniform(0.9, 1.4) * side)
    handle = _slab(canvas.blank_mask(), at - (0.5 + length / 2) * along, grip, degrees)
    canvas.paint_solid(handle, palette.anything(rng), bevel=0.15, height=0.4, gloss=0.2)


def _button(rng: Generator, canvas: Canvas, at: Array) -> None:
    """A button, a washer or a bead: round, with its holes close to the middle."""
    radius, squash, angle = between(rng, 0.35, 0.9), math.cos(canvas.view.tilt), rng.uniform(0, math.tau)
    mask, holes = _disc(canvas, at, radius, squash), int(rng.choice([1, 2, 4]))
    for way in angle + np.arange(holes) * math.tau / holes:
        aside = (holes > 1) * 0.22 * radius * canvas.view.edge * np.array([np.cos(way), squash * np.sin(way)])
        mask = cv2.subtract(mask, _disc(canvas, at + aside, radius * (0.1 if holes > 1 else 0.5), squash))
    canvas.paint_solid(mask, palette.anything(rng), bevel=0.08, height=0.12, gloss=between(rng, 0.05, 1))


def _slab(mask: Array, at: Array, sides: tuple[float, float], angle: float) -> Array:
    corners = cv2.boxPoints((at.tolist(), sides, angle)).astype(np.int32)
    cv2.fillConvexPoly(mask, corners, SOLID, cv2.LINE_AA)
    return cv2.polylines(mask, [corners], True, SOLID, 1 + int(min(sides) / 5), cv2.LINE_AA)


def _block(rng: Generator, canvas: Canvas, at: Array) -> None:
    """A sugar cube, an eraser, a plug or a letter tile: the shape of a die without its pips."""
    side = canvas.view.edge * between(rng, 0.5, 2)
    mask = _slab(canvas.blank_mask(), at, (side, side * max(1, rng.uniform(0, 2.5))), rng.uniform(0, 180))
    canvas.paint_solid(mask, palette.anything(rng), between(rng, 0.04, 0.3), rng.uniform(0.2, 1), gloss=0.2)
    if rng.random() < 0.4:
        marks = canvas.blank_mask()
        _letter(rng, marks, at, side)
        canvas.paint_solid(marks, palette.anything(rng), bevel=0, height=0)


def _keys(rng: Generator, canvas: Canvas, at: Array) -> None:
    """A keyboard or a calculator."""
    pitch, angle = canvas.view.edge * between(rng, 0.6, 1.5), rng.uniform(0, math.tau)
    steps = pitch * np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    keys, marks = canvas.blank_mask(), canvas.blank_mask()
    for place in np.ndindex(*rng.integers(2, 6, 2)):
        _slab(keys, at + place @ steps, (0.7 * pitch, 0.7 * pitch), math.degrees(angle))
        _letter(rng, marks, at + place @ steps, pitch * 0.6)
    colors = [palette.black(rng), palette.white(rng)]
    first = rng.random() < 0.3
    canvas.paint_solid(keys, colors[first], bevel=0.06, height=0.1)
    canvas.paint_solid(marks, colors[not first], bevel=0, height=0)


def _letter(rng: Generator, mask: Array, at: Array, side: float) -> None:
    origin = (at + side * np.array([-0.2, 0.2])).astype(int).tolist()
    cv2.putText(mask, chr(rng.integers(48, 91)), origin, 0, side / 50, SOLID, 1 + int(side / 25), cv2.LINE_AA)
