"""Keeps one camera open: says why when it is lost, and tries again until it is back."""

import logging
import math
import time

from kismet_table.vision.cameras.camera import LONGEST_WAIT, Camera, CameraError, CameraSource, Shot

log = logging.getLogger(__name__)


class CameraLink:
    """Use it on the main thread, which opens the camera."""

    def __init__(self, source: CameraSource) -> None:
        self.source = source
        self.camera: Camera | None = None
        self.delivering = False  # a frame has come since it was opened
        self.trouble: str | None = None
        self._retry_at = -math.inf

    def next_shot(self) -> Shot | None:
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
        if shot:
            self.delivering, self.trouble = True, None
        return shot

    def close(self) -> None:
        camera, self.camera, self.delivering = self.camera, None, False
        if camera:
            camera.close()
