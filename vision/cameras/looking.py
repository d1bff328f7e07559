"""Finds this computer's own cameras. Whatever here opens one belongs on the main thread."""

import contextlib
import math
import re
import sys
import time
from collections.abc import Callable, Iterator

from kismet_table.vision.cameras import webcam
from kismet_table.vision.cameras.camera import CameraError, CameraSource, SilentCamera
from kismet_table.vision.cameras.pi_module import PiModule
from kismet_table.vision.cameras.webcam import PI_MODULE, Webcam
from kismet_table.vision.pictures import Frame

NO_CAMERAS = re.compile(r"bcm2835-(codec|isp)|pispbe|rpivid|rpi-hevc")  # a Pi lists its video chips too

# In seconds.
LOOK_EVERY = 2.0
LONGEST_PAUSE = 30.0  # between tries of cameras that were there and did not work


def plugged_in() -> list[CameraSource]:
    """Opens none of them, so no light comes on. Some may turn out to give no frames."""
    models = {index: model or "" for index, model in webcam.models().items()}
    module = [PiModule()] if any(map(PI_MODULE.search, models.values())) else []
    others = [n for n, model in models.items() if not (PI_MODULE.search(model) or NO_CAMERAS.search(model))]
    return [*(Webcam(index, models[index] or None) for index in others), *module]


def find_webcams(skip: str | None = None) -> Iterator[tuple[CameraSource, Frame]]:
    """Each camera that really gives frames, with one of them. `skip` is the `text` of one that is in use."""
    for source in plugged_in():
        if source.text != skip:
            with contextlib.suppress(CameraError):
                yield source, glance(source)


class Lookout:
    """Keeps looking for a first camera: one may be plugged in later, and macOS asks permission first."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.trouble: str | None = None  # the best explanation, once a look has found nothing
        self._clock = clock
        self._seen: list[tuple[str, str]] | None = None
        self._look_at = self._try_at = -math.inf
        self._pause = LOOK_EVERY

    def look(self) -> CameraSource | None:
        """The first that gives frames. Call it as often as you like: it mostly returns at once."""
        if self._clock() < self._look_at:
            return None
        sources = plugged_in()
        seen = [(source.text, source.name) for source in sources]
        if seen != self._seen:
            self._seen, self._try_at, self._pause = seen, -math.inf, LOOK_EVERY
        if self._clock() >= self._try_at:
            if found := self._first_of(sources):
                return found
            self._try_at, self._pause = self._clock() + self._pause, min(2 * self._pause, LONGEST_PAUSE)
        self._look_at = self._clock() + LOOK_EVERY
        return None

    def _first_of(self, sources: list[CameraSource]) -> CameraSource | None:
        trouble = "No camera was found."
        if sys.platform == "darwin":  # until it has permission, macOS makes a camera look like no camera
            trouble += f" {webcam.why_not_open()}"
        for source in sources:
            try:
                glance(source)
            except CameraError as error:
                if isinstance(error, SilentCamera) or isinstance(source, PiModule):
                    trouble = str(error)
            else:
                return source
        self.trouble = trouble
        return None


def glance(source: CameraSource) -> Frame:
    # By its number alone: Linux lists each camera twice, and by its model the mute twin would pass.
    opened = webcam.open_numbered(source.index)[0] if isinstance(source, Webcam) else source.open()
    with contextlib.closing(opened) as camera:
        return camera.first_shot().frame
