"""The family's years by touch: the home, a person's page, the ending, paper games and past games."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.laptop import GOOD_GAME
from tests.waiting import eventually

SHEET = "Date;Ann;Jörg;小明\n03.04.2019;312;287;-\n05.04.2019;250;301;296\n01.02.2020;330;-;240\n"


@pytest.fixture
def years(laptop):
    answer = laptop.app.test_client().post("/api/import?dates=dmy", data=SHEET, content_type="text/csv")
    assert answer.json["games"] == 3


def check_screen(tablet):
    tablet.check_sizes()
    tablet.check_access(["dark", "light"])
    assert tablet.cut_off() == []


def seating(laptop):
    return [player["name"] for player in (laptop.game or {}).get("players", [])]


def test_the_page_opens_on_the_standings_and_the_same_players_start_in_turn(laptop, years, new_tablet):
    tablet = new_tablet().join(laptop)
    tablet.sees("Last game, Feb 1, 2020")
    tablet.sees("Ann wins!", ".welcome")
    tablet.sees("2 wins", ".league li:first-child")
    tablet.sees("330", ".book")
    check_screen(tablet)
    tablet.page.get_by_label("Another year").select_option(label="2019")
    expect(tablet.find(".league .leads")).to_have_count(2)
    tablet.tap("Tonight")
    tablet.sees("No games yet.")
    tablet.tap("Same players")
    eventually(lambda: seating(laptop) == ["小明", "Ann"])
    expect(tablet.find(".welcome")).to_have_count(0)

    laptop.play(GOOD_GAME[0])
    laptop.move("finish")
    tablet.sees("小明 wins!", ".result")
    tablet.page.reload()
    tablet.sees("It is Ann\u2019s turn to start.")
    laptop.start("Di", virtual=True)
    laptop.play(GOOD_GAME[0])
    laptop.move("finish")
    tablet.visit("home")
    tablet.page.get_by_label("Which dice").select_option(label="On screen")
    expect(tablet.find(".league .member")).to_have_text(["Di"])


def test_a_persons_page_opens_with_their_best_game(laptop, years, tablet):
    laptop.start("Ann", hints=["always"])
    laptop.play(*GOOD_GAME)
    tablet.tap("Menu", "Standings", "All time", tablet.find(".league a").first)
    tablet.sees("Best game 438", ".portrait")
    expect(tablet.page.get_by_role("img", name="Between 250 and 438")).to_be_visible()
    expect(tablet.find(".bar.marked")).to_have_count(1)
    assert tablet.find("main h2").all_inner_texts()[:3] == [
        "Best game 438",
        "Scores over time",
        "Points given away",
    ]
    check_screen(tablet)
    tablet.tap("See that game")
    tablet.sees("Ann scores 438!")


def test_an_ending_is_told_saved_as_a_picture_and_played_again(laptop, years, tablet):
    laptop.start("Jörg", "小明")
    tablet.sees("小明")
    for faces, box in GOOD_GAME:
        laptop.play((faces, box), ("12346" if box == "kismet" else faces, box))
    tablet.sees("Jörg wins!By 65 points.")
    tablet.sees("Highest score: Jörg, with 438. The old record was 330.", ".memories")
    expect(tablet.find(".memories ul li:not(.record)")).to_have_count(3)
    tablet.sees("Total438373", ".card")
    check_screen(tablet)
    tablet.tap("Picture")
    with tablet.page.expect_download() as saved:
        tablet.tap("Save")
    picture = Image.open(io.BytesIO(saved.value.path().read_bytes())).convert("RGB")
    assert picture.width == 1080 < picture.height
    assert (255, 200, 69) in {picture.getpixel((700, y)) for y in range(picture.height)}  # the winner's gold
    tablet.tap("Close", "Rematch")
    eventually(lambda: seating(laptop) == ["小明", "Jörg"])


def test_a_game_finished_before_any_box_has_no_winner(laptop, tablet):
    laptop.move("finish")
    tablet.sees("No game this time")
    expect(tablet.find(".podium")).to_have_count(0)


def test_a_paper_game_is_added_and_corrected(laptop, tablet):
    fill = lambda label, text: tablet.page.get_by_label(label, exact=True).fill(text)  # noqa: E731
    tablet.tap("Menu", "Past games", "Add a paper game", "Ann")
    fill("Date", "2019-12-26")
    fill("Total of player 1", "312")
    fill("Name of player 2", "<b>Oma</b>")
    fill("Total of player 2", "2870")
    tablet.tap("Add this game")
    tablet.sees("A total is a whole number", "#toast")
    fill("Total of player 2", "287")
    tablet.tap("Add this game")
    tablet.sees("Ann 312<b>Oma</b> 287", ".games")
    expect(tablet.page.get_by_label("Total of player 1")).to_have_value("")
    check_screen(tablet)
    tablet.tap("Correct")
    tablet.sees("Save the changes")
    fill("Total of player 1", "213")
    tablet.tap("Save the changes")
    tablet.sees("Dec 26, 2019 · on paper")
    tablet.sees("<b>Oma</b> 287", ".finish.won")
    assert seating(laptop) == ["Ann", "Bo"]


def test_a_spreadsheet_is_looked_at_before_it_is_added(laptop, tablet):
    def choose(text):
        file = {"name": "old.csv", "mimeType": "text/csv", "buffer": text.encode()}
        tablet.find("input[type=file]").set_input_files(file)

    tablet.tap("Menu", "Past games", "Bring in a spreadsheet")
    tablet.sees("Years of score sheets?")
    choose(SHEET)
    tablet.sees("“03.04.2019”) could be")
    tablet.tap("Day first")
    tablet.sees("3 games to add")
    assert tablet.find(".chips .fresh strong").all_inner_texts() == ["Jörg", "小明"]
    check_screen(tablet)
    assert laptop.app.test_client().get("/api/season").json["games"] == 0
    tablet.tap("Add them")
    tablet.sees("3 games added")
    choose(SHEET.replace("01.02", "21.02").replace("330", "33o"))
    tablet.sees("B4 (“33o”)")


def test_past_games_say_what_they_are_even_when_a_request_fails(laptop, years, tablet):
    laptop.play(GOOD_GAME[0])
    laptop.move("finish")
    laptop.post(f"/api/games/{laptop.game['id']}/demo", demo=True)
    tablet.tap("Menu", "Past games")
    tablet.sees("finished early · not in the records")
    expect(tablet.find(".games")).not_to_contain_text("demo")
    check_screen(tablet)
    tablet.page.get_by_label("Which year").select_option(label="2019")
    expect(tablet.find(".games li")).to_have_count(2)
    tablet.page.route("**/api/games?shelf=deleted*", lambda route: route.abort(), times=1)
    tablet.tap("Deleted")
    tablet.sees("did not answer")
    expect(tablet.find(".games li")).to_have_count(0)
    tablet.tap("Try again")
    tablet.sees("No games here.")


def test_the_game_being_played_leaves_the_table_only_after_a_question(laptop, tablet):
    laptop.play(GOOD_GAME[0])
    laptop.start("Cy", "Di")
    tablet.tap("Menu", "Past games", tablet.control("Resume").last)
    tablet.sees("The game of Cy and Di leaves the table")
    tablet.tap("Keep playing")
    assert seating(laptop) == ["Cy", "Di"]
    tablet.tap(tablet.control("Resume").last, "Change")
    expect(tablet.player("Ann")).to_be_visible()
    tablet.visit("card/1")
    tablet.tap("Delete")
    tablet.sees("The game of Ann and Bo leaves the table")
    tablet.tap("Delete it")
    tablet.sees("This game is deleted")
    tablet.tap("Put it back")
    expect(tablet.control("Resume")).to_be_visible()


def test_the_list_keeps_its_place(laptop, tablet):
    rows = "".join(f"2019-01-01,{200 + game}\n" for game in range(40))
    laptop.app.test_client().post("/api/import", data=f"Date,Ann\n{rows}", content_type="text/csv")
    tablet.tap("Menu", "Past games", "Older games")
    expect(tablet.find(".games li")).to_have_count(41)
    tablet.tap(tablet.find(".games a").last, "Past games")
    expect(tablet.find(".games a").last).to_be_in_viewport()


def test_a_card_prints_on_one_page_without_its_buttons(laptop, tablet):
    laptop.start("Ann")
    laptop.play(*GOOD_GAME)
    tablet.visit(f"card/{laptop.game['id']}")
    tablet.sees("Ann scores 438!", ".screen")
    tablet.page.emulate_media(media="print")
    expect(tablet.find(".button:visible")).to_have_count(0)
    assert tablet.page.pdf().count(b"/Type /Page\n") == 1


def test_from_a_home_screen_there_is_no_link_to_a_dead_end(laptop, tablet):
    tablet.visit("history")
    with tablet.page.expect_download() as saved:
        tablet.tap("Spreadsheet (CSV)")
    assert "Ann" in saved.value.path().read_text("utf-8-sig")
    tablet.page.evaluate("navigator.standalone = true")
    laptop.play(GOOD_GAME[0])
    laptop.move("finish")
    expect(tablet.find("a[download]")).to_have_count(0)
    tablet.tap("Spreadsheet (CSV)")
    tablet.sees("in Safari", ".sheet")
    tablet.tap("Close", "Game", "Picture")
    tablet.sees("Touch and hold the picture")
    expect(tablet.find("a[download]")).to_have_count(0)
