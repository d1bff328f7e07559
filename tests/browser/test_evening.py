"""Starting games, changing them as life happens, and the family's record of them."""

import csv
import json

from playwright.sync_api import expect

from tests.browser.laptop import GOOD_GAME
from tests.browser.tablet import PORTRAIT
from tests.waiting import eventually

MARKUP = "<img src=x onerror=alert(1)>"


def names(laptop):
    return [player["name"] for player in laptop.game["players"]]


def play_to_the_end(laptop):
    """Ann and Bo throw alike until the Kismet box, which Ann alone makes."""
    for turn in GOOD_GAME[:-1]:
        laptop.play(turn, turn)
    laptop.play(GOOD_GAME[-1], ("12345", "kismet"))


def test_a_first_game_is_set_up_and_its_players_are_remembered(laptop, new_tablet):
    tablet = new_tablet().join(laptop)
    expect(tablet.control("Start the game")).to_be_disabled()
    field = tablet.page.get_by_label("Player\u2019s name")
    for name in ("Ann", MARKUP, "Zoë 🎲"):
        field.fill(name)
        tablet.tap("Add")
    tablet.tap("Zoë 🎲 starts", f"Move {MARKUP} up")
    tablet.page.get_by_label("Hints for Ann").select_option("Hints off")
    tablet.tap("House rules None", tablet.page.get_by_role("switch", name="Small Straight"))
    field.fill("x" * 41)
    tablet.tap("Start the game")
    tablet.sees("up to 40 characters", "#toast")
    field.fill("Di")
    tablet.tap("Start the game")

    expect(tablet.find(".standing .called")).to_contain_text(["Zoë 🎲", MARKUP, "Ann", "Di"])
    expect(tablet.find(".line.entry")).to_have_count(16)
    tablet.sees("Working out the best moves")

    laptop.start("Ed")
    tablet.sees("Ed\u2019s turn")
    tablet.tap("Menu", "New game", "Ann", "Remove Ed", "On the screen", "Start the game")
    tablet.sees("Tap Roll to throw the dice.")
    assert [(player["name"], player["hints"]) for player in laptop.game["players"]] == [("Ann", "off")]


def test_a_box_is_edited_and_the_history_shows_it(laptop, tablet):
    laptop.play(("55512", "fives"))
    tablet.tap("Ann has 15 in Fives. Edit")
    expect(tablet.find(".numbers button")).to_have_text(["0", "5", "10", "15", "20", "25"])
    laptop.roll("12345")  # Bo plays on meanwhile
    tablet.find(".preview").first.wait_for()
    tablet.tap("20")
    expect(tablet.find(".points.edited")).to_have_text("20edited")
    tablet.tap("Menu", "Past games")
    tablet.sees("edited", ".games")
    tablet.tap("Card")
    tablet.sees("Ann's Fives changed from 15 to 20.")


def test_players_are_renamed_take_the_turn_and_leave(laptop, tablet):
    laptop.start("Ann", "Bo", "Cy")
    tablet.tap(tablet.player("Cy"))
    tablet.page.get_by_label("Name").fill("Cyril")
    laptop.roll("12345")  # a redraw must not lose what was typed
    tablet.find(".preview").first.wait_for()
    tablet.tap("Rename", tablet.player("Cyril"), "Give them the turn")
    tablet.sees("Cyril\u2019s turn")
    tablet.tap(tablet.player("Cyril"), "Leave the game…", "Leave the game")
    tablet.sees("Ann\u2019s turn")
    expect(tablet.player("Cyril")).to_contain_text("left")


def test_the_end_of_a_game_can_be_undone_reviewed_and_played_again(laptop, tablet):
    play_to_the_end(laptop)
    tablet.sees("Ann wins!")
    tablet.tap("Undo", tablet.find(".preview"), "Yes, fill Kismet", "Review")
    expect(tablet.find(".chart .trace")).to_have_count(2)
    terms = tablet.find(".terms").first.locator("dd").all_inner_texts()
    par, *others, total = (float(term.replace("\u2212", "-")) for term in terms)
    assert (par, total) == (315.0, 438)
    assert abs(par + sum(others) - total) < 0.001
    tablet.sees("Luckiest roll")
    tablet.sees("Worth another look")

    tablet.tap("Game", "Rematch")
    tablet.sees("Round 1 of 15")
    assert names(laptop) == ["Ann", "Bo"]


