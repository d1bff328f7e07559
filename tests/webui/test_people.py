"""People from game to game: their names, looks, seats and merges, here and across backups."""

import pytest

from kismet_table.scorekeeper.people import COLORS, EMOJI
from kismet_table.scorekeeper.players import person_called
from tests.scorekeeper.plays import seen
from tests.scorekeeper.storage.families import backup_of, counted, finish_game, restore
from tests.scorekeeper.tables import notices
from tests.webui.clients import Device


@pytest.fixture
def laptop(tmp_path):
    return Device(tmp_path / "laptop")


@pytest.fixture
def pi(tmp_path):
    return Device(tmp_path / "pi")


def rename(device, name, to, **how):
    return device.post("/api/people/rename", json={"name": name, "to": to, **how})


def separate(device, name):
    return device.post("/api/people/separate", json={"name": name})


def people(device):
    return {each["name"]: each for each in device.get("/api/people").json["people"]}


def seats(device, *parts):
    return [tuple(each[part] for part in parts) for each in device.state["game"]["players"]]


def send(sender, receiver):
    restore(receiver.table, backup_of(sender.table))


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("İpek", "ipek", True),
        ("I\u015f\u0131k", "\u0131\u015f\u0131k", True),
        ("Mia\u2764\ufe0f", "Mia\u2764", True),
        ("O'Neil", "O\u2018Neil", True),
        ("O\u00b4Neil", "o\u02bcneil", True),
        ("Jo\u2011Ann", "jo-ann", True),
        ("Stra\u00dfe", "STRASSE", True),
        ("Zoe\u0308", "ZO\u00cb", True),
        ("Zoe", "Zoë", False),
        ("Sam \U0001f43b", "Sam \U0001f98a", False),
    ],
)
def test_names_are_one_person_where_only_a_keyboard_tells_them_apart(one, other, same):
    assert (person_called(one) == person_called(other)) is same


def test_the_page_asks_the_table_whom_a_name_means(laptop):
    finish_game(laptop.table, "İpek")
    known, new = (
        laptop.get("/api/people/match", query_string={"name": name}).json for name in (" IPEK", "Bo")
    )
    assert (known["name"], known["key"], known["person"]["name"], new["person"]) == (
        "IPEK",
        "ipek",
        "İpek",
        None,
    )
    assert laptop.get("/api/people/match").status_code == 400


def test_one_person_takes_one_seat_and_comes_back_to_it(laptop):
    assert laptop.start("Ann", "ann").status_code == 400
    laptop.start("Ann", "Bo")
    assert laptop.move("join", name="BO").status_code == 400
    assert laptop.move("rename", player=1, name="bo").status_code == 400
    assert "both have a seat" in rename(laptop, "Ann", "Bo", merge=True).json["error"]
    laptop.move("leave", player=2)
    laptop.move("join", name="bo")
    assert seats(laptop, "name", "left") == [("Ann", False), ("Bo", False)]


def test_a_rename_reaches_every_moment_of_the_game_in_play_and_frees_the_name(laptop):
    laptop.start("Ann", "Bo")
    laptop.table.offer(seen("55522", picture=7))
    rename(laptop, "Ann", "Anna")
    laptop.move("join", name="Ann")
    assert len(set(seats(laptop, "person"))) == 3
    laptop.move("undo")
    assert seats(laptop, "name") == [("Anna",), ("Bo",)]
    assert laptop.get("/api/games/1/turns").json["rolls"][0]["picture"] == "/api/camera/rolls/7.jpg"


def test_merges_are_undone_latest_first_and_say_who_sat_together(laptop):
    finish_game(laptop.table, "Nana", "Rosa")
    finish_game(laptop.table, "Oma")
    before = people(laptop)
    assert before["Nana"]["sat_with"] == {before["Rosa"]["id"]: 1}
    assert "has sat in a game with Nana" in rename(laptop, "Nana", "Rosa").json["error"]
    for name in ("Nana", "Oma"):
        rename(laptop, name, "Rosa", merge=True)
    assert [each.twin for each in laptop.table.store.history.summary(1).results] == [False, True]
    assert laptop.get("/api/setup").json["merged"][before["Oma"]["id"]] == before["Rosa"]["id"]
    for name in ("Oma", "Nana"):
        assert people(laptop)["Rosa"]["separable"] == name
        separate(laptop, "rosa")
    assert people(laptop) == before
    assert (separate(laptop, "Rosa").status_code, separate(laptop, "Ed").status_code) == (409, 404)


def test_somebody_who_left_cannot_come_back_beside_the_person_they_were_merged_into(laptop):
    laptop.start("Nana", "Rosa")
    laptop.move("leave", player=1)
    assert rename(laptop, "Nana", "Rosa", merge=True).status_code == 200
    assert [laptop.move("return", player=1).status_code, laptop.move("join", name="rosa").status_code] == [
        400
    ] * 2


