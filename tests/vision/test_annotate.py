import numpy as np

from kismet_table.engine.game.dice import Color
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.annotate import SURE, UNSURE, annotate
from kismet_table.vision.pose import Pose
from kismet_table.vision.reading import DetectedDie, FrameReading


def dice_at(*places, doubt=None):
    return tuple(DetectedDie(3, Color.GREEN, x, y, 30, 1, 2, doubt) for x, y in places)


def test_no_label_hides_a_die_in_a_row():
    column = [(200, y) for y in range(100, 250, 31)]
    marked = annotate(np.zeros((360, 640, 3), np.uint8), FrameReading(dice_at(*column)))
    assert all(not marked[y - 7 : y + 8, x - 7 : x + 8].any() for x, y in column)
    assert (marked == SURE).all(axis=2).any()


def test_a_doubt_is_marked_on_a_copy_of_any_size():
    frame = np.zeros((20, 20, 3), np.uint8)
    marked = annotate(frame, FrameReading(dice_at((0, 0), doubt=Doubt.COCKED)))
    assert (marked == UNSURE).all(axis=2).any()
    assert not frame.any()


def test_the_place_of_a_stray_is_marked():
    stray = Pose(np.array([400.0, 200]), 30 * np.eye(2), np.zeros(2))
    rows, columns = (
        annotate(np.zeros((360, 640, 3), np.uint8), FrameReading(strays=(stray,))).any(2).nonzero()
    )
    assert (columns.mean().round(), rows.mean().round()) == (400, 200)
