"""Plays frames that are drawn at the speed of real ones."""

import math
import time
from collections.abc import Generator

from kismet_table.vision.cameras.camera import LONGEST_WAIT, Camera, Shot


class Paced(Camera):
    """Gives each shot no sooner than its time. A busy computer gets every one of them, late."""

    def __init__(self, shots: Generator[Shot, None, None]) -> None:
        self._shots = shots
        self._next: Shot | None = None
        self._began = -math.inf

    def next_shot(self) -> Shot | None:
        shot = self._next = self._next or next(self._shots)
        now = time.monotonic()
        # After a stall, go on from here rather than race to catch up.
        self._began = max(self._began, now - shot.time - LONGEST_WAIT)
        early = self._began + shot.time - now
        time.sleep(min(max(early, 0.0), LONGEST_WAIT))
        if early > LONGEST_WAIT:
            return None
        self._next = None
        return shot

    def close(self) -> None:
        self._shots.close()
