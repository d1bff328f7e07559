"""The table, served from this process, so that a test can throw dice at it as a camera or a tray would."""

from contextlib import closing, contextmanager
from dataclasses import dataclass

from flask import Flask

from benchmarks.browsing import HOST
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.scorekeeper.stations.tray import TrayStation
from kismet_table.scorekeeper.supervisor import Supervisor
from kismet_table.scorekeeper.table import Table
from kismet_table.webui.addresses import Addresses
from kismet_table.webui.app import create_app
from kismet_table.webui.camera_routes import camera_routes
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.guard import guard
from kismet_table.webui.server import Server
from kismet_table.webui.tray_routes import tray_routes
from tests.scorekeeper.plays import seen
from tests.scorekeeper.tables import open_table
from tests.solved import SOLVED_FOLDER, solved

CACHED_SECONDS = 3600  # asking after the page's files again would cost more than most tests do

# Faces and box for each turn of a game that ends on 438, with a Basic Section of 71.
GOOD_GAME = [
    ("11123", "aces"),
    ("22221", "deuces"),
    ("33312", "treys"),
    ("44412", "fours"),
    ("55512", "fives"),
    ("66661", "sixes"),
    ("22553", "two_pair_same_color"),
    ("44426", "three_of_a_kind"),
    ("23456", "straight"),
    ("16161", "flush"),
    ("66655", "full_house"),
    ("66611", "full_house_same_color"),
    ("44446", "four_of_a_kind"),
    ("12246", "yarborough"),
    ("33333", "kismet"),
]


def faces_of(digits):
    return tuple(int(digit) for digit in digits)


@dataclass
class Laptop:
    table: Table
    app: Flask
    port: int
    family_key: FamilyKey

    @property
    def key(self):
        return self.family_key.secret

    def state(self):
        return self.app.test_client().get("/api/table").json

    @property
    def game(self):
        return self.state()["game"]

    def post(self, path, **body):
        answer = self.app.test_client().post(path, json=body)
        assert answer.status_code < 300, answer.json

    def start(self, *players, **options):
        self.post("/api/games", players=players, **options)

    def move(self, kind, **fields):
        self.post("/api/moves", version=self.table.state()["version"], type=kind, **fields)

    def roll(self, digits):
        self.move("roll", faces=faces_of(digits))

    def play(self, *turns):
        for digits, box in turns:
            self.roll(digits)
            self.move("score", box=box)

    def throw(self, digits, kept="", source=Source.CAMERA, **details):
        self.table.offer(seen(digits, kept, source=source, **details))


@contextmanager
def running_laptop(folder, listener, camera_source="none", serial_ports=list):
    """Only the plain rules have advice, since nothing runs the solver."""
    solved()
    table = open_table(folder, SOLVED_FOLDER)
    camera = CameraStation(table, folder / "profiles", camera_source)
    tray = TrayStation(table, ports=serial_ports)
    key = FamilyKey(table.settings)
    app = create_app(table, camera_routes(camera), tray_routes(tray))
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = CACHED_SECONDS
    port = listener.getsockname()[1]
    guard(app, key, Addresses(HOST, port))
    supervisor = Supervisor(table.notify)
    with closing(table.store), closing(Server(app, listener.dup())) as server:
        work = {"server": server.run, "coach": table.run_coach, "camera": camera.run, "tray": tray.run}
        for name, run in work.items():
            supervisor.start(name, run)
        try:
            yield Laptop(table, app, port, key)
        finally:
            supervisor.stop(patience=10)
