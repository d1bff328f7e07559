import threading
from contextlib import closing

import cv2
import numpy as np
import pytest

from kismet_table.vision.cameras import live
from kismet_table.vision.cameras.camera import CameraError, CameraLink
from kismet_table.vision.cameras.looking import LONGEST_PAUSE, LOOK_EVERY, Lookout, find_webcams, plugged_in
from kismet_table.vision.cameras.sources import from_setting
from kismet_table.vision.cameras.webcam import Webcam
from tests.vision.cameras.fakes import Computer, Device, view_of
from tests.waiting import eventually


def test_only_cameras_that_give_frames_are_listed(monkeypatch, tmp_path):
    computer = Computer(monkeypatch, tmp_path)
    computer.plug(0, Device("Built-in"))
    computer.plug(1, Device("Built-in", gives_frames=False))
    computer.plug(10, Device("USB"))
    assert [(found.text, found.name) for found, _ in find_webcams()] == [("0", "Built-in"), ("10", "USB")]
    assert eventually(lambda: not any(device.open for device in computer.devices.values()))


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_cameras_are_named_without_lighting_any(monkeypatch, tmp_path, platform):
    computer = Computer(monkeypatch, tmp_path, platform)
    computer.plug(0, Device("FaceTime HD"))
    computer.plug(5, Device("USB"))
    assert [(each.text, each.name) for each in plugged_in()] == [("0", "FaceTime HD"), ("5", "USB")]
    assert computer.openings == []


def test_a_pi_offers_its_module_and_none_of_its_video_chips(monkeypatch, tmp_path):
    computer = Computer(monkeypatch, tmp_path)
    for index, model in enumerate(["unicam-image", "unicam-embedded", "bcm2835-codec-decode", "USB"]):
        computer.plug(index, Device(model))
    assert [each.text for each in plugged_in()] == ["3", "pi"]


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_it_gets_mjpg_and_leaves_exposure_alone(monkeypatch, tmp_path, platform):
    device = Computer(monkeypatch, tmp_path, platform).plug(0, Device())
    Webcam(0).open().close()
    assert device.settings == {
        cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
        cv2.CAP_PROP_FRAME_WIDTH: 1280,
        cv2.CAP_PROP_FRAME_HEIGHT: 720,
        cv2.CAP_PROP_FPS: 30,
    }


def test_windows_opens_with_directshow_on_the_callers_thread(monkeypatch, tmp_path):
    computer = Computer(monkeypatch, tmp_path, "win32")
    computer.plug(0, Device())
    Webcam(0).open().close()
    assert computer.openings == [(0, cv2.CAP_DSHOW, threading.current_thread())]


@pytest.mark.parametrize(("platform", "advice"), [("darwin", "Privacy & Security"), ("linux", "video group")])
def test_a_camera_that_will_not_open_says_what_to_do(monkeypatch, tmp_path, platform, advice):
    Computer(monkeypatch, tmp_path, platform)
    with pytest.raises(CameraError, match=advice):
        Webcam(0).open()


def test_a_camera_that_windows_lends_to_another_program_gives_black_and_names_that(monkeypatch, tmp_path):
    monkeypatch.setattr(live, "FIRST_FRAME_WITHIN", 0.2)
    Computer(monkeypatch, tmp_path, "win32").plug(0, Device(picture=view_of(0) * 0))
    with pytest.raises(CameraError, match="Another program"):
        Webcam(0).open()


def test_a_mac_finds_a_camera_that_is_plugged_in_later(monkeypatch, tmp_path):
    computer = Computer(monkeypatch, tmp_path, "darwin")
    for index, model in enumerate(["FaceTime HD", "USB"]):
        computer.plug(index, Device(model))
        assert plugged_in()[-1].name == model


def test_a_camera_module_that_gives_no_frames_names_what_to_use(monkeypatch, tmp_path):
    Computer(monkeypatch, tmp_path).plug(0, Device("unicam", gives_frames=False))
    with pytest.raises(CameraError, match="--camera pi"):
        Webcam(0).open()


@pytest.mark.parametrize(("platform", "tells_names"), [("linux", True), ("darwin", True), ("win32", False)])
def test_a_replugged_camera_is_found_again_and_the_face_camera_never_stands_in(
    monkeypatch, tmp_path, platform, tells_names
):
    computer = Computer(monkeypatch, tmp_path, platform, tells_names)
    computer.plug(0, Device("USB", view_of(2)))
    computer.plug(1, Device("Built-in", view_of(1)))
    with closing(CameraLink(Webcam(0))) as link:
        eventually(link.next_shot)
        device = computer.unplug(0)
        eventually(lambda: not link.next_shot() and link.trouble)
        computer.plug(0, computer.unplug(1))
        assert [link.next_shot(), link.next_shot()] == [None, None]
        computer.plug(2, device)
        assert np.array_equal(eventually(link.next_shot).frame, view_of(2))
        assert (link.source.text, link.trouble) == ("2", None)


def test_a_remembered_camera_that_is_away_is_waited_for_by_name(monkeypatch, tmp_path):
    computer = Computer(monkeypatch, tmp_path, "darwin")
    computer.plug(0, Device("FaceTime HD"))
    with pytest.raises(CameraError, match="USB is unplugged"):
        Webcam(0, "USB").open()
    assert computer.openings == []


def test_looking_goes_on_while_macos_asks_permission(monkeypatch, tmp_path):
    computer, now = Computer(monkeypatch, tmp_path, "darwin"), 0
    computer.plug(0, Device("FaceTime HD"))
    computer.allowed = False
    lookout = Lookout(lambda: now)
    assert lookout.look() is None
    assert "Privacy & Security" in lookout.trouble
    computer.allowed, now = True, LOOK_EVERY
    assert lookout.look().name == "FaceTime HD"


def test_a_broken_camera_is_tried_seldom_and_a_new_one_at_once(monkeypatch, tmp_path):
    computer, now = Computer(monkeypatch, tmp_path), 0
    computer.plug(0, Device("Busy"))
    computer.allowed = False
    lookout = Lookout(lambda: now)
    while now < 10 * LONGEST_PAUSE:
        assert lookout.look() is None
        now += 1
    assert 10 <= len(computer.openings) < 15
    computer.allowed = True
    computer.unplug(0)
    computer.plug(1, Device("USB"))
    now += LOOK_EVERY
    assert lookout.look().name == "USB"


@pytest.mark.parametrize(
    ("platform", "former"), [("linux", None), ("darwin", "Camera 1"), ("win32", "Camera 1")]
)
def test_a_camera_that_was_remembered_by_number_knows_its_former_name(
    monkeypatch, tmp_path, platform, former
):
    Computer(monkeypatch, tmp_path, platform).plug(1, Device("USB"))
    camera = from_setting({"index": 1, "model": None})
    assert (camera.name, camera.former_name) == ("USB", former)
