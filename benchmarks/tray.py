"""How soon a tray's line is a roll in the game, and what a flood on the port does to the table.

A real server reads a loopback socket and a pseudo-terminal. A line is timed from its write until
`GET /api/table` shows the roll, so saving it and the poll are included. Each flood is written to the
pseudo-terminal as fast as it is taken, while the page is polled and `ps` reports the server's memory.
Needs Linux or macOS.
"""

import random
import subprocess
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

from benchmarks.serving import Served, served, spread
from kismet_table.device.simulator import Cable, LoopbackSocket, PseudoTerminal

THROWS = 60
BETWEEN_THROWS = 0.1  # seconds, at least
FLOOD_SECONDS = 8
FLOODS = {
    "ever new throws": "1 2 3 4 5\r\n6 6 6 6 1\r\n" * 100,
    "debug lines": "ax=0.02 ay=-0.01 az=0.98\r\n" * 100,
    "noise": "".join(map(chr, range(14, 256))) * 10,
}


def connect(table: Served, cable: Cable) -> None:
    table.call("/api/tray", {"port": cable.name})
    table.until(lambda state: (state["tray"]["state"], state["tray"]["port"]) == ("connected", cable.name))


def time_lines(table: Served, cable: Cable) -> list[float]:
    chance, seconds = random.Random(1), []
    for number in range(THROWS):
        table.call("/api/games", {"players": ["Ann", "Bo"]})
        time.sleep(BETWEEN_THROWS * (1 + chance.random()))  # out of step with the link's own reads
        sent = time.perf_counter()
        cable.send(f"DICE: 3 1 4 6 {number % 6 + 1}")
        table.until(lambda state: state["game"]["roll"] == 1)
        seconds.append(time.perf_counter() - sent)
    return seconds


def megabytes(table: Served) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(table.process.pid)])) / 1024


def time_polls(table: Served, duration: float) -> list[float]:
    seconds, end = [], time.perf_counter() + duration
    while (asked := time.perf_counter()) < end:
        table.state()
        seconds.append(time.perf_counter() - asked)
        time.sleep(0.02)
    return seconds


def flood(table: Served, cable: Cable, name: str) -> None:
    done = threading.Event()

    def pour() -> None:
        while not done.wait(0.0005):  # far faster than the port is emptied
            cable.send(FLOODS[name])

    board = threading.Thread(target=pour)
    board.start()
    time_polls(table, 1)
    before = megabytes(table)
    polls = time_polls(table, FLOOD_SECONDS)
    after = megabytes(table)
    done.set()
    board.join()
    print(f"A flood of {name}: the page answers in a {spread(polls)} (target: responsive)")
    print(f"  memory goes from {before:.1f} to {after:.1f} MB in {FLOOD_SECONDS} s (target: flat)")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        closing(LoopbackSocket()) as network,
        closing(PseudoTerminal()) as terminal,
        served(Path(home)) as table,
    ):
        table.finish_solving()
        for name, cable in (("socket", network), ("pseudo-terminal", terminal)):
            connect(table, cable)
            delays = spread(time_lines(table, cable))
            print(f"A line on a {name} reaches the game in a {delays} (target: 50 ms)")
        for name in FLOODS:
            flood(table, terminal, name)


if __name__ == "__main__":
    main()
