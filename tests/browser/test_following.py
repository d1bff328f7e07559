"""What the page does with throws that it did not ask for: doubts, early throws and disagreements."""

import re

from playwright.sync_api import expect

from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.throw import Source

DOUBT = "A die is hard to read."


def test_a_remembered_die_and_a_guessed_count_look_so(laptop, tablet):
    laptop.throw("55236")
    laptop.throw("55514", kept="55")
    state = laptop.state()
    state["game"]["dice"][0]["remembered"] = state["game"]["roll_unsure"] = True
    tablet.page.route("**/api/table*", lambda route: route.fulfill(json=state))
    tablet.page.reload()
    expect(tablet.find(".slot.remembered")).to_have_accessible_name(re.compile("Die 1: 5.*out of view"))
    tablet.sees("Roll 2?", ".rolls")
    tablet.page.unroute_all(behavior="wait")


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
