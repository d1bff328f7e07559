"""The state as it was last published. Reading it takes no lock, so polling never waits for a move."""

import threading
import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from kismet_table.scorekeeper.views.rules import COLORS
from kismet_table.scorekeeper.views.values import View

NO_GAME: View = {"game": None, "question": None, "waiting": [], "advice": None, "solving": None}
NO_STATIONS: View = {"camera": {"state": "off"}, "tray": {"state": "off"}}


@dataclass(frozen=True)
class Snapshot:
    revision: int
    parts: dict[str, object]

    @cached_property
    def state(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins({"revision": self.revision, **self.parts}, enc_hook=float))

    @cached_property
    def text(self) -> bytes:
        """Encoded once, however many devices ask."""
        return msgspec.json.encode(self.state)


class Bulletin:
    def __init__(self, version: int) -> None:
        self._lock = threading.RLock()
        self._notices: dict[str, str] = {}
        # Counted from the clock, so that a tablet which slept through a restart still sees a rise.
        revision = time.time_ns() // 1_000_000
        self.snapshot = Snapshot(
            revision, {"version": version, "colors": COLORS, **NO_GAME, "notices": [], **NO_STATIONS}
        )

    def update(self, **parts: object) -> None:
        with self._lock:
            old = self.snapshot
            if any(old.parts[key] != part for key, part in parts.items()):
                self.snapshot = Snapshot(old.revision + 1, old.parts | parts)

    def set_notice(self, key: str, text: str | None) -> None:
        with self._lock:
            if text is None:
                self._notices.pop(key, None)
            else:
                self._notices[key] = text
            self.update(notices=[{"id": each, "text": words} for each, words in self._notices.items()])
