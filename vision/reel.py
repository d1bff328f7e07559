"""Writes a camera's shots as a video that plays in their own time."""

import errno
from pathlib import Path

import cv2

from kismet_table.vision.cameras.camera import Shot

FRAME_RATE = 15  # as many as following the dice looks at
LONGEST_GAP = 10.0  # seconds
# AVI, because it can still be read when the table was killed. OpenCV can write the second without FFmpeg.
CODECS = ("FMP4", "MJPG")


class Reel:
    def __init__(self, path: Path, first: Shot) -> None:
        self.path = path
        self._began, self._last, self._written = first.time, first, 0
        height, width = first.frame.shape[:2]
        for codec in CODECS:
            self._writer = cv2.VideoWriter(
                str(path.absolute()), cv2.VideoWriter.fourcc(*codec), FRAME_RATE, (width, height)
            )
            if self._writer.isOpened():
                return
        raise OSError(errno.EIO, "No video could be written")

    @property
    def seconds(self) -> float:
        return self._last.time - self._began

    def can_take(self, shot: Shot) -> bool:
        """Not after a phone was turned, or a camera was away or started its clock afresh."""
        return shot.frame.shape == self._last.frame.shape and 0 <= shot.time - self._last.time <= LONGEST_GAP

    def add(self, shot: Shot) -> None:
        """A camera's rate varies and a file's cannot, so each frame stays until the next one's time."""
        place = round((shot.time - self._began) * FRAME_RATE)
        while self._written <= place:
            self._writer.write(shot.frame if self._written == place else self._last.frame)
            self._written += 1
        self._last = shot

    def close(self) -> None:
        self._writer.release()
