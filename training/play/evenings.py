"""Composed evenings as the real pixel stage saw them. Filming is slow, so they are kept on disk."""

import gzip
import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2

from kismet_table.calibration.profile import Profile
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.following.sighter import Sighter
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.inks import Inks
from kismet_table.vision.reader import Reader
from training.play.composer import Family, Played
from training.play.lens import Outage

TURNS = 6
EVENINGS_OF_A_GAME = 10  # so one in so many sees the dice come out of their box with the game on
# Delete it after a change to the films, the sighter or the reader.
FOLDER = Path(__file__).parents[1] / "runs" / "evenings"
LOST = 3.0  # seconds without a frame, after which the camera is opened again


@dataclass(frozen=True, slots=True)
class Evening:
    seed: int
    camera: str
    played: list[Played]
    outages: list[Outage]
    sightings: list[Sighting]
    tosses: list[tuple[int, ...]]  # for each die of each sighting: which toss it shows, or 0 if it is none


def evenings(seeds: Iterable[int]) -> Iterator[Evening]:
    for seed in seeds:
        file = FOLDER / f"{seed}.pickle.gz"
        if not file.exists():
            FOLDER.mkdir(parents=True, exist_ok=True)
            file.with_suffix(".part").write_bytes(gzip.compress(pickle.dumps(filmed(seed)), 1))
            file.with_suffix(".part").replace(file)
        yield pickle.loads(gzip.decompress(file.read_bytes()))


def filmed(
    seed: int, turns: int = TURNS, through: Callable[[Iterable[Shot]], Iterator[Shot]] = iter
) -> Evening:
    family = Family(seed)
    film, played, inks = family.film, family.play(turns), Inks()
    sighter, sightings = Sighter(_reader(), inks), list[Sighting]()
    for shot in through(film.shots()):
        ended = [each for each in film.outages if sightings and sightings[-1].time < each.end <= shot.time]
        if any(each.restart or each.end - each.start > LOST for each in ended):
            sighter = Sighter(_reader(), inks)
        if seen := sighter.see(shot, Profile()):
            sightings.append(
                replace(seen, dice=tuple(replace(die, pose=None, ink=None) for die in seen.dice))
            )
    tosses = [tuple(film.toss_of(die, seen.time) for die in seen.dice) for seen in sightings]
    return Evening(seed, family.camera, played, film.outages, sightings, tosses)


@cache
def _reader() -> Reader:
    cv2.setNumThreads(1)
    return Reader()
