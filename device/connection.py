"""One open port: its decoder, and what seems to be wrong with what it says."""

import contextlib
import time

from kismet_table.device.decoder import Decoder, HeardLine
from kismet_table.device.lines import Signal
from kismet_table.device.ports import open_port

CHUNK = 2048  # bytes
STALL = 0.1  # seconds between reads beyond which we, not the board, were slow
PROSE = 8  # a wrong baud rate hardly ever yields this many readable bytes in a row

ADVICE = {
    Signal.GARBLED: (
        "{port} is sending unreadable bytes at {baud} baud: "
        "if throws do not arrive, choose the baud rate that the board uses."
    ),
    Signal.TOTAL: "The tray sends only a total, which cannot be scored: have it send all five faces.",
    Signal.FLOOD: "The tray is sending throws far too fast: have it report only dice at rest.",
}


class Connection:
    def __init__(self, name: str, baud: int, dtr_rts: bool, left_lying: tuple[int, ...]) -> None:
        self.name = name
        self.spoke = False  # whether it has ever sent a tray line
        self.flowing = False  # whether the last read got any bytes
        self._symptom: Signal | None = None
        self._port = open_port(name, baud, dtr_rts)
        self._last_read = time.monotonic()
        self._listened = 0.0  # the decoder's clock
        self._decoder = Decoder(self._listened, left_lying)

    @property
    def trouble(self) -> str | None:
        return (
            ADVICE[self._symptom].format(port=self.name, baud=self._port.baudrate) if self._symptom else None
        )

    def read(self) -> list[HeardLine]:
        """Never waits. Raises OSError once the port is gone."""
        data = self._port.read(CHUNK)
        now = time.monotonic()
        # Bytes that waited out a stall of ours came after no silence, or a repeat would be a new throw.
        self._listened += min(now - self._last_read, STALL) if data else now - self._last_read
        self._last_read, self.flowing = now, bool(data)
        events = self._decoder.feed(data, self._listened)
        for event in events:
            self._diagnose(event)
        return events

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._port.close()

    def _diagnose(self, event: HeardLine) -> None:
        total_beside_faces = event.signal is Signal.TOTAL and self.spoke
        if event.from_a_tray:
            self.spoke, self._symptom = True, None
        elif event.signal in ADVICE and not total_beside_faces:
            self._symptom = event.signal
        elif self._symptom is Signal.GARBLED and len(event.line) >= PROSE:
            self._symptom = None
