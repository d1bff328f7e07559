"""The state as it was last published. Reading it takes no lock, so polling never waits for a move."""

import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec

from kismet_table.device.link import TrayState, TrayStatus
from kismet_table.engine.coach.advice import Advice
from kismet_table.engine.game.dice import Color
from kismet_table.scorekeeper.solver import Solving
from kismet_table.scorekeeper.views.camera import CameraStatus
from kismet_table.scorekeeper.views.coach import CoachView
from kismet_table.scorekeeper.views.game import GameView
from kismet_table.scorekeeper.views.moments import Moment
from kismet_table.scorekeeper.views.questions import Question, Waiting
from kismet_table.scorekeeper.views.rules import COLORS

_ENCODER = msgspec.json.Encoder(enc_hook=float)  # the hook is for numpy's numbers


class Notice(msgspec.Struct, frozen=True):
    id: str
    text: str


class Sound(msgspec.Struct, frozen=True):
    muted: bool = False  # for the whole table
    device: str | None = None  # the one that makes the sounds


class State(msgspec.Struct, frozen=True):
    """What `GET /api/table` answers. Its keys, and those of its parts, are promised."""

    revision: int
    version: int
    colors: Mapping[str, Color]
    game: GameView | None = None
    question: Question | None = None
    waiting: Sequence[Waiting] = ()
    moments: Sequence[Moment] = ()
    notices: Sequence[Notice] = ()
    advice: Advice | None = None
    solving: Solving | None = None
    coach: CoachView = CoachView(shows_chances=True)
    camera: CameraStatus = CameraStatus()
    tray: TrayStatus = TrayStatus(TrayState.OFF)
    sound: Sound = Sound()


@dataclass(frozen=True)
class Snapshot:
    state: State

    @property
    def revision(self) -> int:
        return self.state.revision

    @cached_property
    def text(self) -> bytes:
        """Encoded once, however many devices ask."""
        return _ENCODER.encode(self.state)


class Bulletin:
    def __init__(self, version: int) -> None:
        self._lock = threading.RLock()
        self._notices: dict[str, str] = {}
        # Counted from the clock, so that a tablet which slept through a restart still sees a rise.
        self.snapshot = Snapshot(State(time.time_ns() // 1_000_000, version, COLORS, waiting=[], notices=[]))

    def update(self, **parts: object) -> None:
        with self._lock:
            old = self.snapshot.state
            if any(getattr(old, key) != part for key, part in parts.items()):
                self.snapshot = Snapshot(msgspec.structs.replace(old, revision=old.revision + 1, **parts))

    def set_notice(self, key: str, text: str | None) -> None:
        with self._lock:
            if text is None:
                self._notices.pop(key, None)
            else:
                self._notices[key] = text
            self.update(notices=[Notice(*each) for each in self._notices.items()])
