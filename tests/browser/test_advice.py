"""The advice, its reasons, slips, and a computer to play against, by touch."""

from playwright.sync_api import expect

from tests.browser.laptop import GOOD_GAME
from tests.waiting import eventually


def figures(tablet):
    """Each row of the comparison, as the best move's figure and the other's."""
    shown = [float(text) for text in tablet.find(".part strong").all_inner_texts()]
    return list(zip(shown[::2], shown[1::2], strict=True))


def test_why_compares_the_advice_with_any_other_move(laptop, tablet):
    laptop.roll("55236")
    options = {each["action"]: each for each in laptop.state()["advice"]["options"]}
    tablet.tap("Why?")
    tablet.sees(options["Keep 5-5"]["reason"], ".sheet")
    tablet.sees("Keep 5-5-2", ".moves")
    *parts, together = figures(tablet)
    assert together == (313.8, 313.2) == tuple(round(sum(column), 1) for column in zip(*parts, strict=True))
    assert tablet.find(".part rect").evaluate_all("(bars) => bars.map((bar) => bar.matches('.ours'))") == [
        ours > theirs for ours, theirs in (*parts, together)
    ]
    tablet.check_sizes()
    tablet.check_access(["dark"], within="#sheet")

    tablet.page.get_by_label("Compare with").select_option(label="Stop and score 10 in Fives")
    tablet.sees(options["Stop and score 10 in Fives"]["why"], ".comparison")
    assert figures(tablet)[0][1] == 10
    tablet.tap("Close", tablet.die(5))
    eventually(
        lambda: tablet.page.evaluate(
            "import('/static/js/live.js').then(({ live }) => live.state.advice.held)"
        )
    )
    tablet.tap("Why?")
    tablet.sees("Keep one 6", ".moves")


def test_the_detailed_view_is_one_devices_and_shows_any_holds_odds_and_cost(laptop, tablet, new_tablet):
    laptop.roll("55236")
    tablet.tap("Why?", tablet.page.get_by_role("switch", name="Detailed view"))
    tablet.page.reload()
    expect(tablet.find(".chance")).to_have_count(2)
    tablet.tap(tablet.die(3), tablet.die(5))
    tapped = next(option for option in laptop.state()["advice"]["options"] if option.get("hold") == [2, 6])
    tablet.sees(f"Your pick. {tapped['reason']}", ".sentence")
    tablet.sees(tapped["cost_text"], ".aside")
    tablet.tap(tablet.find(".option.best"))
    expect(tablet.find(".slot.held.suggested")).to_have_count(2)
    phone = new_tablet().join(laptop)
    phone.sees("Keep the fives")
    expect(phone.find(".option, .forecast")).to_have_count(0)

    laptop.roll("23456")
    laptop.move("count", roll=3)
    tablet.sees_dice("23456", roll=3)
    tablet.tap(tablet.find(".option").filter(has_text="Yarborough"))
    tablet.sees("Your pick. Score 20 in Yarborough", ".sentence")
    assert laptop.game["players"][0]["boxes"] == {}
    tablet.tap(tablet.find(".option.scores"))
    tablet.sees("Ann scored 20 in Yarborough")


def test_hints_are_per_player(laptop, tablet):
    laptop.start("Ann", "Bo", hints=["request", "off"])
    laptop.roll("55236")
    expect(tablet.control("Hint")).to_be_visible()
    expect(tablet.find(".suggested")).to_have_count(0)
    tablet.tap("Hint")
    tablet.sees("Keep the fives")

    tablet.tap("Score 10 in Fives")
    tablet.sees("Bo\u2019s turn")
    laptop.roll("66666")
    tablet.sees_dice("66666", roll=1)
    expect(tablet.find(".suggested, .coach .button")).to_have_count(0)
    tablet.tap(tablet.player("Bo"), "Always", "Close")
    expect(tablet.control("Score 80 in Kismet, suggested")).to_be_visible()


