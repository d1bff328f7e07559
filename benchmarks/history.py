"""Restoring, starting, playing and mending with thousands of saved games.

A few four-player games are played by the coach, and repeated a day apart in backups of 5,000 games. Those are
restored through the route of a real table while a player taps. Starting is timed from the spawn of a process
until its state has been fetched. The files are in the system's cache, as after any recent start.
"""

import io
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path

from benchmarks.games import casual, plain_solution, played_game
from benchmarks.serving import Served, served
from kismet_table.engine.game.moves import Seat
from kismet_table.engine.game.stored import to_line
from kismet_table.home import database_file
from kismet_table.scorekeeper.storage.archive import pack
from kismet_table.scorekeeper.storage.saved import StoredGame
from kismet_table.scorekeeper.storage.store import Store

IN_A_BACKUP, BACKUPS = 5_000, 2
PLAYED = 10
RUNS = 5
FAMILY = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
PLAYERS = 4
TAPS: tuple[dict[str, object], ...] = (
    {"type": "roll", "faces": [5, 5, 2, 3, 6]},
    {"type": "score", "box": "fives"},
    {"type": "undo"},
    {"type": "undo"},
)
BETWEEN_TAPS = 0.1  # seconds


def played_logs() -> Iterator[str]:
    solution = plain_solution()
    for seed in range(PLAYED):
        played = played_game(solution, PLAYERS, seed, casual)
        seats = (Seat(seat.player, FAMILY[(seat.player + seed) % len(FAMILY)]) for seat in played.start.seats)
        entries = (replace(played.start, seats=tuple(seats)), *played.entries[1:])
        yield "".join(to_line([entry]) for entry in entries)


def backups() -> Iterator[bytes]:
    logs, first = cycle(played_logs()), datetime(1995, 1, 1, tzinfo=UTC)
    for number in range(BACKUPS):
        days = range(number * IN_A_BACKUP, (number + 1) * IN_A_BACKUP)
        games = (StoredGame((first + timedelta(day)).isoformat(), moves=next(logs)) for day in days)
        pack(file := io.BytesIO(), games, (), {}, (), "")
        yield file.getvalue()


def seconds(work: Callable[[], object], runs: int = RUNS) -> float:
    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(runs))


def start(home: Path) -> None:
    with served(home) as table:
        table.state()


def asking(table: Served, path: str, body: bytes | None = None, kind: str = "json", runs: int = 1) -> float:
    def ask() -> None:
        with closing(table.connect()) as connection:
            connection.timeout = 120
            connection.request("POST" if body else "GET", path, body, {"Content-Type": f"application/{kind}"})
            answer = connection.getresponse()
            assert answer.status < 300
            answer.read()

    return seconds(ask, runs)


def waits_of_taps(table: Served, goes_on: Callable[[int], bool]) -> str:
    waits: list[float] = []
    while goes_on(len(waits)) or len(waits) % len(TAPS):
        move = {**TAPS[len(waits) % len(TAPS)], "version": table.state()["version"]}
        waits.append(1000 * asking(table, "/api/moves", json.dumps(move).encode()))
        time.sleep(BETWEEN_TAPS)
    return f"{statistics.median(waits):.0f} ms, at worst {max(waits):.0f}"


def restore_while_tapping(table: Served, backup: bytes) -> None:
    with ThreadPoolExecutor(1) as other_device:
        restoring = other_device.submit(asking, table, "/api/restore", backup, "zip")
        waits = waits_of_taps(table, lambda _: not restoring.done())
    print(f"Restoring {IN_A_BACKUP:,} games: {restoring.result():.1f} s (target: 10 s)")
    print(f"A tap meanwhile: {waits} (target: 100 ms)")


def main() -> None:
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as empty:
        file = Path(full) / database_file().name
        with served(Path(full)) as table:
            table.finish_solving()
            asking(table, "/api/games", json.dumps({"players": FAMILY[:PLAYERS]}).encode())
            print(f"A tap with no saved games: {waits_of_taps(table, lambda taps: taps < 20)}")
            for backup in backups():
                restore_while_tapping(table, backup)
        size = sum(each.stat().st_size for each in Path(full).glob("*.sqlite3"))
        print(f"{BACKUPS * IN_A_BACKUP:,} games of {PLAYERS} players take {size / 1e6:.0f} MB in both copies")
        with_games, without = seconds(lambda: start(Path(full))), seconds(lambda: start(Path(empty)))
        print(f"Starting: {with_games:.2f} s (target: 1 s), and {without:.2f} s with no games")
        with served(Path(full)) as table:
            print(f"Reading every summary, once: {1000 * asking(table, '/api/people'):.0f} ms")
            print(f"A tap: {waits_of_taps(table, lambda taps: taps < 20)}")
            for what, path in {
                "the history": "games",
                "a past game": "games/5000",
                "a new game": "setup",
            }.items():
                print(f"Opening {what}: {1000 * asking(table, f'/api/{path}', runs=RUNS):.0f} ms")
            renaming = json.dumps({"name": "Flo", "to": "Florence"}).encode()
            print(f"Renaming a person: {1000 * asking(table, '/api/people/rename', renaming):.0f} ms")
            for kind in ("csv", "json"):
                print(f"Exporting as {kind.upper()}: {asking(table, f'/api/export.{kind}'):.1f} s")
            print(f"Backing up: {asking(table, '/api/backup.zip'):.1f} s")
        file.unlink()
        print(f"Making a lost copy again from the other: {seconds(lambda: Store(file).close(), 1):.1f} s")


if __name__ == "__main__":
    main()
