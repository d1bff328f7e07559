"""What the page does with throws that it did not ask for: doubts, early throws and disagreements."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.playing.taps import SetDice
from kismet_table.scorekeeper.stations.camera.session import MAYBE_MISSED
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.scorekeeper.views.camera import CameraStatus
from kismet_table.scorekeeper.views.questions import Choice
from tests.browser.laptop import faces_of
from tests.browser.tablet import LANDSCAPE, PHONE_ON_ITS_SIDE, PORTRAIT, SMALL_PHONE
from tests.scorekeeper.plays import seen

DOUBT = "A die is hard to read."


def test_a_remembered_die_and_a_guessed_count_look_so_until_a_tap_confirms_the_count(laptop, tablet):
    laptop.throw("55236", kept="")
    laptop.throw("514", kept="", remembered="55", after_outage=True)
    expect(tablet.find(".slot.remembered")).to_have_count(2)
    expect(tablet.find(".slot.remembered").first).to_have_accessible_name(re.compile("5, red.*out of view"))
    tablet.sees("Roll 2?", ".rolls")
    tablet.check_access()
    tablet.tap("Roll 2?")
    tablet.sees_dice("", roll=2)
    expect(tablet.find(".unsure")).to_have_count(0)


def test_a_throw_that_is_still_landing_is_no_forgotten_box(laptop, tablet):
    laptop.throw("55236", kept="")
    landing = seen("5553", kept="55", number=2)
    laptop.table.offer(replace(landing, doubts=(Doubt.TOO_FEW, Doubt.UNFINISHED)))
    tablet.sees("Waiting for the other dice")
    expect(tablet.find("h1")).to_have_text("Ann\u2019s turn")
    laptop.throw("55531", kept="55", number=2)
    tablet.sees_dice("55531", roll=2)


def test_other_dice_on_the_table_are_offered_and_a_box_asks_first(laptop, tablet, monkeypatch):
    def lying(digits):
        faces = faces_of(digits)
        offer = Choice("Use these dice", SetDice(faces), faces)
        laptop.table.live.update(camera=CameraStatus("unsure", seen_dice=True, private=True, lying=offer))

    monkeypatch.setattr(CameraStation, "_show", lambda _: None)  # or the idle camera would speak up
    laptop.throw("55236")
    lying("44455")
    expect(tablet.find(".lying .dice")).to_have_accessible_name("4, 4, 4, 5, 5")
    expect(tablet.find(".suggested")).to_have_count(0)
    tablet.check_sizes([LANDSCAPE, PORTRAIT, SMALL_PHONE, PHONE_ON_ITS_SIDE])
    tablet.check_access()
    tablet.tap("Score 10 in Fives")
    tablet.sees("The camera sees other dice", ".sheet")
    tablet.tap("Not yet", "The page is right")
    tablet.sees("Keep the fives")
    lying("44456")
    tablet.tap("Use these dice")
    tablet.sees_dice("44456", roll=1)


def test_a_box_asks_first_while_the_camera_may_have_missed_a_throw(laptop, tablet, monkeypatch):
    monkeypatch.setattr(CameraStation, "_show", lambda _: None)
    laptop.table.live.update(camera=CameraStatus("waiting", private=True, caution=MAYBE_MISSED))
    laptop.throw("55236")
    tablet.tap("Score 10 in Fives")
    tablet.sees(f"{MAYBE_MISSED} Score these?", ".sheet")
    expect(tablet.find(".sheet .dice")).to_have_accessible_name("5, 5, 2, 3, 6")
    tablet.tap("Yes, fill Fives")
    expect(tablet.control("Ann has 10 in Fives. Edit")).to_be_visible()


def test_a_question_puts_the_old_advice_away_and_a_box_then_asks_first(laptop, tablet):
    laptop.throw("55236")
    tablet.sees("Keep the fives")
    laptop.throw("55514", kept="55", doubt=Doubt.WEAK)
    tablet.sees("Not a throw")
    expect(tablet.find(".suggested, .sentence")).to_have_count(0)
    tablet.tap("Score 10 in Fives")
    tablet.sees("A throw is still in question. Score 5-5-6-3-2?", ".sheet")
    tablet.tap("Yes, fill Fives")
    expect(tablet.control("Ann has 10 in Fives. Edit")).to_be_visible()


def test_a_doubt_is_answered_in_one_tap_or_mended_die_by_die(laptop, tablet):
    laptop.throw("55236", doubt=Doubt.WEAK)
    tablet.sees(DOUBT, ".question")
    tablet.tap("Yes")
    tablet.sees_dice("55236", roll=1)

    laptop.throw("11111", doubt=Doubt.WEAK)
    tablet.tap("Not a throw")
    expect(tablet.find(".question")).to_have_count(0)

    laptop.throw("55442", kept="55", doubt=Doubt.WEAK)
    tablet.tap("Fix guess 5: 2, red", "1, black", "Fix guess 3: 4, green", "6, black")
    assert laptop.game["roll"] == 1
    tablet.tap("Yes")
    tablet.sees_dice("55641", roll=2)
    expect(tablet.find(".sheet, .question")).to_have_count(0)


def test_an_early_throw_waits_for_the_box_and_returns_with_undo(laptop, tablet):
    laptop.throw("55236")
    laptop.throw("11346")
    tablet.sees_dice("11346", roll=2)
    tablet.tap("Fix a die", "That was Bo's throw")
    tablet.sees("Waiting for Bo")
    tablet.sees_dice("55236", roll=1)

    tablet.tap("Score 10 in Fives")
    tablet.sees("Bo\u2019s turn")
    tablet.sees_dice("11346", roll=1)
    tablet.tap("Undo")
    tablet.sees("Waiting for Bo")
    tablet.tap("Discard the waiting throw")
    expect(tablet.find(".waiting")).to_have_count(0)


def test_passing_on_is_offered_for_one_throw_at_a_time(laptop, tablet):
    laptop.throw("55236")
    laptop.throw("11346")
    laptop.throw("22222", doubt=Doubt.WEAK)
    tablet.sees(DOUBT, ".question")
    expect(tablet.control("That was Bo's throw")).to_have_count(1)
    tablet.tap("That was Bo's throw")
    tablet.sees("Waiting for Bo")
    tablet.sees_dice("11346", roll=2)


def test_camera_and_tray_are_both_shown_when_they_disagree(laptop, tablet):
    laptop.throw("55236")
    laptop.throw("55246", source=Source.TRAY)
    expect(tablet.find(".choice .dice")).to_have_count(2)
    tablet.tap(tablet.find(".choice").filter(has_text="tray"))
    expect(tablet.find(".question")).to_have_count(0)
    assert sorted(laptop.game["faces"]) == [2, 4, 5, 5, 6]
