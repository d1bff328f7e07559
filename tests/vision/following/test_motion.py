import cv2
import numpy as np
import pytest

from kismet_table.calibration.profile import Area
from kismet_table.vision.following.motion import Sketch, motion_between

EDGE = 40
GRAIN = cv2.GaussianBlur(np.random.default_rng(1).integers(40, 160, (360, 640, 3), np.uint8), (0, 0), 1.5)


def table(*boxes):
    frame = GRAIN.copy()
    for left, top, width, height in boxes:
        frame[top : top + height, left : left + width] = 230
    return frame


def motion(before, after, area=Area()):  # noqa: B008
    return motion_between(Sketch.of(before, area), Sketch.of(after, area), EDGE)


def test_a_lone_die_is_rolling_where_it_is():
    found = motion(table((200, 100, EDGE, EDGE)), table((230, 100, EDGE, EDGE)))
    assert not found.reaching
    assert found.rolling == (pytest.approx((235, 120), abs=4),)


def test_a_die_pushed_by_a_hand_is_not_rolling():
    before = table((200, 60, EDGE, EDGE), (150, 150, 160, 210))
    after = table((230, 60, EDGE, EDGE), (180, 150, 160, 210))
    assert (motion(before, after).rolling, motion(before, after).reaching) == ((), True)


def test_a_die_far_from_the_hand_is_rolling():
    found = motion(table((80, 60, EDGE, EDGE)), table((110, 60, EDGE, EDGE), (400, 150, 160, 210)))
    assert (len(found.rolling), found.reaching) == (1, True)


def test_a_fingertip_at_the_edge_is_a_hand():
    found = motion(table(), table((300, 330, 30, 30)))
    assert (found.rolling, found.reaching) == ((), True)


def test_exposure_noise_and_trembling_are_calm():
    still = table((200, 100, EDGE, EDGE))
    noise = np.random.default_rng(2).normal(0, 6, still.shape)
    assert motion(still, cv2.convertScaleAbs(still, alpha=0.7)).calm
    assert motion(still, cv2.add(still, noise, dtype=cv2.CV_8U)).calm
    assert motion(still, np.roll(still, 2, axis=1)).calm


def test_what_moves_outside_the_play_area_is_calm():
    assert motion(table(), table((20, 100, 200, 200)), Area(left=0.5)).calm
