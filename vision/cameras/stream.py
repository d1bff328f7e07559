"""A camera on the network.

We read MJPEG ourselves: FFmpeg squeezes every frame into the first one's shape, and never says why it failed.
"""

import base64
import contextlib
import functools
import http.client
import math
import ssl
import threading
import time
import urllib.request
from collections.abc import Callable
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit

import cv2

from kismet_table.vision.cameras.camera import Camera, CameraError, CameraSource
from kismet_table.vision.cameras.jpegs import JpegCapture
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

SCHEMES = ("http", "https", "rtsp")
GLANCE_EVERY = 1.0  # seconds
CHECK_EVERY = 10.0  # at most, since on a plain table each throw makes another view
TIMEOUTS = (
    *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, int(1000 * FIRST_FRAME_WITHIN)),
    *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, int(1000 * LOST_AFTER)),
)


class Stream(CameraSource):
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            usable = parts.scheme in SCHEMES and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise CameraError("A camera's address looks like http://HOST:PORT/PATH, or starts with rtsp://.")
        self.url, self._parts = url, parts
        # Every device at the table sees these, so they leave out any password or token.
        self.name = parts.netloc.rpartition("@")[2]
        self.text = f"{parts.scheme}://{self.name}{parts.path}"
        self._silent = f"No video comes from {self.text}. Check the address and the camera's app."

    def open(self) -> Camera:
        return LiveCamera(
            self._connect,
            silent=self._silent,
            lost=f"The video from {self.name} has stopped. Check that the camera's app is still running.",
        )

    def _connect(self) -> Capture:
        """What is not plain MJPEG goes to FFmpeg, which knows more formats and more ways to log in."""
        cause = None
        if self._parts.scheme != "rtsp":
            try:
                answer = self._ask()
            except (OSError, ValueError, http.client.HTTPException) as error:
                cause = self._cause_of(error)
            else:
                if answer.headers.get_content_maintype() == "multipart":
                    return JpegCapture(answer.read1, answer.close)
                if answer.headers.get_content_type() == "text/html":
                    cause = f"{self.text} is a web page. Give the address of its video, often /video."
                answer.close()
        connect = functools.partial(capture_of, self.url, TIMEOUTS)
        if (capture := connect()).isOpened():
            return Turnable(capture, connect)
        if not (cause or has_ffmpeg()):
            cause = f"{self.text} cannot be read, because {NO_FFMPEG}. Use an MJPEG address."
        raise CameraError(cause or self._silent)

    def _ask(self) -> http.client.HTTPResponse:
        parts = self._parts
        request = urllib.request.Request(parts._replace(netloc=self.name).geturl())
        if parts.username is not None:
            login = unquote(f"{parts.username}:{parts.password or ''}").encode()
            request.add_unredirected_header("Authorization", f"Basic {base64.b64encode(login).decode()}")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))  # the camera is in the house
        answer: http.client.HTTPResponse = direct.open(request, timeout=FIRST_FRAME_WITHIN)
        return answer

    def _cause_of(self, error: Exception) -> str:
        if isinstance(error, HTTPError):
            error.close()
            if error.code in (401, 403):
                return f"{self.name} wants a name and a password: write them as NAME:PASSWORD@{self.name}."
        elif isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
            return (
                f"{self.name} has a certificate that this computer does not trust, probably a self-signed "
                "one. Use the camera's http:// address."
            )
        return self._silent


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
