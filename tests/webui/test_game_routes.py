"""The game as a page sees it."""

import pytest

from tests.scorekeeper.plays import seen
from tests.scorekeeper.tables import play_out
from tests.webui.clients import Device


@pytest.fixture
def device(tmp_path):
    device = Device(tmp_path)
    assert device.start("Ann", "Bo", "Cy").status_code == 201
    return device


def test_a_turn(device):
    game = device.roll("55512")
    assert (game["turn"], game["roll"], game["faces"]) == (0, 1, [5, 5, 5, 1, 2])
    assert (game["previews"]["fives"], game["previews"]["three_of_a_kind"]) == (15, 18)
    game = device.move("score", box="fives").json["game"]
    assert (game["turn"], game["roll"], game["faces"], game["previews"]) == (1, 0, [], {})
    assert game["last"] == {"text": "Ann scored 15 in Fives.", "player": 1, "box": "fives"}
    ann, bo, _ = game["players"]
    assert (ann["boxes"], ann["total"], ann["pace"], ann["place"], bo["place"]) == (
        {"fives": 15},
        15,
        0,
        1,
        2,
    )
    assert ann["tiers"][0] == {"at": 63, "bonus": 35, "needs": 48}


def test_polling_costs_nothing_while_nothing_changes(device):
    revision = device.state["revision"]
    assert device.get(f"/api/table?since={revision}").status_code == 204
    device.roll("55512")
    assert device.get(f"/api/table?since={revision}").json["revision"] > revision


def test_a_zero_asks_first(device):
    confirm = device.roll("55512")["confirm"]
    assert confirm["sixes"] == {"text": "Write a zero in Sixes?", "zeroes": []}
    assert "fives" not in confirm


def test_a_further_kismet_lists_what_it_will_zero_and_is_undone_whole(device):
    for faces, box in (("66666", "kismet"), ("11234", "aces"), ("12346", "sixes")):
        device.turn(faces, box)
    before = device.roll("22222")
    assert before["confirm"]["deuces"] == {
        "text": "A further Kismet! Bo and Cy lose a turn, and Ann goes again.",
        "zeroes": [
            {"player": 2, "name": "Bo", "box": "deuces", "label": "Deuces"},
            {"player": 3, "name": "Cy", "box": "aces", "label": "Aces"},
        ],
    }
    game = device.move("score", box="deuces").json["game"]
    assert (game["turn"], [player["penalized"] for player in game["players"]]) == (
        0,
        [[], ["deuces"], ["aces"]],
    )
    assert device.move("undo").json["game"] == before


def test_dice_show_their_hold_and_their_likeliest_correction(device):
    device.table.offer(seen("52536"))
    device.table.offer(seen("52551", kept="55", runners_up=(None, 3, None, None, None)))
    dice = device.post("/api/hold", json={"version": device.state["version"], "dice": [0, 3]}).json["game"][
        "dice"
    ]
    assert [die["held"] for die in dice] == [True, False, False, True, False]
    assert [die["kept"] for die in dice] == [True, False, True, False, False]
    assert dice[1]["others"] == [3, 1, 4, 5, 6]
    game = device.move("correct", die=1, face=3).json["game"]
    assert (game["faces"], game["roll"], game["dice"][1]["others"][0]) == ([5, 3, 5, 5, 1], 2, 2)


def test_the_moves_that_the_state_offers_can_be_sent_as_they_are(device):
    device.table.offer(seen("23456"))
    device.table.offer(seen("5523"))
    state = device.move(**device.state["question"]["choices"][0]["move"]).json
    assert state["game"]["pass_on"]["label"] == "That was Bo's throw"
    (waiting,) = device.move(**state["game"]["pass_on"]["move"]).json["waiting"]
    assert waiting["text"] == "Waiting for Bo"
    assert device.move(**waiting["move"]).json["waiting"] == []


@pytest.mark.parametrize(
    ("move", "text"),
    [
        ({"type": "edit", "player": 1, "box": "fives", "points": 20}, "Ann's Fives changed from 15 to 20."),
        ({"type": "rename", "player": 2, "name": " Bob "}, "Bo is now called Bob."),
        ({"type": "leave", "player": 2}, "Bo left the game."),
        ({"type": "give_turn", "player": 3}, "The turn went to Cy."),
        ({"type": "count", "roll": 3}, "This became Bo's roll 3."),
        ({"type": "count", "roll": 0}, "Bo's 1-2-3-4-6 was taken back."),
        ({"type": "correct", "die": 4, "face": 5}, "Bo's dice were corrected to 1-2-3-4-5."),
        ({"type": "roll", "faces": [1, 1, 1, 4, 6]}, "Bo rolled 1-1-1-6-4."),
    ],
)
def test_every_move_is_told_and_can_be_undone(device, move, text):
    device.turn("55512", "fives")
    before = device.roll("12346")
    assert device.move(**move).json["game"]["last"]["text"] == text
    assert device.move("undo").json["game"] == before


def test_the_end_has_winners_and_can_be_undone(device):
    play_out(device.table, {"Ann": "66655", "Bo": "12346", "Cy": "66655"})
    assert (device.state["game"]["over"], device.state["game"]["winners"]) == (True, [1, 3])
    assert device.move("roll", faces=[1, 2, 3, 4, 5]).status_code == 409
    assert device.move("undo").json["game"]["winners"] == []


def test_virtual_dice(device):
    assert device.start("Ann", virtual=True).json["game"]["virtual"]
    assert device.move("throw").json["game"]["source"] == "virtual"


def test_a_new_game_is_set_up_from_what_is_remembered(device):
    device.start("Di", "Bo", hints=["off", "request"])
    device.post("/api/hints", json={"player": 1, "hints": "request"})
    setup = device.get("/api/setup").json
    assert [(each["name"], each["hints"]) for each in setup["players"]] == [
        ("Di", "request"),
        ("Bo", "request"),
        ("Ann", "always"),
        ("Cy", "always"),
    ]
    game = device.start("Ann", rules=[rule["id"] for rule in setup["rules"]]).json["game"]
    assert (len(game["rules"]), len(game["card"])) == (7, 16)


def test_names_stay_as_typed(device):
    names = ["Zoë <b>", "=1+1", "'); DROP TABLE games; --", "👨‍👩‍👧", "x" * 40, "ann"]
    assert [player["name"] for player in device.start(*names).json["game"]["players"]] == names
    assert device.start("Zoe\u0308").json["game"]["players"][0]["name"] == "Zo\u00eb"


def test_a_notice_can_be_dismissed(device):
    device.table.notify("web server", "The web server failed.")
    assert device.state["notices"] == [{"id": "web server", "text": "The web server failed."}]
    assert device.delete("/api/notices/web%20server").json["notices"] == []


def test_a_name_cannot_turn_the_rest_of_a_sentence_backwards(device):
    device.start("\u202eAnn", "\u202aعلي\u202c")
    game = device.turn("55512", "fives")
    assert (game["last"]["text"], game["players"][1]["name"]) == ("Ann scored 15 in Fives.", "علي")
