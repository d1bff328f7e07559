"""A camera that runs whether or not we keep up. A thread drains it, so that we get the newest frame."""

import contextlib
import threading
import time
from collections.abc import Callable
from typing import Protocol

import cv2
import numpy as np

from kismet_table.vision.cameras.camera import LONGEST_WAIT, Camera, CameraError, Shot, SilentCamera
from kismet_table.vision.pictures import Frame

WARM_UP_FRAMES = 8  # the first are dark or green while the exposure settles
MOST_FAILED_READS = 10  # in a row
RETRY_PAUSE = 0.03

# In seconds.
FIRST_FRAME_WITHIN = 8.0
LOST_AFTER = 3.0
FROZEN_AFTER = 10.0
CLOSING = 0.5

FROZEN = "The camera's picture has not changed at all for a while. If throws are missed, plug it in again."


class Capture(Protocol):
    """The part of cv2.VideoCapture that is drained."""

    def read(self) -> tuple[bool, Frame]: ...
    def release(self) -> None: ...


class LiveCamera(Camera):
    def __init__(
        self,
        connect: Callable[[], Capture],
        *,
        silent: str,
        lost: str,
        warnings: tuple[str, ...] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`connect` runs in the thread. `silent` is said if no frame ever comes, and `lost` if they stop."""
        self._silent, self._lost, self._warnings, self._clock = silent, lost, warnings, clock
        self._opened = clock()
        self._newest: Shot | None = None
        self._taken: Shot | None = None
        self._changed_at = 0.0
        self._arrived = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._drain, args=(connect,), name="frames", daemon=True)
        self._thread.start()

    @property
    def warnings(self) -> tuple[str, ...]:
        # Only a warning: a denoised stream of a still table can repeat exactly too.
        frozen = self._taken is not None and self._taken.time - self._changed_at > FROZEN_AFTER
        return (*self._warnings, FROZEN) if frozen else self._warnings

    def next_shot(self) -> Shot | None:
        self._arrived.wait(LONGEST_WAIT)
        self._arrived.clear()
        draining, shot = self._thread.is_alive(), self._newest
        if shot is not None and shot is not self._taken:
            if self._taken is None or not np.array_equal(shot.frame[::4, ::4], self._taken.frame[::4, ::4]):
                self._changed_at = shot.time
            self._taken = shot
            return shot
        deadline = shot.time + LOST_AFTER if shot else FIRST_FRAME_WITHIN
        if not draining or self._clock() - self._opened > deadline:
            raise CameraError(self._lost) if shot else SilentCamera(self._silent)
        return None

    def close(self) -> None:
        # The draining thread releases the device: releasing it in the middle of a read crashes some drivers.
        self._closing.set()
        self._thread.join(CLOSING)

    def _drain(self, connect: Callable[[], Capture]) -> None:
        # When this thread ends, for whatever reason, `next_shot` reports the camera as lost.
        with contextlib.suppress(cv2.error):
            capture = connect()
            try:
                self._read_all(capture)
            finally:
                capture.release()

    def _read_all(self, capture: Capture) -> None:
        frames = failures = 0
        while not self._closing.is_set() and failures < MOST_FAILED_READS:
            got, frame = capture.read()
            if not got:
                failures += 1
                self._closing.wait(RETRY_PAUSE)
                continue
            frames, failures = frames + 1, 0
            if frames > WARM_UP_FRAMES:
                self._newest = Shot(self._clock() - self._opened, frame)
                self._arrived.set()
