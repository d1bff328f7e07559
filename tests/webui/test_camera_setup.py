"""The first start: what is offered, who may see a camera, and the check of its place."""

import numpy as np
import pytest

from kismet_table.device.link import TrayState, TrayStatus
from kismet_table.scorekeeper.stations.camera import station
from tests.calibration.tables import picture
from tests.vision.cameras.fakes import Device, jpeg_of, view_of
from tests.vision.cameras.ip_camera import ip_camera
from tests.waiting import eventually
from tests.webui.camera_page import TABLET, Page
from training.play.film import Film

pytestmark = pytest.mark.usefixtures("computer")
LIVE = "/api/camera/live.jpg"


@pytest.mark.parametrize("ending", ["skip", "demo", "none", "phone"])
def test_the_guide_is_offered_until_it_is_skipped_or_something_is_chosen(tmp_path, ending):
    assert not Page(tmp_path, "none").camera["guide"]
    page = Page(tmp_path, None)
    assert page.camera["guide"]
    page.client.delete("/api/camera/guide") if ending == "skip" else page.post("camera", source=ending)
    assert not page.camera["guide"]
    assert not Page(tmp_path, None).camera["guide"]


def test_a_camera_that_nobody_chose_is_shown_to_no_other_device_until_one_tap_chooses_it(opened, computer):
    device = computer.plug(0, Device("Built-in", view_of(1)))
    with opened(None) as page:
        assert page.until("waiting")["private"]
        device.picture = picture([1, 2, 3, 4, 5])[0]
        eventually(lambda: page.camera["seen_dice"])
        assert page.camera["private"]
        assert [page.client.get(LIVE, **who).status_code for who in (TABLET, {})] == [404, 200]
        openings = len(computer.openings)
        assert page.client.post("/api/camera", json={"source": "0"}, **TABLET).status_code == 200
        assert (page.client.get(LIVE, **TABLET).status_code, len(computer.openings)) == (200, openings)

        page.post("camera/search")
        thumbnail = eventually(lambda: page.camera["choices"]["cameras"])[0]["thumbnail"]
        assert [page.client.get(thumbnail, **who).status_code for who in (TABLET, {})] == [403, 200]


def test_a_camera_that_is_plugged_in_later_is_found(opened, computer, monkeypatch):
    monkeypatch.setattr("kismet_table.vision.cameras.looking.LOOK_EVERY", 0.01)
    with opened(None) as page:
        page.until("off")
        computer.plug(0, Device("USB", view_of(1)))
        assert page.until("waiting")["name"] == "USB"


def test_a_stream_that_works_is_listed_without_its_password_until_it_is_removed(opened, tmp_path):
    with ip_camera() as camera, opened("none") as page:
        page.post("camera", source=f"http://mum:secret@{camera.host}/video")
        eventually(lambda: page.camera["named"])
        page.post("camera", source="none")
    page = Page(tmp_path, None)
    (listed,) = page.camera["named"]
    assert "secret" not in str(page.table.state())
    assert page.client.post("/api/camera", json={"source": listed["source"]}, **TABLET).status_code == 200
    assert "mum:secret" in page.station.source.url

    removal = {"json": {"source": listed["source"]}, **TABLET}
    assert [page.client.delete("/api/camera/named", **removal).status_code for _ in range(2)] == [200, 404]
    for camera in (page.camera, Page(tmp_path, None).camera):
        assert (camera["named"], camera["source"]) == ([], None)


def test_cancel_takes_back_addresses_that_gave_no_picture(opened, computer, tmp_path):
    computer.plug(0, Device("USB", picture([])[0]))
    with ip_camera() as camera, opened("none") as page:
        page.post("camera", source="0")
        page.until("waiting")
        assert page.post("calibration", action="cancel")["camera"]["name"] == "USB"
        camera.asleep.set()
        for path in ("vidoe", "vdeo"):
            page.post("camera", source=f"http://{camera.host}/{path}")
            page.post("calibration", action="start")
            page.until("lost")
        page.post("calibration", action="cancel")
        assert (page.until("waiting")["name"], page.camera["named"]) == ("USB", [])
    assert Page(tmp_path, None).camera["name"] == "USB"