def test_a_name_that_is_only_in_a_deleted_game_can_be_taken_or_merged(laptop):
    for name in ("Ann", "Bo", "Anna", "Bob"):
        finish_game(laptop.table, name)
    for game in (3, 4):
        laptop.delete(f"/api/games/{game}")
    assert people(laptop)["Anna"]["games"] == 0
    assert [
        rename(laptop, "Ann", "Anna").status_code,
        rename(laptop, "Bob", "Bo", merge=True).status_code,
    ] == [200] * 2
    assert counted(laptop.table) == {"Anna": 1, "Bo": 1}


def test_a_merge_and_its_undoing_travel_and_no_older_backup_takes_either_back(laptop, pi):
    finish_game(laptop.table, "Nana")
    finish_game(laptop.table, "Rosa")
    send(laptop, pi)
    finish_game(pi.table, "Nana")
    rename(laptop, "Nana", "Rosa", merge=True)
    send(pi, laptop)
    send(laptop, pi)
    assert counted(laptop.table) == counted(pi.table) == {"Rosa": 3}
    merged = backup_of(laptop.table)
    separate(pi, "Rosa")
    send(pi, laptop)
    restore(laptop.table, merged)
    assert counted(laptop.table) == {"Nana": 2, "Rosa": 1}


def test_one_name_on_two_computers_is_one_person_who_keeps_their_look_and_follows_a_rename(laptop, pi):
    finish_game(laptop.table, "Ann")
    finish_game(pi.table, "Bo", "Ann")
    for name in ("Bob", "Bo"):  # the count of entries runs ahead on one side
        rename(pi, "Bo" if name == "Bob" else "Bob", name)
    color = people(pi)["Ann"]["color"]
    send(laptop, pi)
    assert (people(pi)["Ann"]["color"], people(pi)["Ann"]["separable"]) == (color, None)
    rename(laptop, "Ann", "Anna")
    send(laptop, pi)
    send(pi, laptop)
    assert counted(pi.table) == counted(laptop.table) == {"Anna": 2, "Bo": 1}


def test_two_people_of_one_name_stay_apart_if_one_is_renamed_before_the_restore(laptop, pi):
    for device in (laptop, pi):
        finish_game(device.table, "Ann")
    rename(laptop, "Ann", "Ann Lee")
    send(pi, laptop)
    assert counted(laptop.table) == {"Ann Lee": 1, "Ann": 1}


def test_a_look_is_distinct_at_first_stays_with_its_person_and_travels(laptop, pi):
    laptop.start("Ann", "Bo", "Robot", computers=[None, None, "easy"])
    assert seats(laptop, "color", "emoji") == [
        (COLORS[0], EMOJI[0]),
        (COLORS[1], EMOJI[1]),
        (COLORS[2], "🤖"),
    ]
    laptop.post("/api/people/look", json={"name": "Cy", "color": COLORS[1], "emoji": EMOJI[9]})
    assert laptop.post("/api/people/look", json={"name": "Cy", "emoji": "<b>"}).status_code == 400
    laptop.start("Bo", "Cy", "Ann")
    assert seats(laptop, "color", "emoji") == [
        (COLORS[1], EMOJI[1]),
        (COLORS[2], EMOJI[9]),
        (COLORS[0], EMOJI[0]),
    ]
    finish_game(pi.table, "Cy")
    send(laptop, pi)
    assert (people(pi)["Cy"]["color"], people(pi)["Cy"]["emoji"]) == (COLORS[1], EMOJI[9])


def test_the_demo_never_throws_into_a_game_that_has_begun(laptop):
    laptop.start("Ann", "Bo")
    real = laptop.turn("55522", "fives")
    laptop.table.offer(seen("12346"), demo=True)
    game = laptop.state["game"]
    assert (game["id"], game["simulated"], game["demo"], game["faces"]) == (2, True, True, [1, 2, 3, 4, 6])
    assert "a game of its own" in notices(laptop.table)["demo"]
    assert (
        laptop.post("/api/games/1/resume").json["game"]["players"][0]["boxes"] == real["players"][0]["boxes"]
    )
    assert (laptop.state["game"]["demo"], notices(laptop.table)) == (False, {})


def test_a_fresh_game_is_the_demos_only_while_a_throw_of_it_stands(laptop):
    laptop.start("Ann")
    laptop.table.offer(seen("12346"), demo=True)
    assert (laptop.state["game"]["id"], laptop.state["game"]["simulated"]) == (1, True)
    game = laptop.move("undo").json["game"]
    assert (game["simulated"], game["demo"]) == (False, False)
    game = laptop.post("/api/games/1/demo", json={"demo": True}).json["game"]
    assert (game["simulated"], game["demo"]) == (False, True)


def test_a_game_remembers_hints_that_were_once_on_and_dice_that_were_thrown_anew(laptop):
    laptop.start("Ann", "Bo", virtual=True, hints=["always", "off"])
    for _ in range(2):
        laptop.move("throw")
        laptop.move("score", box="aces")
    laptop.post("/api/hints", json={"player": 1, "hints": "off"})
    laptop.move("undo")
    history = laptop.table.store.history
    assert ([each.hinted for each in history.summary(1).results], history.summary(1).rethrown) == (
        [True, False],
        False,
    )
    laptop.move("undo")
    assert history.summary(1).rethrown
