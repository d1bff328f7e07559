"""Turns with no dice, as on paper, and a player who comes back."""

import pytest

from tests.scorekeeper.plays import seen
from tests.scorekeeper.tables import lasting, open_table
from tests.webui.clients import Device

ANN, BO = 1, 2


@pytest.fixture
def device(tmp_path):
    device = Device(tmp_path)
    device.start("Ann", "Bo")
    return device


def write(device, box, points, **fields):
    return device.move("write", box=box, points=points, **fields).json["game"]


def boxes(game):
    return [player["boxes"] for player in game["players"]]


def test_a_written_box_ends_the_turn_is_saved_and_can_be_undone(device, tmp_path):
    game = write(device, "full_house", 37)
    assert (boxes(game), game["turn"]) == ([{"full_house": 37}, {}], 1)
    assert lasting(open_table(tmp_path)) == lasting(device.table)
    assert device.get("/api/games/1/turns").json["turns"][0]["rolls"] == []
    assert boxes(device.move("undo").json["game"]) == [{}, {}]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"box": "fives", "points": 17}, "cannot hold 17"),
        ({"box": "small_straight", "points": 20}, "only under"),
        ({"box": "straight", "points": 30, "five_alike": True}, "Five alike cannot score 30"),
    ],
)
def test_points_that_no_dice_could_score_are_refused(device, fields, cause):
    answer = device.move("write", **fields)
    assert answer.status_code == 400
    assert cause in answer.json["error"]


def test_a_joker_needs_its_kismet_first(device):
    device.start("Ann", rules=["joker"])
    assert device.move("write", box="full_house", points=20).status_code == 400
    write(device, "kismet", 55)
    assert boxes(write(device, "full_house", 20)) == [{"full_house": 20, "kismet": 55}]


def test_written_boxes_earn_the_bonus(device):
    device.start("Ann")
    for box, points in (("sixes", 24), ("fives", 20), ("fours", 16), ("treys", 12)):
        game = write(device, box, points)
    assert (game["players"][0]["bonus"], game["players"][0]["total"]) == (55, 127)


@pytest.mark.parametrize(
    ("box", "points", "fields", "further"),
    [("fives", 25, {}, True), ("flush", 35, {"five_alike": True}, True), ("flush", 35, {}, False)],
)
def test_a_further_kismet_is_said_or_follows_from_the_points(device, box, points, fields, further):
    write(device, "kismet", 80)
    write(device, "sixes", 18)
    game = write(device, box, points, **fields)
    assert (game["turn"], game["players"][1]["penalized"]) == ((0, ["aces"]) if further else (1, []))
    device.move("finish")
    assert device.get("/api/export.json").json["games"][0]["players"][0]["kismets"] == 1 + further


def test_writing_drops_the_dice_that_were_shown_until_it_is_undone(device):
    device.table.offer(seen("66666"))
    heard = []
    device.table.listen(lambda change: heard.extend(change.happenings))
    assert write(device, "aces", 3)["faces"] == []
    assert (heard[0].faces, heard[0].kismet, heard[0].points) == ((), False, 3)
    assert device.move("undo").json["game"]["faces"] == [6] * 5


def test_a_written_turn_moves_with_its_points_or_with_others(device):
    write(device, "fours", 20)
    places = {place["box"]: place for place in device.get(f"/api/games/1/turns/{ANN}/fours").json["places"]}
    assert (places["fives"]["points"], places["sixes"]["points"]) == (20, 0)
    assert places["sixes"]["choices"] == [0, 6, 12, 18, 24, 30]
    assert device.move("refill", player=ANN, box="fours", to="sixes", points=19).status_code == 400
    game = device.move("refill", player=ANN, box="fours", to="sixes", points=18).json["game"]
    assert boxes(game)[0] == {"sixes": 18}
    assert game["last"]["text"] == "Ann's 20 moved from Fours to Sixes, for 18."


def test_a_player_who_left_comes_back_and_catches_up(device):
    device.move("leave", player=BO)
    for box in ("aces", "deuces"):
        write(device, box, 0)
    assert device.move("return", player=BO).json["game"]["players"][1]["missed"] == 2
    assert device.move("return", player=BO).status_code == 409
    turns = [write(device, box, 0)["turn"] for box in ("treys", "aces", "deuces")]
    assert turns == [1, 1, 0]


def test_coming_back_opens_a_game_that_the_others_have_finished(device):
    device.move("leave", player=BO)
    for row in device.state["game"]["card"]:
        game = write(device, row["id"], 0)
    assert game["over"]
    game = device.move("return", player=BO).json["game"]
    assert (game["over"], game["turn"]) == (False, 1)
