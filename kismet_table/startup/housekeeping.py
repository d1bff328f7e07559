"""Chores that go by the clock, since nothing sends news of a new day, a new network or another process."""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing

from kismet_table.engine.errors import KismetError
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views.progress import work_ahead

Chore = Generator[None, None, None]  # yields whenever it has nothing more to do for now

CHORES_EVERY = 2.0  # seconds
RETRY_AFTER = 60.0  # seconds, since a copy of many games is much work to throw away


def in_turns(chores: list[Callable[[], Chore]], stopping: threading.Event) -> None:
    with ExitStack() as begun:
        under_way = [begun.enter_context(closing(chore())) for chore in chores]
        while not stopping.is_set():
            for chore in under_way:
                next(chore, None)
            stopping.wait(CHORES_EVERY)


def look_after_games(table: Table, clock: Callable[[], float] = time.monotonic) -> Chore:
    """Notices another process's restore, makes the daily copy, and prepares the charts between games."""
    store, retry_at = table.store, 0.0
    charted: object = None  # the summaries whose points given away are all worked out
    told: dict[str, str | None] = {}

    def tell(key: str, text: str | None) -> None:
        """Once, so that a notice which the family has dismissed stays away."""
        if told.get(key) != text:
            told[key] = text
            table.notify(key, text)

    while True:
        yield
        games = store.history.summaries()  # so that they are in memory before a tap needs them
        table.catch_up()
        tell("second-copy", store.database.trouble)
        if clock() >= retry_at:
            try:
                store.backups.copy_if_due()
                tell("copies", None)
            except KismetError as error:
                retry_at = clock() + RETRY_AFTER
                tell("copies", f"Today's automatic copy of the games is missing. {error}")
        if games is not charted and not table.playing:
            charted = games if work_ahead(store, table.solver) else None
