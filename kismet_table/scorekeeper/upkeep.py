"""What the running table does for its saved games between moves."""

import threading
import time

from kismet_table.engine.errors import KismetError
from kismet_table.scorekeeper.given_away import work_ahead
from kismet_table.scorekeeper.table import Table

LOOK_EVERY = 2.0  # seconds
RETRY_AFTER = 60.0  # seconds, since a copy of many games is much work to throw away


class Upkeep:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._told: dict[str, str | None] = {}
        self._retry_at = 0.0
        self._charted: object = None  # the summaries whose points given away are all worked out

    def run(self, stop: threading.Event) -> None:
        while not stop.wait(LOOK_EVERY):
            self.look(time.monotonic())

    def look(self, now: float) -> None:
        store = self._table.store
        games = store.history.summaries()  # so that they are in memory before a tap needs them
        self._table.catch_up()
        self._tell("second-copy", store.database.trouble)
        if now >= self._retry_at:
            try:
                store.backups.copy_if_due()
                self._tell("copies", None)
            except KismetError as error:
                self._retry_at = now + RETRY_AFTER
                self._tell("copies", f"Today's automatic copy of the games is missing. {error}")
        play = self._table.play
        if games is not self._charted and (play is None or play.game.over):
            self._charted = games if work_ahead(store, self._table.solver) else None

    def _tell(self, key: str, text: str | None) -> None:
        """Once, so that a notice which the family has dismissed stays away."""
        if self._told.get(key) != text:
            self._told[key] = text
            self._table.bulletin.set_notice(key, text)
