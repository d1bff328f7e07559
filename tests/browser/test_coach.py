"""The coach's reasons and lessons, and a computer to play against, by touch."""

from playwright.sync_api import expect

from tests.browser.laptop import GOOD_GAME
from tests.browser.test_layout import TABLETS, check_access, check_sizes
from tests.waiting import eventually

SMALL_PHONE = (375, 667)


def figures(tablet):
    """Each row of the comparison, as the best move's figure and the other's."""
    shown = [float(text) for text in tablet.find(".part strong").all_inner_texts()]
    return list(zip(shown[::2], shown[1::2], strict=True))


def test_tapping_the_advice_compares_it_with_any_other_move(laptop, tablet):
    laptop.roll("55236")
    options = {each["action"]: each for each in laptop.state()["advice"]["options"]}
    tablet.sees(options["Keep 5-5"]["why"], ".aside")
    tablet.tap(tablet.find("button.says"))
    tablet.sees("Keep 5-5-2", ".moves")
    *parts, together = figures(tablet)
    assert together == (313.8, 313.2) == tuple(round(sum(column), 1) for column in zip(*parts, strict=True))
    assert tablet.find(".part rect").evaluate_all("(bars) => bars.map((bar) => bar.matches('.ours'))") == [
        ours > theirs for ours, theirs in (*parts, together)
    ]
    check_sizes(tablet)
    check_access(tablet, ["dark", "light"])

    tablet.page.get_by_label("Compare with").select_option(label="Stop and score 10 in Fives")
    tablet.sees(options["Stop and score 10 in Fives"]["why"], ".comparison")
    assert figures(tablet)[0][1] == 10
    tablet.tap("Close", tablet.die(5))
    tablet.sees("Your pick. Keep one 6")
    tablet.tap(tablet.find("button.says"))
    tablet.sees("Keep one 6", ".moves")


def test_hints_after_a_slip_keep_quiet_until_one(laptop, tablet):
    tablet.tap(tablet.player("Ann"), "After a slip", "Close")
    laptop.roll("66612")
    tablet.tap(tablet.die(1))
    eventually(lambda: laptop.game["dice"][0]["held"])
    expect(tablet.find(".suggested, .option")).to_have_count(0)
    tablet.tap(tablet.die(4), tablet.die(5))
    tablet.sees("Your pick. Keep 1-2-6")
    expect(tablet.find(".slot.suggested")).to_have_count(3)

    laptop.roll("23456")
    expect(tablet.find(".option")).to_have_count(0)
    tablet.tap("Score 20 in Yarborough")
    tablet.sees("Ann, it was better to stop and score 30 in Straight.")
    check_sizes(tablet)
    tablet.tap("Take it back", "Score 30 in Straight, suggested")
    tablet.sees("Throw the dice")
    assert laptop.game["players"][0]["boxes"] == {"straight": 30}

    laptop.play(GOOD_GAME[0], ("66666", "sixes"))
    tablet.tap("Keep it")
    tablet.sees("Throw the dice")


def test_dice_that_are_only_still_held_are_no_pick_and_no_slip(laptop, tablet):
    laptop.start("Ann", hints=["mistakes"])
    laptop.roll("22134")
    laptop.post("/api/hold", version=laptop.state()["version"], dice=[0, 1])
    laptop.move("roll", faces=[2, 2, 6, 6, 6], hold=True)
    assert laptop.state()["advice"]["held"]["slip"]
    tablet.sees_dice("22666", roll=2)
    tablet.sees("Keep some dice and throw again")
    laptop.post("/api/hints", player=laptop.game["players"][0]["id"], hints="always")
    tablet.sees("Still held: 2-2. Costs")
    tablet.sees(laptop.state()["advice"]["options"][0]["reason"], ".sentence")
    tablet.tap(tablet.die(3), tablet.die(3))
    tablet.sees("Your pick. Keep 2-2")


def test_a_slip_in_the_very_last_box_is_shown_before_the_result(laptop, tablet):
    laptop.start("Ann", hints=["mistakes"])
    laptop.play(*(turn for turn in GOOD_GAME if turn[1] != "flush"))
    laptop.throw("22553")
    laptop.move("score", box="flush")
    expect(tablet.control("Take it back")).to_be_visible()
    tablet.sees("The last box")
    check_sizes(tablet, TABLETS)
    tablet.tap("Keep it")
    tablet.sees("Ann scores")


