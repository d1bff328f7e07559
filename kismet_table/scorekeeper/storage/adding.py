"""Adding many games, all or none, without holding up a move.

They are written a few at a time under ids that nobody sees yet, and one last transaction shows them all.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgspec
from msgspec import structs

from kismet_table.scorekeeper.errors import Conflict, NotSaved
from kismet_table.scorekeeper.storage.database import Changes, Database
from kismet_table.scorekeeper.storage.history import History
from kismet_table.scorekeeper.storage.records import GONE, RecordKind
from kismet_table.scorekeeper.storage.results import Summary
from kismet_table.scorekeeper.storage.saved import StoredGame
from kismet_table.scorekeeper.storage.state import STAGED, next_id, staged_ids

MOST_GAMES = 100_000
AT_ONCE = 200  # games in one transaction
PAUSE = 0.004  # seconds between two, in which a move can take its turn


class Packed(NamedTuple):
    body: bytes
    summary: Summary

    @classmethod
    def of(cls, game: StoredGame, summary: Summary) -> "Packed":
        return cls(game.packed(), summary)

    def records(self, game_id: int) -> Changes:
        summary = msgspec.json.encode(structs.replace(self.summary, id=game_id))
        return {(RecordKind.GAME, game_id): self.body, (RecordKind.SUMMARY, game_id): summary}


@contextmanager
def adding(database: Database, history: History, games: Sequence[Packed]) -> Iterator[tuple[Changes, range]]:
    """Gives the last transaction, for whatever else belongs in it, and the games' ids. One at a time."""
    if games and len(history.summaries()) + len(games) > MOST_GAMES:
        raise Conflict(f"The table keeps up to {MOST_GAMES:,} games, so these were not added.")
    _discard_staged(database)
    if len(games) <= AT_ONCE:
        with database.writing() as changes:
            ids = range(first := next_id(database), first + len(games))
            changes |= _records(ids, games)
            yield changes, ids
        return
    with database.writing() as changes:
        ids = range(first := next_id(database), first + len(games))
        changes[STAGED] = msgspec.json.encode([ids.start, ids.stop])
    try:
        for place in range(0, len(games), AT_ONCE):
            records = _records(ids[place : place + AT_ONCE], games[place : place + AT_ONCE])
            with database.writing() as changes:
                changes |= records
            history.summaries()  # a few at a time, since a tap may have to wait for that
            time.sleep(PAUSE)
        with database.writing() as changes:
            changes[STAGED] = GONE
            yield changes, ids
    except BaseException:
        with suppress(NotSaved):  # they stay unseen, and go at the next try
            _discard_staged(database)
        raise


def _records(ids: range, games: Sequence[Packed]) -> Changes:
    return {
        key: body for each, game in zip(ids, games, strict=True) for key, body in game.records(each).items()
    }


def _discard_staged(database: Database) -> None:
    if ids := staged_ids(database):
        for place in range(0, len(ids), AT_ONCE):
            with database.writing() as changes:
                written = (
                    each for each in ids[place : place + AT_ONCE] if database.get(RecordKind.GAME, each)
                )
                changes |= {
                    (kind, each): GONE for each in written for kind in (RecordKind.GAME, RecordKind.SUMMARY)
                }
        with database.writing() as changes:
            changes[STAGED] = GONE
