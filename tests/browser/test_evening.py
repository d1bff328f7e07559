"""Starting games, and changing them as life happens."""

from playwright.sync_api import expect

from tests.browser.laptop import GOOD_GAME
from tests.browser.tablet import SMALL_PHONE

MARKUP = "<img src=x onerror=alert(1)>"


def names(laptop):
    return [player["name"] for player in laptop.game["players"]]


def test_a_first_game_is_set_up_and_its_players_are_remembered(laptop, new_tablet):
    tablet = new_tablet().join(laptop)
    expect(tablet.control("Start the game")).to_be_disabled()
    field = tablet.page.get_by_label("Player\u2019s name")
    for name in ("Ann", MARKUP, "Zoë 🎲"):
        field.fill(name)
        tablet.tap("Add")
        tablet.sees(name, ".seats")
    tablet.tap("Zoë 🎲 starts", f"Move {MARKUP} up")
    tablet.page.get_by_label("Hints for Ann").select_option("Hints off")
    tablet.tap("House rules None", tablet.page.get_by_role("switch", name="Small Straight"))
    field.fill("x" * 41)
    tablet.tap("Start the game")
    tablet.sees("40 characters", "#toast")
    field.fill("Di")
    tablet.tap("Start the game")

    expect(tablet.control(f"{MARKUP}, 0")).to_be_visible()
    assert names(laptop) == ["Zoë 🎲", MARKUP, "Ann", "Di"]
    expect(tablet.find(".line.entry")).to_have_count(16)
    laptop.roll("12345")
    tablet.sees("Working out the best moves")

    laptop.start("Ed")
    tablet.sees("Ed\u2019s turn")
    tablet.tap("Menu", "New game", "Ann", "Remove Ed", "On the screen", "Start the game")
    tablet.sees("Tap Roll", ".sentence")
    assert [(player["name"], player["hints"]) for player in laptop.game["players"]] == [("Ann", "off")]


def test_a_box_is_edited_and_the_history_shows_it(laptop, tablet):
    laptop.play(("55512", "fives"))
    tablet.tap("Ann has 15 in Fives. Edit")
    expect(tablet.find(".numbers button")).to_have_text(["0", "5", "10", "15", "20", "25"])
    laptop.roll("12345")  # Bo plays on meanwhile
    tablet.find(".preview").first.wait_for()
    tablet.tap("20")
    expect(tablet.find(".points.edited")).to_have_text("20edited")
    tablet.tap("Menu", "Print this card")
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
    expect(tablet.control("Cyril, 0, left")).to_be_visible()


def test_a_solo_player_has_a_best_score_to_beat(laptop, tablet):
    laptop.start("Ann")
    laptop.play(*GOOD_GAME)
    laptop.start("Ann")
    tablet.resize(SMALL_PHONE)
    expect(tablet.page.get_by_text("to beat 438")).to_be_visible()
    assert tablet.cut_off("header") == []


def test_a_person_picks_a_color_and_an_emoji_and_keeps_them_in_any_seat(laptop, tablet):
    offered = laptop.app.test_client().get("/api/setup").json["looks"]
    color, emoji = offered["colors"][-1], offered["emoji"][-1]
    tablet.tap(tablet.player("Bo"), "Color and emoji…", color, emoji)
    tablet.check_sizes()
    tablet.check_access(within="#sheet")
    laptop.start("Bo", "Cy", "Ann")
    expect(tablet.find(f".whose .token.tint-{color}")).to_have_text(emoji)
    assert len(set(tablet.find(".standing .token").all_inner_texts())) == 3


def test_a_planned_game_outlasts_a_reload_and_follows_its_people(laptop, tablet):
    def seats(*wanted):
        expect(tablet.find(".seat strong")).to_have_text(wanted)

    for name in ("Mum", "Mun"):
        laptop.start(name)
        laptop.play(GOOD_GAME[0])
    laptop.start("Ann", "Bo", "Cy")
    tablet.sees("Cy")
    tablet.tap("Menu", "New game", "Mun", "Remove Cy")
    tablet.page.get_by_label("Player\u2019s name").fill("Ed")
    tablet.page.reload()
    seats("Ann", "Bo", "Mun")
    expect(tablet.page.get_by_label("Player\u2019s name")).to_have_value("Ed")

    laptop.move("join", name="Di")
    laptop.move("leave", player=2)
    seats("Ann", "Mun", "Di")
    tablet.visit("table")
    laptop.post("/api/people/rename", name="Mun", to="Mum", merge=True)
    tablet.tap("Menu", "New game")
    seats("Ann", "Mum", "Di")
    tablet.tap("Start the game")
    tablet.sees("Round 1")
    assert names(laptop) == ["Ann", "Mum", "Di", "Ed"]


def test_help_from_a_new_game_is_about_the_rules_that_are_planned(tablet):
    tablet.tap(
        "Menu", "New game", "House rules None", tablet.page.get_by_role("switch", name="Small Straight")
    )
    tablet.tap("Menu", "Help and odds")
    tablet.sees("Small Straight", ".figures")
    tablet.tap("New game", "Game", "Menu", "Help and odds")
    expect(tablet.find(".figures tbody tr")).to_have_count(15)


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
