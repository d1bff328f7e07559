import pytest

from kismet_table.calibration.ink import Ink
from kismet_table.engine.game.dice import Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.inks import MOST_OVERRULED, Inks
from kismet_table.vision.reading import DetectedDie

BLACK, RED, GREEN = Color.BLACK, Color.RED, Color.GREEN
WARM_LAMP = {BLACK: Ink(0.2, 0.15, 0.1), RED: Ink(0.8, 0.2, 0.1), GREEN: Ink(0.15, 0.5, 0.2)}
DULL_GREEN, DARK_GREEN = {BLACK: 0.3, GREEN: 0.7}, {BLACK: 0.75, GREEN: 0.25}


def die(face, ink=None, named=None, confidence=0.999):
    """`named` is what the classifier makes of its ink."""
    ink = ink or color_of(face)
    colors = tuple((named or {ink: 1}).get(color, 0) for color in Color)
    return DetectedDie(face, ink, 0, 0, 40, confidence, 1, colors=colors, ink=WARM_LAMP[ink])


def learned(ink=None):
    inks = Inks()
    inks.learn(die(face, ink) for face in [1, 2, 3, 4, 5, 6] * 3)
    return inks


def verdict(inks, one, beside=()):
    (checked,) = inks.checked([one], beside)
    return checked.color, checked.doubt


BLACK_SET = [die(face, BLACK) for face in (2, 4, 5)]
KISMET_SET = [die(face) for face in (2, 4, 6, 5)]


def test_a_dull_ink_is_named_by_the_dice_beside_it():
    assert verdict(Inks(), die(3, named=DULL_GREEN), BLACK_SET) == (BLACK, None)
    assert verdict(Inks(), die(3, named=DARK_GREEN), KISMET_SET) == (GREEN, None)


def test_a_plain_ink_stands_against_the_rest():
    assert verdict(Inks(), die(1, RED), BLACK_SET) == (RED, None)


@pytest.mark.parametrize(("inks", "beside"), [(Inks(), KISMET_SET), (learned(), ()), (Inks(WARM_LAMP), ())])
def test_a_miscounted_pip_shows_as_the_wrong_ink(inks, beside):
    (doubted,) = inks.checked([die(4, RED)], beside)
    assert (doubted.color, doubted.doubt, doubted.runner_up) == (RED, Doubt.COLOR, 5)


def test_one_die_alone_does_not_say_what_set_it_is_of():
    assert verdict(Inks(), die(4, RED)) == (RED, None)


def test_an_ink_that_the_classifier_misnames_under_this_lamp_is_learned():
    assert verdict(learned(), die(3, named={BLACK: 1})) == (GREEN, None)


def test_a_shaky_face_needs_more_support_from_its_ink():
    unclear = {RED: 0.9, GREEN: 0.1}
    assert verdict(Inks(), die(4, named=unclear), KISMET_SET)[1] is None
    assert verdict(Inks(), die(4, named=unclear, confidence=0.85), KISMET_SET)[1] is Doubt.COLOR


def test_a_set_with_one_ink_is_never_doubted():
    assert {verdict(learned(BLACK), die(face, BLACK, confidence=0.9)) for face in range(1, 7)} == {
        (BLACK, None)
    }


def test_a_calibration_is_dropped_once_the_players_overrule_it():
    inks = Inks(WARM_LAMP)
    inks.overrule()
    inks.start_from(WARM_LAMP)
    assert (verdict(inks, die(4, RED))[1], inks.given_up) == (None, False)


def test_it_gives_up_when_overruled_again_and_again():
    inks = learned()
    for _ in range(MOST_OVERRULED):
        inks.overrule()
    assert (inks.given_up, verdict(inks, die(4, RED))[1]) == (True, None)
