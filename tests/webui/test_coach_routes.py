"""Advice for any position, the family's switch for chances, and a person's progress."""

import pytest

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.moves import Edit
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.playing.taps import FillBox, WriteBox
from kismet_table.scorekeeper.views import progress
from kismet_table.webui.app import create_app
from tests.scorekeeper.plays import seen
from tests.scorekeeper.tables import housekeeper, open_table, play_out, tap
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


def play(table, faces, hints="off", holds=None):
    """A solo game down the card. With `holds`, each turn is a hold that is seen and a second roll."""
    table.start(["Ann"], hints=[Hints(hints)])
    for box in table.play.game.rules.boxes if holds else ():
        table.offer(seen(faces))
        table.offer(seen(faces, holds))
        tap(table, FillBox(box))
    play_out(table, {"Ann": faces})


def progress_of(client):
    while (answer := client.get("/api/progress?name=ann").json)["pending"]:
        pass
    return answer


def test_progress_lists_what_each_review_gave_away(table, client, monkeypatch):
    monkeypatch.setattr(progress, "WORKING_SECONDS", 0)
    for faces, hints in [("66655", "off")] * 2 + [("66655", "always")] + [("12346", "mistakes")] * 2:
        play(table, faces, hints)
    table.start(["Ann"])  # unfinished, so it does not count
    assert client.get("/api/progress?name=ann").json["pending"] == 4
    answer = progress_of(client)
    reviewed = client.get("/api/games/1/review").json["players"][0]["terms"][2]["points"]
    assert [(game["id"], game["hinted"]) for game in answer["games"]] == [(n, n == 3) for n in range(1, 6)]
    assert answer["games"][0]["given_away"] == -reviewed
    assert answer["summary"].startswith("Getting better")
    assert client.get("/api/progress?name=Bo").json["games"] == []


def test_changing_to_tapped_dice_is_not_getting_better(table, client):
    for holds in ("1", "1", None, None):
        play(table, "12346", holds=holds)
    answer = progress_of(client)
    assert answer["games"][0]["given_away"] > answer["games"][-1]["given_away"]
    assert [(game["seen"], game["compared"]) for game in answer["games"]] == [
        *[("holds", False)] * 2,
        *[("boxes", True)] * 2,
    ]
    assert answer["summary"].startswith("After four games")


def test_hints_that_went_off_before_the_end_still_mark_a_game(table, client):
    table.start(["Ann"], hints=[Hints.ALWAYS])
    play_out(table, {"Ann": "66655"}, boxes_left=1)
    table.set_hints(1, Hints.OFF)
    play_out(table, {"Ann": "66655"})
    assert [(game["hinted"], game["compared"]) for game in progress_of(client)["games"]] == [(True, False)]


def test_a_game_that_was_all_written_is_not_charted(table, client):
    table.start(["Ann"])
    for box in table.play.game.rules.boxes:
        tap(table, WriteBox(box, 20 * (box is Box.YARBOROUGH)))
    assert table.play.game.over
    assert progress_of(client)["games"] == []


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


def test_a_chart_that_was_worked_out_ahead_is_whole_at_once(table, client, monkeypatch):
    monkeypatch.setattr(progress, "WORKING_SECONDS", 0)
    for _ in range(2):
        play(table, "66655")
    look = housekeeper(table)
    for _ in range(2):
        look()
    monkeypatch.delattr(progress, "Ledger")
    assert len(client.get("/api/progress?name=Ann").json["games"]) == 2
