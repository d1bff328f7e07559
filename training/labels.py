"""The truth about each face that a drawn picture shows."""

import math
from enum import IntEnum

import cv2
import numpy as np

from kismet_table.engine.game.dice import Color
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array, Pose
from kismet_table.vision.render.canvas import Canvas
from training.dice import PlacedDie

UNASKED = -100  # a label that no loss looks at
UPRIGHT = math.radians(43)  # past this tilt, only the picture's own "up" tells a top face from a side
SIDE_ON = math.radians(75)  # and past this one, no top face can be read
COCKED = math.radians(11)  # a die that leans less may be called flat
LEAST_FACING = 0.42  # the cosine of the angle at which a side is still worth reading
FACE_GRID = np.stack(np.meshgrid(*[np.linspace(-0.3, 0.3, 9)] * 2), axis=-1)


class Role(IntEnum):
    TOP = 0
    FRONT = 1  # the side that a camera at table height would take for the top
    THING = 2  # no die, but put there to be taken for one
    SIDE = 3
    NOTHING = 4  # fills up a scene's row of labels


LABEL = np.dtype(
    [
        ("role", "i1"),
        ("at", "f4", 2),
        ("axes", "f4", (2, 2)),  # columns: the face's two edges, in pixels
        ("normal", "f4", 2),  # an edge that stands on the face, in pixels
        ("face", "i1"),
        ("color", "i1"),
        ("cocked", "i1"),
        ("hidden", "f4"),
        ("faint", "?"),  # the light or the angle left too little of its pips to learn from
        ("upright", "?"),
    ]
)


def face_labels(index: int, die: PlacedDie, canvas: Canvas, picture: Frame) -> list[Array]:
    """For the top of the canvas's die of this index, and for the sides that face the camera."""
    cube, view = die.cube, canvas.view
    to_eye = (view.eye - cube.center) / math.dist(view.eye, cube.center)
    facing = {face: cube.normal(face) @ to_eye for face in range(1, 7)}
    roles = {face: Role.SIDE for face in facing if facing[face] > LEAST_FACING}
    roles |= (
        {max(facing, key=facing.__getitem__): Role.FRONT} if view.tilt > SIDE_ON else {cube.face: Role.TOP}
    )
    labels = []
    for face, role in roles.items():
        first, second = (other for other in (1, 2, 3) if other not in (face, 7 - face))
        edges = cube.size * np.array([cube.normal(first), cube.normal(second), cube.normal(face)])
        center = cube.center + edges[2] / 2
        ends = view.project([center + edges / 2, center - edges / 2])
        at, seen, color = view.project(center), ends[0] - ends[1], die.colors[face - 1]
        values = (
            *(role, at, seen[:2].T, seen[2], face),
            list(Color).index(color) if color else UNASKED,
            bool(cube.tip or cube.lift) if role is Role.TOP and not 0 < cube.tip < COCKED else UNASKED,
            canvas.hidden(index, face),
            facing[face] < 0.3 or _is_faint(picture, at, seen[:2]),
            view.tilt > UPRIGHT,
        )
        labels.append(np.array(values, LABEL))
    return labels


def thing_label(pose: Pose) -> Array:
    return np.array((Role.THING, pose.at, pose.axes, pose.normal, 0, 0, 0, 1, False, False), LABEL)


def poses_of(labels: Array) -> Pose:
    return Pose(labels["at"], labels["axes"], labels["normal"])


def _is_faint(picture: Frame, at: Array, edges: Array) -> bool:
    places = (at + FACE_GRID @ edges).astype(np.float32)
    face = cv2.remap(picture, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    lightest, darkest = face.max((0, 1)), face.min((0, 1))
    return bool(np.max(lightest - darkest) < max(12, 0.11 * lightest.max()))
