import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from kismet_table.vision.cameras import link
from kismet_table.vision.cameras.camera import CameraError
from kismet_table.vision.cameras.sources import source_named
from kismet_table.vision.cameras.stream import Stream
from tests.vision.cameras.fakes import view_of
from tests.waiting import eventually

JPEG = cv2.imencode(".jpg", view_of(3))[1].tobytes()


class Phone(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.asleep.is_set():
            self.send_error(503)
            return
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(JPEG)
        with contextlib.suppress(OSError):
            while not self.server.asleep.wait(0.005):
                self.wfile.write(head + JPEG + b"\r\n")

    def log_message(self, *_):
        pass


@pytest.fixture
def phone():
    with ThreadingHTTPServer(("127.0.0.1", 0), Phone) as server:
        server.asleep, server.url = threading.Event(), f"http://127.0.0.1:{server.server_port}/video"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.asleep.set()
        server.shutdown()


def test_a_phones_stream_is_seen_lost_and_seen_again(phone, monkeypatch):
    monkeypatch.setattr(link, "RETRY_AFTER", 0.0)
    with contextlib.closing(link.CameraLink(source_named(phone.url))) as camera:
        assert np.abs(eventually(camera.next_shot).frame.astype(int) - view_of(3)).mean() < 10
        phone.asleep.set()
        assert "has stopped" in eventually(lambda: not camera.next_shot() and camera.trouble)
        phone.asleep.clear()
        assert eventually(camera.next_shot)
        assert camera.trouble is None


def test_an_address_that_serves_no_video_says_so(phone):
    phone.asleep.set()
    with contextlib.closing(Stream(phone.url).open()) as camera, pytest.raises(CameraError, match="No video"):
        camera.first_shot()


def test_a_password_is_never_shown():
    stream = Stream("rtsp://ann:secret@phone.test:8554/live?token=secret")
    assert (stream.name, stream.text) == ("phone.test:8554", "rtsp://phone.test:8554/live")


@pytest.mark.parametrize(
    "text", ["ftp://phone.test/a", "http://", "http://phone.test:port/", "http://[", "100"]
)
def test_a_source_that_can_never_work_is_refused_unopened(text):
    with pytest.raises(CameraError):
        source_named(text)
