"""Advice for any position, the family's switch for chances, and a person's progress."""

import pytest

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.moves import Edit
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.views import progress
from kismet_table.webui.app import create_app
from tests.scorekeeper.tables import open_table, play_out, tap
from tests.solved import SOLVED_FOLDER, solved


@pytest.fixture
def table(tmp_path):
    solved()
    return open_table(tmp_path, SOLVED_FOLDER)


@pytest.fixture
def client(table):
    return create_app(table).test_client()


def test_a_decision_of_a_review_can_be_asked_about_again(table, client):
    table.start(["Ann"])
    play_out(table, {"Ann": "66655"})
    decision = client.get("/api/games/1/review").json["players"][0]["costliest"][0]
    faces = "".join(map(str, decision["faces"]))
    asked = {"faces": faces, "roll": decision["roll"], "card": decision["card"]}
    options = {each["action"]: each for each in client.get("/api/advice", query_string=asked).json["options"]}
    assert options[decision["better"]]["cost"] == 0
    assert options[decision["played"]]["cost"] == pytest.approx(decision["points"], abs=0.001)


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("", 400),
        ("faces=5523", 400),
        ("faces=55237", 400),
        ("faces=55236&roll=4", 400),
        ("faces=55236&card=sixes=7", 400),
        ("faces=55236&rules=nope", 400),
        ("faces=55236&rules=down-the-card,joker", 202),
    ],
)
def test_advice_that_cannot_be_given_yet_or_at_all(client, query, status):
    answer = client.get(f"/api/advice?{query}")
    assert (answer.status_code, list(answer.json)) == (status, ["error" if status == 400 else "solving"])


def test_the_chances_can_be_switched_off_before_any_game(client):
    assert client.post("/api/coach", json={"shows_chances": False}).json["coach"]["shows_chances"] is False
    assert client.post("/api/coach", json={"shows_chances": "no"}).status_code == 400


def test_progress_lists_what_each_review_gave_away(table, client, monkeypatch):
    monkeypatch.setattr(progress, "WORKED_OUT_AT_ONCE", 3)
    for faces, hints in [("66655", "off")] * 2 + [("66655", "always")] + [("12346", "mistakes")] * 2:
        table.start(["Ann"], hints=[Hints(hints)])
        play_out(table, {"Ann": faces})
    table.start(["Ann"])  # unfinished, so it does not count
    assert client.get("/api/progress?name=ann").json["pending"] == 2
    answer = client.get("/api/progress?name=ann").json
    reviewed = client.get("/api/games/1/review").json["players"][0]["given_away"]
    assert [(game["id"], game["hinted"]) for game in answer["games"]] == [(n, n == 3) for n in range(1, 6)]
    assert (answer["pending"], answer["games"][0]["given_away"]) == (0, round(reviewed, 1))
    assert answer["summary"].startswith("Getting better")
    assert client.get("/api/progress?name=Bo").json["games"] == []


def test_progress_is_worked_out_once_and_again_after_a_change(table, client, monkeypatch):
    table.start(["Ann"])
    play_out(table, {"Ann": "66655"})
    ledgers, ledger = [], progress.Ledger
    monkeypatch.setattr(progress, "Ledger", lambda *game: ledgers.append(game) or ledger(*game))
    for _ in range(2):
        client.get("/api/progress?name=Ann")
    assert len(ledgers) == 1
    tap(table, Edit(1, Box.ACES, 1))
    client.get("/api/progress?name=Ann")
    assert len(ledgers) == 2
