"""How well, how soon and how cheaply the table is followed.

Accuracy: seeded games are filmed on rendered felt and wood, at 15 and 30 frames a second, with sensor noise,
a trembling camera and, in half of them, a hand that never leaves the picture. Keepers are left lying, slid
to a row, nudged or lifted out of view; dice are thrown or poured from a cup; hands pass, the light changes
and the camera is bumped. Delay is in the video's own time, from rest to the frame that decided.

Advice: a generated video plays in real time into a running table, and the delay runs from the frame in which
the dice rest until the state holds advice, plus half of the page's polling interval.

Still table: CPU time of the watcher over noisy 720p frames at 30 a second, decoding left out.

Memory: Python's and NumPy's live allocations after one game's worth of frames and after ten. The readings of
the first pass are replayed, since the reader keeps nothing between frames.
"""

import argparse
import statistics
import tempfile
import threading
import time
import tracemalloc
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from benchmarks.filming import SMALL_VIEW, Film
from kismet_table.calibration.profile import Profile
from kismet_table.engine.game.dice import DICE, FACES, ROLLS_PER_TURN
from kismet_table.engine.game.keepers import join
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.table import Table
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.following.watcher import Watcher
from kismet_table.vision.pictures import Frame
from kismet_table.vision.reader import Reader
from kismet_table.vision.reading import Reading
from kismet_table.vision.render.surfaces import felt, wood
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import View

EARLY, LATE = 0.3, 1.6  # seconds around the true rest in which a report counts as that throw's
HALF_A_POLL = 0.1
GAME_FRAMES = 15 * 60 * 15  # a quarter of an hour


def play(seed: int, turns: int) -> Film:
    surface = (felt, wood)[seed % 2](np.random.default_rng(seed), SMALL_VIEW)
    film = Film(seed, Tabletop(SMALL_VIEW, surface), rate=30 if seed % 3 == 2 else 15, hovering=seed % 4 > 1)
    rng = film.rng
    for _ in range(turns):
        film.pick_up([cube.face for cube in film.scene.cubes])
        count, aside = DICE, rng.random() < 0.3
        for roll in range(ROLLS_PER_TURN):
            if roll:
                count = _keep_some(film, aside=aside)
            faces = rng.choices(FACES, k=count)
            if roll and rng.random() < 0.15:
                film.pour(faces, rest=1.2)
            else:
                film.throw(faces, rest=rng.choice((0.4, 1.0)))
            _disturb(film)
        if rng.random() < 0.5:
            film.put_back()
            film.slide_to_row([cube.face for cube in film.scene.cubes])
            film.wait(0.8)
    film.wait(LATE)
    return film


def _keep_some(film: Film, *, aside: bool) -> int:
    faces = [cube.face for cube in film.scene.cubes]
    film.rng.shuffle(faces)
    count = film.rng.randint(1, min(len(faces), DICE - 1))
    thrown, kept = faces[:count], faces[count:]
    if kept and aside:
        film.set_aside(kept)
    elif kept and film.rng.random() < 0.5:
        film.slide_to_row(kept)
    film.pick_up(thrown)
    return count


def _disturb(film: Film) -> None:
    rng = film.rng
    match rng.randrange(8):
        case 0:
            film.wave(linger=rng.choice((0.0, 1.0)))
        case 1:
            film.relight(rng.uniform(0.6, 1.1))
        case 2:
            film.bump(rng.uniform(-25, 25), rng.uniform(-15, 15))
        case 3:
            film.nudge(max(film.scene.cubes, key=lambda cube: cube.x).face)
    film.wait(0.2)


def score(film: Film, shots: Iterable[Shot], watcher: Watcher) -> tuple[Counter[str], list[float]]:
    tally, delays, unseen = Counter(throws=len(film.throws)), [], list(film.throws)
    for shot in shots:
        filmed = watcher.see(shot, Profile())
        if filmed is None or filmed.landing.amends:
            continue
        throw = join(filmed.landing)
        true = next((true for true in unseen if -EARLY <= shot.time - true.rest <= LATE), None)
        right = true is not None and throw.faces == true.faces
        tally.update(right=right, questions=not throw.sure, silent=throw.sure and not right)
        if true:
            unseen.remove(true)
            delays.append(shot.time - true.rest)
            tally.update(holds=right and throw.kept == true.kept)
    return tally, delays


def accuracy(films: int) -> None:
    tally: Counter[str] = Counter()
    delays, reader = [], Reader()
    for seed in range(films):
        film = play(seed, turns=2)
        counts, its_delays = score(film, film.shots(noise=3, tremble=0.5), Watcher(reader))
        tally.update(counts)
        delays += its_delays
    throws = tally["throws"]
    print(f"throws right: {tally['right']} of {throws} (target 95%)")
    print(f"holds right: {tally['holds']} of {throws} (target 85%)")
    print(f"invented or silently wrong: {tally['silent']} (target 0)")
    print(f"questions: {tally['questions']} of {throws} (target at most 15%)")
    print(f"rest to throw, median: {statistics.median(delays):.2f} s (target 0.4 s)")


def advice_delay() -> None:
    film = Film(1)
    for faces in ([5, 5, 2, 3, 6], [1, 2, 3, 4, 6], [4, 4, 3, 3, 1]):
        film.pick_up([cube.face for cube in film.scene.cubes])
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
        f"rest to advice on the page, median: {statistics.median(delays) + HALF_A_POLL:.2f} s (target 0.6 s)"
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
    film = Film(0, Tabletop(view, wood(np.random.default_rng(0), view)), rate=30)
    film.throw([1, 2, 3, 4, 5], rest=21)
    watcher, spent = Watcher(Reader()), 0.0
    for shot in film.shots(noise=4):
        started = time.process_time()
        watcher.see(shot, Profile())
        spent += (time.process_time() - started) * (shot.time > film.now - 20)
    print(f"a still table at 720p: {spent / 20:.1%} of one core (target under 10%)")


class Replay:
    """Reads each distinct frame once."""

    def __init__(self) -> None:
        self._reader = Reader()
        self._readings: dict[int, Reading] = {}

    def read(
        self, frame: Frame, profile: Profile | None = None, *, kismet_set: bool | None = None
    ) -> Reading:
        if id(frame) not in self._readings:
            self._readings[id(frame)] = self._reader.read(frame, profile, kismet_set=kismet_set)
        return self._readings[id(frame)]


def memory(games: int) -> None:
    film = play(0, turns=1)
    film.pick_up([cube.face for cube in film.scene.cubes])
    film.wait(60 - film.now)  # a turn a minute, most of it thinking
    frames = [shot.frame for shot in film.shots()]
    watcher, sizes = Watcher(Replay()), []
    tracemalloc.start()
    for number in range(games * GAME_FRAMES):
        watcher.see(Shot(number / film.rate, frames[number % len(frames)]), Profile())
        if (number + 1) % GAME_FRAMES == 0:
            sizes.append(tracemalloc.get_traced_memory()[0] / 1e6)
    tracemalloc.stop()
    print(f"memory after 1 game and after {games}: {sizes[0]:.2f} MB, {sizes[-1]:.2f} MB (target flat)")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures how the table is followed.")
    parser.add_argument("--films", type=int, default=4, help="films of six throws each")
    parser.add_argument("--games", type=int, default=10, help="games' worth of frames for the memory figure")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    accuracy(options.films)
    advice_delay()
    still_table()
    memory(options.games)


if __name__ == "__main__":
    main()
