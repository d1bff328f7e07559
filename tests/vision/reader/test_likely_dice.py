import math
from dataclasses import replace

import numpy as np
import pytest

from kismet_table.vision.pose import Pose
from kismet_table.vision.reader.doubts import LOOKS_COCKED
from kismet_table.vision.reader.likely_dice import LIKELY, likely_dice
from kismet_table.vision.reader.plane import Plane
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import View
from tests.vision.reader.looks import look, pose_of

SHAPE = (720, 1280, 3)
FLAT = [Cube(3, x, y, spin=x + y) for x in (-8, 7) for y in (-3, 3)]


def view(degrees):
    return View(1280, 720, 50, math.radians(degrees), distance=21)


def listed(looks):
    return [die for die in likely_dice(looks, [], SHAPE) if die.presence > LIKELY]


@pytest.mark.parametrize("degrees", [0, 30, 60])
def test_flat_dice_agree_on_up_under_a_wide_lens_and_a_cocked_one_does_not(degrees):
    poses = Pose.of_all(
        [pose_of(cube, view(degrees)) for cube in [*FLAT, Cube(3, 0, 0, tip=math.radians(20))]]
    )
    assert Plane.under(poses, SHAPE).lean_of(poses) == pytest.approx([0, 0, 0, 0, 20], abs=4)


@pytest.mark.parametrize(
    ("degrees", "tip", "cocked"), [(10, 3, False), (10, 35, True), (55, 3, False), (55, 24, True)]
)
def test_a_die_with_nothing_in_sight_to_lean_on_is_cocked_by_its_neighbors(degrees, tip, cocked):
    odd = Cube(3, 0, 0, tip=math.radians(tip))
    looks = [look(pose_of(cube, view(degrees)), cocked=-2.5) for cube in [*FLAT, odd]]
    assert sum(die.cocked > LOOKS_COCKED for die in listed(looks)) == cocked


def test_a_lit_side_loses_to_the_shaded_top_of_the_same_die():
    camera, cube = view(50), Cube(3, 0, 0)
    tops = [look(pose_of(flat, camera)) for flat in FLAT] + [
        look(pose_of(cube, camera), is_face=4, score=0.5)
    ]
    side = look(pose_of(cube, camera, face=2), score=1)
    assert {die.spot.pose for die in listed([side, *tops])} == {top.pose for top in tops}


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


def test_every_die_of_a_row_that_runs_away_from_a_low_camera_stays():
    assert len(listed([look(pose_of(Cube(3, 0, y), view(65))) for y in range(-2, 3)])) == 5


def test_a_doubtful_thing_of_the_wrong_size_is_dropped():
    die, thing = (pose_of(cube, view(0)) for cube in FLAT[:2])
    assert len(listed([look(die), look(thing, is_face=2, score=1)])) == 2
    assert len(listed([look(die), look(replace(thing, axes=thing.axes * 0.4), is_face=2, score=1)])) == 1


def test_a_face_less_than_an_edge_from_a_known_top_is_a_side_however_it_seems_to_lean():
    top = pose_of(Cube(3, 0, 0), view(20))
    side = replace(top, at=top.at + 0.7 * top.axes[:, 0])
    assert [die.company.on_side for die in likely_dice([look(side)], [top], SHAPE)] == [1]


def test_a_faint_ace_is_kept_on_the_word_of_dice_that_lie_as_it_does():
    *dice, ace = (pose_of(cube, view(30)) for cube in [*FLAT, Cube(1, 0, 0)])
    faint = look(ace, is_face=-1.5, score=-1.3)
    assert likely_dice([faint], [], SHAPE) == []
    assert len(likely_dice([faint], dice, SHAPE)) == 1


def test_a_doubtful_thing_of_another_color_than_the_dice_is_dropped():
    dice = [look(pose_of(cube, view(0))) for cube in FLAT]
    thing = look(pose_of(Cube(2, 0, 0), view(0)), is_face=1, score=1)
    assert len(listed([*dice, thing])) == 5
    assert len(listed([*dice, replace(thing, crop=thing.crop // np.uint8([4, 4, 1]))])) == 4


def test_from_low_down_a_far_die_may_be_small_and_a_near_one_may_not():
    dice = [pose_of(Cube(3, x, 0), view(60)) for x in (-2, 2)]
    far, near = (pose_of(Cube(3, 0, y), view(60)) for y in (-9, 3))
    near = replace(near, axes=near.axes * far.size / near.size)
    oddness = [likely_dice([look(pose)], dice, SHAPE)[0].company.odd_size for pose in (far, near)]
    assert oddness[0] < 0.1
    assert oddness[1] > 0.8
