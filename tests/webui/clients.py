"""A device at a table, for tests of the routes."""

from kismet_table.webui.app import create_app
from tests.scorekeeper.plays import dice
from tests.scorekeeper.tables import open_table


class Device:
    def __init__(self, folder, solved_folder=None):
        self.table = open_table(folder, solved_folder)
        client = create_app(self.table).test_client()
        self.get, self.post, self.delete = client.get, client.post, client.delete

    @property
    def state(self):
        return self.get("/api/table").json

    def start(self, *players, **fields):
        return self.post("/api/games", json={"players": players, **fields})

    def move(self, type, **fields):
        return self.post("/api/moves", json={"version": self.state["version"], "type": type, **fields})

    def roll(self, faces):
        return self.move("roll", faces=dice(faces)).json["game"]

    def turn(self, faces, box):
        self.roll(faces)
        return self.move("score", box=box).json["game"]
