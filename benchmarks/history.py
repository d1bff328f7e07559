"""Starting the table and opening the history with 10,000 saved games.

A few four-player games are played by the coach and saved move by move, and their rows are copied, whole logs
included, until there are 10,000. Starting is timed from the spawn of a real process until its state has been
fetched, beside the same with an empty folder. The file is in the system's cache, as after any recent start.
"""

import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks.games import casual, plain_solution, played_game
from benchmarks.serving import Served, served
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Seat
from kismet_table.home import database_file
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.storage.results import read_results, write_results
from kismet_table.scorekeeper.storage.store import Store

GAMES = 10_000
PLAYED = 10
RUNS = 5
FAMILY = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
PLAYERS = 4


def save_played_games(file: Path) -> None:
    solution = plain_solution()
    with closing(Store(file)) as store:
        for seed in range(PLAYED):
            played = played_game(solution, PLAYERS, seed, casual)
            seats = (
                Seat(seat.player, FAMILY[(seat.player + seed) % len(FAMILY)]) for seat in played.start.seats
            )
            log = Log.begin(replace(played.start, seats=tuple(seats)))
            saved = store.create(log, (Hints.ALWAYS,) * PLAYERS, virtual=True, version=1)
            for entry in played.entries[1:]:
                log = log.after(entry)
                store.save(replace(saved, play=Play(log)), (entry,), version=1)


def copy_games(file: Path) -> None:
    with closing(sqlite3.connect(file)) as database, database:
        for table in ("games", "logs"):  # the first column of each is the game
            rows = database.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()
            copies = ((row[0] + offset, *row[1:]) for offset in range(PLAYED, GAMES, PLAYED) for row in rows)
            database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", copies)
        for game in range(PLAYED + 1, GAMES + 1):  # a summary's checksum covers its game's id
            rows = read_results(database, (game - 1) % PLAYED + 1)
            write_results(database, [row._replace(game=game) for row in rows])


def seconds(work: Callable[[], object], runs: int = RUNS) -> float:
    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(runs))


def start(home: Path) -> None:
    with served(home) as table:
        table.state()


def fetching(table: Served, path: str, runs: int = RUNS) -> float:
    def fetch() -> None:
        with closing(table.connect()) as connection:
            connection.request("GET", path)
            answer = connection.getresponse()
            assert answer.status == 200
            answer.read()

    return seconds(fetch, runs)


def main() -> None:
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as empty:
        file = Path(full) / database_file().name
        save_played_games(file)
        copy_games(file)
        print(f"{GAMES:,} games of {PLAYERS} players take {file.stat().st_size / 1e6:.0f} MB")
        with_games, without = seconds(lambda: start(Path(full))), seconds(lambda: start(Path(empty)))
        print(f"Starting: {with_games:.2f} s (target: 1 s), and {without:.2f} s with no games")
        with served(Path(full)) as table:
            table.finish_solving()
            print(f"Checking every summary, once: {1000 * fetching(table, '/api/games', runs=1):.0f} ms")
            print(f"Opening the history: {1000 * fetching(table, '/api/games'):.0f} ms (target: 1 s)")
            print(f"Opening one past game: {1000 * fetching(table, '/api/games/5000'):.0f} ms")
            print(f"Remembering the players: {1000 * fetching(table, '/api/setup'):.0f} ms")
            for kind in ("csv", "json"):
                print(f"Exporting as {kind.upper()}: {fetching(table, f'/api/export.{kind}', runs=1):.1f} s")
            print(f"Backing up: {fetching(table, '/api/backup.zip', runs=1):.1f} s")
        with file.open("r+b") as damaged:
            damaged.write(bytes(4096))
        print(
            f"Salvaging them all after losing the first page: {seconds(lambda: Store(file).close(), 1):.1f} s"
        )


if __name__ == "__main__":
    main()
