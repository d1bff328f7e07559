"""Times every route, command and public function, at the usual size and at ten times that.

It writes timings.md, which gives the method. It needs Linux, and about two CPU-minutes.
"""

import inspect
import json
import os
import platform
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import chdir, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click
from werkzeug.routing import Map

import kismet_table
from benchmarks import samples
from benchmarks.serving import COMMAND, Served, served
from kismet_table.cli import cli
from kismet_table.engine.game.boxes import Box
from kismet_table.home import HOME_VARIABLE, database_file, home
from kismet_table.scorekeeper.computers import Computers
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.scorekeeper.stations.tray import TrayStation
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.table import Table
from kismet_table.webui.addresses import Addresses
from kismet_table.webui.app import family_app
from kismet_table.webui.family_key import FamilyKey

HEAD = """\
# Timings

`python -m benchmarks.timings` wrote this on {cores} {machine} cores, with Python {python}.
The load was {load:.1f} when it began.

| Size | Saved games, and a backup's | A spreadsheet's games | Photo | Phone's frame | Video |
|---|---|---|---|---|---|
| Usual | 500, of four players | 1,000 | 5 megapixels | 0.9 megapixels | 6 s |
| Ten times | 5,000 | 10,000 | 50 megapixels | 9 megapixels | 60 s |

Each row is timed once, at its first use, in milliseconds. *Wait* is by the clock, so it needs an idle
computer. *CPU* is the processor time of the command or the server, with its workers. Routes are asked over
loopback, in this order, and the rows after an import or a restore have those games too. `service` talks to a
stand-in for systemd.

| What | Wait | CPU | Wait, ten times | CPU, ten times |
|---|--:|--:|--:|--:|
"""
FOUR = samples.FAMILY[:4]
ROLL = {"version": None, "type": "roll", "faces": [5, 5, 2, 3, 6]}
PAPER = {"date": "2019-12-26", "players": [{"name": "Ann", "total": 312}, {"name": "Bo", "total": 287}]}


class RouteCall(NamedTuple):
    line: str
    body: Any = None  # JSON, whose `version` is filled in, or a sample's path
    note: str = ""
    until: Callable[[Served], object] | None = None  # for work that goes on after the answer
    refused: bool = False


def _chances(table: Served) -> object:
    return table.state()["game"]["players"][0]["chance"]


def _charted(table: Served) -> object:
    return not table.call("/api/progress?name=Bo")[1]["pending"]


def _filming(table: Served) -> object:
    return table.state()["camera"]["state"] == "waiting"


def _gets(paths: str) -> list[RouteCall]:
    return [RouteCall(f"GET {path}") for path in paths.split()]


