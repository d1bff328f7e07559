import subprocess
import sys

import pytest

from benchmarks.serving import ROOT
from kismet_table.cli import main
from kismet_table.startup import threads
from kismet_table.webui.ports import listen


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as end:
        main(arguments)
    return end.value.code, *capsys.readouterr()


def refusal(capsys, *arguments):
    status, out, err = run(capsys, *arguments)
    assert (status > 0, out, err.count("\n")) == (True, "", 1), err
    return err


SERVE = ("--host", "127.0.0.1", "--port", "0", "--camera", "none")


def test_help_lists_every_command(capsys):
    status, out, _ = run(capsys, "--help")
    listed = [line.split()[0] for line in out.partition("Commands:\n")[2].splitlines()]
    promised = {"advise", "backup", "calibrate", "odds", "read", "restore", "serve", "tray-sim", "watch"}
    assert (status, promised - set(listed)) == (0, set())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dance"], "No such command 'dance'"),
        (["_tray_watch"], "No such command"),
        (["--loud"], "--loud"),
        (["--port", "70000"], "--port"),
        (["serve", "--baud", "fast"], "--baud"),
        (["--demo", "--camera", "0"], "leave out --camera"),
        ([*SERVE, "--tray", "a\nb"], "port's name"),
        ([*SERVE, "--camera", "no such film.mp4"], "no such film.mp4"),
        (["watch", "--tray", "no-such-port"], "There is no port no-such-port"),
    ],
)
def test_bad_input_gets_one_line(capsys, arguments, cause):
    assert cause in refusal(capsys, *arguments)


def test_a_port_in_use_gets_one_line(capsys):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(capsys, *SERVE, "--port", str(port))


def test_a_folder_that_cannot_be_written_gets_one_line(capsys, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("KISMET_TABLE_HOME", str(tmp_path / "file" / "games"))
    assert "Games cannot be saved in" in refusal(capsys, *SERVE)


def test_a_command_keeps_opencv_to_one_thread(monkeypatch):
    for variable in threads.VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    program = (
        "import atexit, sys; from kismet_table.cli import main;"
        "atexit.register(lambda: print(sys.modules['cv2'].getNumThreads())); main(['watch', '--help'])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()[-1] == "1"


def test_advice_loads_nothing_of_the_camera_or_the_page():
    program = (
        "import sys; from kismet_table.cli import cli; cli.get_command(None, 'advise');"
        "print(*{'cv2', 'flask', 'PIL', 'serial'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).strip() == ""
