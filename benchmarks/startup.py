"""How soon the table answers after it is started, and how soon it is gone after Ctrl-C.

Each run is a real process with the demo camera and an empty folder, so the solver is at work throughout.
Starting is timed from the spawn until the page and the state have both been fetched. The launcher's cost
is `python3 run.py --version` less the same command run directly. Needs Linux or macOS.
"""

import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.serving import COMMAND, ROOT, served

RUNS = 5
PLAYING = 1.0  # seconds between the start and Ctrl-C


def start_and_stop() -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as home:
        spawned = time.perf_counter()
        with served(Path(home), "--demo") as table:
            assert table.call("/")[0] == table.call("/api/table")[0] == 200
            starting = time.perf_counter() - spawned
            table.call("/api/games", {"players": ["Ann"]})
            time.sleep(PLAYING)
            interrupted = time.perf_counter()
            table.process.send_signal(signal.SIGINT)
            assert table.process.wait() == 0
            return starting, time.perf_counter() - interrupted


def quickest(*command: str) -> float:
    def once() -> float:
        spawned = time.perf_counter()
        subprocess.run([*command, "--version"], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - spawned

    return min(once() for _ in range(2 * RUNS))


def main() -> None:
    starts, stops = zip(*(start_and_stop() for _ in range(RUNS)), strict=True)
    for name, seconds in (("The page answers after", starts), ("Ctrl-C stops it in", stops)):
        print(f"{name} {statistics.median(seconds):.2f} s, at worst {max(seconds):.2f} s (target: 2 s)")
    launcher = quickest(sys.executable, "run.py") - quickest(*COMMAND)
    print(f"run.py adds {1000 * launcher:.0f} ms")


if __name__ == "__main__":
    main()
