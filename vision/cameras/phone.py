"""A browser as the camera. It sends its frames to the table, which keeps only the newest."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable

from kismet_table.vision.cameras import jpegs
from kismet_table.vision.cameras.camera import LONGEST_WAIT, Camera, CameraError, CameraSource, Shot
from kismet_table.vision.cameras.live import SLOW

LOST_AFTER = 4.0  # seconds; a phone sends a frame a second even while nothing moves
MOST_OVERTAKEN = 2  # old frames in a row; more were not just slow, and mean that the clock began anew
REMEMBERED_PHONES = 16
LONGEST_STEP = 0.9  # seconds; a longer one is the phone resting, and not being slow
STEPS_COUNTED = 40
SLOWEST = 9  # frames a second; the filming page sends at most 16
SILENT = "No picture from the phone. Is it awake, on the Wi-Fi and on its camera page?"
PAUSED = "The phone has stopped filming. Wake it and show its camera page."


class AnotherPhone(CameraError):
    """The frame came from a phone that is not the camera."""


class Phone(CameraSource):
    """Frames come on the server's threads, and are taken on the main one."""

    text = "phone"
    name = "Phone"
    awaited = "Waiting for a phone to start filming."
    retry_after = 0.0

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._changed = threading.Condition()
        self._sender: str | None = None
        self._replaced: deque[str] = deque(maxlen=REMEMBERED_PHONES)
        self._film = 0  # counts the runs of frames that have no break in them
        self._newest: tuple[float, bytes] | None = None  # until it is taken
        self._filmed = 0.0  # of the latest frame, by the sender's clock
        self._heard = -math.inf
        self._overtaken = 0
        self._paused = False
        self._latest = b""
        self._steps: deque[float] = deque(maxlen=STEPS_COUNTED)  # between frames, while something moves

    @property
    def rate(self) -> float | None:
        """Frames a second while something moves, once that is known."""
        with self._changed:
            return STEPS_COUNTED / sum(self._steps) if len(self._steps) == STEPS_COUNTED else None

    def open(self) -> Camera:
        return PhoneCamera(self)

    def receive(self, jpeg: bytes, filmed: float, sender: str = "", *, take_over: bool = False) -> None:
        """`filmed` is by the sender's own clock, so that uneven Wi-Fi does not bend the dice's motion."""
        jpegs.check(jpeg)
        with self._changed:
            silent = self._clock() - self._heard > LOST_AFTER
            if sender != self._sender:
                is_free = silent or self._paused
                self._hand_to(sender, asked=take_over or (is_free and sender not in self._replaced))
            elif filmed <= self._filmed and self._overtaken < MOST_OVERTAKEN and not silent:
                self._overtaken += 1
                return
            elif silent or self._paused or not 0 <= filmed - self._filmed < 2 * LOST_AFTER:
                self._film += 1
            elif 0 < filmed - self._filmed < LONGEST_STEP and jpeg != self._latest:
                self._steps.append(filmed - self._filmed)
            self._latest = jpeg
            self._newest, self._filmed = (filmed, jpeg), filmed
            self._heard, self._overtaken, self._paused = self._clock(), 0, False
            self._changed.notify_all()

    def pause(self, sender: str, when: float) -> None:
        """The phone says that it has stopped, so the players need not wait to find out."""
        with self._changed:
            if sender == self._sender and when >= self._filmed:
                self._paused, self._newest, self._filmed = True, None, when

    def take(self) -> tuple[int, float, bytes] | None:
        """The newest frame, once: which run it belongs to, its time, and its bytes."""
        with self._changed:
            self._changed.wait_for(lambda: self._newest, LONGEST_WAIT)
            newest, self._newest = self._newest, None
            if self._paused:
                raise CameraError(PAUSED)
            if self._sender is not None and self._clock() - self._heard > LOST_AFTER:
                raise CameraError(SILENT)
            return newest and (self._film, *newest)

    def _hand_to(self, sender: str, asked: bool) -> None:
        if not asked:
            raise AnotherPhone("Another phone is the table's camera.")
        if self._sender:
            self._replaced.append(self._sender)
        self._sender = sender
        self._steps.clear()
        self._film += 1


class PhoneCamera(Camera):
    """One unbroken run of frames. After a break it is lost, so that dice which moved unseen make no throw."""

    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._first: tuple[int, float] | None = None

    @property
    def warnings(self) -> tuple[str, ...]:
        rate = self._phone.rate
        return (SLOW.format(rate),) if rate and rate < SLOWEST else ()

    def next_shot(self) -> Shot | None:
        if (taken := self._phone.take()) is None:
            return None
        film, filmed, jpeg = taken
        own_film, began = self._first = self._first or (film, filmed)
        if film != own_film:
            raise CameraError("The phone is starting to film again.")
        frame = jpegs.decode(jpeg)
        return None if frame is None else Shot(filmed - began, frame)

    def close(self) -> None:
        pass
