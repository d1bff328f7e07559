"""The camera station as a page meets it, with the real reader, for tests."""

import json
from contextlib import contextmanager

import cv2
import numpy as np
import pytest

from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.vision.cameras import demo
from kismet_table.webui.app import create_app
from kismet_table.webui.camera_routes import camera_routes
from tests.scorekeeper.tables import open_table, running
from tests.vision.cameras.fakes import Computer
from tests.waiting import eventually

TABLET = {"environ_base": {"REMOTE_ADDR": "192.168.1.9"}}


class Page:
    def __init__(self, folder, source, record=None):
        self.table = open_table(folder)
        self.recorder = record and record(self.table.notify)
        self.station = CameraStation(self.table, folder / "profiles", source, self.recorder)
        self.client = create_app(self.table, camera_routes(self.station)).test_client()

    @property
    def camera(self):
        return json.loads(self.table.live.text)["camera"]

    @property
    def game(self):
        return self.client.get("/api/table").json["game"]

    def post(self, path, status=200, **body):
        answer = self.client.post(f"/api/{path}", json={"version": self.table.state()["version"], **body})
        assert answer.status_code == status, answer.json
        return answer.json

    def until(self, state):
        return eventually(lambda: (camera := self.camera)["state"] == state and camera)

    def picture(self, path):
        return cv2.imdecode(np.frombuffer(self.client.get(path).data, np.uint8), cv2.IMREAD_COLOR)

    def roll_picture(self):
        return self.picture(f"/api/camera/roll.jpg?id={self.camera['picture']['id']}")

    def photograph(self, frame, **query):
        jpeg = cv2.imencode(".jpg", frame)[1].tobytes()
        return self.client.post("/api/camera/photo", data=jpeg, content_type="image/jpeg", query_string=query)

    def roll_demo(self):
        eventually(lambda: self.client.post("/api/camera/roll", json={}).status_code == 200)


class QuickTime:
    """The demo plays ten times as fast, and still shows every frame."""

    def __init__(self, real):
        self.monotonic = lambda: 10 * real.monotonic()
        self.sleep = lambda seconds: real.sleep(seconds / 10)


@pytest.fixture
def computer(monkeypatch, tmp_path):
    monkeypatch.setattr(demo, "time", QuickTime(demo.time))
    return Computer(monkeypatch, tmp_path / "devices")


@pytest.fixture
def opened(tmp_path, computer):
    @contextmanager
    def opened(source):
        page = Page(tmp_path, source)
        with running(page.station.run):
            yield page

    return opened
