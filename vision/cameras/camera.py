"""What every camera offers, and the link that keeps one open."""

import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from kismet_table.engine.errors import KismetError
from kismet_table.vision.pictures import Frame

log = logging.getLogger(__name__)

LONGEST_WAIT = 0.1  # seconds that `next_shot` may block, so that whoever calls it stays responsive


class CameraError(KismetError):
    """A camera cannot be opened, or has stopped giving frames."""


class SilentCamera(CameraError):
    """It opened, but never gave a frame."""


class LoginRefused(CameraError):
    def __init__(self, host: str, *, has_login: bool, or_else: str = "") -> None:
        wrong = f"{host} says that the name or the password is wrong. {or_else}".strip()
        missing = f"{host} wants a name and a password: write them as NAME:PASSWORD@{host}."
        super().__init__(wrong if has_login else missing)


@dataclass(frozen=True, slots=True)
class Shot:
    time: float  # seconds since the camera was opened
    frame: Frame


class Camera(ABC):
    @abstractmethod
    def next_shot(self) -> Shot | None:
        """The next frame, or None if it is not there yet. Raises CameraError once the camera is lost."""

    @abstractmethod
    def close(self) -> None: ...

    @property
    def warnings(self) -> tuple[str, ...]:
        return ()

    def first_shot(self) -> Shot:
        while (shot := self.next_shot()) is None:
            pass
        return shot


class CameraSource(ABC):
    """A camera that can be opened, and opened again after it was lost."""

    text: str  # what names it on the command line, less any password
    name: str  # what a person calls it; its profile is saved under this
    former_name: str | None = None  # what release 1.0 saved its profile under, where that differs
    awaited = "Opening the camera."  # what to say until its first frame
    retry_after = 2.0  # seconds from losing it to opening it again

    @abstractmethod
    def open(self) -> Camera:
        """Call this on the main thread: macOS asks for permission nowhere else."""


class CameraLink:
    """Says why its camera is lost, and tries again until it is back. Use it on the main thread."""

    def __init__(self, source: CameraSource, clock: Callable[[], float] = time.monotonic) -> None:
        self.source, self._clock = source, clock
        self.camera: Camera | None = None
        self.delivering = False  # a frame has come since it was opened
        self.trouble: str | None = None
        self._retry_at = -math.inf
        self._latest: tuple[float, float] | None = None  # a shot's time, and when it came by the `clock`
        self._offset = 0.0  # what to add to this camera's own time

    def next_shot(self) -> Shot | None:
        """On one clock, however often the camera is opened again."""
        if self.camera is None and time.monotonic() < self._retry_at:
            time.sleep(LONGEST_WAIT)
            return None
        try:
            self.camera = self.camera or self.source.open()
            shot = self.camera.next_shot()
        except CameraError as error:
            if self.trouble is None:
                log.warning("%s", error)
            self.trouble = str(error)
            self.close()
            self._retry_at = time.monotonic() + self.source.retry_after
            return None
        if shot is None:
            return None
        now = self._clock()
        if self._latest and not self.delivering:
            filmed, came = self._latest
            self._offset = filmed + (now - came) - shot.time
        self.delivering, self.trouble, self._latest = True, None, (shot.time + self._offset, now)
        return Shot(shot.time + self._offset, shot.frame)

    def close(self) -> None:
        camera, self.camera, self.delivering = self.camera, None, False
        if camera:
            camera.close()
