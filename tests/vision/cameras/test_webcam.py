import threading
from contextlib import closing

import cv2
import numpy as np
import pytest

from kismet_table.vision.cameras.camera import CameraError
from kismet_table.vision.cameras.link import CameraLink
from kismet_table.vision.cameras.webcam import Webcam, find_webcams
from tests.vision.cameras.fakes import Computer, Device, view_of
from tests.waiting import eventually


def test_only_cameras_that_give_frames_are_listed(monkeypatch, tmp_path):
    computer = Computer(monkeypatch, tmp_path)
    computer.plug(0, Device("Built-in"))
    computer.plug(1, Device("Built-in", gives_frames=False))
    computer.plug(10, Device("USB"))
    assert [(found.text, found.name) for found, _ in find_webcams()] == [("0", "Built-in"), ("10", "USB")]
    assert eventually(lambda: not any(device.open for device in computer.devices.values()))


def test_it_asks_for_mjpg_leaves_exposure_alone_and_reads_back_the_rate(monkeypatch, tmp_path):
    device = Computer(monkeypatch, tmp_path).plug(0, Device(rate=10))
    with closing(Webcam(0).open()) as camera:
        assert "only 10 frames a second" in camera.warnings[0]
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


def test_a_camera_module_that_gives_no_frames_names_what_to_use(monkeypatch, tmp_path):
    Computer(monkeypatch, tmp_path).plug(0, Device("unicam", gives_frames=False))
    with pytest.raises(CameraError, match="MJPEG stream"):
        Webcam(0).open()


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_a_replugged_camera_is_found_under_its_new_number_and_no_other_stands_in(
    monkeypatch, tmp_path, platform
):
    computer = Computer(monkeypatch, tmp_path, platform)
    computer.plug(0, Device("Built-in", view_of(1)))
    computer.plug(1, Device("USB", view_of(2)))
    with closing(CameraLink(Webcam(1))) as link:
        eventually(link.next_shot)
        device = computer.unplug(1)
        eventually(lambda: not link.next_shot() and link.trouble)
        assert [link.next_shot(), link.next_shot()] == [None, None]
        computer.plug(2, device)
        assert np.array_equal(eventually(link.next_shot).frame, view_of(2))
        assert (link.source.text, link.trouble) == ("2", None)
