"""The family's record, read from the saved summaries."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import groupby

import msgspec

from kismet_table.engine.game.game import Game
from kismet_table.engine.game.moves import Strength
from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.players import Hints, person_called
from kismet_table.scorekeeper.storage.database import Database
from kismet_table.scorekeeper.storage.results import mend_results

GAMES_PER_PAGE = 30

CARDS = "SELECT results.*, virtual, demo, deleted, hints FROM results JOIN games ON game = id"
# These need `History.reading_people`.
PEOPLE = f"SELECT *, person(CAST(name AS BLOB)) AS person FROM ({CARDS}) WHERE computer IS NULL"
COUNTED = f"{PEOPLE} AND over AND NOT (left_early OR twin OR demo OR deleted)"
# Each person's latest card. Beside max(), SQLite takes the other columns from the row that holds the maximum.
LATEST = (
    "SELECT person, name, seat, hints, max(started || printf('%9d', game)) AS latest"
    f" FROM ({PEOPLE}) WHERE NOT deleted GROUP BY person"
)


class Shelf(StrEnum):
    """Which games the history lists."""

    ALL = "all"
    REAL = "real"
    SCREEN = "screen"
    DELETED = "deleted"


SHELVES = {
    Shelf.ALL: "NOT deleted",
    Shelf.REAL: "NOT (deleted OR virtual OR demo)",
    Shelf.SCREEN: "virtual AND NOT deleted",
    Shelf.DELETED: "deleted",
}


class Result(msgspec.Struct, frozen=True):
    name: str
    boxes: dict[str, int]
    bonus: int
    total: int
    kismets: int
    edited: bool
    left: bool
    won: bool
    computer: Strength | None


@dataclass(frozen=True, slots=True)
class Summary:
    id: int
    started: str
    rules: Rules
    virtual: bool
    demo: bool
    over: bool
    early: bool
    results: tuple[Result, ...]


class Record(msgspec.Struct, frozen=True):
    """Of the games that a player saw through to their end. A solo game is no win."""

    name: str
    games: int
    wins: int
    average: float | None  # these three leave out the games that were finished early
    best: int | None
    solo_best: int | None
    kismets: int


class History:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._checked = False

    def mend(self) -> None:
        """Checks every summary. That is too slow for the start, so it waits until the history is wanted."""
        mend_results(self._database)
        self._checked = True

    def page(self, before: int | None = None, shelf: Shelf = Shelf.ALL) -> tuple[list[Summary], int | None]:
        """The newest games before the one with this id, and the `before` of the next page if there is one."""
        ids = f"SELECT id FROM games WHERE {SHELVES[shelf]}"
        if before is not None:
            began = f"SELECT started FROM games WHERE id <= {before:d} ORDER BY id DESC"
            ids += f" AND (started, id) < (({began}), {before:d})"
        ids += f" ORDER BY started DESC, id DESC LIMIT {GAMES_PER_PAGE + 1}"
        mend_results(self._database, ids)
        with self._database.reading() as reader:
            query = f"{CARDS} WHERE id IN ({ids}) ORDER BY games.started DESC, id DESC, seat"
            games = list(_summaries(reader.execute(query)))
        shown = games[:GAMES_PER_PAGE]
        return shown, shown[-1].id if len(games) > len(shown) else None

    def every_game(self) -> Iterator[Summary]:
        """All that are not deleted, in the order of their ids, one at a time."""
        self.mend()
        with self._database.reading() as reader:
            yield from _summaries(reader.execute(f"{CARDS} WHERE NOT deleted ORDER BY game, seat"))

    def records(self, shelf: Shelf = Shelf.ALL) -> list[Record]:
        """Each under the latest spelling of its name."""
        if not self._checked:
            self.mend()
        figures = (
            "SELECT person, count(*) AS games, sum(won) AS wins, sum(kismets) AS kismets,"
            " round(avg(CASE WHEN NOT early THEN total END), 1) AS average,"
            " max(CASE WHEN NOT early THEN total END) AS best,"
            " max(CASE WHEN solo AND NOT early THEN total END) AS solo_best"
            f" FROM ({COUNTED}) WHERE {SHELVES[shelf]} GROUP BY person"
        )
        with self.reading_people() as reader:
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
        with self.reading_people() as reader:
            best: int | None = reader.execute(
                f"SELECT max(total + 0) FROM ({COUNTED}) WHERE solo AND NOT early AND person = :person"
                " AND house_rules = :rules AND game != :id AND (:id IN (SELECT game FROM in_play)"
                " OR (started, game) < (SELECT started, id FROM games WHERE id = :id))",
                {
                    "person": person_called(game.current.name),
                    "rules": ",".join(game.rules.ids),
                    "id": game_id,
                },
            ).fetchone()[0]
        return best

    def people(self) -> dict[str, Hints]:
        """Latest first, each with the hints that they last played with."""
        with self.reading_people() as reader:
            rows = reader.execute(f"SELECT * FROM ({LATEST}) ORDER BY latest DESC, seat")
            return {str(row["name"]): hints_of(row) for row in rows}

    def games_of(self, name: str) -> list[int]:
        """The deleted ones too."""
        with self.reading_people() as reader:
            rows = reader.execute(
                f"SELECT DISTINCT game FROM ({PEOPLE}) WHERE person = ?", (person_called(name),)
            )
            return [row["game"] for row in rows]

    @contextmanager
    def reading_people(self) -> Iterator[sqlite3.Connection]:
        with self._database.reading() as reader:
            reader.create_function("person", 1, _person, deterministic=True)
            yield reader


@lru_cache(maxsize=1024)  # the history asks once for every card ever played
def _person(name: bytes) -> str:
    return person_called(name.decode(errors="replace"))


def hints_of(row: sqlite3.Row) -> Hints:
    try:
        return Hints(json.loads(row["hints"])[row["seat"]])
    except (LookupError, TypeError, ValueError):
        return Hints.ALWAYS  # one damaged game must not keep the family from starting another


def _summaries(rows: sqlite3.Cursor) -> Iterator[Summary]:
    for game_id, group in groupby(rows, key=lambda row: row["game"]):
        seats = list(group)
        game = seats[0]
        virtual, demo, over, early = (bool(game[flag]) for flag in ("virtual", "demo", "over", "early"))
        rules = Rules.parse(game["house_rules"])
        yield Summary(game_id, game["started"], rules, virtual, demo, over, early, tuple(map(_result, seats)))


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
        computer=row["computer"] and Strength(row["computer"]),
    )
