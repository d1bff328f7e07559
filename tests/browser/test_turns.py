"""Rolling, holding, scoring and putting things right, with no camera."""

from playwright.sync_api import expect

from tests.browser.laptop import GOOD_GAME
from tests.waiting import eventually

# Any wait of under three seconds is over in a tenth of one.
HURRIED_TIMERS = """() => {
    const later = setTimeout;
    window.setTimeout = (work, ms, ...rest) => later(work, ms < 3000 ? Math.min(ms, 100) : ms, ...rest);
}"""


def test_five_taps_make_a_roll_and_one_more_scores_it(laptop, tablet):
    assert tablet.page.evaluate("isSecureContext") is False
    tablet.sees("Ann\u2019s turn")
    tablet.tap_in("556")
    tablet.tap("Erase the last die")
    tablet.tap_in("236")
    tablet.sees_dice("55236", roll=1)
    expect(tablet.find(".preview")).to_have_count(15)
    expect(tablet.find(".slot.suggested")).to_have_count(2)
    expect(tablet.control("Die 1: 5, red, suggested to keep")).to_be_visible()
    tablet.sees("Keep the fives", ".sentence")

    tablet.tap("Score 10 in Fives")
    tablet.sees("Bo\u2019s turn")
    expect(tablet.player("Ann").locator(".total")).to_have_text("10")
    tablet.sees("Ann scored 10 in Fives", ".news")
    tablet.tap("Undo")
    tablet.sees_dice("55236", roll=1)
    assert laptop.game["players"][0]["boxes"] == {}


def test_no_timer_decides_whether_the_new_dice_or_all_five_are_being_tapped_in(laptop, tablet):
    tablet.page.evaluate(HURRIED_TIMERS)
    laptop.roll("55536")
    tablet.tap("Hold")
    tablet.sees("Tap in 2 new")
    for digit in "55514":
        assert laptop.game["roll"] == 1
        tablet.tap_in(digit)
        tablet.page.wait_for_timeout(150)
    tablet.sees_dice("55514", roll=2)
    expect(tablet.find(".slot.held")).to_have_count(3)

    tablet.tap_in("2")
    expect(tablet.control("Done")).to_be_disabled()
    tablet.tap_in("2")
    tablet.tap("Done")
    tablet.sees_dice("55522", roll=3)
    tablet.tap("Undo")
    tablet.sees_dice("55514", roll=2)
    expect(tablet.find(".slot.held")).to_have_count(3)


def test_the_keypad_stays_when_a_roll_and_then_a_box_are_undone(laptop, tablet):
    laptop.play(("55512", "fives"))
    laptop.roll("12346")
    tablet.sees_dice("12346", roll=1)
    tablet.tap("Undo", "Undo")
    tablet.sees("Waiting for Bo")
    tablet.tap_in("55554")
    tablet.sees_dice("55554", roll=2)


def test_a_die_takes_two_taps_to_correct_and_the_roll_count_one(laptop, tablet):
    laptop.throw("55236", runners_up=(None, None, None, 4, None))
    tablet.tap("Fix a die")
    likeliest = tablet.find('[aria-label^="Die 4 shows"]').first
    expect(likeliest).to_have_accessible_name("Die 4 shows 4")
    tablet.tap(likeliest)
    tablet.sees_dice("55246", roll=1)
    tablet.tap("Roll 3")
    tablet.sees_dice("55246", roll=3)
    expect(tablet.find(".key:enabled")).to_have_count(0)


def test_a_zero_asks_first_and_never_about_other_dice(laptop, tablet):
    laptop.roll("55236")
    tablet.tap("Score 0 in Kismet", "Not yet", "Score 0 in Kismet")
    tablet.sees("Write a zero in Kismet?", ".sheet")
    laptop.throw("55555", kept="55")
    expect(tablet.find(".sheet")).to_have_count(0)
    assert laptop.game["players"][0]["boxes"] == {}

    tablet.tap("Score 0 in Aces", "Yes, fill Aces")
    expect(tablet.find(".points.zero")).to_have_count(1)
    assert laptop.game["players"][0]["boxes"] == {"aces": 0}


def test_a_further_kismet_lists_the_boxes_that_it_will_zero(laptop, tablet):
    laptop.start("Ann", "Bo", "Cy")
    laptop.play(("66666", "kismet"), ("11234", "aces"), ("22345", "deuces"))
    laptop.roll("44444")
    tablet.tap(tablet.find('[aria-label^="Score 20 in Fours"]'))
    expect(tablet.find(".losses li")).to_have_text(["Bo takes a zero in Deuces", "Cy takes a zero in Aces"])
    tablet.tap("Yes, fill Fours")
    expect(tablet.find(".points.zero")).to_have_text(["0penalty"] * 2)
    tablet.sees("Ann\u2019s turn")


def test_a_double_tap_acts_once_even_when_the_first_was_answered(laptop, tablet):
    laptop.play(*GOOD_GAME[:2])
    tablet.sees("Bo scored 8")
    version = laptop.state()["version"]
    x, y = tablet.center_of(tablet.control("Undo"))
    touch = tablet.page.context.new_cdp_session(tablet.page)
    first = tablet.page.evaluate("Date.now() / 1000")
    for moment in (first, first + 0.25):  # stamped, so that a busy machine cannot stretch the gap
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": moment})
        tablet.sees_dice("22221", roll=1)
    tablet.tap(tablet.die(1))  # answered after anything that the second tap sent
    eventually(lambda: laptop.game["dice"][0]["held"])
    assert laptop.state()["version"] == version + 1


def test_the_card_shows_pace_and_tiers_and_explains_itself(laptop, tablet):
    laptop.play(("66665", "sixes"), ("12345", "fives"))
    tablet.sees("Ann needs 39 for the 35 bonus")
    tablet.show_detail()
    expect(tablet.find(".tier")).to_have_text(["39 for +35", "47 for +55", "54 for +75"])
    expect(tablet.find(".sum small")).to_have_text(["+6", "\u221210"])
    tablet.tap("Flush")
    tablet.sees("scores 35 points", ".sheet")
    expect(tablet.find(".example .die")).to_have_count(5)
    tablet.tap("Close", "Bonus")
    tablet.sees("58 for +35 (at 63)", ".sheet")


def test_virtual_dice_roll_on_the_screen_and_keep_what_is_held(laptop, tablet):
    laptop.start("Ann", virtual=True)
    tablet.tap("Roll", tablet.die(1), tablet.die(4))
    tablet.sees("Roll 3 dice", ".roll")
    faces = laptop.game["faces"]
    for roll in (2, 3):
        tablet.tap("Roll")
        tablet.sees_dice("", roll)
        assert laptop.game["faces"][::3] == faces[::3]
    expect(tablet.control("Roll")).to_be_disabled()
    expect(tablet.find(".fix")).to_be_hidden()


def test_a_turn_can_be_played_by_keyboard(laptop, tablet):
    keyboard = tablet.page.keyboard
    keyboard.type("55236")
    tablet.sees("Keep the fives")
    kismet = tablet.control("Score 0 in Kismet")
    kismet.focus()
    keyboard.press("Enter")
    expect(tablet.find(".sheet")).to_be_focused()
    keyboard.press("Shift+Tab")
    expect(tablet.control("Not yet")).to_be_focused()
    keyboard.press("Escape")
    expect(kismet).to_be_focused()
    keyboard.press("Shift+Tab")
    keyboard.press("Shift+Tab")
    keyboard.press("Enter")
    expect(tablet.find("#caller")).to_have_text("Ann: 21 in Yarborough. Bo\u2019s turn.")