ROUTES = (
    *_gets("/ /tv /camera /join /static/js/main.js /manifest.webmanifest /icon-512.png /api/invitation"),
    *_gets("/api/table /api/events /api/setup /api/guide /api/odds /api/advice?faces=55236"),
    RouteCall("POST /join", Path("code.form")),
    RouteCall("DELETE /api/invitation"),
    RouteCall("POST /api/games/1/resume", None, "of eight players, until their chances show", _chances),
    RouteCall("POST /api/games", {"players": FOUR}),
    RouteCall("POST /api/moves", ROLL, "a roll, with its advice"),
    RouteCall("POST /api/hold", {"version": None, "dice": [0, 1]}),
    RouteCall("POST /api/moves", {"version": None, "type": "score", "box": "fives"}, "a box"),
    RouteCall("POST /api/moves", {"version": None, "type": "undo"}, "undo"),
    RouteCall("POST /api/hints", {"player": 1, "hints": "mistakes"}),
    RouteCall("POST /api/coach", {"shows_chances": True}),
    RouteCall("POST /api/sound", {"device": "tablet"}),
    *map(RouteCall, ("POST /api/hurry", "DELETE /api/slip", "DELETE /api/notices/copies")),
    *_gets("/api/receipts/done /api/games /api/games?year=2000 /api/games/400 /api/games/400/turns"),
    *_gets("/api/games/400/turns/1/sixes /api/games/400/ending /api/games/400/review /api/season?period=all"),
    *_gets("/api/person?name=Ann /api/people /api/people/match?name=ann /api/progress?name=Ann"),
    RouteCall("GET /api/progress?name=Bo", None, "until all 60 games are charted", _charted),
    *_gets("/api/export.csv /api/export.json /api/backup.zip /api/restore /api/tray"),
    RouteCall("POST /api/people/look", {"name": "Ann", "emoji": "🦊"}),
    RouteCall("POST /api/people/rename", {"name": "Flo", "to": "Florence"}),
    RouteCall("POST /api/people/rename", {"name": "Florence", "to": "Ed", "merge": True}, "a merge"),
    RouteCall("POST /api/people/separate", {"name": "Ed"}),
    RouteCall("POST /api/games/401/demo", {"demo": True}),
    *map(RouteCall, ("DELETE /api/games/402", "POST /api/games/402/restore")),
    RouteCall("POST /api/games/paper", PAPER),
    RouteCall("GET /api/games/{paper}/paper"),
    RouteCall("POST /api/games/{paper}/paper", {**PAPER, "date": "2019-12-27"}),
    RouteCall("POST /api/tray", {"baud": 115200}),
    RouteCall("POST /api/camera/photo", Path("photo.jpg")),
    *_gets("/api/camera/roll.jpg?id={picture} /api/camera/rolls/{picture}.jpg"),
    *map(RouteCall, ("POST /api/camera/search", "DELETE /api/camera/guide")),
    RouteCall("GET /api/camera/thumbnails/0.jpg", note="with no webcam", refused=True),
    RouteCall("DELETE /api/camera/named", {"source": "play.avi"}, "with none listed", refused=True),
    RouteCall("POST /api/camera", {"source": "demo"}, "the demo, until it films", _filming),
    RouteCall("POST /api/camera/roll"),
    RouteCall("GET /api/camera/live.jpg"),
    RouteCall("POST /api/calibration", {"action": "start"}),
    RouteCall("POST /api/camera", {"source": "phone"}, "a phone"),
    RouteCall("POST /api/camera/frames?time=1", Path("frame.jpg")),
    RouteCall("DELETE /api/camera/frames?time=2"),
    RouteCall("POST /api/restore", Path("more.zip")),
    RouteCall("POST /api/import/preview", Path("more.csv")),
    RouteCall("POST /api/import", Path("more.csv")),
    *map(RouteCall, ("DELETE /api/games/403", "POST /api/games/403/erase")),
)
STOP = RouteCall("POST /api/stop", note="until it has exited")
FIRST_COMMANDS = {
    "advise 55236": "solving the rules first",
    "advise 55236 --json": "once solved",
    "restore games.zip": "into an empty folder",
}
COMMANDS = (  # beside the running table
    "--help",
    "odds",
    "read pictures/photo.jpg",
    "calibrate --pictures pictures",
    "watch play.avi",
    "doctor",
    "backup saved.zip",
    "import games.csv --yes",
    "icon add",
    "icon remove",
    "service show",
    "service add",
    "service remove",
)
ENDLESS = ("serve", "tray-sim")
LAST_BOXES = {box.value: 0 for box in Box if box not in (Box.SMALL_STRAIGHT, Box.FLUSH, Box.KISMET)}
CALLS: dict[str, Callable[[], object]] = {
    "score(faces)": lambda: kismet_table.score([6, 6, 6, 1, 1]),
    "advise(faces)": lambda: kismet_table.advise([5, 5, 2, 3, 6]),
    "advise(faces, card, beat)": lambda: kismet_table.advise([5, 5, 2, 3, 6], card=LAST_BOXES, beat=30),
    "read_picture(photo)": lambda: kismet_table.read_picture("photo.jpg"),
}


