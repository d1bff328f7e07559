import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from kismet_table.vision.cameras import stream
from kismet_table.vision.cameras.camera import CameraError, CameraLink
from kismet_table.vision.cameras.sources import source_named
from kismet_table.vision.cameras.stream import Stream
from kismet_table.webui.certificate import Certificate
from tests.vision.cameras.fakes import Device, FakeCapture, jpeg_of, looks_like, view_of
from tests.waiting import eventually


class App(BaseHTTPRequestHandler):
    """A phone's IP camera app."""

    def do_GET(self):
        if self.server.asleep.is_set():
            self.send_error(503)
        elif self.path == "/locked" and self.headers["Authorization"] != "Basic YW5uOnBAc3M=":
            self.send_error(401)
        elif self.path == "/":
            self.begin("text/html")
        elif self.path == "/bare":  # as RTSP is, this is left to FFmpeg
            self.begin("video/x-motion-jpeg")
            self.film(lambda jpeg: jpeg)
        else:
            self.begin("multipart/x-mixed-replace; boundary=frame")
            part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n"
            self.film(lambda jpeg: part % (len(jpeg), jpeg))

    def film(self, wrapped):
        with contextlib.suppress(OSError):
            while not self.server.asleep.wait(0.005):
                self.wfile.write(wrapped(jpeg_of(self.server.view)))

    def begin(self, kind):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def app():
    with ThreadingHTTPServer(("127.0.0.1", 0), App) as server:
        server.asleep, server.view = threading.Event(), view_of(3)
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}/video"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.asleep.set()
        server.shutdown()


def first_frame(url):
    with contextlib.closing(Stream(url).open()) as camera:
        return camera.first_shot().frame


def test_a_stream_is_seen_lost_and_seen_again(app, monkeypatch):
    monkeypatch.setattr(Stream, "retry_after", 0.0)
    with contextlib.closing(CameraLink(source_named(app.url))) as camera:
        assert looks_like(eventually(camera.next_shot).frame, view_of(3))
        app.asleep.set()
        assert "has stopped" in eventually(lambda: not camera.next_shot() and camera.trouble)
        app.asleep.clear()
        assert eventually(camera.next_shot)
        assert camera.trouble is None


@pytest.mark.parametrize("path", ["/video", "/bare"])
def test_a_stream_that_is_turned_upright_keeps_its_shape(app, path, monkeypatch):
    monkeypatch.setattr(stream, "GLANCE_EVERY", 0.05)
    app.view = view_of(3) // 8 + np.uint8([40, 110, 40])  # green felt
    with contextlib.closing(Stream(f"http://{app.host}{path}").open()) as camera:
        camera.first_shot()
        app.view = np.rot90(app.view)
        assert eventually(lambda: looks_like(camera.first_shot().frame, app.view))


def test_a_stream_goes_on_where_its_camera_takes_no_second_connection(monkeypatch):
    monkeypatch.setattr(stream, "GLANCE_EVERY", 0.0)
    device, asked = Device(), []
    capture = stream.Turnable(FakeCapture(device, None), lambda: asked.append(1) or FakeCapture(None, None))
    for _ in range(5):
        capture.read()
    assert not asked
    device.picture = view_of(1)
    eventually(lambda: capture.read() and asked)
    assert all(looks_like(capture.read()[1], view_of(1)) for _ in range(5))
    assert len(asked) == 1


def test_a_login_in_the_address_is_used(app):
    assert looks_like(first_frame(f"http://ann:p%40ss@{app.host}/locked"), view_of(3))


@pytest.mark.parametrize(("path", "cause"), [("/", "is a web page"), ("/locked", "a name and a password")])
def test_a_wrong_address_says_what_is_wrong(app, path, cause):
    with pytest.raises(CameraError, match=cause):
        first_frame(f"http://{app.host}{path}")


def test_an_address_that_serves_no_video_says_so(app):
    app.asleep.set()
    with pytest.raises(CameraError, match="No video"):
        first_frame(app.url)


def test_a_self_signed_certificate_is_named_as_the_cause(app, tmp_path, monkeypatch):
    tls, accept = Certificate(tmp_path / "camera.pem").context_for("127.0.0.1"), app.socket.accept
    app.get_request = lambda: (tls.wrap_socket(accept()[0], server_side=True), ("127.0.0.1", 0))
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: FakeCapture(None, None))  # an FFmpeg that checks too
    with pytest.raises(CameraError, match="self-signed"):
        first_frame(f"https://{app.host}/video")


def test_without_ffmpeg_mjpeg_works_and_rtsp_names_the_cause(app, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda back_end: back_end != cv2.CAP_FFMPEG)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: FakeCapture(None, None))
    assert looks_like(first_frame(app.url), view_of(3))
    with pytest.raises(CameraError, match="has no FFmpeg"):
        first_frame(f"rtsp://{app.host}/live")


def test_a_password_is_never_shown():
    source = Stream("rtsp://ann:secret@phone.test:8554/live?token=secret")
    assert (source.name, source.text) == ("phone.test:8554", "rtsp://phone.test:8554/live")


@pytest.mark.parametrize(
    "text", ["ftp://phone.test/a", "http://", "http://phone.test:port/", "http://[", "100"]
)
def test_a_source_that_can_never_work_is_refused_unopened(text):
    with pytest.raises(CameraError):
        source_named(text)
