"""Drawn shapes over a table: which are hands, and which are rolling dice."""

import cv2
import numpy as np
import pytest

from kismet_table.calibration.profile import Area
from kismet_table.vision.following.hands import hands_and_rolling, is_swinging
from kismet_table.vision.following.scene import Scene, sketch_of

EDGE = 28
WOOD, SKIN = (110, 135, 170), (70, 80, 200)
BARE = cv2.add(
    np.full((360, 640, 3), WOOD, np.uint8),
    np.random.default_rng(0).integers(0, 8, (360, 640, 1), np.uint8).repeat(3, axis=2),
)


def scene_of(*pictures):
    scene = Scene(*sketch_of(BARE, Area()), 0.0)
    for number, picture in enumerate(pictures, 1):
        scene.update(sketch_of(picture, Area())[0], number / 10)
    return scene


def found(*pictures):
    """The area of the hands and of what rolls, in die faces."""
    scene = scene_of(*pictures)
    return [cells.sum() * (scene.grid.cell / EDGE) ** 2 for cells in hands_and_rolling(scene, EDGE, ())]


def arm(x, color=SKIN):
    return cv2.line(BARE.copy(), (x, 200), (x, 400), color, 4 * EDGE)


def die(picture, x):
    picture = cv2.rectangle(picture.copy(), (x, 60), (x + EDGE, 60 + EDGE), (240, 240, 240), -1)
    return cv2.circle(picture, (x + EDGE // 2, 60 + EDGE // 2), 4, (0, 0, 0), -1)


def test_an_arm_from_the_pictures_edge_is_a_hand_and_a_die_beyond_it_rolls():
    hand, rolling = found(die(arm(300), 100), die(arm(300), 160))
    assert (25 < hand < 40, 0.5 < rolling < 3) == (True, True)


def test_a_die_alone_is_no_hand_and_stops_rolling_when_it_rests():
    assert found(die(BARE, 100), die(BARE, 100)) == [0, 0]


@pytest.mark.parametrize(("gain", "is_hand"), [(1.3, True), (0.75, False)], ids=["pale skin", "a shadow"])
def test_a_soft_patch_of_the_tables_hue_is_a_hand_only_if_it_is_lighter(gain, is_hand):
    patch = cv2.blur(
        cv2.line(np.zeros((360, 640), np.float32), (300, 200), (300, 400), 1, 4 * EDGE), (41, 41)
    )
    picture = (BARE * (1 + (gain - 1) * patch[..., None])).astype(np.uint8)
    for x in (275, 300, 325):  # faint fingertips
        picture[165:177, x : x + 12] = picture[165:177, x : x + 12] * 0.8
    assert (found(picture)[0] > 15) == is_hand


@pytest.mark.parametrize(("then", "swinging"), [(380, True), (300, False)])
def test_a_hand_swings_while_it_moves_fast(then, swinging):
    scene = scene_of(arm(300), arm(then))
    assert is_swinging(scene, hands_and_rolling(scene, EDGE, ())[0], EDGE) == swinging
