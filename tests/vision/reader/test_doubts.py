import math
from dataclasses import replace

import pytest

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.reader.doubts import doubt_about, doubts_about_dice
from kismet_table.vision.reader.look import Look
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import View
from tests.vision.reader.looks import look, pose_of


def test_a_die_that_the_finder_never_saw_does_not_hide_a_view_from_table_height():
    view = View(640, 360, 50, math.radians(87), distance=200)
    worked_out, *found = (look(pose_of(Cube(3, x, 0), view, face=2)) for x in (-3, -1, 1, 3))
    found = [replace(each, spot=replace(each.spot, side_on=6)) for each in found]
    assert doubts_about_dice([worked_out, *found]) == [Doubt.LOW_VIEW]


@pytest.mark.parametrize(("chance", "doubt"), [(0.2, None), (0.4, Doubt.COCKED)])
def test_a_die_is_called_cocked_at_less_than_even_odds(monkeypatch, chance, doubt):
    monkeypatch.setattr(Look, "cocked", chance)
    die = look(pose_of(Cube(3, 0, 0), View(640, 360, 50, 0, distance=21)))
    assert doubt_about(die, 1, (360, 640, 3)) is doubt
