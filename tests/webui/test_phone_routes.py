import re

import pytest

from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.vision.following.watcher import FilmedLanding
from kismet_table.webui import limits
from kismet_table.webui.addresses import Addresses
from kismet_table.webui.app import create_app
from kismet_table.webui.camera_routes import camera_routes
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.guard import guard
from kismet_table.webui.phone_routes import phone_routes
from tests.scorekeeper.plays import seen
from tests.scorekeeper.tables import open_table
from tests.vision.cameras.fakes import jpeg_of, view_of

PLAIN, SECURE = "http://192.168.1.5:8642", "https://192.168.1.5:8643"
JPEG = jpeg_of(view_of(0))
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 {} Safari/604.1"


class Home:
    def __init__(self, folder, secure_port=8643):
        table, addresses = open_table(folder), Addresses("192.168.1.5", 8642, secure_port)
        self.station, self.key = CameraStation(table, folder, "none"), FamilyKey(table.settings)
        self.app = create_app(
            table, camera_routes(self.station), phone_routes(self.station, self.key, addresses)
        )
        guard(self.app, self.key, addresses)
        self.phone = self.app.test_client()

    def scan(self, **headers):
        invitation = self.app.test_client().get("/api/invitation").json
        return self.phone.get(invitation["camera"]["url"], headers=headers)

    def start(self):
        self.scan()
        assert self.phone.post(f"{SECURE}/api/camera", json={"source": "phone"}).status_code == 200
        return self

    def send(self, query="time=1", frame=JPEG):
        return self.phone.post(f"{SECURE}/api/camera/frames?{query}", data=frame, content_type="image/jpeg")


@pytest.fixture
def family(tmp_path):
    return Home(tmp_path)


def test_the_qr_code_leads_by_the_warning_to_the_page_that_films_even_in_another_browser(family):
    before = family.scan()
    assert (before.status_code, "Next comes a warning" in before.text) == (200, True)
    onward = re.search(r'id="onward".*href="(.+?)"', before.text)[1]
    assert onward == family.key.link(SECURE, "/camera")
    safari = family.app.test_client()
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert "filming/page.js" in safari.get(onward, headers=link).text
    assert safari.get(f"{SECURE}/api/table").status_code == 200


@pytest.mark.parametrize(
    ("agent", "browser"),
    [
        (IPHONE.format("Version/17.5"), "Safari"),
        (IPHONE.format("CriOS/126.0"), "Chrome"),
        ("Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0", "Firefox"),
    ],
)
def test_the_phones_own_browser_is_pictured_first_and_the_others_too(family, agent, browser):
    pictured = re.findall(r"<h2>In (\w+)", family.scan(**{"User-Agent": agent}).text)
    assert (pictured[0], sorted(pictured)) == (browser, ["Chrome", "Firefox", "Safari"])


def test_with_no_secure_port_there_is_no_code_and_the_page_says_why(tmp_path):
    family = Home(tmp_path, secure_port=None)
    assert family.app.test_client().get("/api/invitation").json["camera"] is None
    assert "--secure-port none" in family.phone.get(family.key.link(PLAIN, "/camera")).text


def test_frames_need_the_key_and_the_choice_which_is_remembered(family, tmp_path):
    assert family.send().status_code == 401
    family.scan()
    assert (family.send().status_code, family.send().json["reason"]) == (409, "not_chosen")
    assert family.start().send().json.keys() == {"state", "message", "warnings", "dice"}
    assert CameraStation(family.station.table, tmp_path, None).source.text == "phone"


def test_during_the_check_the_phone_says_what_to_do_next(family):
    family.start()
    family.phone.post(f"{SECURE}/api/calibration", json={"action": "start"})
    assert family.send().json["message"] == "Put your five dice in view."
    with family.station.calibrator() as calibrator:
        calibrator.note_throw(FilmedLanding(seen("12345"), view_of(0), ()))
    assert "tap Done" in family.send("time=2").json["message"]


def test_a_second_phones_start_takes_nothing_until_it_asks(family):
    family.start().send("time=1&phone=ann")
    assert family.start().send("time=1&phone=bo").json["reason"] == "another_phone"
    assert family.send("time=2&phone=bo&take=1").status_code == 200
    assert family.send("time=2&phone=ann").status_code == 409


@pytest.mark.parametrize("query", ["", "time=soon", "time=nan", "time=inf", "time=1&phone=a b"])
def test_a_frame_needs_a_time_and_a_plain_name(family, query):
    assert family.start().send(query).status_code == 400


def test_frames_have_limits_of_kind_size_and_rate(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FRAMES_AT_ONCE", 2)
    monkeypatch.setattr(limits, "FRAMES_A_SECOND", 0.001)
    family = Home(tmp_path).start()
    frames = (JPEG + bytes(limits.FRAME_BYTES), b"no picture", JPEG, JPEG)
    assert [family.send(frame=frame).status_code for frame in frames] == [413, 400, 200, 429]
