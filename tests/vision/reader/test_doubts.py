import math
from dataclasses import replace

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.reader.doubts import doubts_about_dice
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import View
from tests.vision.reader.looks import look, pose_of


def test_a_die_that_the_finder_never_saw_does_not_hide_a_view_from_table_height():
    view = View(640, 360, 50, math.radians(87), distance=200)
    worked_out, *found = (look(pose_of(Cube(3, x, 0), view, face=2)) for x in (-3, -1, 1, 3))
    found = [replace(each, spot=replace(each.spot, side_on=6)) for each in found]
    assert doubts_about_dice([worked_out, *found]) == [Doubt.LOW_VIEW]
