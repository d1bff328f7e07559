from dataclasses import replace

import numpy as np
import pytest

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.reader.doubts import doubt_about
from kismet_table.vision.reader.faces import Look
from kismet_table.vision.reader.finder import Spot
from kismet_table.vision.reader.likely_dice import likely_dice

FRAME = np.zeros((720, 1280, 3), np.uint8)


def look(x, y, *, lean=(0, 0), cocked=0.02, no_die=0.0, score=0.9):
    states = np.array([1 - cocked - no_die, cocked, 0, no_die])
    return Look(Spot(x, y, 40, score), np.eye(6)[0], np.eye(4)[0], states, np.array(lean), crop=None)


def test_a_shaded_top_wins_over_the_lit_side_of_the_same_die():
    top = look(100, 100, lean=(0, -0.4), cocked=0.1, no_die=0.07, score=0.6)
    side = look(100, 124, lean=(0, 0.8), cocked=0.65, no_die=0.04, score=0.65)
    assert side.presence > top.presence
    assert [die.spot for die in likely_dice([side, top])] == [top.spot]


def test_a_doubtful_thing_of_the_wrong_size_is_dropped():
    thing = look(400, 100, no_die=0.1, score=0.6)
    assert len(likely_dice([look(100, 100), thing])) == 2
    assert len(likely_dice([look(100, 100), replace(thing, spot=replace(thing.spot, size=15))])) == 1


@pytest.mark.parametrize(
    ("lean", "cocked", "doubt"),
    [(0.3, 0.02, None), (0, 0.3, None), (0.3, 0.3, Doubt.COCKED), (0.5, 0.02, Doubt.COCKED)],
)
def test_two_weak_signs_of_leaning_add_up(lean, cocked, doubt):
    others = [look(x, y) for x in (400, 880) for y in (200, 520)]
    assert doubt_about(look(640, 360, lean=(lean, 0), cocked=cocked), others, FRAME) is doubt
