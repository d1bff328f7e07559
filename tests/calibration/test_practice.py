import cv2
import pytest

from kismet_table.calibration.fit import Change, Fit
from kismet_table.calibration.placement import Placement, faults, verdict
from kismet_table.calibration.practice import Practice, ink_agreement
from kismet_table.calibration.profile import Area, BadArea, Profile
from kismet_table.calibration.samples import sample_dice
from kismet_table.engine.game.dice import Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.reader import Reader
from kismet_table.vision.render.cube import KISMET_INKS
from kismet_table.vision.render.view import Lamp, Light
from tests.calibration.tables import inked, picture, practiced
from tests.vision.tables import scattered, table

FACES = [1, 2, 3, 4, 5]
LAMPLIGHT = Light((Lamp(color=(0.15, 0.4, 0.7)),), ambient=(0.1, 0.25, 0.4))


@pytest.fixture(scope="module")
def profile():
    return practiced().profile


def test_practice_measures_the_dice(profile):
    assert profile.die_size == pytest.approx(44 / 480, rel=0.08)
    assert profile.aspect == pytest.approx(16 / 9)
    assert set(profile.inks) == {Color.BLACK, Color.RED, Color.GREEN}


@pytest.mark.parametrize("light", [None, LAMPLIGHT], ids=["the same light", "lamplight"])
def test_inks_are_known_again_against_the_dies_own_white(profile, light):
    _, dice = picture([6, 5, 4, 3, 1], light=light)
    assert ink_agreement(dice, profile.inks) == 1


def test_inks_are_known_again_from_low_down(profile):
    dice = Reader().read(table(tilt=1).draw(scattered())).dice
    assert ink_agreement(dice, profile.inks) == 1


def test_a_set_with_black_pips_gets_no_inks():
    practice = practiced(make=inked(dict.fromkeys(KISMET_INKS, KISMET_INKS[Color.BLACK])))
    assert (practice.ready, practice.profile.inks) == (True, {})
    assert "could not be told apart" in practice.prompt


def test_practice_goes_on_until_every_color_has_come_up():
    practice, throw = Practice(), picture([1, 2, 5, 6, 6])
    assert practice.prompt == "Throw all five dice (1 of 3)."
    assert practice.with_throw(throw[0], []).throws == 0
    for _ in range(3):
        practice = practice.with_throw(*throw)
    assert (practice.ready, practice.prompt) == (False, "Throw again, until a 3 or 4 comes up.")


def test_the_reader_uses_the_profile_on_a_set_whose_green_is_nearly_blue():
    make, reader = inked({Color.GREEN: (0.3, 0.06, 0.01)}), Reader()
    frame, _ = picture(FACES, make)
    assert [die.color for die in reader.read(frame).dice] != [color_of(face) for face in FACES]
    reading = reader.read(frame, practiced(make=make).profile)
    assert ([die.color for die in reading.dice], reading.sure) == ([color_of(face) for face in FACES], True)


def test_the_reader_ignores_dice_outside_the_play_area():
    reading = Reader().read(picture(FACES)[0], Profile(Area(left=0.42)))
    assert [die.face for die in reading.dice] == [3, 4, 5]


@pytest.mark.parametrize("edges", [(0.5, 0, 0.4, 1), (0, 0, 2, 1), (0, 0, 0.05, 1), (0, 0, float("nan"), 1)])
def test_an_impossible_play_area_is_refused(edges):
    with pytest.raises(BadArea):
        Area(*edges)


def advice_on(frame, dice, area=None):
    return faults(frame, area or Area(), sample_dice(frame, dice))


def test_advice_names_what_is_wrong():
    frame, dice = picture(FACES)
    glaring = cv2.circle(frame.copy(), (60, 50), 70, (255, 255, 255), -1)
    assert advice_on(frame, dice) == []
    assert advice_on(frame // 5, dice) == advice_on(frame // 12, []) == [Placement.TOO_DARK]
    assert advice_on(glaring, dice) == [Placement.GLARE]
    assert advice_on(glaring, dice, Area(left=0.3)) == []
    assert advice_on(*picture(FACES, edge=22)) == [Placement.TOO_FAR]
    assert advice_on(*picture(FACES[:3], edge=60)) == [Placement.TOO_CLOSE]
    assert faults(frame, Area(), [], [Doubt.LOW_VIEW]) == [Placement.TOO_LOW]


def test_a_fault_is_named_before_the_dice_are_counted():
    assert [verdict([], count) for count in (4, 5, 6)] == [
        Placement.TOO_FEW,
        Placement.READY,
        Placement.TOO_MANY,
    ]
    assert verdict([Placement.TOO_DARK, Placement.GLARE], 0) is Placement.TOO_DARK


@pytest.mark.parametrize(
    ("how", "change"),
    [
        ({"edge": 30}, Change.SIZE),
        ({"light": Light((), ambient=(0.12, 0.12, 0.12))}, Change.LIGHT),
        ({"make": inked(dict.fromkeys(KISMET_INKS, KISMET_INKS[Color.BLACK]))}, Change.INKS),
    ],
)
def test_a_profile_that_no_longer_fits_says_why_until_it_fits_again(profile, how, change):
    fit, changed, usual = Fit(profile), picture(FACES, **how), picture(FACES)
    for _ in range(2):
        fit.note(*changed)
    assert fit.change is change
    for _ in range(2):
        fit.note(*usual)
    assert fit.change is None
