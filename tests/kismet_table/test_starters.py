"""Icons and the service. Everything is written to a temporary folder, and systemd is only pretended."""

import configparser
import json
import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import urllib.request
import webbrowser
from pathlib import Path

import pytest
from PIL import Image

from kismet_table.cli import main
from kismet_table.cli.serve import serve
from kismet_table.startup import icon, running, service, windows
from tests.waiting import eventually

AWKWARD = 'Zoë\'s "100%" $HOME `x` \\n'
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and links")
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has systemd")


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    (tmp_path / "Desktop").mkdir()
    for variable in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(
        windows, "folder", {windows.PROGRAMS: tmp_path, windows.DESKTOP: tmp_path / "Desktop"}.get
    )
    return tmp_path


@pytest.fixture
def kismet_table(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        return ended.value.code, "".join(capsys.readouterr())

    return run


def test_adding_twice_and_removing_leaves_nothing_but_the_games(kismet_table, user, home):
    (home / "games.sqlite3").touch()
    for _ in range(2):
        status, printed = kismet_table("icon", "add", "--demo")
        assert (status, printed.count("Added")) == (0, 2)
    assert kismet_table("icon", "remove")[1].count("Removed") == 2
    assert [file.name for file in (*user.rglob("*"), *home.rglob("*")) if not file.is_dir()] == [
        "games.sqlite3"
    ]
    assert kismet_table("icon", "remove") == (0, "There was no icon.\n")


def test_a_computer_with_no_desktop_folder_gets_none(kismet_table, user):
    (user / "Desktop").rmdir()
    assert kismet_table("icon", "add")[1].count("Added") == 1
    assert not (user / "Desktop").exists()


@pytest.mark.parametrize("flags", [["--camra", "phone"], ["--port", "http"], ["--tray", "a\nExec=b"]])
def test_a_mistaken_flag_is_refused_at_once(kismet_table, user, flags):
    assert kismet_table("icon", "add", *flags)[0] == 2
    assert not any(place.exists() for place in icon.places(sys.platform))


@posix
def test_a_desktop_entry_keeps_every_word(home):
    entry, _ = icon.add_icon(["/usr/bin/env", AWKWARD], [], "linux")
    fields = configparser.RawConfigParser()
    fields.read(entry, encoding="utf-8")
    line = fields["Desktop Entry"]["Exec"].replace("\\\\", "\\").replace("%%", "%")
    words = [re.sub(r"\\(.)", r"\1", word) for word in re.findall(r'"((?:\\.|[^"\\$`])*)"', line)]
    assert words == ["/usr/bin/env", AWKWARD, "icon", "start", str(home)]
    assert Image.open(fields["Desktop Entry"]["Icon"]).size == (512, 512)
    if shutil.which("desktop-file-validate"):
        assert subprocess.run(["desktop-file-validate", entry], capture_output=True).stdout == b""


@posix
def test_a_mac_app_has_terminal_run_the_table(user, home):
    echo = [
        sys.executable,
        "-c",
        "import json, os, sys; print(json.dumps([os.environ['KISMET_TABLE_HOME'], *sys.argv[1:]]))",
    ]
    app, on_desktop = icon.add_icon(echo, ["--record", AWKWARD], "darwin")
    about = plistlib.loads((app / "Contents/Info.plist").read_bytes())
    assert Image.open(app / "Contents/Resources" / about["CFBundleIconFile"]).format == "ICNS"
    (user / "open").write_text('#!/bin/sh\n[ "$1 $2" = "-a Terminal" ] && exec "$3"')
    (user / "open").chmod(0o755)
    clicked = on_desktop / "Contents/MacOS" / about["CFBundleExecutable"]
    printed = subprocess.check_output([clicked], env={"PATH": f"{user}:{os.defpath}"})
    assert json.loads(printed) == [str(home), "serve", "--browser", "--record", AWKWARD]
    assert icon.remove_icon("darwin") == [app, on_desktop]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows makes shortcuts")
def test_a_windows_shortcut_opens_no_console_and_keeps_any_name(home):
    shortcut, _ = icon.add_icon([sys.executable, "小明 Zoë"], [])
    for text in (
        "pythonw.exe",
        f'"小明 Zoë" icon start {subprocess.list2cmdline([home])}',
        "icon.ico",
    ):
        assert any(text.encode(encoding) in shortcut.read_bytes() for encoding in ("utf-16-le", "utf-8"))


@posix
@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_a_password_stays_in_files_that_only_its_owner_reads(kismet_table, user, home, monkeypatch, system):
    flags, served = ["--camera", "http://ann:secret@cam/"], []
    icon.add_icon(["python"], flags, system)
    holding = [
        each
        for each in (*user.rglob("*"), *home.rglob("*"))
        if each.is_file() and b"secret" in each.read_bytes()
    ]
    assert {(each.parent, each.stat().st_mode & 0o077) for each in holding} == {(home, 0)}
    monkeypatch.setattr(serve, "callback", lambda **given: served.append(given["camera"]))
    kismet_table("icon", "start", home)
    assert served == flags[1:]


def test_a_start_that_fails_with_no_terminal_says_why_in_the_browser(kismet_table, home, monkeypatch):
    pages, direct = [], urllib.request.build_opener(urllib.request.ProxyHandler({}))
    monkeypatch.setattr(
        webbrowser, "open", lambda address: pages.append(direct.open(address).read().decode())
    )
    assert kismet_table("icon", "start", home, "--demo", "--camera", "0") == (1, "")
    assert "leave out --camera" in eventually(lambda: pages)[0]
    assert "leave out --camera" in (home / "table.log").read_text()


class Systemd:
    def __init__(self):
        self.told, self.failing = [], ["is-active"]

    def run(self, *command):
        self.told.append(next(word for word in command[1:] if not word.startswith("-")))
        return subprocess.CompletedProcess(command, self.told[-1] in self.failing, "", "No bus.\n")


@pytest.fixture(autouse=True)
def systemd(monkeypatch):
    systemd = Systemd()
    invitation = {"address": "http://192.168.1.5:8642", "code": "4829 1375"}
    monkeypatch.setattr(service, "_run", systemd.run)
    monkeypatch.setattr(running, "address", lambda: "restart" in systemd.told and "http://127.0.0.1:8642")
    monkeypatch.setattr(running, "ask", lambda *_: invitation)
    return systemd


@linux
class TestService:
    def test_it_is_added_and_started_and_says_how_to_join_and_is_removed(self, kismet_table, systemd, user):
        status, printed = kismet_table("service", "add", "--camera", "pi")
        unit = user / ".config/systemd/user/kismet-table.service"
        assert (status, unit.read_text()) == kismet_table("service", "show", "--camera", "pi")
        assert systemd.told[-4:] == ["daemon-reload", "enable", "restart", "enable-linger"]
        assert "http://192.168.1.5:8642  and type the code  4829 1375" in printed
        assert kismet_table("service", "remove") == (0, f"Removed  {unit}\n")
        assert (systemd.told[-2:], unit.exists()) == (["disable", "daemon-reload"], False)
        assert kismet_table("service", "remove") == (0, "There was no service.\n")

    def test_what_needs_root_is_left_to_the_user(self, kismet_table, systemd):
        systemd.failing.append("enable-linger")
        assert "sudo loginctl enable-linger" in kismet_table("service", "add")[1]

    def test_where_systemd_does_not_answer_nothing_is_written(self, kismet_table, systemd):
        systemd.failing.append("daemon-reload")
        status, printed = kismet_table("service", "add")
        assert (status, "(No bus)" in printed, service.unit_file().exists()) == (1, True, False)

    def test_a_table_started_by_hand_must_be_stopped_first(self, kismet_table, monkeypatch):
        monkeypatch.setattr(running, "address", lambda: "http://127.0.0.1:8642")
        assert "stop it first" in kismet_table("service", "add")[1]

    def test_paths_are_made_absolute(self, kismet_table, user, monkeypatch):
        monkeypatch.chdir(user)
        Path("play.mp4").touch()
        unit = kismet_table("service", "show", "--camera", "play.mp4", "--record=films", "--tray", "auto")[1]
        flags = shlex.split(re.search("ExecStart=(.*)", unit)[1])[-6:]
        assert flags == ["--camera", f"{user}/play.mp4", "--record", f"{user}/films", "--tray", "auto"]

    @pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="there is no systemd-analyze")
    def test_systemd_finds_no_fault_in_the_unit(self, kismet_table, user, monkeypatch):
        monkeypatch.setenv("KISMET_TABLE_HOME", str(user / AWKWARD))
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(user))
        unit = user / service.NAME
        unit.write_text(kismet_table("service", "show", "--record", user / AWKWARD)[1])
        verdict = subprocess.run(
            ["systemd-analyze", "--user", "verify", unit], capture_output=True, text=True
        )
        assert (verdict.returncode, service.NAME in verdict.stderr) == (0, False), verdict.stderr
