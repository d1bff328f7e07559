import math

import numpy as np
import pytest

from kismet_table.vision.pose import Pose
from kismet_table.vision.reader.plane import Plane, leans_from_the_rest
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import View
from tests.vision.tables import pose_of

SHAPE = (720, 1280, 3)
FLAT = [Cube(3, x, y, spin=x + y) for x in (-8, 7) for y in (-3, 3)]


def view(degrees):
    return View(1280, 720, 50, math.radians(degrees), distance=21)


@pytest.mark.parametrize("degrees", [0, 30, 60])
def test_flat_dice_agree_on_up_under_a_wide_lens_and_a_cocked_one_does_not(degrees):
    poses = Pose.of_all(
        [pose_of(cube, view(degrees)) for cube in [*FLAT, Cube(3, 0, 0, tip=math.radians(20))]]
    )
    assert Plane.under(poses, SHAPE).lean_of(poses) == pytest.approx([0, 0, 0, 0, 20], abs=4)
    assert leans_from_the_rest(poses, np.array([300] * 4 + [1]), SHAPE) == pytest.approx(
        [0, 0, 0, 0, 20], abs=4
    )


def test_sides_that_pass_for_tops_do_not_sway_which_way_is_up():
    camera, cubes = view(30), [*FLAT, Cube(3, 0, 0, spin=0.2)]

    def nearest_side(cube):
        return max((1, 2, 5, 6), key=lambda face: cube.normal(face) @ (camera.eye - cube.center))

    tops = [pose_of(cube, camera) for cube in cubes]
    mistaken = [pose_of(cube, camera, nearest_side(cube)) for cube in cubes[:3]]
    plane = Plane.under(Pose.of_all([*mistaken, *tops[3:]]), SHAPE)
    assert plane.lean_of(Pose.of_all(tops)).max() < 5


def test_a_side_tells_where_its_top_is():
    camera, cube = view(50), Cube(3, 0, 0, spin=0.3)
    plane = Plane.under(Pose.of_all([pose_of(flat, camera) for flat in FLAT]), SHAPE)
    assert plane.top_beside(pose_of(cube, camera, face=2)).at == pytest.approx(
        pose_of(cube, camera).at, abs=3
    )
