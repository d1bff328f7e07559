"""Draws one die by casting a ray through each of its pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from kismet_table.vision.pose import Array
from kismet_table.vision.render.cube import Cube, Make
from kismet_table.vision.render.finish import finish
from kismet_table.vision.render.shading import length, shade
from kismet_table.vision.render.view import Light, View

SMOOTH_EDGE = 52  # pixels; a smaller die is drawn this large and reduced, to smooth its outline
NEWTON_STEPS = 3
TOUCHING = 0.004
GRAY = np.full(3, 0.2)


@dataclass(frozen=True)
class Sprite:
    left: int
    top: int
    color: Array  # already multiplied by `alpha`
    alpha: Array
    faces: Array  # for each pixel, the face whose pip area it shows, or 0


def draw_cube(
    cube: Cube, view: View, light: Light, ground: Array = GRAY, others: Sequence[Cube] = ()
) -> Sprite:
    """`ground` is the color of the table beneath, and `others` are the dice that may shade this one."""
    outline = view.project(cube.corners)
    left, top = np.floor(outline.min(0)).astype(int)
    width, height = np.ceil(outline.max(0)).astype(int) - (left, top) + 1
    edge = view.edge_at(cube.center) * cube.size
    fine = min(2, max(1, SMOOTH_EDGE / edge))
    columns, rows = math.ceil(width * fine), math.ceil(height * fine)
    ys, xs = np.indices((rows, columns), np.float32).reshape(2, -1) + 0.5
    xs, ys = xs * float(width / columns) + float(left - 0.5), ys * float(height / rows) + float(top - 0.5)

    into_cube = cube.rotation.T.astype(np.float32)
    eye = (into_cube @ (view.eye - cube.center) / cube.size).astype(np.float32)[:, None]
    rays = into_cube @ view.rays(xs, ys)
    hit, points, normals = _cast(eye, rays, cube.make)
    rays = rays.take(hit, 1)
    skin = finish(cube, points, normals, rays, blur=1.2 / (edge * fine))
    color = shade(cube, skin, rays, light, ground, others)

    bgra, faces = np.zeros((len(xs), 4), np.float32), np.zeros(len(xs), np.uint8)
    bgra[hit, :3], bgra[hit, 3], faces[hit] = color.T, 1, skin.faces * skin.among_pips
    reduced = cv2.resize(bgra.reshape(rows, columns, 4), (width, height), interpolation=cv2.INTER_AREA)
    shown = cv2.resize(faces.reshape(rows, columns), (width, height), interpolation=cv2.INTER_NEAREST_EXACT)
    return Sprite(int(left), int(top), reduced[..., :3], reduced[..., 3], shown)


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
    from_core, from_center = length(outside), length(points)
    box, ball = from_core - make.edge_radius, from_center - make.corner_reach
    share = np.clip((ball - box) * 25 + 0.5, 0, 1)
    normals = outside * ((1 - share) / from_core) + points * (share / from_center)
    return np.maximum(box, ball), normals / length(normals)
