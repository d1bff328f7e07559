"""The family's record, read from the saved summaries. Nothing here replays a game."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from kismet_table.engine.game.game import Game
from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.players import Hints, person_called
from kismet_table.scorekeeper.storage.database import Database

GAMES_PER_PAGE = 30
REMEMBERED_PLAYERS = 24

GAMES_WITH_RESULTS = "SELECT id, started, rules, virtual, results.* FROM games JOIN results ON game = id"
# Each person's latest card. Beside max(), SQLite takes the other columns from the row that holds the maximum.
LATEST = "SELECT person(name) AS person, name, seat, max(game) AS game FROM results GROUP BY person"


class Result(NamedTuple):
    name: str
    boxes: dict[str, int]
    bonus: int
    total: int
    kismets: int
    edited: bool
    left: bool
    won: bool


@dataclass(frozen=True, slots=True)
class Summary:
    id: int
    started: str
    rules: Rules
    virtual: bool
    over: bool
    results: tuple[Result, ...]


@dataclass(frozen=True, slots=True)
class Record:
    """Of the games that a player saw through to their end. A solo game is no win."""

    name: str
    games: int
    wins: int
    average: float
    best: int
    solo_best: int | None
    kismets: int


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(self, before: int | None = None) -> tuple[list[Summary], int | None]:
        """The newest games before an id, and the `before` of the next page if there is one."""
        ids = "SELECT id FROM games WHERE :before IS NULL OR id < :before ORDER BY id DESC LIMIT :count"
        with self._database.reading() as reader:
            rows = reader.execute(
                f"{GAMES_WITH_RESULTS} WHERE id IN ({ids}) ORDER BY id DESC, seat",
                {"before": before, "count": GAMES_PER_PAGE + 1},
            )
            games = list(_summaries(rows))
        shown = games[:GAMES_PER_PAGE]
        return shown, shown[-1].id if len(games) > len(shown) else None

    def every_game(self) -> Iterator[Summary]:
        """Oldest first, one at a time."""
        with self._database.reading() as reader:
            yield from _summaries(reader.execute(f"{GAMES_WITH_RESULTS} ORDER BY game, seat"))

    def records(self) -> list[Record]:
        """Each under the latest spelling of its name."""
        figures = (
            "SELECT person(name) AS person, count(*) AS games, sum(won) AS wins,"
            " round(avg(total), 1) AS average, max(total) AS best,"
            " max(CASE WHEN solo THEN total END) AS solo_best, sum(kismets) AS kismets"
            " FROM results WHERE over AND NOT left_early GROUP BY person"
        )
        with self._reading_people() as reader:
            rows = reader.execute(
                "SELECT name, games, wins, average, best, solo_best, kismets"
                f" FROM ({figures}) JOIN ({LATEST}) USING (person) ORDER BY wins DESC, average DESC, name"
            )
            return [Record(**row) for row in rows]

    def solo_best(self, game_id: int, game: Game) -> int | None:
        """A solo player's best total under the same rules, in games begun before this one.

        The game on the table may have been resumed after later ones, so it has those to beat too.
        """
        if len(game.players) > 1:
            return None
        with self._reading_people() as reader:
            best: int | None = reader.execute(
                "SELECT max(total) FROM results JOIN games ON game = id"
                " WHERE solo AND over AND person(name) = person(:name) AND rules = :rules"
                " AND (game < :id OR (game > :id AND :id IN (SELECT game FROM in_play)))",
                {"name": game.current.name, "rules": ",".join(game.rules.ids), "id": game_id},
            ).fetchone()[0]
        return best

    def recent_players(self) -> dict[str, Hints]:
        """Latest first, each with the hints that they last played with."""
        with self._reading_people() as reader:
            rows = reader.execute(
                f"SELECT name, seat, hints FROM ({LATEST}) JOIN games ON game = id"
                " ORDER BY game DESC, seat LIMIT ?",
                (REMEMBERED_PLAYERS,),
            )
            return {row["name"]: _hints(row) for row in rows}

    @contextmanager
    def _reading_people(self) -> Iterator[sqlite3.Connection]:
        with self._database.reading() as reader:
            reader.create_function("person", 1, person_called, deterministic=True)
            yield reader


def _hints(row: sqlite3.Row) -> Hints:
    try:
        return Hints(json.loads(row["hints"])[row["seat"]])
    except (LookupError, TypeError, ValueError):
        return Hints.ALWAYS  # one damaged game must not keep the family from starting another


def _summaries(rows: sqlite3.Cursor) -> Iterator[Summary]:
    for game_id, group in groupby(rows, key=lambda row: row["id"]):
        seats = list(group)
        game = seats[0]
        rules = Rules.parse(game["rules"])
        results = tuple(map(_result, seats))
        yield Summary(game_id, game["started"], rules, bool(game["virtual"]), bool(game["over"]), results)


def _result(row: sqlite3.Row) -> Result:
    return Result(
        name=row["name"],
        boxes=json.loads(row["boxes"]),
        bonus=row["bonus"],
        total=row["total"],
        kismets=row["kismets"],
        edited=bool(row["edited"]),
        left=bool(row["left_early"]),
        won=bool(row["won"]),
    )