def test_a_solo_player_has_a_best_score_to_beat(laptop, tablet):
    laptop.start("Ann")
    laptop.play(*GOOD_GAME[:-1], ("12345", "kismet"))
    tablet.sees("Ann scores 373!")
    tablet.tap("Rematch")
    tablet.sees("to beat 373")
    laptop.play(*GOOD_GAME)
    tablet.sees("A new best! The old one was 373.")
    tablet.tap("Review")
    tablet.sees("Where the total was heading")


def test_the_record_is_kept_and_exported_and_an_old_game_resumes(laptop, tablet):
    play_to_the_end(laptop)
    laptop.start("Cy", MARKUP)
    laptop.play(GOOD_GAME[0])
    laptop.start("Di")
    tablet.tap("Menu", "Past games")
    ann = tablet.find(".figures tr").filter(has_text="Ann")
    expect(ann.locator("td")).to_have_text(["1", "1", "438", "438", "\u2013", "1"])

    with tablet.page.expect_download() as spreadsheet:
        tablet.tap("Spreadsheet (CSV)")
    assert any("438" in row for row in csv.reader(spreadsheet.value.path().read_text("utf-8").splitlines()))
    with tablet.page.expect_download() as everything:
        tablet.tap("For programs (JSON)")
    assert json.loads(everything.value.path().read_bytes())

    tablet.tap(tablet.find(".games li").filter(has_text=MARKUP).get_by_text("Resume"))
    tablet.sees(f"{MARKUP}\u2019s turn")
    assert laptop.game["players"][0]["boxes"] == {"aces": 3}


def test_a_card_prints_on_one_page_without_its_buttons(laptop, tablet):
    play_to_the_end(laptop)
    tablet.resize(PORTRAIT)
    tablet.tap("Menu", "Print this card")
    expect(tablet.find(".sum .points")).to_have_text(["71", "71", "55", "55", "126", "126"])
    expect(tablet.find(".totals .points")).to_have_text(["438", "373"])
    tablet.page.evaluate("window.print = () => { window.printed = true; }; window.printed = false")
    tablet.tap("Print")
    eventually(lambda: tablet.page.evaluate("window.printed"))
    tablet.page.emulate_media(media="print")
    expect(tablet.control("Print")).to_be_hidden()
    assert b"/Count 1\n" in tablet.page.pdf(format="Letter")


def test_the_odds_follow_the_house_rules(tablet):
    tablet.tap("Menu", "Help and odds")
    two_pair = tablet.find(".figures tr").filter(has_text="Two Pair").locator("td").first
    expect(two_pair).to_have_text(f"{576 / 7776:.2%}")
    tablet.tap(tablet.page.get_by_role("switch", name="two pair"))
    expect(two_pair).to_have_text(f"{2256 / 7776:.2%}")


def test_help_teaches_the_game_under_the_rules_in_play(laptop, tablet):
    laptop.start("Ann", rules=["flat-bonus", "no-penalty"])
    tablet.sees("Ann\u2019s turn")
    expect(tablet.find(".standing")).to_have_count(1)
    tablet.tap("Menu", "Help and odds")
    for lesson in (
        "a bonus: 35 points from 63. ",
        "It costs the others nothing",
        "Five alike. Sum of the dice + 50.",
    ):
        tablet.sees(lesson)


def test_a_new_game_knows_its_people_and_outlasts_a_look_at_help(laptop, tablet):
    laptop.start("Mum", hints=["off"])
    laptop.start("Ann")
    expect(tablet.find(".standing")).to_have_count(1)
    tablet.tap("Menu", "New game")
    expect(tablet.page.get_by_role("switch")).to_have_count(0)
    for name in ("mum", "ANN"):
        tablet.page.get_by_label("Player\u2019s name").fill(name)
        tablet.tap("Add")
    tablet.sees("Ann is at the table already", "#toast")
    tablet.page.get_by_label("Player\u2019s name").fill("Di")
    tablet.tap("Add a computer", "Menu", "Help and odds", "Menu", "New game", "Start the game")
    tablet.sees("Round 1")
    assert [(each["name"], each["hints"], each["computer"]) for each in laptop.game["players"]] == [
        ("Ann", "always", None),
        ("Mum", "off", None),
        ("Robot", "off", "good"),
        ("Di", "always", None),
    ]
