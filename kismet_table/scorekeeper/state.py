"""The state as it was last published. Reading it takes no lock, so polling never waits for a move."""

import threading
import time
from collections.abc import Mapping, Sequence

import msgspec

from kismet_table.device.link import TrayState, TrayStatus
from kismet_table.engine.coach.advice import Advice
from kismet_table.engine.game.dice import Color
from kismet_table.engine.solver.solution import Solving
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


class LiveState:
    def __init__(self, version: int) -> None:
        self.lock = threading.RLock()  # for a change that depends on the state before it
        # Counted from the clock, so that a tablet which slept through a restart still sees a rise.
        self.state = State(time.time_ns() // 1_000_000, version, COLORS, notices=[])
        self._encoded: tuple[State | None, bytes] = None, b""

    @property
    def text(self) -> bytes:
        """As JSON, which is encoded once however many devices ask."""
        state, encoded = self.state, self._encoded
        if encoded[0] is not state:
            encoded = self._encoded = state, _ENCODER.encode(state)
        return encoded[1]

    def update(self, **parts: object) -> None:
        with self.lock:
            old = self.state
            if any(getattr(old, key) != part for key, part in parts.items()):
                self.state = msgspec.structs.replace(old, revision=old.revision + 1, **parts)

    def notify(self, key: str, text: str | None) -> None:
        """With no text, the notice is withdrawn."""
        with self.lock:
            texts = {notice.id: notice.text for notice in self.state.notices} | {key: text}
            self.update(notices=[Notice(key, text) for key, text in texts.items() if text])
