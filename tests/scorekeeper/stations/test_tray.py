import random
from contextlib import closing, contextmanager

import pytest

from kismet_table.device import decoder, link
from kismet_table.device.simulator import Board
from kismet_table.scorekeeper.stations.tray import MONITOR_LINES, TrayChoice, TrayStation
from kismet_table.startup.supervisor import Supervisor
from kismet_table.webui.app import create_app
from kismet_table.webui.tray_routes import tray_routes
from tests.device.boards import Hub, needs_pseudo_terminals
from tests.scorekeeper.tables import open_table
from tests.waiting import eventually

TABLET = {"environ_base": {"REMOTE_ADDR": "192.168.1.9"}}


@pytest.fixture
def table(tmp_path):
    return open_table(tmp_path)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr(link, "RETRY", 0.0)
    with closing(Hub(tmp_path)) as hub:
        yield hub


@contextmanager
def running(table, hub, port=None):
    """The station, and a client of its routes."""
    station = TrayStation(table, port, ports=hub.ports)
    supervisor = Supervisor(table.notify)
    supervisor.start("tray", station.run)
    try:
        yield create_app(table, tray_routes(station)).test_client()
    finally:
        supervisor.stop(patience=60)
    assert table.state()["notices"] == []


def tray_is(table, state):
    eventually(lambda: table.state()["tray"]["state"] == state)


def monitor(client):
    return client.get("/api/tray").json["lines"]


def meaning_of_line(client, count):
    """Waits for the monitor's line of that number."""
    numbered = eventually(lambda: [line for line in monitor(client) if line["id"] == count])
    return numbered[0]["meaning"]


@needs_pseudo_terminals
def test_a_whole_game_through_a_tray_that_is_unplugged_halfway(table, hub, monkeypatch):
    monkeypatch.setattr(decoder, "FLOOD", 1000)  # this family throws a hundred times a second
    monkeypatch.setattr(decoder, "STARTING_UP", 60)
    cable, board = hub.plug_in(), Board(random.Random(5))
    table.start(["Ann", "Bo"])
    card = {}

    def throw(roll, keep=()):
        for line in board.throw(keep):
            cable.send(line)
        eventually(lambda: table.state()["game"]["roll"] == roll)
        game = table.state()["game"]
        assert sorted(game["faces"]) == sorted(board.faces)
        assert sorted(die["face"] for die in game["dice"] if die["kept"]) == sorted(keep)
        return game

    with running(table, hub, cable.name) as client:
        tray_is(table, "connected")
        for turn in range(30):
            if turn == 15:
                hub.unplug(cable)
                tray_is(table, "lost")
                cable = hub.plug_in()
                tray_is(table, "connected")
                cable.write(b"\xff\x00ets Jan  8 2013,rst cause:2, boot mode:(1,7)\r\n")
                cable.send(" ".join(map(str, board.faces)))
                assert "same dice again" in meaning_of_line(client, 15 * 2 * 6 + 2)
                assert (table.state()["game"]["roll"], table.state()["waiting"]) == (0, [])
            throw(1)
            game = throw(2, keep=board.faces[:2])
            box, points = card[turn] = max(game["previews"].items(), key=lambda preview: preview[1])
            move = {"version": table.state()["version"], "type": "score", "box": box}
            assert (
                client.post("/api/moves", json=move).json["game"]["players"][turn % 2]["boxes"][box] == points
            )
    game = table.state()["game"]
    assert game["over"]
    assert game["players"][1]["boxes"] == dict(card[turn] for turn in range(1, 30, 2))


@needs_pseudo_terminals
def test_dice_left_in_the_tray_are_no_new_roll_after_a_restart(table, hub):
    cable = hub.plug_in()
    table.start(["Ann"])
    for _ in range(2):
        with running(table, hub, cable.name) as client:
            tray_is(table, "connected")
            cable.send("3 1 4 6 2")
            meaning_of_line(client, 1)
        assert table.state()["game"]["roll"] == 1


@needs_pseudo_terminals
def test_a_tablet_chooses_a_listed_port_and_watches_its_latest_lines(table, hub):
    cable = hub.plug_in()
    with running(table, hub) as client:
        settings = client.get("/api/tray", **TABLET).json
        assert (settings["state"], settings["laptop"]) == ("off", False)
        assert settings["ports"] == [{"port": cable.name, "label": "A board"}]
        assert (
            client.post("/api/tray", json={"port": cable.name, "baud": 115200}, **TABLET).status_code == 200
        )
        tray_is(table, "connected")
        cable.write(b"<b>hello\n" * MONITOR_LINES + b"PIPS 17\n")
        assert meaning_of_line(client, MONITOR_LINES + 1).startswith("Unusable")
        lines = monitor(client)
        assert (len(lines), lines[0]["text"]) == (MONITOR_LINES, "<b>hello")
        assert TrayStation(table).choice == TrayChoice(cable.name, 115200)
        assert TrayStation(table, "none").choice.port is None
        client.post("/api/tray", json={"port": None}, **TABLET)
        tray_is(table, "off")


def test_only_the_laptop_names_a_port_that_is_not_listed(table, hub, tmp_path):
    missing = str(tmp_path / "missing")
    with running(table, hub) as client:
        assert client.post("/api/tray", json={"port": missing}, **TABLET).status_code == 403
        assert client.get("/api/tray").json["choice"]["port"] is None
        assert client.post("/api/tray", json={"port": missing}).status_code == 200
        tray_is(table, "unavailable")
        assert "plug the tray in" in table.state()["tray"]["message"]


@pytest.mark.parametrize(
    "body",
    [
        {"port": 3},
        {"port": ""},
        {"port": "a\0b"},
        {"port": "x" * 201},
        {"baud": 0},
        {"baud": "fast"},
        {"dtr_rts": "low"},
        {"name": "auto"},
    ],
)
def test_a_malformed_choice_changes_nothing(table, body):
    station = TrayStation(table)
    answer = create_app(table, tray_routes(station)).test_client().post("/api/tray", json=body)
    assert (answer.status_code, station.choice) == (400, TrayChoice())


def test_what_a_choice_leaves_out_stays_as_it_was(table):
    station = TrayStation(table, "auto", ports=list)
    client = create_app(table, tray_routes(station)).test_client()
    choice = {"port": "auto", "baud": 9600, "dtr_rts": True}
    for change in ({"dtr_rts": False}, {"baud": 19200}, {"port": None}):
        choice |= change
        assert client.post("/api/tray", json=change).json["choice"] == choice
    assert [TrayStation(table, dtr_rts=flag).choice.dtr_rts for flag in (None, True)] == [False, True]


def test_a_choice_saved_by_the_first_release_raises_dtr_and_rts_as_it_did(table):
    table.settings.set("tray", {"port": "COM3", "baud": 115200})
    assert TrayStation(table).choice == TrayChoice("COM3", 115200, dtr_rts=True)


@pytest.mark.parametrize("saved", ["COM3", {"port": 3, "baud": 9600}, {"port": "COM3", "baud": -1}])
def test_a_saved_choice_that_makes_no_sense_is_no_tray(table, saved):
    table.settings.set("tray", saved)
    assert TrayStation(table).choice == TrayChoice()
    assert table.state()["tray"] == {"state": "off", "port": None, "message": None}
