"""What a pencil and an eraser can do: past turns, latecomers, bedtime, and a lost answer."""

from playwright.sync_api import expect

from tests.browser.laptop import GOOD_GAME


def boxes(laptop):
    return [player["boxes"] for player in laptop.game["players"]]


def test_the_turns_are_listed_and_one_moves_while_the_others_play_on(laptop, tablet):
    laptop.throw("55136")
    laptop.throw("55522", kept="55", picture=7)
    laptop.move("score", box="fives")
    laptop.roll("12346")
    tablet.sees_dice("12346", roll=1)
    tablet.tap("Menu", "The turns so far")
    expect(tablet.find(".played li")).to_contain_text(["Bo is rolling", "Ann 15 in Fives"])
    expect(tablet.find(".rolled .kept")).to_have_count(2)
    tablet.tap("Picture of roll 2")
    tablet.sees("no longer kept", ".sheet")
    tablet.tap("Close", "Move", "39 in Full House Same Color")
    tablet.sees("Ann's total goes from 15 to 39.", ".sheet")
    tablet.tap("Move the turn")
    tablet.sees("39 in Full House Same Color", ".played")
    tablet.tap("Game")
    tablet.sees_dice("12346", roll=1)
    tablet.tap("Undo")
    tablet.sees("Took back: Ann's 5-5-5-2-2 moved from Fives", "#toast")
    tablet.tap("Menu")
    assert tablet.find("#toast p").count() == 0
    tablet.tap("Close")
    assert boxes(laptop) == [{"fives": 15}, {}]


def test_a_latecomer_catches_up_and_the_game_ends_at_bedtime(laptop, tablet):
    laptop.play(*GOOD_GAME[:4])
    tablet.tap("Menu", "Seat a latecomer")
    for name in ("bo", "Di"):
        tablet.page.get_by_label("Name").fill(name)
        tablet.tap("Join")
    tablet.sees("has a seat already", "#toast")
    expect(tablet.player("Di")).to_be_visible()
    laptop.play(*GOOD_GAME[4:7])
    tablet.sees("Di\u2019s turn")
    tablet.sees("catching up")
    tablet.tap("Menu", "Finish early")
    tablet.sees("Bo would win, with 44 points.", ".sheet")
    tablet.tap("Finish the game")
    tablet.sees("Bo wins", ".result")


def test_a_player_leaves_and_comes_back(laptop, tablet):
    laptop.play(GOOD_GAME[0])
    tablet.tap(tablet.player("Ann"), "Leave the game…", "Leave the game")
    tablet.tap("Ann, 3, left", "Come back")
    expect(tablet.control("Ann, 3")).to_be_visible()


def test_half_tapped_dice_outlast_an_edit_and_a_dropped_network_and_undo_clears_them_first(laptop, tablet):
    laptop.play(("55512", "fives"))
    tablet.sees("Bo\u2019s turn")
    tablet.tap_in("66")
    tablet.tap("Undo")
    tablet.sees("Ann scored 15")
    tablet.tap_in("12")
    laptop.move("edit", player=1, box="fives", points=20)
    expect(tablet.find(".points.edited")).to_be_visible()
    tablet.page.context.set_offline(True)
    tablet.tap_in("346")
    tablet.sees("did not answer", "#toast")
    tablet.page.context.set_offline(False)
    tablet.sees_dice("12346", roll=1)
    assert boxes(laptop) == [{"fives": 20}, {}]


def test_a_move_whose_answer_was_lost_is_not_called_a_failure(laptop, tablet):
    def lose_the_answer(route):
        route.fetch(
            url=f"http://127.0.0.1:{laptop.port}/api/moves",
            headers={"Receipt": route.request.headers["receipt"]},
        )
        route.abort()

    laptop.roll("55512")
    tablet.sees_dice("55512", roll=1)
    tablet.page.route("**/api/moves", lose_the_answer)
    tablet.tap("Undo")
    expect(tablet.find("#toast")).to_have_text("Took back: Ann rolled 5-5-5-2-1.")
