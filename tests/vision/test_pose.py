import math

import numpy as np
import pytest

from kismet_table.vision.pose import Pose
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import View
from tests.vision.tables import pose_of

VIEW = View(640, 480, 50, tilt=math.radians(55), distance=200)
CUBE = Cube(3, 1, -0.5, spin=0.4)
TOP = pose_of(CUBE, VIEW)


@pytest.mark.parametrize("mirror", [1, -1])
def test_a_pose_survives_being_told_relative_to_another(mirror):
    guess = Pose(TOP.at + 5, np.array([[40.0 * mirror, 9], [-4, 31]]), np.zeros(2))
    again = guess.decode(guess.encode(TOP))
    assert sorted(again.corners.round(6).tolist()) == sorted(TOP.corners.round(6).tolist())


def test_it_knows_its_size_and_slant():
    assert TOP.size == pytest.approx(50, abs=0.5)
    assert math.degrees(math.acos(TOP.facing[2])) == pytest.approx(55, abs=0.5)


def test_squaring_up_puts_the_body_below_the_face():
    for spin in np.arange(0, 6.3, 0.7):
        pose = pose_of(Cube(3, 0, 0, spin), VIEW).squared_up()
        across, down = pose.place_of(pose.body)
        assert down >= abs(across)


def test_its_neighbors_are_the_sides_of_the_same_die():
    sides = [pose_of(CUBE, VIEW, face).at for face in (1, 2, 5, 6)]
    for neighbor in (TOP.neighbor(axis, way) for axis in (0, 1) for way in (-1, 1)):
        assert min(math.dist(neighbor.at, side) for side in sides) < 0.5


def test_its_sides_are_the_two_that_the_camera_sees():
    seen = [face for face in (1, 2, 5, 6) if CUBE.normal(face) @ (VIEW.eye - CUBE.center) > 0]
    places = sorted(pose_of(CUBE, VIEW, face).at.tolist() for face in seen)
    assert np.array(sorted(side.at.tolist() for side in TOP.sides)) == pytest.approx(
        np.array(places), abs=0.5
    )
