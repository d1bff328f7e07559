"""The family's record, its exports, and the coach's routes."""

import csv
import io
from operator import itemgetter

import pytest

from kismet_table.scorekeeper.views.history import GAMES_PER_PAGE
from tests.scorekeeper.tables import play_out
from tests.solved import SOLVED_FOLDER, solved
from tests.webui.clients import Device

# Down the card, always with the same dice. 6-6-6-5-5: 10 + 18 + 28 + 43 + 28. 1-2-3-4-6: 16 + 16.
DICE = {"Ann": "66655", "Bo": "12346", "Cy": "12346"}


@pytest.fixture(scope="module")
def device(tmp_path_factory):
    """Games 1 and 2 for two, 3 solo, and 4 under way."""
    solved()
    device = Device(tmp_path_factory.mktemp("table"), SOLVED_FOLDER)
    device.start("Ann", "Bo")
    play_out(device.table, DICE)
    device.start("Bo", "Ann", "Cy")
    device.turn("11111", "kismet")
    device.move("leave", player=3)
    play_out(device.table, DICE)
    device.move("edit", player=2, box="sixes", points=24)
    device.start("Ann")
    play_out(device.table, DICE)
    device.start("Ann", "Bo", rules=["joker"])
    device.turn("55512", "fives")
    return device


def rows_of(device):
    return list(csv.DictReader(io.StringIO(device.get("/api/export.csv").data.decode("utf-8-sig"))))


def test_past_games_are_listed_newest_first(device):
    games = device.get("/api/games").json["games"]
    assert [(game["id"], game["over"], game["edited"]) for game in games] == [
        (4, False, False),
        (3, True, False),
        (2, True, True),
        (1, True, False),
    ]
    assert games[0]["rule_labels"] == ["Joker"]
    assert list(map(itemgetter("name", "total", "won", "left", "computer"), games[2]["players"])) == [
        ("Bo", 87, False, False, None),
        ("Ann", 133, True, False, None),
        ("Cy", 0, False, True, None),
    ]


def test_records_count_finished_games_and_no_solo_win(device):
    figures = itemgetter("name", "games", "wins", "average", "best", "solo_best", "kismets")
    assert list(map(figures, device.get("/api/games").json["records"])) == [
        ("Ann", 3, 2, 129.0, 133, 127, 0),
        ("Bo", 2, 0, 59.5, 87, None, 1),
    ]


def test_a_name_typed_another_way_keeps_its_record_hints_and_best(tmp_path):
    device = Device(tmp_path)
    for name, hints in (("mary  o\u2019neil\u200b", ["off"]), ("Mary O'Neil", None)):
        game = device.start(name, hints=hints).json["game"]
        play_out(device.table, {name: "66655"})
    assert (game["best"], game["players"][0]["hints"]) == (127, "off")
    (record,) = device.get("/api/games").json["records"]
    assert (record["name"], record["games"]) == ("Mary O'Neil", 2)
    (person,) = device.get("/api/setup").json["players"]
    assert (person["name"], person["hints"]) == ("Mary O'Neil", "off")


def test_a_rename_moves_that_game_to_the_other_record(tmp_path):
    device = Device(tmp_path)
    for name in ("Anm", "Ann"):
        device.start(name)
        play_out(device.table, {name: "66655"})
    device.post("/api/games/1/resume")
    device.move("rename", player=1, name="Ann")
    assert [(each["name"], each["games"]) for each in device.get("/api/games").json["records"]] == [
        ("Ann", 2)
    ]


def test_a_resumed_solo_game_has_later_games_to_beat(tmp_path):
    device = Device(tmp_path)
    device.start("Ann")
    device.start("Ann")
    play_out(device.table, DICE)
    assert device.get("/api/games/1").json["game"]["best"] is None
    assert device.post("/api/games/1/resume").json["game"]["best"] == 127


