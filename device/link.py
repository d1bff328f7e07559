"""The link owns the tray's port: finds it, reads it, and finds it again. It never writes to a port."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from kismet_table.device.connection import Connection
from kismet_table.device.decoder import HeardLine
from kismet_table.device.ports import Port, PortUnavailable, listed_ports

AUTO = "auto"
DEFAULT_BAUD = 9600
COMMON_BAUDS = (9600, 19200, 38400, 57600, 74880, 115200, 230400)
BAUDS = range(50, 4_000_001)

RETRY = 0.5  # seconds between looks for a port
IDLE = 0.004  # seconds between reads of a quiet port
REST = 3  # after decoding, rest this many times as long, so that a flood leaves the processor to the page


class TrayState(StrEnum):
    OFF = "off"
    SEARCHING = "searching"
    CONNECTED = "connected"
    LOST = "lost"  # it was connected before
    UNAVAILABLE = "unavailable"


@dataclass(frozen=True, slots=True)
class TrayStatus:
    state: TrayState
    port: str | None = None
    message: str | None = None  # what is wrong, and what to do about it


class Link:
    """`wanted` is a port, a pyserial URL or AUTO. `last_faces` is the tray's last throw, if one is known."""

    def __init__(
        self,
        wanted: str,
        baud: int,
        last_faces: tuple[int, ...] = (),
        ports: Callable[[], list[Port]] = listed_ports,
        dtr_rts: bool = True,
    ) -> None:
        self._wanted = wanted
        self._baud = baud
        self._dtr_rts = dtr_rts
        self._last_faces = last_faces
        self._ports = ports
        self._open: list[Connection] = []  # while searching, every USB port; then the tray's alone
        self._tray: Connection | None = None
        self._known: Port | None = None  # the tray as it was listed when last connected
        self._strangers: list[Port] = []  # the ports that were there beside it
        self._lost: str | None = None
        self._refusal: str | None = None
        self._next_look = -math.inf
        self._pause = 0.0

    @property
    def status(self) -> TrayStatus:
        if self._tray:
            return TrayStatus(TrayState.CONNECTED, self._tray.name, self._tray.trouble)
        if self._lost:
            return TrayStatus(
                TrayState.LOST, self._lost, self._trouble() or "The tray is gone: plug it in again."
            )
        if self._wanted != AUTO:
            return TrayStatus(TrayState.UNAVAILABLE, self._wanted, self._refusal)
        hint = "throw the dice in it once" if self._open else "plug it into a USB port"
        return TrayStatus(TrayState.SEARCHING, None, self._trouble() or f"Looking for the tray: {hint}.")

    def listen(self) -> list[HeardLine]:
        """Call it in a loop: it pauses by itself, for a moment at most."""
        time.sleep(self._pause)
        if not self._tray and time.monotonic() >= self._next_look:
            self._look()
        started = time.thread_time()
        heard = self._read()
        busy = any(connection.flowing for connection in self._open)
        self._pause = REST * (time.thread_time() - started) if busy else IDLE
        for event in heard:
            if event.landing and event.landing.dice:
                self._last_faces = event.landing.faces
        return heard

    def close(self) -> None:
        for connection in self._open:
            connection.close()
        self._open, self._tray = [], None

    def _read(self) -> list[HeardLine]:
        heard = []
        for connection in list(self._open):
            try:
                heard += connection.read()
            except OSError:
                self._drop(connection)
                continue
            if connection.spoke and not self._tray:
                self._adopt(connection)
                break
        return heard

    def _trouble(self) -> str | None:
        return next((connection.trouble for connection in self._open if connection.trouble), self._refusal)

    def _look(self) -> None:
        """Opening a port resets its board, so one that is open stays open."""
        self._refusal = None
        for name in self._candidates():
            if all(name != connection.name for connection in self._open):
                try:
                    self._open.append(Connection(name, self._baud, self._dtr_rts, self._last_faces))
                except PortUnavailable as refusal:
                    self._refusal = str(refusal)
        if self._open and self._wanted != AUTO:
            self._adopt(self._open[0])
        self._next_look = time.monotonic() + RETRY

    def _candidates(self) -> list[str]:
        if self._wanted == AUTO:
            return [port.name for port in self._ports() if port.usb]
        if self._known and self._known.usb:
            # Cheap boards share one identity, so a twin that was there all along is not the tray.
            back = (port for port in self._ports() if port.usb == self._known.usb)
            return [port.name for port in back if port not in self._strangers][:1]
        return [self._wanted]

    def _adopt(self, tray: Connection) -> None:
        for other in self._open:
            if other is not tray:
                other.close()
        self._open, self._tray = [tray], tray
        listed = self._ports()
        self._known = next((port for port in listed if port.name == tray.name), None)
        self._strangers = [port for port in listed if port != self._known]

    def _drop(self, connection: Connection) -> None:
        """Closing at once lets the system give the port its old name when it comes back."""
        connection.close()
        self._open.remove(connection)
        if connection is self._tray:
            self._tray, self._lost, self._refusal = None, connection.name, None
            self._next_look = time.monotonic() + RETRY
