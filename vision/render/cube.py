"""A die as a solid: its shape, its pips and how it lies."""

import itertools
import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from kismet_table.engine.game.dice import Color, color_of
from kismet_table.vision.pose import Array
from kismet_table.vision.render.view import Bgr, turn

KISMET_INKS = {
    Color.BLACK: (0.012, 0.012, 0.012),
    Color.RED: (0.02, 0.015, 0.55),
    Color.GREEN: (0.06, 0.24, 0.01),
}
CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
# Faces 1, 2 and 3 look along the cube's +x, +y and +z, and their opposites the other way.
NORMALS = np.vstack([np.eye(3), -np.eye(3)[::-1]])
FACE_UP = (
    turn(-math.pi / 2, 1),
    turn(math.pi / 2, 0),
    np.eye(3),
    turn(math.pi, 0),
    turn(-math.pi / 2, 0),
    turn(math.pi / 2, 1),
)


@dataclass(frozen=True)
class Make:
    """How a die was made. The defaults are a Kismet die. Lengths are fractions of its edge."""

    body: Bgr = (0.8, 0.84, 0.86)
    inks: tuple[Bgr, ...] = tuple(KISMET_INKS[color_of(face)] for face in range(1, 7))
    edge_radius: float = 0.09
    corner_reach: float = 0.8  # the radius of the ball that trims the corners; 0.87 trims nothing
    pip_radius: float = 0.095
    ace_radius: float = 0.095
    pip_spread: float = 0.25
    six_spread: tuple[float, float] = (0.24, 0.26)
    straight_deuce: bool = False
    pip_depth: float = 0.6
    pip_paint: float = 1.0  # the share of a pip's radius that is inked
    pip_grime: float = 0.0  # how much darker a pip is at its rim
    pip_gloss: float = 0.0  # of metallic or wet-looking paint, beyond the body's own
    gloss: float = 0.3
    shininess: float = 60.0
    sheen: float = 0.0  # a lamp mirrored across the top face, which washes out its pips
    markings: Array | None = field(default=None, compare=False)  # a square of shares of the next color
    marking_color: Bgr = (0, 0, 0)
    clearness: float = 0.0  # how much of the far sides shows through

    @cached_property
    def pips(self) -> Array:
        """Pip centers as (u or v, pip, face - 1). Faces with fewer than six repeat their first."""
        far, (across, along) = self.pip_spread, self.six_spread
        middle, rising, falling = [(0.0, 0.0)], [(-far, -far), (far, far)], [(-far, far), (far, -far)]
        near = max(0.72 * far, 1.25 * self.pip_radius)
        deuce = [(0.0, -near), (0.0, near)] if self.straight_deuce else falling
        six = [(u, v) for u in (-across, across) for v in (-along, 0.0, along)]
        faces = [middle, deuce, middle + rising, rising + falling, middle + rising + falling, six]
        return np.array([pips + pips[:1] * (6 - len(pips)) for pips in faces], np.float32).T.copy()


@dataclass(frozen=True)
class Cube:
    """One die on, or above, the table. Its lowest point is `lift` over the table, however it is tipped."""

    face: int  # on top until it is tipped
    x: float
    y: float
    spin: float = 0.0  # radians about the vertical
    tip: float = 0.0  # radians off flat: cocked, or tumbling
    heading: float = 0.0  # the direction in which it tips
    lift: float = 0.0
    size: float = 1.0
    make: Make = field(default_factory=Make)

    @cached_property
    def rotation(self) -> Array:
        tipping = turn(self.heading, 2) @ turn(self.tip, 1) @ turn(-self.heading, 2)
        rotation: Array = tipping @ turn(self.spin, 2) @ FACE_UP[self.face - 1]
        return rotation

    @cached_property
    def center(self) -> Array:
        rounding = self.make.edge_radius
        depth = (0.5 - rounding) * np.abs(self.rotation[2]).sum() + rounding
        return np.array([self.x, self.y, self.lift + self.size * min(depth, self.make.corner_reach)])

    @cached_property
    def corners(self) -> Array:
        corners: Array = self.center + self.size * CORNERS @ self.rotation.T
        return corners

    @property
    def top_center(self) -> Array:
        center: Array = self.center + self.size / 2 * self.normal(self.face)
        return center

    def normal(self, face: int) -> Array:
        normal: Array = self.rotation @ NORMALS[face - 1]
        return normal
