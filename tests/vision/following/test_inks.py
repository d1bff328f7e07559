from dataclasses import replace

import pytest

from kismet_table.calibration.ink import Ink
from kismet_table.engine.game.dice import Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.following.inks import MOST_OVERRULED, Inks
from kismet_table.vision.reading import DetectedDie

BLACK, RED, GREEN = Color.BLACK, Color.RED, Color.GREEN
WARM_LAMP = {BLACK: Ink(0.2, 0.15, 0.1), RED: Ink(0.8, 0.2, 0.1), GREEN: Ink(0.15, 0.5, 0.2)}


def die(face, ink=None, named=None, confidence=0.999):
    ink = ink or color_of(face)
    return DetectedDie(face, named or ink, 0, 0, 40, confidence, 1, ink=WARM_LAMP[ink])


def learned(ink=None):
    inks = Inks()
    inks.learn(die(face, ink) for face in [1, 2, 3, 4, 5, 6] * 2)
    return inks


def test_a_miscounted_pip_shows_as_the_wrong_ink():
    doubted = learned().checked(die(4, ink=RED))
    assert (doubted.doubt, doubted.runner_up) == (Doubt.COLOR, 5)


@pytest.mark.parametrize("inks", [Inks(), learned()], ids=["at first", "once learned"])
def test_a_color_that_the_reader_misnames_under_this_lamp_is_no_doubt(inks):
    assert inks.checked(die(3, named=BLACK)).doubt is None


def test_a_clear_face_is_not_doubted_for_an_ink_that_the_reader_sees_as_its_own():
    assert learned().checked(die(4, ink=RED, named=GREEN)).doubt is None
    assert learned().checked(die(4, ink=RED, named=GREEN, confidence=0.9)).doubt is Doubt.COLOR


def test_until_its_ink_is_learned_a_shaky_face_must_have_the_right_color():
    inks = Inks()
    inks.learn([die(2)])
    assert inks.checked(die(4, ink=RED, confidence=0.9)).doubt is Doubt.COLOR


def test_a_set_with_one_ink_is_never_doubted():
    assert not any(learned(BLACK).checked(die(face, BLACK, confidence=0.9)).doubt for face in range(1, 7))


def test_doubtful_dice_teach_nothing():
    inks = learned()
    inks.learn([replace(die(4, ink=RED), doubt=Doubt.WEAK)] * 20)
    assert inks.checked(die(4)).doubt is None


def test_a_calibrated_set_is_checked_from_the_first_throw_until_the_players_overrule_it():
    inks = Inks()
    inks.start_from(WARM_LAMP)
    assert inks.checked(die(4, ink=RED)).doubt is Doubt.COLOR
    inks.overrule()
    inks.start_from(WARM_LAMP)
    assert (inks.checked(die(4, ink=RED)).doubt, inks.given_up) == (None, False)


def test_it_gives_up_when_overruled_again_and_again():
    inks = learned()
    for _ in range(MOST_OVERRULED):
        inks.overrule()
    assert (inks.given_up, inks.checked(die(4, ink=RED)).doubt) == (True, None)
