"""Where the camera and the lamps stand."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from kismet_table.vision.pose import Array

Bgr = tuple[float, float, float]


def turn(angle: float, axis: int) -> Array:
    """The rotation by `angle` radians about the x, y or z axis (0, 1 or 2)."""
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[first, first] = matrix[second, second] = math.cos(angle)
    matrix[second, first], matrix[first, second] = math.sin(angle), -math.sin(angle)
    return matrix


@dataclass(frozen=True)
class View:
    """A pinhole camera aimed at the table's origin."""

    width: int
    height: int
    edge: float  # pixels along a die's edge, at the origin
    tilt: float = 0.0  # radians off vertical
    roll: float = 0.0
    distance: float = 25.0

    @cached_property
    def axes(self) -> Array:
        """Rows: the picture's right, the picture's down, and the line of sight."""
        sin, cos = math.sin(self.tilt), math.cos(self.tilt)
        axes: Array = turn(self.roll, 2) @ np.array([[1, 0, 0], [0, cos, -sin], [0, -sin, -cos]])
        return axes

    @cached_property
    def eye(self) -> Array:
        eye: Array = -self.distance * self.axes[2]
        return eye

    def project(self, points: ArrayLike) -> Array:
        """Pixel positions of points given as (..., 3)."""
        seen = (np.asarray(points) - self.eye) @ self.axes.T
        pixels: Array = seen[..., :2] / seen[..., 2:] * self.edge * self.distance
        pixels += np.array([self.width - 1, self.height - 1]) / 2
        return pixels

    def edge_at(self, point: ArrayLike) -> float:
        return float(self.edge * self.distance / ((np.asarray(point) - self.eye) @ self.axes[2]))

    def rays(self, xs: Array, ys: Array) -> Array:
        """Unit directions, as (3, n), through these pixel positions."""
        focal = np.full_like(xs, self.edge * self.distance)
        rays = np.stack([xs - (self.width - 1) / 2, ys - (self.height - 1) / 2, focal])
        directions: Array = self.axes.T.astype(rays.dtype) @ (rays / np.sqrt((rays * rays).sum(0)))
        return directions

    def spot_at(self, x: float, y: float, height: float = 0.0) -> tuple[float, float]:
        """The place on the table that lies under a point seen at this pixel and this height."""
        ray = self.rays(np.array([x], float), np.array([y], float))[:, 0]
        point = self.eye + ray * (height - self.eye[2]) / ray[2]
        return float(point[0]), float(point[1])


@dataclass(frozen=True)
class Lamp:
    azimuth: float = 4.0
    elevation: float = 1.0
    color: Bgr = (0.5, 0.55, 0.6)
    softness: float = 0.12  # the width of a shadow's edge

    @cached_property
    def direction(self) -> Array:
        """From the table toward the lamp."""
        reach = math.cos(self.elevation)
        way = [reach * math.cos(self.azimuth), reach * math.sin(self.azimuth), math.sin(self.elevation)]
        return np.array(way, np.float32)


@dataclass(frozen=True)
class Light:
    lamps: tuple[Lamp, ...] = (Lamp(),)
    ambient: Bgr = (0.4, 0.4, 0.4)
    bounce: float = 0.5  # the share of the ambient light that reaches a side face