def test_a_whole_game_against_a_computer(laptop, tablet):
    laptop.computers.pace = 3600
    tablet.tap("Menu", "New game", "Remove Bo", "Add a computer")
    tablet.page.get_by_label("Strength of Robot").select_option(label="Perfect")
    tablet.tap("Start the game")
    expect(tablet.player("Robot")).to_be_visible()
    laptop.play(GOOD_GAME[0])
    tablet.sees("Robot picks up the dice.")
    laptop.computers.step()
    expect(tablet.find(".hold:disabled")).to_have_count(5)
    expect(tablet.find(".keypad, button .preview")).to_have_count(0)
    laptop.throw(GOOD_GAME[1][0])
    tablet.sees("Waiting for Ann")
    tablet.tap("Hurry up")
    tablet.sees_dice("", roll=1)
    tablet.sees("Ann\u2019s turn")
    tablet.tap("Score 8 in Deuces" + suggested(laptop, "deuces"))

    laptop.computers.pace = 0
    tablet.tap("Hurry up")
    tablet.sees("Robot scored")
    while not (game := eventually(lambda: persons_turn(laptop)))["over"]:
        laptop.play(next(turn for turn in GOOD_GAME if turn[1] not in game["players"][0]["boxes"]))
    assert [len(player["boxes"]) for player in game["players"]] == [15, 15]
    tablet.tap("Rematch")
    tablet.sees("Round 1 of 15")
    assert [player["computer"] for player in laptop.game["players"]] == [None, "perfect"]


def suggested(laptop, box):
    return ", suggested" * (laptop.state()["advice"]["options"][0].get("box") == box)


def persons_turn(laptop):
    game = laptop.game
    return game if game["over"] or game["turn"] == 0 else None


def test_a_last_turn_shows_one_chance_and_what_is_needed(laptop, tablet):
    for turn in (*GOOD_GAME[:13], GOOD_GAME[14]):
        laptop.play(turn, turn)
    laptop.play(("66553", "yarborough"))
    tablet.sees("26 to win, 25 to tie")
    laptop.roll("66112")
    chance = f"{eventually(lambda: laptop.state()['advice'])['options'][0]['chance']:.0%} to win"
    tablet.sees(chance, ".option.best")
    expect(tablet.player("Bo")).to_contain_text(chance)

    tablet.visit("settings")
    tablet.tap(tablet.page.get_by_role("switch", name="Show chances of winning"), "Game")
    tablet.sees("Best", ".option.best")
    tablet.sees("more likely to win", ".aside")
    expect(tablet.find(".chance")).to_have_count(0)


def test_a_costly_decision_is_tried_again_and_progress_is_charted(laptop, tablet):
    for hints in ("always", "off"):
        laptop.start("Zoë + Jo/Jo", hints=[hints])
        laptop.play(("33333", "treys"), *GOOD_GAME[:2], *GOOD_GAME[3:-1], ("12346", "kismet"))
    tablet.tap("Review")
    tablet.sees("On turn 1, there were")
    tablet.tap(tablet.control("Try it again").first, "Flush: 35")
    tablet.sees("Not quite.")
    tablet.tap("Try once more")
    check_sizes(tablet)
    check_access(tablet)
    tablet.tap("Kismet: 65")
    tablet.sees("You found it!")
    tablet.tap("Done")
    tablet.sees("it was better to score 65 in Kismet than to score 15 in Treys")

    tablet.tap("Progress")
    tablet.sees("Zoë + Jo/Jo: points given away")
    expect(tablet.find(".bar")).to_have_count(2)
    expect(tablet.find(".bar.marked")).to_have_count(1)
    check_sizes(tablet)
    check_access(tablet)


def test_the_score_to_beat_shows_on_a_phone_with_hints_off(laptop, tablet):
    laptop.start("Grandma Josephine", hints=["off"])
    laptop.play(*GOOD_GAME)
    laptop.start("Grandma Josephine")
    tablet.resize(SMALL_PHONE)
    expect(tablet.page.get_by_text("to beat 438")).to_be_visible()
    assert tablet.cut_off("header") == []
