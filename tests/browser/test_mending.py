"""What a pencil and an eraser can do: past turns, latecomers, bedtime, slips, and the record."""

from playwright.sync_api import expect

from tests.browser.laptop import GOOD_GAME
from tests.browser.tablet import PHONE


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
    tablet.sees("Bo is at the table already", "#toast")
    expect(tablet.player("Di")).to_be_visible()
    laptop.play(*GOOD_GAME[4:7])
    tablet.sees("Di\u2019s turn")
    tablet.sees("catching up")
    tablet.tap("Menu", "Finish early")
    tablet.sees("Bo would win, with 44 points.", ".sheet")
    tablet.tap("Finish the game")
    tablet.sees("Finished early", ".result")


def test_a_finished_game_is_opened_again_and_mended_and_a_leaver_is_marked(laptop, tablet):
    for turn in GOOD_GAME[:-1]:
        laptop.play(turn, turn)
    laptop.play(GOOD_GAME[-1])
    tablet.sees("Ann scored 65")
    tablet.tap(tablet.player("Ann"), "Leave the game…")
    tablet.sees("full, with 438, in the lead. Leaving gives up any win", ".sheet")
    tablet.tap("Leave the game")
    expect(tablet.player("Ann")).to_contain_text("left")
    laptop.play(("12345", "kismet"))
    laptop.start("Cy")
    tablet.visit("card/1")
    tablet.page.emulate_media(media="print")
    expect(tablet.page.get_by_text("Ann left the game, and so could not win.")).to_be_visible()
    expect(tablet.find(".totals .points")).to_have_text(["438left", "373"])
    tablet.page.emulate_media(media="screen")
    tablet.tap("Open to mend", "Bo has 0 in Kismet. Edit", "Move the dice to another box…", "30 in Straight")
    tablet.sees("2-3-4-5-6 goes to Kismet instead, for 0.", ".sheet")
    tablet.tap("Move the turn")
    expect(tablet.find(".points.edited")).to_have_count(2)


def test_held_dice_stay_held_and_the_keypad_takes_the_new_ones_or_all_five(laptop, tablet):
    laptop.roll("55536")
    tablet.tap(tablet.die(1), tablet.die(2), tablet.die(3))
    tablet.sees("Tap in 2 new", ".keypad")
    tablet.tap_in("14")
    tablet.sees_dice("55514", roll=2)
    expect(tablet.find(".slot.held")).to_have_count(3)
    tablet.page.keyboard.type("55522")  # by keys, so that a busy machine leaves no gap between them
    tablet.sees_dice("55522", roll=3)


def test_half_tapped_dice_outlast_an_edit_and_a_dropped_network_and_undo_clears_them_first(laptop, tablet):
    laptop.play(("55512", "fives"))
    tablet.sees("Bo\u2019s turn")
    tablet.tap_in("66")
    tablet.tap("Undo")
    expect(tablet.find(".slot .die.blank")).to_have_count(5)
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


def test_a_game_is_deleted_and_put_back_and_two_people_become_one(laptop, tablet):
    for name in ("Mun", "Mum"):
        laptop.start(name)
        laptop.play(*GOOD_GAME)
    tablet.visit("history")
    tablet.tap(tablet.control("Card").first, "Delete")
    tablet.sees("This game is deleted")
    tablet.tap("Past games")
    expect(tablet.find(".games li")).to_have_count(2)
    tablet.tap("Deleted", "Put it back")
    tablet.sees("No games here")
    tablet.tap("All", "Rename or merge people", "Mun", tablet.find(".sheet").get_by_text("Mum"), "Merge them")
    tablet.sees("Mun is now Mum", "#toast")
    tablet.tap("Back")
    expect(tablet.find(".figures tbody tr")).to_have_text(["Mum204384384382"])


def test_a_backup_is_taken_and_restored(laptop, tablet):
    tablet.visit("history")
    with tablet.page.expect_download() as backup:
        tablet.tap("Back up")
    picker = tablet.find("input[type=file]")
    picker.set_input_files({"name": "list.zip", "mimeType": "application/zip", "buffer": b"milk, eggs"})
    tablet.sees("not a Kismet Table backup", "#toast")
    picker.set_input_files(backup.value.path())
    tablet.sees("Added 0 games. Already here: 1 game.", ".sheet")


def test_the_list_keeps_its_place_and_resumes_the_game_that_was_tapped(laptop, tablet):
    for number in range(32):
        laptop.start(f"Player {number}")
    tablet.resize(PHONE)
    tablet.visit("history")
    expect(tablet.find(".games li")).to_have_count(30)
    oldest = tablet.find(".games li").filter(has_text="Player 0 ")
    tablet.tap("Older games", oldest.get_by_text("Card"))
    tablet.sees("Not finished yet")
    tablet.tap("Back")
    expect(oldest).to_be_in_viewport()
    expect(tablet.control("Older games")).to_have_count(0)
    laptop.start("Newcomer")
    tablet.tap(tablet.find(".games li").filter(has_text="Player 31 ").get_by_text("Resume"))
    tablet.sees("Player 31\u2019s turn")
