"""Each player's result in a game: the summary of a log that spares the history a replay.

Every row has a checksum, and a game with a row that is damaged or missing is summed up again from its log.
"""

import json
import sqlite3
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.player import Player
from kismet_table.scorekeeper.players import person_called
from kismet_table.scorekeeper.storage.database import Database
from kismet_table.scorekeeper.storage.saved import SavedGame, StoredGame


class ResultRow(NamedTuple):
    """Flags are 0 or 1, as SQLite hands them back, so that the checksum is the same on the way in and out."""

    game: int
    seat: int
    name: str
    boxes: str
    bonus: int
    total: int
    kismets: int
    edited: int
    left_early: int
    over: int
    won: int
    solo: int
    early: int  # the game was finished with boxes open
    computer: str | None
    twin: int  # the same person has a better card in this game, which counts instead
    seats: int
    started: str
    house_rules: str


COLUMNS = ", ".join(ResultRow._fields)
SEATS = ResultRow._fields.index("seats")


def results_of(saved: SavedGame) -> list[ResultRow]:
    game = saved.play.game
    solo, winners = len(game.players) == 1, game.winners
    return [
        ResultRow(
            game=saved.id,
            seat=seat,
            name=player.name,
            boxes=json.dumps(player.card.boxes),
            bonus=player.card.bonus,
            total=player.card.total,
            kismets=_kismets(player),
            edited=int(bool(player.edited)),
            left_early=int(player.left),
            over=int(game.over),
            won=int(player in winners and bool(player.card.boxes) and not solo),
            solo=int(solo),
            early=int(game.ended_early),
            computer=player.computer,
            twin=0,
            seats=len(game.players),
            started=saved.started,
            house_rules=",".join(game.rules.ids),
        )
        for seat, player in enumerate(game.players)
    ]


def write_results(writer: sqlite3.Connection, rows: Sequence[ResultRow]) -> None:
    """All of one game's, in place of those that it had."""
    writer.execute("DELETE FROM results WHERE game = ?", (rows[0].game,))
    counted = set()
    for row in sorted(rows, key=lambda row: (bool(row.computer), row.left_early, -row.total)):
        person = person_called(row.name)
        row = row._replace(twin=int(person in counted))
        counted.add(person)
        marks = ", ".join("?" * (len(row) + 1))
        writer.execute(f"INSERT INTO results ({COLUMNS}, checksum) VALUES ({marks})", (*row, _checksum(row)))


def read_results(reader: sqlite3.Connection, game_id: int) -> list[ResultRow]:
    """Those that are intact."""
    rows = reader.execute(f"SELECT {COLUMNS}, checksum FROM results WHERE game = ? ORDER BY seat", (game_id,))
    return [ResultRow(*row) for *row, checksum in rows if _checksum(row) == checksum]


def mend_results(database: Database, games: str = "SELECT id FROM games") -> None:
    """Of the games that this query picks."""
    with database.reading() as reader:
        intact: Counter[tuple[int, int]] = Counter()
        damaged = {game_id for (game_id,) in reader.execute(games)}
        spoiled = set()
        for *row, checksum in reader.execute(
            f"SELECT {COLUMNS}, checksum FROM results WHERE game IN ({games})"
        ):
            if _checksum(row) == checksum:
                intact[row[0], row[SEATS]] += 1
            else:
                spoiled.add(row[0])
    damaged -= {game_id for (game_id, seats), found in intact.items() if found == seats} - spoiled
    for game_id in damaged:
        with suppress(KismetError), database.writing() as writer:
            writer.execute("DELETE FROM results WHERE game = ?", (game_id,))
            # A game whose log is damaged too leaves the list, and spoils no other.
            with suppress(KismetError):
                write_results(writer, results_of(StoredGame.load(writer, game_id).opened()))


def _checksum(row: Sequence[object]) -> int:
    return zlib.crc32(msgspec.json.encode(row))


def _kismets(player: Player) -> int:
    """The turns that ended on five alike. The Kismet box speaks for itself, since it may have been edited."""
    others = sum(turn.five_alike for turn in player.turns if turn.box is not Box.KISMET)
    return player.card.kismet_scored + others
