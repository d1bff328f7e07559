"""A camera on the network, which is how a phone serves as a webcam."""

from urllib.parse import urlsplit

import cv2

from kismet_table.vision.cameras.camera import Camera, CameraError, CameraSource
from kismet_table.vision.cameras.live import FIRST_FRAME_WITHIN, LOST_AFTER, LiveCamera

SCHEMES = ("http", "https", "rtsp")


class Stream(CameraSource):
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            usable = parts.scheme in SCHEMES and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise CameraError("A camera's address looks like http://HOST:PORT/PATH, or starts with rtsp://.")
        self.url = url
        # Every device at the table sees these, so they leave out any password or token.
        self.name = parts.netloc.rpartition("@")[2]
        self.text = f"{parts.scheme}://{self.name}{parts.path}"

    def open(self) -> Camera:
        return LiveCamera(
            self._connect,
            silent=f"No video comes from {self.text}. Check the address and the camera's app.",
            lost=f"The video from {self.name} has stopped. Check that the camera's app is still running.",
        )

    def _connect(self) -> cv2.VideoCapture:
        timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, int(1000 * FIRST_FRAME_WITHIN)]
        timeouts += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, int(1000 * LOST_AFTER)]
        return cv2.VideoCapture(self.url, cv2.CAP_FFMPEG, timeouts)