def test_a_chosen_video_outlives_a_restart_and_plays_in_the_resumed_game(opened, tmp_path):
    film = Film(1)
    film.throw([5, 5, 2, 3, 6])
    file = film.save(tmp_path / "play.avi")
    page = Page(tmp_path, "none")
    page.post("camera", source=str(file))
    page.table.start(["Ann"])
    with opened(None) as page:
        assert eventually(lambda: page.game["faces"]) == [2, 3, 5, 5, 6]
    file.unlink()
    with opened(None) as page:
        assert "play.avi is no longer there" in page.until("lost")["message"]


def test_with_a_tray_the_table_waits_for_no_phone_but_takes_one_that_comes(opened):
    with opened("phone") as page:
        page.until("opening")
        page.table.live.update(tray=TrayStatus(TrayState.CONNECTED))
        assert "in the tray" in page.until("off")["message"]
        page.station.source.receive(jpeg_of(view_of(1)), 1.0)
        eventually(lambda: page.camera["state"] != "off")


def test_the_check_says_what_to_mend_until_it_is_ready(opened, computer, monkeypatch):
    monkeypatch.setattr("kismet_table.scorekeeper.stations.camera.calibrator.ADVICE_EVERY", 0)
    five = [1, 2, 3, 4, 5]
    device = computer.plug(0, Device("USB", picture([])[0]))
    with opened("0") as page:
        page.post("calibration", action="start")
        for verdict, frame in (
            ("too_far", picture(five, edge=26)[0]),
            ("too_few", picture(five[:3])[0]),
            ("too_dark", picture(five)[0] // 12),
            ("ready", picture(five)[0]),
        ):
            device.picture = frame
            eventually(lambda verdict=verdict: page.camera["calibration"]["check"]["id"] == verdict)


def test_with_no_picture_there_is_no_calibration_to_save(tmp_path):
    page = Page(tmp_path, "phone")
    page.post("calibration", action="start")
    page.post("calibration", action="area", area=[0.5, 0, 1, 1])
    assert not page.post("calibration", action="finish")["camera"]["calibrated"]


def test_a_new_game_ends_the_check_and_keeps_what_it_measured(opened):
    with opened("demo") as page:
        page.post("calibration", action="start")
        page.until("waiting")
        page.roll_demo()
        assert len(eventually(lambda: page.camera["calibration"]["confirmed"])) == 5
        page.table.start(["Ann"])
        assert (page.camera["calibration"], page.camera["calibrated"]) == (None, True)


def test_a_check_keeps_no_throw_from_a_game(opened):
    with opened("demo") as page:
        page.table.start(["Ann"])
        page.until("waiting")
        page.post("calibration", action="start")
        page.roll_demo()
        faces = eventually(lambda: page.game["faces"])
        eventually(lambda: page.camera["calibration"]["confirmed"] == sorted(faces))
        page.post("calibration", action="cancel")
        assert (page.game["roll"], page.game["faces"]) == (1, faces)


def test_the_demo_throws_inside_the_play_area(opened):
    with opened("demo") as page:
        page.until("waiting")
        page.post("calibration", action="start")
        page.post("calibration", action="area", area=[0, 0, 0.15, 0.2])
        assert "too small" in page.post("camera/roll", 400)["error"]
        page.post("calibration", action="area", area=[0.5, 0, 1, 1])
        page.post("calibration", action="finish")
        page.table.start(["Ann"])
        page.roll_demo()
        eventually(lambda: page.game["roll"] == 1)
        assert np.all([die["x"] > 0.5 for die in eventually(lambda: page.camera["picture"])["dice"]])


def test_with_no_game_and_no_page_the_camera_is_released_until_a_page_opens(opened, computer, monkeypatch):
    device = computer.plug(0, Device("USB", picture([])[0]))
    with opened("0") as page:
        page.until("waiting")
        monkeypatch.setattr(station, "PAGE_GONE", 600)
        page.station._page_seen -= 601
        eventually(lambda: not device.open)
        page.client.get("/api/table")
        eventually(lambda: device.open)
        page.table.start(["Ann"])
        page.station._page_seen -= 601
        assert not page.station._nobody_is_there()
