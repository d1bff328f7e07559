"""The reader beside the usual recipe (median blur, `SimpleBlobDetector`, clustering), for time and accuracy.

By default the pictures come from the project's renderer, on a seed that neither the networks nor the
scorer has seen. They are 480x360, as harshly lit as the training scenes, and some cannot be read by eye.
Name folders to use other pictures: each needs a `labels.jsonl` whose lines hold a `file`, its sorted `faces`
and a `group`. The time is the median CPU time over 720p frames, on one core.
"""

import json
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np

from kismet_table.engine.game.dice import color_of
from kismet_table.vision.pictures import Frame, open_picture
from kismet_table.vision.reader import Reader
from kismet_table.vision.reader.scorer import SURE
from kismet_table.vision.reading import FrameReading
from training.trial import MEASURING, Kind, Trial, draw_trial

TIMED_FRAMES = 20
RECIPE_SHARE = 10  # the recipe reads every tenth drawn picture
PIPS_APART = 3.6  # pip diameters; pips closer than this share a die
CONFIDENCES = (0, 0.5, 0.7, 0.9, 0.99, 1.01)


@dataclass(frozen=True)
class Result:
    group: str
    truth: list[int]
    is_roll: bool
    reading: FrameReading
    recipe: list[int] | None

    @property
    def right(self) -> bool:
        return sorted(die.face for die in self.reading.dice) == self.truth

    @property
    def wrong(self) -> bool:
        """A missed die counts, since a game fills a short count up with keepers."""
        return bool(self.reading.dice) and not (self.right and self.is_roll)


def usual_recipe(frame: Frame) -> list[int]:
    """With the best of some twenty settings, tried on real and rendered dice."""
    settings = cv2.SimpleBlobDetector.Params()
    settings.minInertiaRatio, settings.minArea, settings.minDistBetweenBlobs = 0.6, 12, 4
    gray = cv2.medianBlur(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), 3)
    dice: list[list[cv2.KeyPoint]] = []
    for pip in cv2.SimpleBlobDetector.create(settings).detect(gray):
        reach = PIPS_APART * pip.size
        near = [die for die in dice if any(np.hypot(*np.subtract(pip.pt, p.pt)) < reach for p in die)]
        dice = [die for die in dice if die not in near] + [[pip, *(p for die in near for p in die)]]
    return sorted(map(len, dice))


def measure_drawn(reader: Reader, trials: Iterable[Trial]) -> None:
    results, verdicts, colors, slants = [], [], [], []
    for number, trial in enumerate(trials):
        reading = reader.read(trial.frame)
        recipe = None if number % RECIPE_SHARE else usual_recipe(trial.frame)
        results.append(Result(trial.kind, trial.faces, trial.kind.is_roll, reading, recipe))
        for die in reading.dice if trial.kind.is_roll else ():
            cube = trial.top_seen_as(die.pose) if die.pose else None
            verdicts.append((die.confidence, cube is not None and cube.face == die.face))
        if trial.kind in (Kind.ABOVE, Kind.LOW):
            colors += color_marks(trial, reading)
        if trial.kind.is_roll and trial.cubes and reading.slant is not None:
            slants.append(abs(reading.slant - trial.slant))
    report_groups(sorted(results, key=lambda result: list(Kind).index(Kind(result.group))))
    report_totals(results)
    for low, high in pairwise(CONFIDENCES):
        if alike := [verdict for verdict in verdicts if low <= verdict[0] < high]:
            given, right = np.mean(alike, axis=0)
            print(f"{len(alike)} dice with confidence from {low}: {given:.1%} given, {right:.1%} right")
    print(f"Pip colors: {np.mean(colors):.1%} of {len(colors)}")
    usual, worst = np.percentile(slants, (50, 95))
    print(f"The slant is off by {usual:.1f} degrees, and by {worst:.1f} in one picture of twenty")


def color_marks(trial: Trial, reading: FrameReading) -> list[bool]:
    seen = ((die, trial.top_seen_as(die.pose)) for die in reading.dice if die.pose)
    return [die.color is color_of(cube.face) for die, cube in seen if cube]


def report_groups(results: list[Result]) -> None:
    for group in dict.fromkeys(result.group for result in results):
        mine = [result for result in results if result.group == group]
        right, free = sum(r.right for r in mine), sum(r.right and r.reading.sure for r in mine)
        wrong = sum(r.wrong and r.reading.sure for r in mine)
        recipe = np.mean([r.recipe == r.truth for r in mine if r.recipe is not None] or [False])
        print(f"{group}: {len(mine)}, {right} right, {free} also sure, {wrong} silent; recipe {recipe:.0%}")


def report_totals(results: list[Result]) -> None:
    rolls = [result for result in results if result.is_roll]
    asked, wrong = sum(not r.reading.sure for r in rolls), sum(r.wrong and r.reading.sure for r in rolls)
    print(f"Of {len(rolls)} pictures that need no question, {asked} got one, and {wrong} were silently wrong")
    cocked = [result.reading.sure for result in results if result.group in (Kind.PROPPED, Kind.PERCHED)]
    print(f"Of {len(cocked)} with a cocked die, {sum(cocked)} passed as sure (target: under a tenth)")


def report_time(reader: Reader, frames: Iterable[Frame]) -> None:
    def seconds(method: Callable[[Frame], object], frame: Frame) -> float:
        began = time.process_time()
        method(frame)
        return time.process_time() - began

    pairs = [
        (seconds(reader.read, f), seconds(usual_recipe, f)) for f in frames if f.shape[:2] == (720, 1280)
    ]
    if pairs:
        ours, usual = map(statistics.median, zip(*pairs, strict=True))
        print(f"A 720p frame: {ours * 1000:.1f} ms against {usual * 1000:.1f} ms")
        print(f"That is {ours / usual:.2f} times as long (target: at most 1.5)")


def labelled(folders: Iterable[Path]) -> Iterator[tuple[Frame, dict[str, Any]]]:
    for folder in folders:
        for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
            yield open_picture(folder / label["file"]), label


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--pictures", default=2000, help="How many to draw, when no folder is named.")
@click.option("--weights", type=click.Path(exists=True, path_type=Path), help="A training run's folder.")
@click.option("--sure", default=SURE, help="The reader asks about a reading that is less likely than this.")
def main(folders: tuple[Path, ...], pictures: int, weights: Path | None, sure: float) -> None:
    cv2.setNumThreads(1)
    reader = Reader(weights, sure)
    if not folders:
        measure_drawn(reader, (draw_trial(MEASURING, number) for number in range(pictures)))
        report_time(
            reader, (draw_trial(MEASURING, number, (1280, 720)).frame for number in range(TIMED_FRAMES))
        )
        return
    results = []
    for frame, label in labelled(folders):
        # Four or six dice, rightly read, are the game's to refuse.
        countable = "cocked" not in label.get("tags", [])[:1]
        results.append(
            Result(label["group"], label["faces"], countable, reader.read(frame), usual_recipe(frame))
        )
    report_groups(results)
    report_time(reader, (frame for frame, _ in labelled(folders)))


if __name__ == "__main__":
    main()