def route_map() -> Map:
    with tempfile.TemporaryDirectory() as name, closing(Store(Path(name, "games.sqlite3"))) as store:
        table = Table(store, Solver(Path(name)))
        parts = CameraStation(table, Path(name), "none"), TrayStation(table), Computers(table)
        return family_app(table, *parts, FamilyKey(table.settings), Addresses("127.0.0.1", 0), print).url_map


def untimed() -> set[str]:
    """The routes, commands and public functions that have no row."""
    routes = route_map()
    names = {f"{method} {rule}" for rule in routes.iter_rules() for method in rule.methods or ()}
    names = {name for name in names if not name.startswith(("HEAD", "OPTIONS"))}
    for request in (*ROUTES, STOP):
        method, path = request.line.format_map(defaultdict(int)).partition("?")[0].split()
        names.discard(f"{method} {routes.bind('').match(path, method, return_rule=True)[0]}")
    context, typed = click.Context(cli), [f"{line} " for line in (*FIRST_COMMANDS, *COMMANDS, *ENDLESS)]
    for name in cli.list_commands(context):
        parts = getattr(cli.get_command(context, name), "commands", {})
        commands = [f"{name} {part} " for part in parts if not parts[part].hidden] or [f"{name} "]
        names |= {each for each in commands if not any(line.startswith(each) for line in typed)}
    functions = {name for name, _ in inspect.getmembers(kismet_table, inspect.isfunction)}
    return names | functions - {call.partition("(")[0] for call in CALLS}


def finished_commands_cpu() -> float:
    return os.times().children_user + os.times().children_system


def cpu_of(pid: int) -> float:
    """Of a running process, and of its workers that have ended."""
    workers = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
    clock = ~pid << 3 | 2  # what clock_getcpuclockid gives, which Python lacks
    return time.clock_gettime(clock) + sum(map(int, workers)) / os.sysconf("SC_CLK_TCK")


