"""Looks made by hand, with no network."""

import numpy as np

from kismet_table.vision.pose import Pose
from kismet_table.vision.reader.crops import CROP
from kismet_table.vision.reader.finder import Spot
from kismet_table.vision.reader.look import Look

GRAY = np.full((CROP, CROP, 3), 200, np.uint8)


def pose_of(cube, view, face=None):
    face = face or cube.face
    edges = np.array(
        [*(cube.normal(other) for other in (1, 2, 3) if other not in (face, 7 - face)), cube.normal(face)]
    )
    center = cube.center + edges[2] / 2
    seen = view.project(center + edges / 2) - view.project(center - edges / 2)
    return Pose(view.project(center), seen[:2].T, seen[2])


def look(pose, *, face=1, is_face=7, score=2, cocked=-4):
    logits = np.array([*9 * np.eye(6)[face - 1], 9, 0, 0, 0, is_face, 3, -6, cocked, np.log(np.radians(3))])
    return Look(Spot(pose, score), pose, logits, GRAY)
