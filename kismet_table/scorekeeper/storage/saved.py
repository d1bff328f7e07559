"""One saved game: as the table plays it, and as the database and a backup hold it."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import msgspec

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.stored import from_line
from kismet_table.scorekeeper.errors import NotFound, UnusableDatabase
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.playing.pending import Pending
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.rolling import holding

STORED = "SELECT id, started, virtual, hints, pending, demo, deleted, moves FROM games JOIN logs ON game = id"


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: int
    started: str  # ISO 8601, in UTC
    virtual: bool  # begun with on-screen dice
    hints: tuple[Hints, ...]  # in the order of the players
    play: Play
    demo: bool = False  # the demo camera threw in it, so it stays out of the records
    deleted: bool = False

    def with_pictures_of(self, earlier: "SavedGame") -> "SavedGame":
        """Of the same game before it was loaded again, since the rolls' pictures are not saved."""
        known = earlier.play.log.entries
        log = Log.replay((*known, *self.play.log.entries[len(known) :]))
        return replace(self, play=replace(self.play, log=log))


class StoredGame(msgspec.Struct, frozen=True):
    """Backups hold this as JSON, so no field may change its name or meaning."""

    id: int
    started: str
    virtual: bool = False
    hints: str = "[]"
    pending: str = "{}"
    demo: bool = False
    deleted: bool = False
    moves: str = ""

    @classmethod
    def load(cls, reader: sqlite3.Connection, game_id: int) -> "StoredGame":
        for game in cls.select(reader, "WHERE id = ?", game_id):
            return game
        raise NotFound(f"There is no saved game {game_id}.")

    @classmethod
    def select(cls, reader: sqlite3.Connection, clauses: str, *values: object) -> Iterator["StoredGame"]:
        for game_id, started, virtual, hints, pending, demo, deleted, moves in reader.execute(
            f"{STORED} {clauses}", values
        ):
            flags = bool(demo), bool(deleted)
            yield cls(game_id, str(started), bool(virtual), str(hints), str(pending), *flags, str(moves))

    def insert(self, writer: sqlite3.Connection, rules: str) -> None:
        row = (self.id, self.started, rules, self.virtual, self.hints, self.pending, self.demo, self.deleted)
        writer.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        writer.execute("REPLACE INTO logs VALUES (?, ?)", (self.id, self.moves))

    def opened(self) -> SavedGame:
        """Only the log must be whole. A game is worth more than its hints and waiting throws."""
        try:
            play = Play.replay(map(from_line, self.moves.splitlines()), Pending())
        except KismetError as error:
            raise UnusableDatabase(
                f"Game {self.id} cannot be opened, and was left as it is. A backup may mend it. {error}"
            ) from error
        with suppress(KismetError, msgspec.DecodeError):
            pending = msgspec.json.decode(self.pending, type=Pending)
            play = holding(play.with_pending(pending), pending.held)  # checks that there are such dice
        hints: list[Hints] = []
        with suppress(msgspec.DecodeError):
            hints = msgspec.json.decode(self.hints, type=list[Hints])
        seats = len(play.game.players)
        chosen = (*hints, *[Hints.ALWAYS] * seats)[:seats]
        return SavedGame(self.id, self.started, self.virtual, chosen, play, self.demo, self.deleted)


def last_id(reader: sqlite3.Connection) -> int:
    return int(reader.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])