def test_hints_after_a_slip_keep_quiet_until_one(laptop, tablet):
    tablet.tap(tablet.player("Ann"), "After a slip", "Close")
    laptop.roll("66612")
    tablet.tap(tablet.die(1))
    eventually(lambda: laptop.game["dice"][0]["held"])
    expect(tablet.find(".suggested, .option")).to_have_count(0)
    tablet.tap(tablet.die(4), tablet.die(5))
    tablet.sees("Keep the sixes")
    expect(tablet.find(".slot.suggested")).to_have_count(3)

    laptop.roll("23456")
    tablet.sees("Throw again, or pick a box")
    tablet.tap("Score 20 in Yarborough")
    tablet.sees("Ann, it was better to stop and score 30 in Straight.")
    tablet.check_sizes()
    tablet.tap("Take it back", "Score 30 in Straight, suggested")
    tablet.sees("Ann scored 30")
    assert laptop.game["players"][0]["boxes"] == {"straight": 30}


def test_taking_a_slip_back_leads_to_the_move_that_was_named(laptop, tablet):
    laptop.start("Ann", "Bo", hints=["mistakes", "off"])
    laptop.play(("66661", "aces"))  # as a first roll, these dice would be held
    tablet.sees("it was better to score 24 in Sixes")
    tablet.tap("Take it back")
    tablet.sees("Score Sixes, 24", ".sentence")


def test_a_slip_hides_no_computers_turn_and_stands_on_every_device(laptop, tablet, new_tablet):
    laptop.computers.pace = 3600
    laptop.start("Ann", "Robot", hints=["mistakes", "off"], computers=[None, "easy"])
    phone = new_tablet().join(laptop)
    laptop.play(("66666", "aces"))
    tablet.sees("Robot picks up the dice.")
    laptop.computers.step()
    expect(tablet.find("button.slot")).to_have_count(5)
    expect(tablet.control("Hurry up")).to_be_visible()
    phone.sees("it was better")
    tablet.tap("Let it stand")
    expect(phone.find(".slip")).to_have_count(0)
    laptop.computers.step()
    assert laptop.state()["coach"]["slip"] is None
    assert laptop.game["players"][0]["boxes"] == {"aces": 0}


def test_dice_that_are_only_still_held_are_no_pick_and_no_slip(laptop, tablet):
    laptop.start("Ann", hints=["mistakes"])
    laptop.roll("22134")
    laptop.post("/api/hold", version=laptop.state()["version"], dice=[0, 1])
    laptop.move("roll", faces=[2, 2, 6, 6, 6], hold=True)
    assert laptop.state()["advice"]["held"]["slip"]
    tablet.sees_dice("22666", roll=2)
    tablet.sees("Throw again, or pick a box")
    tablet.show_detail()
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
    tablet.check_sizes()
    tablet.tap("Let it stand")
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
    expect(tablet.find(".slot:disabled")).to_have_count(5)
    expect(tablet.find(".keypad, button .preview")).to_have_count(0)
    laptop.throw(GOOD_GAME[1][0])
    tablet.sees("Waiting for Ann")
    tablet.tap("Hurry up")
    tablet.sees_dice("", roll=1)
    tablet.sees("Ann\u2019s turn")
    tablet.tap("Score 8 in Deuces" + suggested(laptop, "deuces"))

    tablet.tap("Hurry up")
    tablet.sees("Robot scored")
    laptop.computers.pace = 0
    while not (game := eventually(lambda: persons_turn(laptop)))["over"]:
        laptop.play(next(turn for turn in GOOD_GAME if turn[1] not in game["players"][0]["boxes"]))
    assert [len(player["boxes"]) for player in game["players"]] == [15, 15]
    expect(tablet.find(".result")).to_be_visible()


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
    tablet.show_detail()
    laptop.roll("66112")
    chance = f"{eventually(lambda: laptop.state()['advice'])['options'][0]['chance']:.0%} to win"
    tablet.sees(chance, ".option.best")
    expect(tablet.player("Bo")).to_contain_text(chance.split()[0])

    tablet.visit("settings")
    tablet.tap(tablet.page.get_by_role("switch", name="Show chances of winning"), "Game")
    tablet.sees("Best", ".option.best")
    tablet.sees("more likely to win", ".aside")
    expect(tablet.find(".chance")).to_have_count(0)
