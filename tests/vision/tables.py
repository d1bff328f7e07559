"""Drawn tables whose dice are known."""

import numpy as np

from kismet_table.vision.pose import Pose
from kismet_table.vision.render.cube import Cube, Make
from kismet_table.vision.render.surfaces import wood
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View

PLACES = [(-3.2, -1.2), (-1.6, 1.3), (0.1, -0.9), (1.7, 1.2), (3.3, -0.6)]
FACES = [5, 1, 4, 6, 3]
KISMET = Make()


def scattered(faces=FACES, make=KISMET):
    return [
        Cube(face, x, y, spin=0.7 * x + y, make=make) for face, (x, y) in zip(faces, PLACES, strict=False)
    ]


def table(width=640, height=360, edge=48, tilt=0.25, surface=wood):
    view = View(width, height, edge, tilt)
    return Tabletop(view, surface(np.random.default_rng(7), view))


def pose_of(cube, view, face=None):
    face = face or cube.face
    edges = np.array(
        [*(cube.normal(other) for other in (1, 2, 3) if other not in (face, 7 - face)), cube.normal(face)]
    )
    center = cube.center + edges[2] / 2
    seen = view.project(center + edges / 2) - view.project(center - edges / 2)
    return Pose(view.project(center), seen[:2].T, seen[2])
