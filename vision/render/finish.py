"""What a die's surface is like: its body, its pips, and what shows through it."""

from dataclasses import dataclass

import numpy as np

from kismet_table.vision.pose import Array
from kismet_table.vision.render.cube import Cube

REFRACTION = 0.6  # how much of its slope a ray keeps inside the plastic


@dataclass(frozen=True)
class Skin:
    """Points on a die, in the die's own axes. The last index of each array counts the points."""

    points: Array
    normals: Array  # once the pips are drilled, and not of unit length
    albedo: Array
    drilled: Array  # 1 within a pip
    faces: Array
    among_pips: Array  # whether a point is on the part of its face that carries pips


def finish(cube: Cube, points: Array, normals: Array, rays: Array, blur: float) -> Skin:
    make, each = cube.make, np.arange(points.shape[1])
    side, across, along = _sides(points)
    u, v = points[across, each], points[along, each]
    du, dv = _from_nearest_pip(u, v, make.pips.take(side, 2))
    radius = np.where(side == 0, np.float32(make.ace_radius), np.float32(make.pip_radius))
    distance = np.sqrt(du * du + dv * dv)
    drilled, inked = (
        np.clip((radius * share - distance) / blur + 0.5, 0, 1) for share in (1, make.pip_paint)
    )

    body: Array = np.array(make.body, np.float32)[:, None]
    if make.markings is not None:  # each face shows another quarter of them
        places = (np.array([v + side % 3 / 2, u + side // 3]) + 0.5) * (len(make.markings) - 1) / 2
        shares = make.markings[*np.rint(places).astype(int)]
        body = body + shares * (np.array(make.marking_color, np.float32)[:, None] - body)
    if make.clearness:
        body = body * (1 + make.clearness * _seen_within(cube, points, normals, rays))
    albedo = body + inked * (np.array(make.inks, np.float32).T.take(side, 1) - body)
    if make.pip_grime:
        albedo *= 1 - make.pip_grime * drilled * (distance / radius).clip(0, 1) ** 3

    slope = drilled * make.pip_depth / radius
    normals[across, each] -= du * slope
    normals[along, each] -= dv * slope
    among_pips = np.maximum(np.abs(u), np.abs(v)) < make.pip_spread + make.pip_radius
    return Skin(points, normals, albedo, drilled, side + 1, among_pips)


def _sides(points: Array) -> tuple[Array, Array, Array]:
    """The face that each point is on, less one, and the two axes that run along it."""
    x, y, z = np.abs(points)
    axis = np.where(z > np.maximum(x, y), 2, y > x)
    side = np.where(points[axis, np.arange(len(axis))] > 0, axis, 5 - axis)
    return side, np.array([1, 2, 0])[axis], np.array([2, 0, 1])[axis]


def _seen_within(cube: Cube, points: Array, normals: Array, rays: Array) -> Array:
    """How much lighter a clear die looks where each ray meets a far side, or a pip on it."""
    make = cube.make
    bent = REFRACTION * rays - (1 - REFRACTION) * normals + 1e-6
    exits = points + bent * ((np.copysign(0.5, bent) - points) / bent).min(0)
    side, across, along = _sides(exits)
    each = np.arange(len(side))
    u, v = exits[across, each], exits[along, each]
    du, dv = _from_nearest_pip(u, v, make.pips.take(side, 2))
    ghost = np.clip(3 - 2.5 * np.sqrt(du * du + dv * dv) / make.pip_radius, 0, 1)
    walls = 0.6 * np.sin(2.4 * np.arange(6, dtype=np.float32) + 5 * cube.spin)  # each catches other light
    seen: Array = 1.3 * ghost + walls[side] + 1.5 * (u * u + v * v) - 0.45
    return seen


def _from_nearest_pip(u: Array, v: Array, pips: Array) -> tuple[Array, Array]:
    du, dv = u - pips[0], v - pips[1]
    distance = du * du + dv * dv
    nearest = (distance == distance.min(0)).astype(np.float32)
    ties = nearest.sum(0)
    return (du * nearest).sum(0) / ties, (dv * nearest).sum(0) / ties
