"""Saved games: each one's log, what is pending beside it, and its summary, written as one transaction."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game import stored
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Entry
from kismet_table.scorekeeper.errors import NotFound, UnusableDatabase
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.playing.pending import Pending
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.taps import holding
from kismet_table.scorekeeper.storage.database import Database
from kismet_table.scorekeeper.storage.history import History
from kismet_table.scorekeeper.storage.results import write_results
from kismet_table.scorekeeper.storage.settings import Settings


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: int
    started: str  # ISO 8601, in UTC
    virtual: bool  # begun with on-screen dice
    hints: tuple[Hints, ...]  # in the order of the players
    play: Play


class Store:
    def __init__(self, path: Path) -> None:
        self._database = Database(path)
        self.settings = Settings(self._database)
        self.history = History(self._database)
        self.set_aside = self._database.set_aside
        self._rebuild_missing_results()

    def close(self) -> None:
        self._database.close()

    def in_play(self) -> tuple[int | None, int]:
        """The id of the game on the table, and the version that it had reached."""
        with self._database.reading() as reader:
            row = reader.execute("SELECT game, version FROM in_play").fetchone()
        return (row["game"], row["version"]) if row else (None, 0)

    def load(self, game_id: int) -> SavedGame:
        with self._database.reading() as reader:
            query = "SELECT * FROM games JOIN logs ON game = id WHERE id = ?"
            row = reader.execute(query, (game_id,)).fetchone()
        if row is None:
            raise NotFound(f"There is no saved game {game_id}.")
        try:
            return _saved_game(row)
        except (KismetError, LookupError, TypeError, ValueError, msgspec.DecodeError) as error:
            cause = error if isinstance(error, KismetError) else "Its record is damaged."
            raise UnusableDatabase(
                f"Game {game_id} cannot be opened, and was left as it is. {cause}"
            ) from error

    def create(self, log: Log, hints: tuple[Hints, ...], virtual: bool, version: int) -> SavedGame:
        """Saves a new game and puts it on the table."""
        started = datetime.now(UTC).isoformat(timespec="seconds")
        with self._database.writing() as writer:
            (game_id,) = writer.execute("SELECT coalesce(max(id), 0) + 1 FROM games").fetchone()
            saved = SavedGame(game_id, started, virtual, hints, Play(log))
            rules = ",".join(log.game.rules.ids)
            writer.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, '', '')", (game_id, started, rules, virtual)
            )
            writer.execute("INSERT INTO logs VALUES (?, '')", (game_id,))
            _write(writer, saved, log.entries, version)
        return saved

    def save(self, saved: SavedGame, move: tuple[Entry, ...], version: int) -> None:
        """Saves a game whose log has grown by this move, if at all, and puts it on the table."""
        with self._database.writing() as writer:
            _write(writer, saved, move, version)

    def _rebuild_missing_results(self) -> None:
        with self._database.reading() as reader:
            missing = reader.execute("SELECT id FROM games EXCEPT SELECT game FROM results").fetchall()
        for (game_id,) in missing:
            with suppress(KismetError), self._database.writing() as writer:  # one bad log spoils no other
                write_results(writer, game_id, self.load(game_id).play.log)


def _write(writer: sqlite3.Connection, saved: SavedGame, move: tuple[Entry, ...], version: int) -> None:
    hints, pending = json.dumps(saved.hints), msgspec.json.encode(saved.play.pending).decode()
    writer.execute("UPDATE games SET hints = ?, pending = ? WHERE id = ?", (hints, pending, saved.id))
    writer.execute("INSERT OR REPLACE INTO in_play VALUES (1, ?, ?)", (saved.id, version))
    if move:
        writer.execute("UPDATE logs SET moves = moves || ? WHERE game = ?", (_line(move), saved.id))
        write_results(writer, saved.id, saved.play.log)


def _line(move: Iterable[Entry]) -> str:
    return json.dumps([stored.to_json(entry) for entry in move], separators=(",", ":")) + "\n"


def _saved_game(row: sqlite3.Row) -> SavedGame:
    moves = ([stored.from_json(entry) for entry in json.loads(line)] for line in row["moves"].splitlines())
    play = Play.replay(moves, msgspec.json.decode(row["pending"], type=Pending))
    play = holding(play, play.pending.held)  # checks that there are such dice
    hints = tuple(Hints(text) for text, _ in zip(json.loads(row["hints"]), play.game.players, strict=True))
    return SavedGame(row["id"], row["started"], bool(row["virtual"]), hints, play)