class Stopwatch:
    def __init__(self) -> None:
        self.rows: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timing(self, what: str, note: str, cpu: Callable[[], float]) -> Iterator[None]:
        began, used = time.perf_counter(), cpu()
        yield
        self.rows[f"`{what}`, {note}" if note else f"`{what}`"] += time.perf_counter() - began, cpu() - used

    def command(self, line: str, note: str = "") -> None:
        with self.timing(f"kismet-table {line}", note, finished_commands_cpu):
            subprocess.run([*COMMAND, *line.split()], capture_output=True, check=True)

    def tray_sim(self) -> None:
        with (
            self.timing("kismet-table tray-sim", "until it names its port", finished_commands_cpu),
            subprocess.Popen([*COMMAND, "tray-sim"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tray,
        ):
            assert tray.stdout
            tray.stdout.readline()
            tray.kill()

    @contextmanager
    def serving(self, note: str) -> Iterator[Served]:
        began = time.perf_counter()
        with served(home()) as table:
            table.state()
            times = time.perf_counter() - began, cpu_of(table.process.pid)
            self.rows[f"`kismet-table serve`, {note}"] += times
            yield table

    def stop(self, table: Served, what: str, note: str, stopping: Callable[[], object]) -> None:
        cpu = partial(cpu_of, table.process.pid)
        with self.timing(what, note, cpu):
            stopping()
            os.waitid(os.P_PID, table.process.pid, os.WEXITED | os.WNOWAIT)  # which leaves its clock to read

    def request(self, table: Served, request: RouteCall) -> None:
        state, cpu = table.state(), partial(cpu_of, table.process.pid)
        line = request.line.format(paper=_paper(table, request), picture=_picture(state))
        body, kind = request.body, "application/json"
        if isinstance(body, Path):
            kinds = {".form": "application/x-www-form-urlencoded", ".jpg": "image/jpeg", ".csv": "text/csv"}
            kind, body = kinds.get(body.suffix, "application/octet-stream"), body.read_bytes()
        elif body is not None:
            body = json.dumps({**body, "version": state["version"]} if "version" in body else body)
        _await_quiet(cpu)
        with closing(table.connect()) as connection, self.timing(request.line, request.note, cpu):
            method, path = line.split()
            connection.request(method, path, body, {"Content-Type": kind, "Receipt": "done"})
            answer = connection.getresponse()
            content = answer.readline() if path == "/api/events" else answer.read()
            assert request.refused or answer.status < 400, (line, content)
            while request.until and not request.until(table):
                time.sleep(0.01)


def _paper(table: Served, request: RouteCall) -> int | None:
    return table.call("/api/games?year=2019")[1]["games"][0]["id"] if "{paper}" in request.line else None


def _picture(state: Any) -> int | None:
    return state["camera"]["picture"] and int(state["camera"]["picture"]["id"])


def _await_quiet(cpu: Callable[[], float]) -> None:
    """So that no row pays for the work that an earlier one left behind."""
    for _ in range(200):
        used = cpu()
        time.sleep(0.03)
        if cpu() - used < 0.004:
            return


def furnish(folder: Path, scale: int) -> None:
    """The samples, and a desktop and a systemd that are not this computer's own."""
    for name in ("Desktop", "pictures", "bin"):
        (folder / name).mkdir()
    for name in ("systemctl", "loginctl"):
        (folder / "bin" / name).symlink_to("/bin/true")
    own = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    os.environ.update(dict.fromkeys(own, str(folder)), PATH=str(folder / "bin"))
    os.environ.update({HOME_VARIABLE: str(folder / "data"), "XDG_DESKTOP_DIR": str(folder / "Desktop")})
    photo = samples.photo(5 * scale)
    for name, content in {
        "games.csv": samples.sheet(1000 * scale, 1990),
        "more.csv": samples.sheet(1000 * scale, 1991),
        "photo.jpg": photo,
        "pictures/photo.jpg": photo,
        "frame.jpg": samples.photo(0.9 * scale),
    }.items():
        (folder / name).write_bytes(content)
    samples.write_video(folder / "play.avi", 2 * scale)


def time_everything(watch: Stopwatch, backups: dict[str, bytes]) -> None:
    for name, content in backups.items():
        Path(name).write_bytes(content)
    for line, note in FIRST_COMMANDS.items():
        watch.command(line, note)
    with watch.serving("until the page has the game") as table:
        Path("code.form").write_text(f"code={table.call('/api/invitation')[1]['code']}")
        table.finish_solving()
        while not any(home().glob("copies/*.zip")):  # the table begins its day with a backup
            time.sleep(0.1)
        for request in ROUTES:
            watch.request(table, request)
        for line in COMMANDS:
            watch.command(line)
        watch.stop(table, STOP.line, STOP.note, partial(table.call, "/api/stop", {}))
    with watch.serving("with all those games") as table:
        watch.stop(table, "Ctrl-C", STOP.note, partial(table.process.send_signal, signal.SIGINT))
    database_file().unlink()
    with watch.serving("after one of its two files was lost"):
        pass
    watch.tray_sim()
    for what, call in CALLS.items():
        call()
        with watch.timing(what, "the second call", time.process_time):
            call()


def main() -> None:
    if missing := untimed():
        sys.exit(f"These have no row: {', '.join(sorted(missing))}")
    watch, load = Stopwatch(), os.getloadavg()[0]
    sizes = {
        scale: {"games.zip": samples.backup(500 * scale, 2000), "more.zip": samples.backup(500 * scale, 1980)}
        for scale in (1, 10)
    }
    for scale, backups in sizes.items():
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            furnish(Path(folder), scale)
            time_everything(watch, backups)
    text = HEAD.format(
        cores=os.cpu_count(), machine=platform.machine(), python=platform.python_version(), load=load
    )
    for what, seconds in watch.rows.items():
        text += f"| {what} | {' | '.join(f'{1000 * each:,.0f}' for each in seconds)} |\n"
    Path(__file__).with_suffix(".md").write_text(text, "utf-8")
    print(text)


if __name__ == "__main__":
    main()
