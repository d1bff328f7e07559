"""Draws one die by casting a ray through each of its pixels."""

from dataclasses import dataclass

import cv2
import numpy as np

from kismet_table.vision.render.cube import Cube, Make
from kismet_table.vision.render.view import Array, Light, View

SMOOTH_EDGE = 40  # pixels; a smaller die is drawn larger and reduced, to smooth its outline
NEWTON_STEPS = 4
TOUCHING = 0.004


@dataclass(frozen=True)
class Sprite:
    left: int
    top: int
    color: Array  # already multiplied by `alpha`
    alpha: Array
    top_face: Array  # how much of each pixel shows the part of the top face that carries pips


def draw_cube(cube: Cube, view: View, light: Light) -> Sprite:
    outline = view.project(cube.corners)
    left, top = np.floor(outline.min(0)).astype(int)
    width, height = np.ceil(outline.max(0)).astype(int) - (left, top) + 1
    edge = view.edge_at(cube.center) * cube.size
    fine = 2 if edge < SMOOTH_EDGE else 1
    ys, xs = (np.indices((height * fine, width * fine), np.float32).reshape(2, -1) + 0.5) / fine - 0.5

    into_cube = cube.rotation.T.astype(np.float32)
    eye = (into_cube @ (view.eye - cube.center) / cube.size).astype(np.float32)[:, None]
    rays = into_cube @ view.rays(xs + float(left), ys + float(top))
    hit, points, normals = _cast(eye, rays, cube.make)
    rays = rays.take(hit, 1)
    albedo, normals, on_top = _mark_pips(cube, points, normals, rays, blur=1 / (edge * fine))
    color = _shade(albedo, into_cube.T @ normals, into_cube.T @ rays, cube.make, light)
    color += cube.make.sheen * on_top * np.clip(0.7 + points.sum(0) - points.sum(0).mean(), 0, 1)
    on_top &= (np.abs(points) > cube.make.pip_spread + cube.make.pip_radius).sum(0) == 1

    bgra, top_face = np.zeros((len(xs), 4), np.float32), np.zeros(len(xs), np.float32)
    bgra[hit, :3], bgra[hit, 3], top_face[hit] = color.T, 1, on_top
    bgra_out, top_out = (
        cv2.resize(
            layer.reshape(height * fine, width * fine, -1), (width, height), interpolation=cv2.INTER_AREA
        )
        for layer in (bgra, top_face)
    )
    return Sprite(int(left), int(top), bgra_out[..., :3], bgra_out[..., 3], top_out)


def _cast(eye: Array, rays: Array, make: Make) -> tuple[Array, Array, Array]:
    """Which rays hit the die, where, and the normal there. `take` keeps rows contiguous; indexing would not.

    Each starts on the sharp cube. The die is convex, so Newton's steps close in without overshooting.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        near, far = (-0.5 - eye) / rays, (0.5 - eye) / rays
    enter = np.minimum(near, far).max(0)
    hit = np.flatnonzero(enter < np.maximum(near, far).min(0))
    rays = rays.take(hit, 1)
    points = eye + rays * enter[hit]
    gap, normals = _surface(points, make)
    rounded = np.flatnonzero(gap > TOUCHING / 4)
    near_points, near_rays = points.take(rounded, 1), rays.take(rounded, 1)
    near_gap, near_normals = gap[rounded], normals.take(rounded, 1)
    for _ in range(NEWTON_STEPS):
        near_points += near_rays * near_gap / np.maximum(-(near_normals * near_rays).sum(0), 0.1)
        near_gap, near_normals = _surface(near_points, make)
    points[:, rounded], gap[rounded], normals[:, rounded] = near_points, near_gap, near_normals
    touching = gap < TOUCHING
    return hit[touching], points.compress(touching, 1), normals.compress(touching, 1)


def _surface(points: Array, make: Make) -> tuple[Array, Array]:
    """The distance to the die, and its normal: a cube with rounded edges, trimmed by a ball."""
    outside = np.copysign(np.maximum(np.abs(points) - (0.5 - make.edge_radius), 1e-6), points)
    from_core, from_center = _length(outside), _length(points)
    box, ball = from_core - make.edge_radius, from_center - make.corner_reach
    share = np.clip((ball - box) * 25 + 0.5, 0, 1)
    normals = outside * ((1 - share) / from_core) + points * (share / from_center)
    return np.maximum(box, ball), normals / _length(normals)


def _mark_pips(
    cube: Cube, points: Array, normals: Array, rays: Array, blur: float
) -> tuple[Array, Array, Array]:
    """Each point's own color, its normal once the pips are drilled, and whether it is on the top face."""
    make, each = cube.make, np.arange(points.shape[1])
    axis = np.abs(points).argmax(0)
    side = np.where(points[axis, each] > 0, axis, 5 - axis)
    across, along = (axis + 1) % 3, (axis + 2) % 3
    u, v = points[across, each], points[along, each]
    du, dv = _from_nearest_pip(u, v, make.pips.take(side, 2))
    radius = np.where(side == 0, np.float32(make.ace_radius), np.float32(make.pip_radius))
    inked = np.clip((radius - np.hypot(du, dv)) / blur + 0.5, 0, 1)

    body = np.array(make.body, np.float32)[:, None]
    if make.grain:
        veins = np.sin(28 * points[0] + 9 * points[2] + 3 * np.sin(7 * points[1] + cube.spin))
        body = body * (1 - make.grain * (0.5 + 0.5 * veins))
    if make.clearness:
        behind = _from_nearest_pip(
            u + 0.5 * rays[across, each], v + 0.5 * rays[along, each], make.pips.take(5 - side, 2)
        )
        ghost = np.clip(2 - np.hypot(*behind) / make.pip_radius * 1.3, 0, 1)
        body = body * (1 + make.clearness * (1.5 * ghost + 4 * (u * u + v * v) - 0.8))
    albedo = body + inked * (np.array(make.inks, np.float32).T.take(side, 1) - body)

    slope = inked * make.pip_depth / radius
    normals[across, each] -= du * slope
    normals[along, each] -= dv * slope
    return albedo, normals / _length(normals), side == cube.face - 1


def _from_nearest_pip(u: Array, v: Array, pips: Array) -> tuple[Array, Array]:
    du, dv = u - pips[0], v - pips[1]
    distance = du * du + dv * dv
    nearest = distance == distance.min(0)
    ties = nearest.sum(0, np.float32)
    return (du * nearest).sum(0) / ties, (dv * nearest).sum(0) / ties


def _shade(albedo: Array, normals: Array, rays: Array, make: Make, light: Light) -> Array:
    sky = light.bounce + (1 - light.bounce) * np.maximum(normals[2], 0)
    grazing = 1 - np.abs((normals * rays).sum(0))
    color: Array = (
        np.array(light.ambient, np.float32)[:, None] * sky * (albedo + make.gloss * 0.5 * grazing**4)
    )
    for lamp in light.lamps:
        halfway = lamp.direction[:, None] - rays
        alignment = np.maximum((normals * halfway).sum(0) / _length(halfway), 0)
        glint = make.gloss * make.shininess / 40 * np.exp(make.shininess * (alignment - 1))
        # A flat face mirrors a lamp all at once, which would leave no pips to label.
        glint = np.where(normals[2] > 0.995, np.minimum(glint, 0.15), glint)
        color += np.array(lamp.color, np.float32)[:, None] * (
            albedo * np.maximum(lamp.direction @ normals, 0) + glint
        )
    return color


def _length(vectors: Array) -> Array:
    length: Array = np.sqrt((vectors * vectors).sum(0))
    return length
