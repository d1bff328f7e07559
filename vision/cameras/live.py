"""A camera that runs whether or not we keep up. A thread drains it, so that we get the newest frame."""

import contextlib
import math
import threading
import time
from collections.abc import Callable
from typing import Protocol

import cv2
import numpy as np

from kismet_table.vision.cameras import jpegs
from kismet_table.vision.cameras.camera import LONGEST_WAIT, Camera, CameraError, Shot, SilentCamera
from kismet_table.vision.pictures import Frame

WIDTH, HEIGHT, FRAME_RATE = 1280, 720, 30  # what to ask a camera for
SLOWEST = 12  # frames a second; below this a tumble can fall between two frames
WARM_UP_FRAMES = 8  # the first are dark or green while the exposure settles
MOST_FAILED_READS = 10  # in a row
RETRY_PAUSE = 0.03
ALIKE = 0.6  # the correlation between two glances at the same table

# In seconds.
WARM_UP = 1.0  # at most, since a snapshot address may give only a frame a second
FIRST_FRAME_WITHIN = 8.0
LOST_AFTER = 3.0
FROZEN_AFTER = 10.0
COUNTED_OVER = 5.0
CLOSING = 0.5

FROZEN = "The camera's picture has not changed at all for a while. If throws are missed, plug it in again."
SLOW = "The camera's frame rate is only {:.0f} a second, so expect a few more questions. More light may help."


class Capture(Protocol):
    """The part of cv2.VideoCapture that is drained. A frame may come as a JPEG."""

    def read(self) -> tuple[bool, Frame | bytes]: ...
    def release(self) -> None: ...


class LiveCamera(Camera):
    def __init__(
        self,
        connect: Callable[[], Capture],
        *,
        silent: str,
        lost: str,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`silent` is said if no frame ever comes, and `lost` if they stop.

        `connect` runs in the thread, and may raise a CameraError that knows better than `silent`.
        """
        self._silent, self._lost, self._clock = silent, lost, clock
        self._opened = clock()
        self._newest: tuple[float, Frame | bytes] | None = None
        self._tried: tuple[float, Frame | bytes] | None = None
        self._taken: Shot | None = None
        self._changed_at = 0.0
        self._rate: float = FRAME_RATE
        self._arrived = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._drain, args=(connect,), name="frames", daemon=True)
        self._thread.start()

    @property
    def warnings(self) -> tuple[str, ...]:
        slow = (SLOW.format(self._rate),) if self._rate < SLOWEST else ()
        # Only a warning: a denoised stream of a still table can repeat exactly too.
        frozen = self._taken is not None and self._taken.time - self._changed_at > FROZEN_AFTER
        return (*slow, FROZEN) if frozen else slow

    def next_shot(self) -> Shot | None:
        self._arrived.wait(LONGEST_WAIT)
        self._arrived.clear()
        draining, newest = self._thread.is_alive(), self._newest
        if newest is not None and newest is not self._tried:
            when, picture = self._tried = newest
            frame = jpegs.decode(picture) if isinstance(picture, bytes) else picture
            if frame is not None:
                if self._taken is None or not np.array_equal(frame[::4, ::4], self._taken.frame[::4, ::4]):
                    self._changed_at = when
                self._taken = Shot(when, frame)
                return self._taken
        deadline = self._taken.time + LOST_AFTER if self._taken else FIRST_FRAME_WITHIN
        if not draining or self._clock() - self._opened > deadline:
            raise CameraError(self._lost) if self._taken else SilentCamera(self._silent)
        return None

    def close(self) -> None:
        # The draining thread releases the device: releasing it in the middle of a read crashes some drivers.
        self._closing.set()
        self._thread.join(CLOSING)

    def _drain(self, connect: Callable[[], Capture]) -> None:
        # When this thread ends, for whatever reason, `next_shot` reports the camera as lost.
        with contextlib.suppress(cv2.error, OSError):
            try:
                capture = connect()
            except CameraError as error:
                self._silent = str(error)
                return
            try:
                self._read_all(capture)
            finally:
                capture.release()

    def _read_all(self, capture: Capture) -> None:
        frames = failures = 0
        warm_at = math.inf
        counted_from = (0.0, 0)  # a time, and the frames until then
        while not self._closing.is_set() and failures < MOST_FAILED_READS:
            got, picture = capture.read()
            if not got:
                failures += 1
                self._closing.wait(RETRY_PAUSE)
                continue
            failures, now = 0, self._clock() - self._opened
            if not (frames or isinstance(picture, bytes) or picture.any()):
                continue  # Windows opens a camera that another program has, and gives pure black
            frames, warm_at = frames + 1, min(warm_at, now + WARM_UP)
            if frames <= WARM_UP_FRAMES and now < warm_at:
                counted_from = now, frames
                continue
            # Counted, because drivers report the rate that was asked for and not the one that they give.
            if (seconds := now - counted_from[0]) >= COUNTED_OVER:
                self._rate, counted_from = (frames - counted_from[1]) / seconds, (now, frames)
            self._newest = now, picture
            self._arrived.set()


def glance_at(frame: Frame) -> Frame:
    return cv2.resize(frame, (16, 9), interpolation=cv2.INTER_AREA)


def alike(one: Frame, other: Frame) -> bool:
    """Whether two glances show the same view. A blank one is like no other."""
    if not (one.std() and other.std()):
        return False
    return bool(np.corrcoef(one.ravel(), other.ravel())[0, 1] > ALIKE)
