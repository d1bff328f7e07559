"""Moving a turn, a latecomer, an early finish, and the list of turns, as a program meets them."""

import random

import pytest

from tests.scorekeeper.plays import seen
from tests.scorekeeper.tables import lasting, open_table
from tests.solved import SOLVED_FOLDER, solved
from tests.webui.clients import Device

ANN, BO = 1, 2


@pytest.fixture
def device(tmp_path):
    device = Device(tmp_path)
    device.start("Ann", "Bo")
    return device


def boxes(device):
    return [player["boxes"] for player in device.state["game"]["players"]]


def follows(device, box, to):
    places = device.get(f"/api/games/{device.state['game']['id']}/turns/{ANN}/{box}").json["places"]
    return next(" ".join(place["follows"]) for place in places if place["box"] == to)


def records(device, shelf="all"):
    return {each.pop("name"): each for each in device.get(f"/api/games?shelf={shelf}").json["records"]}


def play_out(device, faces="12346"):
    """Returns who had each turn."""
    movers = ""
    while not (game := device.state["game"])["over"]:
        movers += game["players"][game["turn"]]["name"][0]
        device.move("score", box=next(iter(device.roll(faces)["previews"])))
    return movers


def test_a_turn_moves_to_another_box_and_the_list_shows_it_as_it_stands(device):
    device.table.offer(seen("55136"))
    device.table.offer(seen("55522", "55", picture=7))
    device.move("score", box="fives")
    device.roll("12346")
    game = device.move("refill", player=ANN, box="fives", to="full_house_same_color").json["game"]
    assert (boxes(device), game["turn"], game["roll"]) == ([{"full_house_same_color": 39}, {}], 1, 1)
    (turn,) = device.get("/api/games/1/turns").json["turns"]
    assert (turn["player"], turn["box"], turn["points"]) == (ANN, "full_house_same_color", 39)
    assert [(roll["kept"], roll["picture"]) for roll in turn["rolls"]] == [
        ([], None),
        ([5, 5], "/api/camera/rolls/7.jpg"),
    ]


@pytest.mark.parametrize(
    ("kind", "player", "box", "to", "cause"),
    [
        ("refill", ANN, "kismet", "sixes", "already holds 30"),
        ("refill", ANN, "aces", "flush", "has not filled Aces"),
        ("refill", ANN, "sixes", "sixes", "in Sixes already"),
        ("refill", ANN, "sixes", "small_straight", "not on the card"),
        ("refill", BO, "deuces", "flush", "lost to a further Kismet"),
        ("swap", BO, "aces", "deuces", "lost to a further Kismet"),
        ("swap", ANN, "sixes", "flush", "has not filled Flush"),
    ],
)
def test_a_move_that_paper_would_not_allow_is_refused(device, kind, player, box, to, cause):
    for turn in (("66666", "kismet"), ("11234", "aces"), ("66666", "sixes")):
        device.turn(*turn)
    answer = device.move(kind, player=player, box=box, to=to)
    assert (answer.status_code, cause in answer.json["error"]) == (409, True)


def test_down_the_card_keeps_each_turn_in_its_box(device):
    device.start("Ann", rules=["down-the-card"])
    assert device.turn("11123", "aces")["players"][0]["movable"] == []
    assert device.move("refill", player=ANN, box="aces", to="deuces").status_code == 409


def test_what_follows_for_the_bonus_is_said(device):
    device.start("Ann")
    for turn in (("66661", "sixes"), ("55551", "fives"), ("44441", "fours"), ("33312", "treys")):
        device.turn(*turn)
    assert follows(device, "sixes", "four_of_a_kind") == (
        "Sixes opens again. The bonus goes from 35 to 0. The 35 bonus then needs 18 more. "
        "Ann's total goes from 104 to 95."
    )


def test_what_follows_for_a_further_kismet_is_said_and_later_turns_stand(device):
    for turn in (("66666", "kismet"), ("11234", "aces"), ("55555", "fives")):
        device.turn(*turn)
    assert "will not be a further Kismet. The turns that the others lost" in follows(
        device, "kismet", "sixes"
    )
    device.move("refill", player=ANN, box="kismet", to="sixes")
    assert boxes(device) == [{"fives": 25, "sixes": 30}, {"aces": 2, "deuces": 0}]
    assert "will be a further Kismet" in follows(device, "fives", "kismet")


def test_only_a_five_alike_that_came_after_the_kismet_is_a_joker(device):
    device.start("Ann", rules=["joker"])
    for turn in (("22222", "deuces"), ("66666", "kismet"), ("33333", "treys")):
        device.turn(*turn)
    device.move("refill", player=ANN, box="deuces", to="straight")
    device.move("refill", player=ANN, box="treys", to="full_house")
    assert boxes(device) == [{"straight": 0, "full_house": 30, "kismet": 80}]
    device.move("swap", player=ANN, box="kismet", to="straight")
    assert boxes(device) == [{"straight": 30, "full_house": 30, "kismet": 60}]


def test_a_latecomer_plays_two_turns_a_round_until_level(device):
    for box in ("aces", "aces", "deuces", "deuces", "treys"):
        device.turn("12346", box)
    assert device.move("join", name="Di").json["game"]["players"][2]["missed"] == 2
    assert play_out(device) == "BDD" + "ABDD" + "ABD" * 11
    assert set(records(device)) == {"Ann", "Bo", "Di"}


def test_a_latecomer_brings_their_hints_and_an_undo_leaves_no_trace(device, tmp_path):
    device.start("Di", hints=["off"])
    device.start("Ann")
    assert device.move("join", name="di").json["game"]["players"][1]["hints"] == "off"
    device.move("undo")
    assert len(device.get("/api/games").json["games"][0]["players"]) == 1
    assert lasting(open_table(tmp_path)) == lasting(device.table)


