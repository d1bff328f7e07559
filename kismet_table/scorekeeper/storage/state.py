"""The few records that stand alone."""

import msgspec

from kismet_table.scorekeeper.storage.database import Changes, Database
from kismet_table.scorekeeper.storage.records import RecordKind

IN_PLAY = RecordKind.STATE, "in play"
# The ids of the games that a restore is still writing, which nobody sees yet.
STAGED = RecordKind.STATE, "staged"
# A random number, by which two files are known to be copies of each other.
ORIGIN = RecordKind.STATE, "origin"


class InPlay(msgspec.Struct, frozen=True):
    game: int | None = None
    version: int = 0  # which a move must name

    @property
    def records(self) -> Changes:
        return {IN_PLAY: msgspec.json.encode(self)}


def in_play(database: Database) -> InPlay:
    return msgspec.json.decode(database.get(*IN_PLAY) or b"{}", type=InPlay)


def staged_ids(database: Database) -> range:
    return range(*msgspec.json.decode(database.get(*STAGED) or b"[0]", type=list[int]))


def erased(database: Database) -> set[str]:
    """The identities of the games."""
    return {str(row.key) for row in database.since(RecordKind.ERASED)}


def next_id(database: Database) -> int:
    """An id is never used again, even once its game is erased."""
    last = database.last(RecordKind.GAME, by="key")
    return max(int(last.key) + 1 if last else 1, staged_ids(database).stop)
