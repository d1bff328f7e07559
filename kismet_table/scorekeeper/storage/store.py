"""Saved games: each one's log, what is pending beside it, and its summary, written as one transaction."""

import json
import sqlite3
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Literal

import msgspec

from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Entry, Respell
from kismet_table.engine.game.stored import to_line
from kismet_table.scorekeeper.errors import NotFound
from kismet_table.scorekeeper.players import Hints, person_called
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.storage.backups import Backups
from kismet_table.scorekeeper.storage.database import Database
from kismet_table.scorekeeper.storage.history import History
from kismet_table.scorekeeper.storage.results import read_results, results_of, write_results
from kismet_table.scorekeeper.storage.salvage import needs_salvage, salvage
from kismet_table.scorekeeper.storage.saved import SavedGame, StoredGame, last_id
from kismet_table.scorekeeper.storage.settings import Settings

NO_GAME = 0

# A page that waits for a review asks again and again, and replaying each time would starve the solver.
_opened = lru_cache(maxsize=1)(StoredGame.opened)


class Store:
    def __init__(self, path: Path, *, damaged: bool | None = None) -> None:
        """`damaged` is the answer of `needs_salvage`, where that is known already."""
        damaged = needs_salvage(path) if damaged is None else damaged
        self.salvaged = salvage(path) if damaged else None
        self.database = Database(path)
        self.settings = Settings(self.database)
        self.history = History(self.database)
        self.backups = Backups(self.database)

    def close(self) -> None:
        self.database.close()

    def in_play(self) -> tuple[int | None, int]:
        """The id of the game on the table, and the version that it had reached."""
        with self.database.reading() as reader:
            row = reader.execute("SELECT game, version FROM in_play").fetchone()
        return (row["game"] or None, row["version"]) if row else (None, 0)

    def load(self, game_id: int) -> SavedGame:
        return _opened(self.stored(game_id))

    def stored(self, game_id: int) -> StoredGame:
        with self.database.reading() as reader:
            return StoredGame.load(reader, game_id)

    def create(self, log: Log, hints: tuple[Hints, ...], virtual: bool, version: int) -> SavedGame:
        """Saves a new game and puts it on the table."""
        started = datetime.now(UTC).isoformat(timespec="seconds")
        with self.database.writing() as writer:
            game_id = last_id(writer) + 1
            StoredGame(game_id, started, virtual).insert(writer, ",".join(log.game.rules.ids))
            saved = SavedGame(game_id, started, virtual, hints, Play(log))
            _write(writer, saved, log.entries, version)
        return saved

    def save(self, saved: SavedGame, move: tuple[Entry, ...], version: int) -> None:
        """Saves a game whose log has grown by this move, if at all, and puts it on the table."""
        with self.database.writing() as writer:
            _write(writer, saved, move, version)

    def mark(self, game_id: int, flag: Literal["deleted", "demo"], on: bool) -> None:
        """A deleted game leaves the table, if it was on it."""
        with self.database.writing() as writer:
            if not writer.execute(f"UPDATE games SET {flag} = ? WHERE id = ?", (on, game_id)).rowcount:
                raise NotFound(f"There is no saved game {game_id}.")
            if on and flag == "deleted":
                writer.execute(
                    "UPDATE in_play SET game = ?, version = version + 1 WHERE game = ?", (NO_GAME, game_id)
                )

    def rename(self, name: str, to: str) -> None:
        """In every game at once. Each log gets one more line, and none needs replaying."""
        self.history.mend()
        games = self.history.games_of(name)
        if not games:
            raise NotFound(f"Nobody called {name} has played here.")
        with self.database.writing() as writer:
            for game_id in games:
                rows = read_results(writer, game_id)
                for place, row in enumerate(rows):
                    if not row.computer and person_called(row.name) == person_called(name) and row.name != to:
                        _append(writer, game_id, (Respell(row.seat, to),))
                        rows[place] = row._replace(name=to)
                write_results(writer, rows)
            writer.execute("UPDATE in_play SET version = version + 1")


def _write(writer: sqlite3.Connection, saved: SavedGame, move: tuple[Entry, ...], version: int) -> None:
    beside = (json.dumps(saved.hints), msgspec.json.encode(saved.play.pending).decode(), saved.demo)
    writer.execute("UPDATE games SET hints = ?, pending = ?, demo = ? WHERE id = ?", (*beside, saved.id))
    writer.execute("INSERT OR REPLACE INTO in_play VALUES (1, ?, ?)", (saved.id, version))
    if move:
        _append(writer, saved.id, move)
        write_results(writer, results_of(saved))


def _append(writer: sqlite3.Connection, game_id: int, move: tuple[Entry, ...]) -> None:
    writer.execute("UPDATE logs SET moves = moves || ? WHERE game = ?", (to_line(move), game_id))