def test_a_short_game_counts_as_a_win_but_not_in_averages_or_bests(device):
    play_out(device)
    before = records(device)["Ann"]
    device.start("Ann", "Cy")
    device.turn("66666", "kismet")
    game = device.move("finish").json["game"]
    assert (game["over"], game["early"], game["winners"]) == (True, True, [ANN])
    assert records(device)["Ann"] == before | {
        "games": 2,
        "wins": 2,
        "kismets": 1,
        "streak": 2,
        "longest_streak": 2,
    }
    assert records(device)["Cy"]["average"] is None
    assert device.move("roll", faces=[1] * 5).status_code == device.move("join", name="Di").status_code == 409
    assert device.move("undo").json["game"]["over"] is False


def test_tapped_rolls_return_after_undoing_back_to_a_wrong_box(device):
    device.turn("55522", "fives")
    device.roll("12346")
    device.roll("12345")
    for _ in range(3):
        device.move("undo")
    game = device.move("score", box="full_house").json["game"]
    assert (game["turn"], game["roll"], game["faces"]) == (1, 2, [1, 2, 3, 4, 5])


def test_a_person_is_renamed_in_every_game_and_no_undo_brings_the_old_name_back(device, tmp_path):
    play_out(device)
    device.start("bo", "Ann")
    device.roll("12346")
    device.post("/api/people/rename", json={"name": "BO", "to": "Bob"})
    assert set(records(device)) == {"Ann", "Bob"}
    assert device.state["game"]["last"]["text"] == "Bob rolled 1-2-3-4-6."
    assert device.move("undo").json["game"]["players"][0]["name"] == "Bob"
    assert Device(tmp_path).get("/api/games/1").json["game"]["players"][1]["name"] == "Bob"
    assert device.post("/api/people/rename", json={"name": "Bo", "to": "Cy"}).status_code == 404


def test_two_records_merge_only_when_asked_and_a_game_counts_once(device):
    play_out(device)
    renaming = {"name": "Bo", "to": "Ann"}
    assert device.post("/api/people/rename", json=renaming).status_code == 409
    assert device.post("/api/people/rename", json=renaming | {"merge": True}).status_code == 200
    assert [(name, each["games"], each["wins"]) for name, each in records(device).items()] == [("Ann", 1, 1)]


def test_a_deleted_game_leaves_the_table_and_the_record_until_it_is_put_back(device, tmp_path):
    play_out(device)
    before = device.get("/api/export.json").json, records(device)
    assert device.delete("/api/games/1").json["game"] is None is Device(tmp_path).state["game"]
    assert (device.get("/api/export.json").json["games"], records(device)) == ([], {})
    assert [game["id"] for game in device.get("/api/games?shelf=deleted").json["games"]] == [1]
    assert device.post("/api/games/1/resume").status_code == 409
    device.post("/api/games/1/restore")
    assert (device.get("/api/export.json").json, records(device)) == before
    assert device.delete("/api/games/9").status_code == 404


def test_demo_games_stay_out_of_the_records_and_on_screen_games_can_be_told_apart(device):
    device.table.offer(seen("55236"), demo=True)
    device.table.hold(device.state["version"], (0, 1))
    device.table.offer(seen("15541", "55"), demo=True)
    assert [die["face"] for die in device.state["game"]["dice"] if die["held"]] == [5, 5]
    play_out(device)
    assert records(device) == {}
    device.post("/api/games/1/demo", json={"demo": False})
    device.start("Cy", virtual=True)
    play_out(device)
    assert [set(records(device, shelf)) for shelf in ("real", "screen")] == [{"Ann", "Bo"}, {"Cy"}]


def any_move(game, chance):
    player = chance.choice(game["players"])
    box, to = chance.choice([*player["boxes"], "aces"]), chance.choice(game["card"])
    if chance.random() < 0.3:
        return chance.choice(
            [
                *[
                    {"type": kind, "player": player["id"], "box": box, "to": to["id"]}
                    for kind in ("refill", "swap")
                ]
                * 3,
                *[{"type": "undo"}] * 3,
                {
                    "type": "edit",
                    "player": player["id"],
                    "box": to["id"],
                    "points": chance.choice(to["points"]),
                },
                {"type": "give_turn", "player": player["id"]},
                {
                    "type": chance.choice(["join", "finish", "leave", *["rename"] * 9]),
                    "name": "Di",
                    "player": player["id"],
                },
            ]
        )
    if game["previews"]:
        return {"type": "score", "box": chance.choice(list(game["previews"]))}
    return {"type": "roll", "faces": chance.choices(chance.choice([[6], range(1, 7), range(1, 7)]), k=5)}


@pytest.mark.parametrize("seed", range(4))
def test_new_moves_mixed_with_old_survive_a_restart_and_the_review_adds_up(tmp_path, seed):
    solved()
    chance, device = random.Random(seed), Device(tmp_path, SOLVED_FOLDER)
    device.start("Ann", "Bo")
    device.turn("55522", "fives")
    device.move("join", name="Cy")
    for _ in range(80):
        assert device.move(**any_move(device.state["game"], chance)).status_code in (200, 400, 409)
    device.move("finish")
    game = device.state["game"]
    assert Device(tmp_path).get("/api/games/1").json == device.get("/api/games/1").json
    assert [each["boxes"] for each in device.get("/api/export.json").json["games"][0]["players"]] == boxes(
        device
    )
    for player, review in zip(
        game["players"], device.get("/api/games/1/review").json["players"], strict=True
    ):
        assert sum(term["points"] for term in review["terms"]) == pytest.approx(player["total"])
