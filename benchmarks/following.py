"""How well, how soon and how cheaply the table is followed.

accuracy: evenings that `training.play` composes are filmed and read, and go through the follower and the real
game, with players who watch the page and again with careless ones. Their seeds are far from those that the
weights were fitted or tuned on. Delay is in the film's own time, from rest to the frame that decided. The
first run films them, which takes about an hour of one core; later runs take three minutes.

slow: four such evenings as 720p JPEGs, for a computer with a quarter of one core. Each frame's CPU time, with
its decoding, counts fourfold, and the frames that came meanwhile are dropped but for the newest.

advice: a generated video plays in real time into a running table, and the delay runs from the frame in which
the dice rest until the state holds advice, plus half of the page's polling interval.

still: CPU time of the watcher over noisy 720p frames at 30 a second, decoding left out.

memory: Python's and NumPy's live allocations as the same turn is played again and again.
"""

import argparse
import itertools
import math
import statistics
import tempfile
import threading
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from kismet_table.calibration.profile import Profile
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.table import Table
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.following.scorer import Scorers, fitted
from kismet_table.vision.following.watcher import Watcher
from kismet_table.vision.reader import Reader
from kismet_table.vision.render.surfaces import wood
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View
from training.play.composer import Action
from training.play.evenings import EVENINGS_OF_A_GAME, TURNS, Evening, evenings, filmed
from training.play.film import Film
from training.play.lens import Lens
from training.play.replay import Fault, PlayedTurn, turns_of

FIRST_SEED = 7_000_000
HALF_A_POLL = 0.1
QUARTER = 0.25
TURNS_OF_A_GAME = 30


def accuracy(count: int, scorers: Scorers, with_faults: bool) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + math.ceil(count / TURNS))
    turns = turns_of(evenings(seeds), scorers)
    _print("players who watch the page", turns, with_faults)
    for action in Action:
        if share := [not turn.faults for turn in turns if action in turn.actions]:
            print(f"  with {action}: {sum(share)} of {len(share)}")
    _print("careless players", turns_of(evenings(seeds), scorers, careless=True), with_faults)


def slow(scorers: Scorers) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + 4)
    _print("a quarter of a core", turns_of(map(_filmed_slowly, seeds), scorers), with_faults=False)


def _filmed_slowly(seed: int) -> Evening:
    """Each sighting has the time at which it was ready."""
    ready: dict[float, float] = {}

    def keeping_up(shots: Iterable[Shot]) -> Iterator[Shot]:
        free_at = 0.0
        for shot, newer in itertools.pairwise(shots):
            if newer.time > free_at:
                jpeg = cv2.imencode(".jpg", cv2.resize(shot.frame, (1280, 720)))[1]
                began = time.process_time()
                yield Shot(shot.time, np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)))
                ready[shot.time] = free_at = max(free_at, shot.time) + (time.process_time() - began) / QUARTER

    evening = filmed(seed, through=keeping_up)
    return replace(evening, sightings=[replace(seen, time=ready[seen.time]) for seen in evening.sightings])


def _print(who: str, turns: list[PlayedTurn], with_faults: bool) -> None:
    print(f"{who}: {sum(not turn.faults for turn in turns)} of {len(turns)} turns at one tap")
    faults = Counter(fault for turn in turns for fault, _ in turn.faults)
    print(*(f"  {fault}: {faults[fault]}" for fault in Fault), sep="\n")
    counts = sum((turn.counts for turn in turns), Counter[str]())
    print(f"  rolls whose count was shown as unsure: {counts['unsure counts']} of {counts['throws']}")
    length = TURNS * EVENINGS_OF_A_GAME
    games = [turns[start : start + length] for start in range(0, len(turns) - length + 1, length)]
    clean = sum(not any(turn.is_misscored for turn in game) for game in games)
    print(f"  games of {length} turns with no wrong score: {clean} of {len(games)}")
    print(
        f"  rest to roll, median: {statistics.median(each for turn in turns for each in turn.delays):.2f} s"
    )
    for turn in turns if with_faults else ():
        for fault, particulars in turn.faults:
            print(f"  {turn.seed} {fault.name}: {particulars}")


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
            threading.Thread(target=work, args=(stopping,)) for work in (table.publisher.run, station.run)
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
    parser.add_argument("--turns", type=int, default=1020)
    parser.add_argument(
        "--weights", type=Path, help="from python -m training.play, in place of the shipped ones"
    )
    parser.add_argument("--faults", action="store_true", help="list whatever cost a tap")
    options = parser.parse_args()
    scorers = Scorers.read(options.weights) if options.weights else fitted()
    parts: dict[str, Callable[[], None]] = {
        "accuracy": lambda: accuracy(options.turns, scorers, options.faults),
        "slow": lambda: slow(scorers),
        "advice": advice_delay,
        "still": still_table,
        "memory": memory,
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    cv2.setNumThreads(1)
    for name in options.parts or parts:
        print(f"== {name}")
        parts[name]()


if __name__ == "__main__":
    main()
