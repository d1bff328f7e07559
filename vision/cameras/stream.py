"""A camera on the network.

We read MJPEG ourselves: FFmpeg squeezes every frame into the first one's shape, and never says why it failed.
"""

import base64
import http.client
import ssl
import urllib.request
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit

import cv2

from kismet_table.vision.cameras import ffmpeg
from kismet_table.vision.cameras.camera import Camera, CameraError, CameraSource
from kismet_table.vision.cameras.jpegs import JpegCapture
from kismet_table.vision.cameras.live import FIRST_FRAME_WITHIN, LOST_AFTER, Capture, LiveCamera

SCHEMES = ("http", "https", "rtsp")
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
        capture = ffmpeg.capture_of(self.url, TIMEOUTS)
        if capture.isOpened():
            return capture
        if not (cause or ffmpeg.has_ffmpeg()):
            cause = f"{self.text} cannot be read, because {ffmpeg.MISSING}. Use an MJPEG address."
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
