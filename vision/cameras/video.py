"""A video file: as fast as it decodes for `watch`, or in real time as the table's camera."""

import contextlib
import itertools
from collections.abc import Generator, Iterator
from pathlib import Path

import cv2

from kismet_table.vision.cameras.camera import LONGEST_WAIT, CameraError, CameraSource, Shot
from kismet_table.vision.cameras.paced import Paced

USUAL_FRAME_RATE = 30


class Video(CameraSource):
    def __init__(self, path: Path) -> None:
        self._path = path
        self.text = self.name = path.name
        try:
            exists = path.is_file()
        except OSError:  # a name too long for the file system, for one
            exists = False
        if not exists:
            raise CameraError(f"There is no camera or video file called {path}.")
        with contextlib.closing(self.shots()) as shots:
            if len(list(itertools.islice(shots, 2))) < 2:
                raise CameraError(f"{path.name} is not a video, or is damaged.")

    def shots(self) -> Generator[Shot, None, None]:
        # An absolute path, so that FFmpeg never takes the start of a name for a protocol.
        capture = cv2.VideoCapture(str(self._path.resolve()), cv2.CAP_FFMPEG)
        try:
            rate = capture.get(cv2.CAP_PROP_FPS)
            step = 1 / (rate if 1 <= rate <= 1000 else USUAL_FRAME_RATE)
            now = -step
            while (read := capture.read())[0]:
                # Phones vary their frame rate, so trust the file's own times wherever it has them.
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                now = stamp if stamp > now else now + step
                yield Shot(now, read[1])
        finally:
            capture.release()

    def open(self) -> "Playback":
        return Playback(self.shots())


class Playback(Paced):
    """Shows a video's first frame until it is told to play, and its last for ever after."""

    def __init__(self, shots: Iterator[Shot]) -> None:
        self.playing = False
        self.ended = False
        super().__init__(self._timeline(shots))

    def _timeline(self, shots: Iterator[Shot]) -> Generator[Shot, None, None]:
        shown = next(shots, None)
        if shown is None:
            raise CameraError("The video can no longer be read.")
        now = 0.0
        while not self.playing:
            yield Shot(now, shown.frame)
            now += LONGEST_WAIT
        offset = now - shown.time
        for shown in shots:
            now = offset + shown.time
            yield Shot(now, shown.frame)
        self.ended = True
        while True:
            now += LONGEST_WAIT
            yield Shot(now, shown.frame)
