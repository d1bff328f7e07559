from dataclasses import replace
from types import SimpleNamespace

import pytest

from kismet_table.vision.reader.likely_dice import LIKELY
from kismet_table.vision.reader.listing import listing
from kismet_table.vision.reading import Region
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.view import View
from tests.vision.reader.looks import look, pose_of

VIEW = View(1280, 720, 50, 0.3)
ODD_ONE = pose_of(Cube(3, 0, 3), VIEW)
FAINT = look(ODD_ONE, is_face=-0.5, score=0.8)


def listed(count, odd_one, *, guess=True, unread=()):
    """Whether the odd one is listed beside so many plain dice, and the number of strays."""
    looks = [*(look(pose_of(Cube(3, 2 * n - 4, 0), VIEW)) for n in range(count)), odd_one]
    search = SimpleNamespace(looks=looks, count=sum(each.presence > LIKELY for each in looks), unread=unread)
    dice, strays = listing(search, lambda x, y: True, guess)
    return odd_one in dice, len(strays)


@pytest.mark.parametrize(("count", "told"), [(0, (True, 0)), (2, (False, 1)), (4, (True, 0))])
def test_a_faint_face_is_the_best_guess_only_where_one_die_is_wanting(count, told):
    assert listed(count, FAINT) == told


def test_with_no_guess_wanted_a_faint_face_is_a_stray():
    assert listed(4, FAINT, guess=False) == (False, 1)


def test_a_guess_accounts_for_its_own_place_and_no_other():
    unread = [Region(*ODD_ONE.at, *ODD_ONE.at).widened(25), Region(0, 0, 50, 50)]
    assert listed(4, FAINT, unread=unread) == (True, 1)


@pytest.mark.parametrize(("is_face", "strays"), [(7, 0), (2.2, 1)])
def test_six_dice_are_sure_only_if_each_is_plainly_one(is_face, strays):
    assert listed(5, look(ODD_ONE, is_face=is_face)) == (True, strays)


def test_a_doubtful_sixth_die_that_leans_is_asked_about_and_not_listed():
    assert listed(5, look(ODD_ONE, is_face=1, cocked=12)) == (False, 1)


@pytest.mark.parametrize(("count", "told"), [(4, (True, 0)), (5, (False, 1))])
def test_a_top_that_lies_where_a_side_does_is_asked_about_if_it_is_one_too_many(count, told):
    side = max(pose_of(Cube(3, 0, 0), VIEW).sides, key=lambda side: side.facing[2])
    assert listed(count, look(replace(ODD_ONE, at=side.at))) == told
