import numpy as np
import pytest

from kismet_table.engine.game.dice import Color
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.reader.inks import Pips, checked, is_kismet_set, pip_colors
from kismet_table.vision.reading import DetectedDie

DULL_GREEN = {Color.BLACK: 0.3, Color.GREEN: 0.7}
DARK_GREEN = {Color.BLACK: 0.75, Color.GREEN: 0.25}
plain = Pips.plainly


def pips(face, chances):
    return Pips(face, np.array([chances.get(color, 0) for color in Color]))


BLACK_SET = [plain(2, Color.BLACK), plain(4, Color.BLACK), plain(5, Color.BLACK)]
KISMET_SET = [plain(2, Color.RED), plain(4, Color.GREEN), plain(6, Color.BLACK)]


def test_a_dull_ink_is_black_beside_a_black_set():
    assert pip_colors([pips(3, DULL_GREEN), *BLACK_SET]) == [Color.BLACK] * 4


def test_a_plain_ink_stands_against_the_rest():
    red_ace = pips(1, {Color.RED: 0.99, Color.BLACK: 0.01})
    assert pip_colors([red_ace, *BLACK_SET])[0] is Color.RED


@pytest.mark.parametrize(("others", "color"), [([], Color.BLACK), (KISMET_SET, Color.GREEN)])
@pytest.mark.parametrize("face", range(1, 7))
def test_an_ink_is_named_without_the_dies_own_face(face, others, color):
    assert pip_colors([pips(face, DULL_GREEN), *others])[0] is color


@pytest.mark.parametrize(
    ("tops", "is_kismet"), [([*KISMET_SET, plain(5, Color.RED)], True), (BLACK_SET, False)]
)
def test_plain_tops_tell_the_set_with_no_look_at_the_sides(tops, is_kismet):
    assert is_kismet_set(tops, lambda: pytest.fail("The sides cost time")) is is_kismet


@pytest.mark.parametrize(("five", "is_kismet"), [(Color.RED, True), (Color.BLACK, False)])
def test_the_sides_tell_the_set_when_every_top_could_be_black(five, is_kismet):
    tops = [pips(3, DARK_GREEN), pips(4, DARK_GREEN), plain(6, Color.BLACK)]
    assert is_kismet_set(tops, lambda: [plain(5, five)]) is is_kismet


@pytest.mark.parametrize(("ink", "is_kismet"), [(Color.GREEN, True), (Color.BLACK, False)])
def test_one_plain_green_outweighs_many_that_the_same_light_has_dulled(ink, is_kismet):
    tops = [plain(3, ink), *[pips(4, DARK_GREEN)] * 4]
    assert is_kismet_set(tops, lambda: [plain(3, Color.BLACK), plain(1, Color.BLACK)]) is is_kismet


@pytest.mark.parametrize(
    ("green", "confidence", "color", "doubt"),
    [
        (0.25, 1, Color.GREEN, None),
        (0.25, 0.85, Color.BLACK, Doubt.COLOR),  # a shaky face needs its ink's word
        (0.005, 1, Color.BLACK, Doubt.COLOR),
    ],
)
def test_a_face_settles_only_an_ink_that_its_pips_leave_open(green, confidence, color, doubt):
    four = DetectedDie(4, Color.BLACK, 0, 0, 40, confidence, runner_up=3)
    die = checked(four, pips(4, {Color.BLACK: 1 - green, Color.GREEN: green}).colors)
    assert (die.color, die.doubt, die.runner_up) == (color, doubt, 6 if doubt else 3)
