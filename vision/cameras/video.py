"""A video file: as fast as it decodes for `watch`, or in real time as the table's camera."""

import contextlib
import itertools
import time
from collections.abc import Callable, Generator, Sequence
from pathlib import Path

import cv2

from kismet_table.vision.cameras.camera import LONGEST_WAIT, Camera, CameraError, CameraSource, Shot

USUAL_FRAME_RATE = 30
FAR_BEHIND = 1.0  # seconds
NO_FFMPEG = "this computer's build of OpenCV has no FFmpeg"


class Video(CameraSource):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = self.name = path.name

    def checked(self) -> "Video":
        """Itself, if the file can be played."""
        path = self.path
        if not is_file(path):
            raise CameraError(f"There is no camera or video file called {path}.")
        with contextlib.closing(self.shots()) as shots:
            if len(list(itertools.islice(shots, 2))) == 2:
                return self
        if has_ffmpeg():
            raise CameraError(f"{path.name} is not a video, or is damaged.")
        raise CameraError(f"{path.name} cannot be read, because {NO_FFMPEG}. Convert it to an MJPEG .avi.")

    def shots(self, start: float = 0.0) -> Generator[Shot, None, None]:
        # An absolute path, so that FFmpeg never takes the start of a name for a protocol.
        capture = capture_of(str(self.path.resolve()))
        try:
            rate = capture.get(cv2.CAP_PROP_FPS)
            step = 1 / (rate if 1 <= rate <= 1000 else USUAL_FRAME_RATE)
            if start:
                capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * start)
            now = start - step
            while (read := capture.read())[0]:
                # Phones vary their frame rate, so trust the file's own times wherever it has them.
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                now = stamp if stamp > now else now + step
                yield Shot(now, read[1])
        finally:
            capture.release()

    def open(self) -> "Playback":
        if not is_file(self.path):
            raise CameraError(f"The video {self.name} is no longer there. Choose another camera.")
        return Playback(self.shots)


class Playback(Camera):
    """Shows a video's first frame until it is told to play, and its last for ever after.

    It keeps time as a live camera does: a computer that cannot keep up gets fewer frames, never late ones.
    """

    def __init__(
        self,
        shots_from: Callable[[float], Generator[Shot, None, None]],
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.playing = False
        self.ended = False
        self._shots_from, self._clock, self._sleep = shots_from, clock, sleep
        self._shots = shots_from(0.0)
        if (first := next(self._shots, None)) is None:
            raise CameraError("The video can no longer be read.")
        self._shown, self._coming = first, next(self._shots, None)
        self._opened = clock()
        self._zero: float | None = None  # the video's time 0, by the clock

    def next_shot(self) -> Shot | None:
        self.ended = self.playing and self._coming is None
        if not self.playing or self._coming is None:
            self._sleep(LONGEST_WAIT)
            return Shot(self._clock() - self._opened, self._shown.frame)
        if self._zero is None:
            self._zero = self._clock() - self._shown.time
        early = self._zero + self._coming.time - self._clock()
        self._sleep(min(max(early, 0.0), LONGEST_WAIT))
        if early > LONGEST_WAIT:
            return None
        self._catch_up(self._zero)
        return Shot(self._zero + self._shown.time - self._opened, self._shown.frame)

    def close(self) -> None:
        self._shots.close()

    def _catch_up(self, zero: float) -> None:
        """Moves on to the latest frame that is due, or as near to it as one short wait allows."""
        began, first = self._clock(), self._shown.time
        while self._coming:
            self._shown, self._coming = self._coming, next(self._shots, None)
            now = self._clock()
            if self._coming is None or zero + self._coming.time > now:
                return
            if now - began > LONGEST_WAIT:
                losing_ground = self._shown.time - first < now - began  # decoding alone is too slow
                if losing_ground and now - zero - self._shown.time > FAR_BEHIND:
                    self._jump(now - zero)
                return

    def _jump(self, to: float) -> None:
        shots = self._shots_from(to)
        if there := next(shots, None):  # past the end, the last frames are worth their lateness
            self._shots.close()
            self._shots, self._coming = shots, there


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a name too long for the file system, for one
        return False


def has_ffmpeg() -> bool:
    """OpenCV's wheels for Intel Macs and for Windows on Arm may come without it."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)


def capture_of(source: str, options: Sequence[int] = ()) -> cv2.VideoCapture:
    """Without FFmpeg, the system's own decoder may still know the format."""
    if has_ffmpeg():
        return cv2.VideoCapture(source, cv2.CAP_FFMPEG, options)
    return cv2.VideoCapture(source)
