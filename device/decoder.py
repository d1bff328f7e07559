"""Bytes and time in, events out. The decoder has no port, thread or clock, and its buffer has a cap."""

import math
import re
from collections import deque
from dataclasses import dataclass, replace

from kismet_table.device.lines import NOT_TEXT, Signal, understand
from kismet_table.device.wrapping import as_text
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.landing import Landing
from kismet_table.engine.game.throw import Source, problems

LONGEST_LINE = 200  # bytes
SILENCE = 2.0  # seconds
AFTER_NUL = 0.25  # seconds of silence which show that a NUL ended a line, and was no noise within one
STARTING_UP = 5.0  # seconds that a board may take, once its port opens, to report the dice lying in it
LATE = 1.5  # how much longer than usual a tray that repeats itself may take to do so
FLOOD = 50  # this many throws within a second are not dice
LINE_END = re.compile(rb"[\r\n]")
NUL = b"\x00"
NULS = re.compile(NUL + b"+")  # the unused part of a buffer, of any length
NO_THROW = Landing(Source.TRAY, ())


@dataclass(frozen=True, slots=True)
class HeardLine:
    """One line, and what it was taken to mean."""

    line: bytes
    meaning: str
    signal: Signal | None = None  # None for a line of five faces
    landing: Landing | None = None  # a new throw; or, with no dice, word that the last unsure one was none

    @property
    def text(self) -> str:
        """The line, safe for a terminal: whatever is not plain text is spelled out."""
        return NOT_TEXT.sub(lambda byte: b"\\x%02x" % byte[0][0], self.line).decode("ascii")

    @property
    def from_a_tray(self) -> bool:
        return self.signal in (None, Signal.SHAKING, Signal.SETTLED, Signal.ALL_KEPT)


class Decoder:
    """Serves one connection. `left_lying` is the last throw of the one before: a board may repeat it."""

    def __init__(self, opened: float, left_lying: tuple[int, ...] = ()) -> None:
        self._unfinished = b""  # at most one byte more than LONGEST_LINE
        self._last_byte = self._last_line = -math.inf
        self._legible = False  # whether the last line was text
        self._shaking = False
        self._tumbling: tuple[bytes, Landing] | None = None  # the latest faces of a shake
        self._tells_of_shakes = False
        self._showing = sorted(left_lying)  # the faces that the board may be repeating
        self._shown_at = opened  # when it last sent faces
        self._repeats_within = STARTING_UP  # equal faces that come sooner are only a repeat
        self._starting_up = True
        self._asked = False  # whether these faces, coming again, were put to the players
        self._throw_times: deque[float] = deque(maxlen=FLOOD)

    def feed(self, data: bytes, now: float) -> list[HeardLine]:
        """Feed it no bytes now and then too, because silence has meanings of its own."""
        events = self._hear_silence(now)
        if data:
            self._last_byte = now
            *lines, rest = LINE_END.split(NULS.sub(NUL, self._unfinished + data))
            self._unfinished = rest[: LONGEST_LINE + 1]
            events += [self._hear(line, now) for line in lines if not self._is_blank(line)]
        if len(self._throw_times) == FLOOD and now - self._throw_times[0] < 1:
            return [_unusable(event.line, Signal.FLOOD) if event.from_a_tray else event for event in events]
        return events

    def _hear_silence(self, now: float) -> list[HeardLine]:
        events = []
        if now - self._last_byte >= AFTER_NUL and (lines := _ended_by_nuls(self._unfinished)):
            events += [self._hear(line, self._last_byte) for line in lines]
            self._unfinished = b""
        if self._unfinished and now - self._last_byte >= SILENCE:
            # Left in the buffer, a board's start-up noise would spoil its first real line.
            if not self._is_blank(self._unfinished):
                events.append(_unusable(self._unfinished, Signal.UNFINISHED))
            self._unfinished = b""
        if self._tumbling and now - self._last_line > SILENCE:
            events.append(self._count(*self._tumbling, now))
            self._shaking, self._tumbling = False, None
        return events

    def _is_blank(self, line: bytes) -> bool:
        """NULs after text are padding. With no text, they are what a slower board sounds like."""
        return as_text(line) == "" and not _too_long(line) and (self._legible or NUL not in line)

    def _hear(self, line: bytes, now: float) -> HeardLine:
        self._last_line, self._legible = now, bool(as_text(line))
        if _too_long(line):
            return _unusable(line, Signal.TOO_LONG)
        said = understand(line)
        if isinstance(said, Landing):
            return self._hear_faces(line, said, now)
        if said is Signal.SHAKING:
            self._shaking = self._tells_of_shakes = True
            self._showing = []
        elif said is Signal.SETTLED:
            self._shaking, self._tumbling = False, None
        return HeardLine(line, said.value, said)

    def _hear_faces(self, line: bytes, landing: Landing, now: float) -> HeardLine:
        pause, self._shown_at = now - self._shown_at, now
        on_time = pause <= self._repeats_within
        if not on_time or self._starting_up:
            self._repeats_within, self._starting_up = SILENCE, False
        if self._shaking:
            self._tumbling = line, landing
            return HeardLine(line, "Not counted: the dice are still moving.")
        if sorted(landing.faces) != self._showing:
            return self._count(line, landing, now)
        if on_time or self._tells_of_shakes:
            return HeardLine(line, "Not counted: the same dice again.")
        # With no word of a shake, either one die was thrown and fell as before, or the tray repeats itself.
        if not self._asked:
            return self._count(line, replace(landing, doubts=(Doubt.MAYBE_OLD,)), now)
        self._repeats_within = LATE * pause
        return HeardLine(line, "Not counted: the tray repeats what lies in it.", landing=NO_THROW)

    def _count(self, line: bytes, landing: Landing, now: float) -> HeardLine:
        throw = join(landing)
        self._showing, self._asked = sorted(throw.faces), Doubt.MAYBE_OLD in landing.doubts
        self._throw_times.append(now)
        faces = " ".join(map(str, throw.faces))
        kept = f", keeping {' '.join(map(str, throw.kept))}" if throw.kept else ""
        kind = "A throw" if throw.sure else "An unsure throw"
        return HeardLine(line, " ".join([f"{kind}: {faces}{kept}.", *problems(throw)]), landing=landing)


def _too_long(line: bytes) -> bool:
    return len(line) > LONGEST_LINE


def _ended_by_nuls(unfinished: bytes) -> list[bytes]:
    """The lines of a board that sends C strings and no newlines."""
    *lines, rest = unfinished.removeprefix(NUL).split(NUL)
    return lines if not rest and not _too_long(unfinished) and all(map(as_text, lines)) else []


def _unusable(line: bytes, signal: Signal) -> HeardLine:
    start = line[:LONGEST_LINE]
    signal = Signal.GARBLED if NOT_TEXT.search(start) and not as_text(start) else signal
    return HeardLine(start, signal.value, signal)