def test_the_count_of_kismets_follows_an_edit_of_the_kismet_box(tmp_path):
    def kismets():
        return device.get("/api/export.json").json["games"][0]["players"][0]["kismets"]

    device = Device(tmp_path)
    device.start("Ann")
    device.turn("11111", "kismet")
    device.turn("22222", "deuces")
    assert kismets() == 2
    device.move("edit", player=1, box="kismet", points=0)
    assert kismets() == 1


def test_undoing_the_last_box_takes_a_game_out_of_the_records(tmp_path):
    device = Device(tmp_path)
    device.start("Ann")
    play_out(device.table, DICE)
    device.move("undo")
    assert device.get("/api/games").json["records"] == []


def test_a_past_game_shows_its_cards_and_edits(device):
    game = device.get("/api/games/2").json["game"]
    assert game["edits"] == ["Ann's Sixes changed from 18 to 24."]
    assert (game["players"][1]["edited"], game["winners"]) == (["sixes"], [2])


def test_pages_and_resuming(tmp_path):
    device = Device(tmp_path)
    for _ in range(GAMES_PER_PAGE + 2):
        device.start("Ann")
    first = device.get("/api/games").json
    second = device.get(f"/api/games?before={first['more']}").json
    assert [game["id"] for game in first["games"] + second["games"]] == list(range(GAMES_PER_PAGE + 2, 0, -1))
    assert second["more"] is None
    resumed = device.post("/api/games/2/resume").json
    assert resumed["game"]["id"] == 2
    assert device.post("/api/games/2/resume").json == resumed  # a double tap


def test_both_exports_hold_every_card(device):
    rows, games = rows_of(device), device.get("/api/export.json").json["games"]
    players = [player for game in games for player in game["players"]]
    assert [(row["player"], int(row["total"])) for row in rows] == [(p["name"], p["total"]) for p in players]
    assert [rows[-2][key] for key in ("game", "rules", "over", "fives", "aces")] == [
        "4",
        "joker",
        "0",
        "15",
        "",
    ]
    assert (len(players), players[-2]["boxes"]) == (8, {"fives": 15})


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    device = Device(tmp_path)
    assert (rows_of(device), device.get("/api/export.json").json) == ([], {"format": 1, "games": []})
    names = ["=1+1", "+1", "@A1", "007", "true", 'Zoë "Z", Jr', "Al;=1+1", "李"]
    device.start(*names)
    expected = ["'=1+1", "'+1", "'@A1", "'007", "'true", 'Zoë "Z", Jr', "Al;'=1+1", "李"]
    assert [row["player"] for row in rows_of(device)] == expected
    assert [each["name"] for each in device.get("/api/export.json").json["games"][0]["players"]] == names


def test_only_a_name_that_a_spreadsheet_would_change_is_marked(tmp_path):
    device = Device(tmp_path)
    names = ["June 2", "\uff1d1+1", "Al; -1", "June", "Player 2", "🎲 Al", "Al; Bo", "Al;"]
    device.start(*names)
    expected = ["'June 2", "'\uff1d1+1", "Al;' -1", *names[3:]]
    assert [row["player"] for row in rows_of(device)] == expected


def test_a_review_adds_up(device):
    for player in device.get("/api/games/2/review").json["players"]:
        assert [term["id"] for term in player["terms"][:3]] == ["par", "luck", "given_away"]
        assert sum(term["points"] for term in player["terms"]) == pytest.approx(player["total"])


def test_a_review_waits_for_its_rules_to_be_solved(tmp_path):
    device = Device(tmp_path)
    device.start("Ann")
    play_out(device.table, DICE)
    answer = device.get("/api/games/1/review")
    assert (answer.status_code, answer.json) == (202, {"solving": {"progress": 0.0}})


def test_odds_follow_the_rules(device):
    def ways(query):
        return {
            row["box"]: round(row["one_roll"] * 7776) for row in device.get(f"/api/odds{query}").json["odds"]
        }

    assert ways("")["two_pair_same_color"] == 576
    housed = ways("?rules=mixed-two-pair,small-straight")
    assert (housed["two_pair_same_color"], housed["small_straight"]) == (2256, 1200)
