import contextlib
import socketserver
import threading

import cv2
import numpy as np
import pytest

from kismet_table.vision.cameras import stream
from kismet_table.vision.cameras.address import StreamAddress
from kismet_table.vision.cameras.camera import CameraError, CameraLink
from kismet_table.vision.cameras.sources import source_named
from kismet_table.vision.cameras.stream import Stream
from kismet_table.webui.certificate import Certificate
from tests.vision.cameras.fakes import Device, FakeCapture, looks_like, view_of
from tests.vision.cameras.ip_camera import ip_camera
from tests.waiting import eventually


@pytest.fixture
def app():
    with ip_camera() as camera:
        yield camera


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


@pytest.mark.parametrize(
    ("path", "digest"),
    [
        ("video", None),
        ("video", "MD5"),
        ("video", "SHA-256"),
        ("shot.jpg", "MD5"),
        ("bare", "MD5"),
        ("moved", None),
    ],
)
def test_a_login_in_the_address_is_used_whatever_its_password_holds(app, path, digest):
    app.password, app.digest = "s/e#s?a@m:e [+]", digest
    assert looks_like(first_frame(f"http://ann:{app.password}@{app.host}/{path}"), view_of(3))
    assert ("Basic" in app.ways) == (digest is None)


@pytest.mark.parametrize("digest", [None, "SHA-256"])
@pytest.mark.parametrize(("login", "cause"), [("", "wants a name and a password"), ("ann:no@", "is wrong")])
def test_a_wrong_password_is_told_from_a_missing_one_and_seldom_tried_again(app, digest, login, cause):
    app.password, app.digest = "sesame", digest
    with contextlib.closing(CameraLink(Stream(f"http://{login}{app.host}/video"))) as link:
        assert cause in eventually(lambda: not link.next_shot() and link.trouble)
        assert link.source.retry_after == stream.AFTER_REFUSAL


def test_an_rtsp_camera_that_refuses_the_password_says_so():
    class Refusing(socketserver.StreamRequestHandler):
        def handle(self):
            for line in self.rfile:
                if line.lower().startswith(b"cseq"):
                    self.wfile.write(b'RTSP/1.0 401 No\r\n%bWWW-Authenticate: Basic realm="c"\r\n\r\n' % line)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Refusing) as camera:
        camera.daemon_threads = True
        threading.Thread(target=camera.serve_forever, args=(0.02,), daemon=True).start()
        with pytest.raises(CameraError, match=r"password is wrong.*end of the address"):
            first_frame(f"rtsp://ann:no@127.0.0.1:{camera.server_address[1]}/live")
        camera.shutdown()


def test_a_snapshot_address_is_asked_again_and_again_until_it_stops(app):
    with contextlib.closing(CameraLink(Stream(f"http://{app.host}/shot.jpg"))) as link:
        assert looks_like(eventually(link.next_shot).frame, view_of(3))
        app.view = view_of(4)
        eventually(lambda: looks_like(eventually(link.next_shot).frame, view_of(4)))
        app.asleep.set()
        assert "has stopped" in eventually(lambda: not link.next_shot() and link.trouble)


@pytest.mark.parametrize(("path", "cause"), [("/", "is a web page"), ("/shot.png", "still picture")])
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


@pytest.mark.parametrize(
    ("typed", "password", "shown"),
    [
        ("rtsp://ann:pw@cam.test:8554/live?token=pw", "pw", "rtsp://cam.test:8554/live"),
        ("http://ann:12/pw@cam.test/", "12/pw", "http://cam.test/"),
        ("http://ann:12#pw@cam.test:81", "12#pw", "http://cam.test:81"),
        ("http://ann:/pw@cam.test/a", "/pw", "http://cam.test/a"),
        ("http://ann:p@w/pw@cam.test/a", "p@w/pw", "http://cam.test/a"),
        ("http://ann:p@55/pw@cam.test/a", "p@55/pw", "http://cam.test/a"),
        ("http://ann:12?a=pw@cam.test/a", "12?a=pw", "http://cam.test/a"),
        (" HTTP://ann:p%40w@[::1]:81/a ", "p@w", "http://[::1]:81/a"),
        ("http://ann:pw@127.0.0.1/a@2x", "pw", "http://127.0.0.1/a@2x"),
        ("http://cam.test/a@2x", None, "http://cam.test/a@2x"),
        ("http://cam.test:81/a?user=ann@home.test&pwd=pw", None, "http://cam.test:81/a"),
        ("rtsp://cam.test/user=ann_password=pw_channel=1.sdp", None, "rtsp://cam.test/"),
    ],
)
def test_a_password_is_found_and_never_shown(typed, password, shown):
    address = StreamAddress.parse(typed)
    assert (address.login, address.public) == (password and ("ann", password), shown)
    assert StreamAddress.parse(address.with_login) == address


@pytest.mark.parametrize("start", ["ann.lee:12/sesame", "ann:p@s.s/sesame"])
def test_an_address_that_reads_two_ways_is_refused_without_being_repeated(start):
    with pytest.raises(CameraError, match="two ways") as refusal:
        StreamAddress.parse(f"http://{start}@cam.test/")
    assert "sesame" not in str(refusal.value)


@pytest.mark.parametrize(
    "text", ["ftp://phone.test/a", "http://", "http://phone.test:port/", "http://[", "100"]
)
def test_a_source_that_can_never_work_is_refused_unopened(text):
    with pytest.raises(CameraError):
        source_named(text)
