import cv2
import numpy as np
import pytest

from kismet_table.vision.render.canvas import Canvas
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.hand import Hand, paint_hand
from tests.vision.tables import table
from training.scenes import draw_scene


@pytest.mark.parametrize("face", range(1, 7))
def test_the_top_face_shows_its_number_of_pips(face):
    frame = table(200, 200, edge=100, tilt=0).draw([Cube(face, 0, 0)])
    inked = (frame[58:142, 58:142].min(2) < 120).astype(np.uint8)
    assert cv2.connectedComponents(inked)[0] - 1 == face


def test_a_tipped_die_still_touches_the_table():
    assert Cube(3, 0, 0, spin=0.3, tip=0.7).corners[:, 2].min() == pytest.approx(0, abs=0.08)


def test_the_canvas_knows_how_much_of_each_die_is_hidden():
    top = table(tilt=0)
    at_the_edge = top.view.spot_at(639.5, 180, height=1)
    canvas = Canvas(top.view, top.light, top.surface, [Cube(1, -5, 0), Cube(2, 0, 0), Cube(3, *at_the_edge)])
    canvas.paint_dice()
    paint_hand(canvas, Hand(0, 0))
    assert [canvas.hidden(index) for index in range(3)] == pytest.approx([0, 1, 0.5], abs=0.05)


def test_a_training_scene_depends_on_its_seed_alone():
    (picture, labels), (again, same_labels), (other, _) = draw_scene(1, 5), draw_scene(1, 5), draw_scene(2, 5)
    assert np.array_equal(picture, again)
    assert np.array_equal(labels, same_labels)
    assert not np.array_equal(picture, other)
