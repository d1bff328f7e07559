"""A camera on the network."""

import contextlib
import functools
import math
import socket
import threading
import time
from collections.abc import Callable

import cv2

from kismet_table.vision.cameras.address import StreamAddress
from kismet_table.vision.cameras.camera import Camera, CameraError, CameraSource, LoginRefused
from kismet_table.vision.cameras.live import (
    FIRST_FRAME_WITHIN,
    LOST_AFTER,
    Capture,
    LiveCamera,
    alike,
    glance_at,
)
from kismet_table.vision.cameras.video import NO_FFMPEG, capture_of, has_ffmpeg
from kismet_table.vision.pictures import Frame

RTSP_PORT = 554
# Most cameras want a login before they look at the path, and FFmpeg does not say which of the two failed.
WRONG_PATH = "If both are right, check the end of the address."
TIMEOUTS = (
    *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, int(1000 * FIRST_FRAME_WITHIN)),
    *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, int(1000 * LOST_AFTER)),
)

# In seconds.
GLANCE_EVERY = 1.0
CHECK_EVERY = 10.0  # at most, since on a plain table each throw makes another view
AFTER_REFUSAL = 60.0  # many cameras lock out whoever keeps trying a wrong password


class Stream(CameraSource):
    def __init__(self, url: str) -> None:
        self.url, self._address = url, StreamAddress.parse(url)
        self.name, self.text = self._address.host, self._address.public
        self._silent = f"No video comes from {self.text}. Check the address and the camera's app."

    def open(self) -> Camera:
        return LiveCamera(
            self._connect,
            silent=self._silent,
            lost=f"The video from {self.name} has stopped. Check that the camera's app is still running.",
        )

    def _connect(self) -> Capture:
        from kismet_table.vision.cameras import http_camera  # here, because httpx is slow to load

        self.retry_after = CameraSource.retry_after
        try:
            if self._address.parts.scheme == "rtsp":
                return self._through_ffmpeg()
            return http_camera.open_jpegs(self._address)
        except http_camera.NotJpegs as error:
            return self._through_ffmpeg(str(error))
        except LoginRefused:
            self.retry_after = AFTER_REFUSAL
            raise

    def _through_ffmpeg(self, cause: str = "") -> Capture:
        connect = functools.partial(capture_of, self._address.with_login, TIMEOUTS)
        if (capture := connect()).isOpened():
            return Turnable(capture, connect)
        if not (cause or has_ffmpeg()):
            cause = f"{self.text} cannot be read, because {NO_FFMPEG}. Use an MJPEG address."
        if not cause and _rtsp_wants_login(self._address):
            raise LoginRefused(self.name, has_login=self._address.login is not None, or_else=WRONG_PATH)
        raise CameraError(cause or self._silent)


def _rtsp_wants_login(address: StreamAddress) -> bool:
    """OpenCV does not pass on why FFmpeg failed, so we ask the camera once ourselves."""
    parts = address.parts
    if parts.scheme == "rtsp":
        where = parts.hostname, parts.port or RTSP_PORT
        with contextlib.suppress(OSError, UnicodeError), socket.create_connection(where, LOST_AFTER) as link:
            link.sendall(f"DESCRIBE {parts.geturl()} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
            return link.recv(64).startswith(b"RTSP/1.0 401")
    return False


class Turnable:
    """An FFmpeg stream that keeps its shape when the phone is turned, which OpenCV never tells of.

    Once the picture has settled on another view, a second connection shows the true shape. The first goes on
    meanwhile, and gives way only if the shapes differ.
    """

    def __init__(self, capture: cv2.VideoCapture, connect: Callable[[], cv2.VideoCapture]) -> None:
        self._capture, self._connect = capture, connect
        self._view: Frame | None = None  # a glance from when the shape was known to be true
        self._glance: Frame | None = None
        self._glanced_at = self._checked_at = -math.inf
        self._checker = threading.Thread()
        self._turned: cv2.VideoCapture | None = None

    def read(self) -> tuple[bool, Frame]:
        if self._turned:
            self._capture.release()
            self._capture, self._turned = self._turned, None
        got, frame = self._capture.read()
        if got and self._shows_new_view(frame):
            self._checker = threading.Thread(target=self._check, args=(frame.shape,), daemon=True)
            self._checker.start()
        return got, frame

    def release(self) -> None:
        self._capture.release()

    def _shows_new_view(self, frame: Frame) -> bool:
        now = time.monotonic()
        if now - self._glanced_at < GLANCE_EVERY or self._checker.is_alive():
            return False
        glance = glance_at(frame).mean(axis=2)  # gray, because a green table is green whichever way up
        settled = self._glance is not None and alike(glance, self._glance)
        self._glance, self._glanced_at = glance, now
        if self._view is None:
            self._view = glance
        elif settled and not alike(glance, self._view) and now - self._checked_at >= CHECK_EVERY:
            self._view, self._checked_at = glance, now
            return True
        return False

    def _check(self, shape: tuple[int, ...]) -> None:
        with contextlib.suppress(cv2.error):
            second = self._connect()  # it closes when it is dropped
            got, frame = second.read()
            if got and frame.shape != shape:
                self._turned = second
