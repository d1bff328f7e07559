"""Real processes, as a family starts and stops them."""

import json
import signal
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from benchmarks.serving import COMMAND, PATIENCE, ROOT, served
from kismet_table.cli import main
from kismet_table.device.ports import open_port
from kismet_table.device.simulator import PseudoTerminal
from tests.waiting import eventually

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs pseudo-terminals and POSIX signals")


@contextmanager
def started(*command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, text=True, bufsize=1, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_an_evening_with_a_second_copy_a_ctrl_c_and_a_restart(home, capsys):
    with closing(PseudoTerminal()) as tray, served(home, "--tray", tray.name) as table:
        table.call("/api/games", {"players": ["Ann"]})
        eventually(lambda: table.state()["tray"]["state"] == "connected")
        tray.send("5 5 2 3 6")
        eventually(lambda: table.state()["game"]["faces"])
        joined = {"Host": "table.test", "Cookie": f"kismet_table_key={table.key}"}

        with pytest.raises(SystemExit):
            main(["--host", "127.0.0.1", "--port", str(table.port), "--camera", "none"])
        assert "already running" in capsys.readouterr().err

        table.process.send_signal(signal.SIGINT)
        assert table.process.wait(PATIENCE) == 0
        open_port(tray.name, 9600).close()
    with served(home) as table:
        assert table.call("/api/table", Host="table.test")[0] == 401
        assert table.call("/api/table", **joined)[1]["game"]["faces"] == [5, 5, 2, 3, 6]


def test_the_plain_rules_are_solved_before_any_game_asks(home):
    with served(home) as table:
        eventually(lambda: list(home.glob("solved/plain.*")))
        table.call("/api/games", {"players": ["Ann"]})
        assert table.move("roll", faces=[5, 5, 2, 3, 6])[1]["advice"]


def test_ctrl_c_stops_a_main_thread_that_is_stuck_in_a_driver():
    program = (
        "import hashlib, threading; from kismet_table.startup import stopping;"
        "stopping.GRACE = 0; stopping.stop_on_ctrl_c(threading.Event()); print('opening', flush=True);"
        "hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31 - 1)"  # many minutes of C that never looks at signals
    )
    with started(sys.executable, "-c", program) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")


def test_watch_prints_what_the_simulator_throws():
    with started(*COMMAND, "tray-sim") as simulator:
        port = simulator.stdout.readline().split()[-1]
        with started(*COMMAND, "watch", "--tray", port, "--json") as watch:
            assert watch.stderr.readline().startswith(f"Listening to {port}")
            simulator.stdin.write("hello\n5* 2 5* 3 6\n\n")
            typed, thrown = (json.loads(watch.stdout.readline()) for _ in range(2))
            assert (typed["faces"], typed["kept"], typed["sure"]) == ([2, 3, 5, 5, 6], [5, 5], True)
            simulator.stdin.write(f"keep {thrown['faces'][0]}\n")
            assert json.loads(watch.stdout.readline())["kept"] == thrown["faces"][:1]
            simulator.kill()
            assert "plug it in again" in watch.stderr.readline()
