"""How well, how soon and how cheaply the table is followed.

accuracy: evenings of `training.play` are filmed and go through the watcher and the real reader, every other
one with a game. Their seeds are far from those that it was fitted or tuned on. Delay is in the film's own
time, from rest to the frame that decided.

slow: the same evenings as 720p JPEGs, for a computer with a quarter of one core. Each frame's CPU time, with
its decoding, counts fourfold, and the frames that came meanwhile are dropped but for the newest.

advice: a generated video plays in real time into a running table, and the delay runs from the frame in which
the dice rest until the state holds advice, plus half of the page's polling interval.

still: CPU time of the watcher over noisy 720p frames at 30 a second, decoding left out.

memory: Python's and NumPy's live allocations as the same turn is played again and again.
"""

import argparse
import itertools
import statistics
import tempfile
import threading
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from kismet_table.calibration.profile import Profile
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.table import Table
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.following.watcher import Watcher
from kismet_table.vision.reader import Reader
from kismet_table.vision.render.surfaces import wood
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View
from training.play.film import Film
from training.play.habits import evening
from training.play.lens import Lens
from training.play.replay import Page, Score

FIRST_SEED = 5_000_000
HALF_A_POLL = 0.1
QUARTER = 0.25
TURNS_OF_A_GAME = 30


def accuracy(throws: int, share: float | None = None) -> Score:
    score, reader, seeds = Score(), Reader(), itertools.count(FIRST_SEED)
    while score.counts["throws"] < throws:
        made, watcher = evening(seed := next(seeds)), Watcher(reader)
        page = Page(made.played, playing=seed % 2 == 0)
        clock = Clock(share)
        for shot in clock.keeping_up_with(made.film.shots()):
            if filmed := watcher.see(shot, Profile(), page.turn(shot.time)):
                page.offer(filmed.landing, clock.now)
        score.add(page, str(seed))
    _print(score)
    return score


class Clock:
    """The film's time, on a computer that has a share of one core, or else takes no time."""

    def __init__(self, share: float | None) -> None:
        self._share, self._began, self._cpu = share, 0.0, time.process_time()

    @property
    def now(self) -> float:
        return self._began + ((time.process_time() - self._cpu) / self._share if self._share else 0)

    def keeping_up_with(self, shots: Iterator[Shot]) -> Iterator[Shot]:
        free_at = 0.0
        for shot, newer in itertools.pairwise(shots):
            if newer.time > free_at:
                jpeg = cv2.imencode(".jpg", cv2.resize(shot.frame, (1280, 720)))[1] if self._share else None
                self._began, self._cpu = max(free_at, shot.time), time.process_time()
                frame = None if jpeg is None else cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
                yield shot if frame is None else Shot(shot.time, frame)
                free_at = self.now


def _print(score: Score) -> None:
    counts = score.counts
    for name in ("hands-free", "holds right", "questions", "late", "silently wrong", "invented", "missed"):
        print(f"{name}: {counts[name]} of {counts['throws']} throws")
    print(f"one-tap turns: {counts['one-tap turns']} of {counts['turns']}")
    for name, turns in (
        ("with a game", "a game's"),
        ("where no keeper out of view is taken back", "knowable"),
    ):
        print(f"one-tap turns {name}: {counts[f'{turns} one-tap turns']} of {counts[f'{turns} turns']}")
    print(f"rest to throw, median: {statistics.median(score.delays):.2f} s")
    print(
        "hands-free:", ", ".join(f"{h} {sum(free)}/{len(free)}" for h, free in sorted(score.by_habit.items()))
    )


def advice_delay() -> None:
    film = Film(1)
    for faces in ([5, 5, 2, 3, 6], [1, 2, 3, 4, 6], [4, 4, 3, 3, 1]):
        film.pick_up(film.lying)
        film.throw(faces, rest=1.0)
    with tempfile.TemporaryDirectory() as name, closing(Store(Path(name) / "games.sqlite3")) as store:
        coach, stopping = Solver(Path(name)), threading.Event()
        table = Table(store, coach)
        station = CameraStation(table, Path(name), str(film.save(Path(name) / "play.avi")))
        threads = [
            threading.Thread(target=work, args=(stopping,))
            for work in (coach.run, table.run_coach, station.run)
        ]
        for thread in threads:
            thread.start()
        try:
            table.start(["Ann"])
            _await_advice(table, 1)  # the first game waits for the solver, so the second is timed
            table.start(["Ann"])
            began = time.monotonic()
            delays = [
                _await_advice(table, roll) - began - true.rest for roll, true in enumerate(film.throws, 1)
            ]
        finally:
            stopping.set()
            for thread in threads:
                thread.join()
    print(
        f"rest to advice on the page, median: {statistics.median(delays) + HALF_A_POLL:.2f} s (target 0.4 s)"
    )


def _await_advice(table: Table, roll: int) -> float:
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        match table.state():
            case {"game": {"roll": int(rolled)}, "advice": dict()} if rolled >= roll:
                return time.monotonic()
        time.sleep(0.005)
    raise SystemExit(f"roll {roll} of the video never reached the game")


def still_table() -> None:
    view = View(1280, 720, edge=60, tilt=0.15)
    film = Film(0, Tabletop(view, wood(np.random.default_rng(0), view)), Lens(rate=30, noise=4))
    film.throw([1, 2, 3, 4, 5], rest=21)
    watcher, spent = Watcher(Reader()), 0.0
    for shot in film.shots():
        started = time.process_time()
        watcher.see(shot, Profile())
        spent += (time.process_time() - started) * (shot.time > film.now - 20)
    print(f"a still table at 720p: {spent / 20:.1%} of one core (target 2%)")


def memory() -> None:
    film = Film(1)
    film.throw([5, 5, 2, 3, 6])
    film.pick_up([2, 3, 6])
    film.throw([5, 1, 1])
    film.pick_up(film.lying)
    frames, watcher, sizes = [shot.frame for shot in film.shots()], Watcher(Reader()), []
    tracemalloc.start()
    for turn in range(2 * TURNS_OF_A_GAME):
        for number, frame in enumerate(frames, turn * len(frames)):
            watcher.see(Shot(number / film.lens.rate, frame), Profile())
        sizes.append(tracemalloc.get_traced_memory()[0] / 1e6)
    tracemalloc.stop()
    print(f"memory after one game and after two: {sizes[TURNS_OF_A_GAME - 1]:.2f} MB, {sizes[-1]:.2f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures how the table is followed.")
    parser.add_argument("parts", nargs="*", help="accuracy, slow, advice, still or memory; all by default")
    parser.add_argument("--throws", type=int, default=500)
    parser.add_argument("--faults", action="store_true", help="list each throw that cost a tap")
    options = parser.parse_args()
    parts = {
        "accuracy": lambda: accuracy(options.throws),
        "slow": lambda: accuracy(options.throws, QUARTER),
        "advice": advice_delay,
        "still": still_table,
        "memory": memory,
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    cv2.setNumThreads(1)
    for name in options.parts or parts:
        print(f"== {name}")
        if isinstance(score := parts[name](), Score) and options.faults:
            print(*score.faults, sep="\n")


if __name__ == "__main__":
    main()
