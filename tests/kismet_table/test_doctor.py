import json
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from kismet_table.cli import checkup, main
from kismet_table.device.ports import Port
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.webui import addresses
from kismet_table.webui.ports import listen
from tests.vision.cameras.fakes import Computer, Device


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch):
    monkeypatch.setattr(checkup, "listed_ports", list)
    monkeypatch.setattr(checkup, "DEFAULT_PORT", 0)
    monkeypatch.setattr(checkup, "DEFAULT_SECURE_PORT", 0)
    monkeypatch.setattr(addresses, "_interfaces", lambda: ["192.168.1.5", "10.0.0.2"])
    return Computer(monkeypatch, tmp_path / "cameras")


@pytest.fixture
def doctor(capsys, monkeypatch):
    def findings(subject):
        """Each as one line."""
        if subject not in "model":
            monkeypatch.setattr(checkup, "_model", list)  # it takes longer than all the others
        with pytest.raises(SystemExit) as ended:
            main(["doctor", "--json"])
        found = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert ended.value.code == any(each["verdict"] == "fault" for each in found)
        assert all(each["advice"] for each in found if each["verdict"] != "ok")
        return ["{verdict}: {found} {advice}".format(**each) for each in found if subject in each["subject"]]

    return findings


def test_a_sound_computer_has_no_fault_and_is_left_as_it_was(doctor, computer, home, monkeypatch):
    monkeypatch.setenv("KISMET_TABLE_HOME", str(home / "new"))
    camera = computer.plug(0, Device())
    computer.plug(1, Device(gives_frames=False))
    findings = "\n".join(doctor(""))
    assert "fault:" not in findings
    for words in ("ok: USB Camera gives 160 by 90", "ok: The reader", "open http://192.168.1.5:0 (or else"):
        assert words in findings
    assert (camera.open, list(home.iterdir())) == (False, [])


def test_cameras_that_are_missing_or_forbidden(doctor, computer):
    assert "note: No camera was found. Film with a phone" in doctor("cameras")[0]
    computer.plug(0, Device())
    computer.allowed = False
    assert "video group" in doctor("cameras")[0]


def test_a_folder_that_cannot_hold_games(doctor, home, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    assert doctor("data folder")[0].startswith("fault: Only 3 MB")
    (home / "file").touch()
    monkeypatch.setenv("KISMET_TABLE_HOME", str(home / "file" / "games"))
    assert doctor("data folder")[0].startswith("fault: Games cannot be saved")


def test_damaged_games_are_named_and_not_touched(doctor, home):
    games = home / "games.sqlite3"
    with closing(Store(games)):
        assert "are whole" in doctor("data folder")[1]
    games.write_bytes(b"not a database" * 100)
    assert doctor("data folder")[1].startswith("fault: A file of saved games is damaged")
    assert games.read_bytes() == b"not a database" * 100


def test_a_missing_model(doctor, monkeypatch, tmp_path):
    monkeypatch.setattr("kismet_table.vision.reader.reader.files", lambda _: tmp_path)
    assert doctor("model")[0].startswith("fault: The reader's model is missing")


def test_a_taken_port_and_no_network(doctor, monkeypatch):
    monkeypatch.setattr(addresses, "_interfaces", list)
    with listen("127.0.0.1", 0) as taken:
        monkeypatch.setattr(checkup, "DEFAULT_PORT", taken.getsockname()[1])
        assert "in use by another program" in doctor("network ports")[0]
    assert "home Wi-Fi" in doctor("addresses")[0]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the dialout group")
def test_a_serial_port_that_may_not_be_opened(doctor, monkeypatch, tmp_path):
    monkeypatch.setattr(
        checkup, "listed_ports", lambda: [Port(str(tmp_path / "ttyUSB0"), "Uno", (1, 2, None))]
    )
    assert "dialout" in doctor("serial ports")[0]


def test_a_check_that_fails_does_not_cost_the_others(doctor, monkeypatch):
    monkeypatch.setattr(checkup, "listed_ports", lambda: 1 / 0)
    findings = doctor("")
    assert any("The check itself failed: division by zero" in each for each in findings)
    assert "A tablet should open" in findings[-1]
