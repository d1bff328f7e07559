"""How much a device may send, and how often: far more than a family brings."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable

CONNECTIONS = 96  # on each port; macOS allows a process 256 open files
IDLE_SECONDS = 30.0
HEADER_BYTES = 32 * 1024
FORM_BYTES = 1024
JSON_BYTES = 64 * 1024
FRAME_BYTES = 4 * 1024 * 1024  # the filming page sends a fortieth of this
PICTURE_BYTES = 40 * 1024 * 1024  # a 48-megapixel phone photo is about half of this
REQUESTS_AT_ONCE = 400
REQUESTS_A_SECOND = 100
FRAMES_AT_ONCE = 120
FRAMES_A_SECOND = 60
REMEMBERED_DEVICES = 1024
ROUNDING = 1e-6  # seconds; Windows' clock may stand still between requests, so sums meet exactly


class Allowance:
    """A token bucket for each device: `at_once` tokens at first, and one more `every` so many seconds."""

    def __init__(self, at_once: int, every: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._at_once = at_once
        self._every = every
        self._clock = clock
        self._lock = threading.Lock()
        self._full_at: OrderedDict[str, float] = OrderedDict()  # when each bucket will be full again

    def spend(self, device: str) -> float:
        """Takes a token and returns 0, or else returns the seconds until there is one."""
        with self._lock:
            now = self._clock()
            owed = max(0.0, self._full_at.get(device, now) - now)
            wait = owed - (self._at_once - 1) * self._every
            if wait > ROUNDING:
                return wait
            self._full_at[device] = now + owed + self._every
            self._full_at.move_to_end(device)
            if len(self._full_at) > REMEMBERED_DEVICES:
                self._full_at.popitem(last=False)
            return 0.0

    def refund(self, device: str) -> None:
        with self._lock:
            if device in self._full_at:
                self._full_at[device] -= self._every


def too_large(limit: int) -> str:
    size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
    return f"That is too much to send: the limit is {size}."
