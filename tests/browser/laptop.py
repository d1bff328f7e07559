"""The table, served from this process, so that a test can throw dice at it as a camera or a tray would."""

import io
from contextlib import closing, contextmanager
from dataclasses import dataclass

import msgspec
from flask import Flask
from PIL import Image

from benchmarks.browsing import HOST
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.computers import Computers
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.scorekeeper.stations.tray import TrayStation
from kismet_table.scorekeeper.table import Table
from kismet_table.startup.supervisor import Supervisor
from kismet_table.webui.addresses import Addresses
from kismet_table.webui.app import family_app
from kismet_table.webui.certificate import Certificate
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.game_routes import parse_move
from kismet_table.webui.ports import listen
from kismet_table.webui.server import WebServer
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
    addresses: Addresses
    family_key: FamilyKey
    computers: Computers

    @property
    def port(self):
        return self.addresses.port

    @property
    def key(self):
        return self.family_key.secret

    def state(self):
        return self.app.test_client().get("/api/table").json

    @property
    def game(self):
        return msgspec.json.decode(msgspec.json.encode(self.table.live.state.game))

    def picture_size(self):
        picture = self.app.test_client().get("/api/camera/live.jpg")
        return picture.status_code == 200 and Image.open(io.BytesIO(picture.data)).size

    def post(self, path, **body):
        answer = self.app.test_client().post(path, json=body)
        assert answer.status_code < 300, answer.json

    def start(self, *players, **options):
        self.post("/api/games", players=players, **options)

    def move(self, kind, **fields):
        version = self.table.live.state.version
        self.table.move(*parse_move(msgspec.json.encode({"version": version, "type": kind, **fields})))

    def roll(self, digits):
        self.move("roll", faces=faces_of(digits))

    def play(self, *turns):
        for digits, box in turns:
            self.roll(digits)
            self.move("score", box=box)

    def throw(self, digits, kept="", source=Source.CAMERA, **details):
        self.table.offer(seen(digits, kept, source=source, **details))


@contextmanager
def running_laptop(folder, listener, camera_source="none", serial_ports=list, secure_port=0):
    """Only the plain rules have advice, since solving takes seconds."""
    solved()
    table = open_table(folder, SOLVED_FOLDER)
    table.solver.step = lambda _: False
    camera = CameraStation(table, folder / "profiles", camera_source)
    tray = TrayStation(table, ports=serial_ports)
    computers = Computers(table)
    key = FamilyKey(table.settings)
    secure = listen("127.0.0.1", secure_port)
    addresses = Addresses(HOST, listener.getsockname()[1], secure.getsockname()[1])
    supervisor = Supervisor(table.notify)
    app = family_app(table, camera, tray, computers, key, addresses, supervisor.stopping.set)
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = CACHED_SECONDS
    server = WebServer(app, key, listener, (secure, Certificate(folder / "certificate.pem")))
    with closing(table.store), secure:
        work = {
            "server": server.run,
            "coach": table.publisher.run,
            "camera": camera.run,
            "tray": tray.run,
            "computers": computers.run,
        }
        for name, run in work.items():
            supervisor.start(name, run)
        try:
            yield Laptop(table, app, addresses, key, computers)
        finally:
            supervisor.stop(patience=10)
