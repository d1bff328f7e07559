"""The reader beside the usual recipe (median blur, `SimpleBlobDetector`, clustering), for time and accuracy.

Both run on one core, on the same pictures, and the time is the median over the 720p ones. By default
these are frames from the project's renderer that no network has seen. Name folders to use other pictures:
each needs a `labels.jsonl` whose lines hold a `file`, its sorted `faces` and a `group`.
"""

import json
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np

from kismet_table.engine.game.dice import DICE
from kismet_table.vision.pictures import Frame, open_picture
from kismet_table.vision.reader import Reader
from training.trial import trial_frame

TRIAL_FRAMES = 200
PIPS_APART = 3.6  # pip diameters; pips closer than this share a die


@dataclass(frozen=True)
class Result:
    group: str
    faces: list[int]
    truth: list[int]
    sure: bool
    seconds: float | None  # for a 720p frame

    @property
    def right(self) -> bool:
        return self.faces == self.truth

    @property
    def silently_wrong(self) -> bool:
        """A game asks about any other count of dice than five."""
        return self.sure and not self.right and len(self.faces) in (DICE, len(self.truth))


def usual_recipe(frame: Frame) -> tuple[list[int], bool]:
    """With the best of some twenty settings, tried on real and rendered dice."""
    settings = cv2.SimpleBlobDetector.Params()
    settings.minInertiaRatio, settings.minArea, settings.minDistBetweenBlobs = 0.6, 12, 4
    gray = cv2.medianBlur(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), 3)
    dice: list[list[cv2.KeyPoint]] = []
    for pip in cv2.SimpleBlobDetector.create(settings).detect(gray):
        reach = PIPS_APART * pip.size
        near = [die for die in dice if any(np.hypot(*np.subtract(pip.pt, p.pt)) < reach for p in die)]
        dice = [die for die in dice if die not in near] + [[pip, *(p for die in near for p in die)]]
    return sorted(map(len, dice)), True


def pictures(folders: tuple[Path, ...]) -> Iterator[tuple[str, Frame, list[int]]]:
    for number in range(0 if folders else TRIAL_FRAMES):
        yield "rendered", *trial_frame(number)
    for folder in folders:
        for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
            yield label["group"], open_picture(folder / label["file"]), label["faces"]


def report(name: str, results: list[Result]) -> float:
    for group in dict.fromkeys(result.group for result in results):
        mine = [result for result in results if result.group == group]
        right, free = sum(r.right for r in mine), sum(r.right and r.sure for r in mine)
        wrong = sum(r.silently_wrong for r in mine)
        print(f"{name}, {len(mine)} {group}: {right} right, {free} right and sure, {wrong} silently wrong")
    return statistics.median([result.seconds for result in results if result.seconds] or [float("nan")])


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folders: tuple[Path, ...]) -> None:
    cv2.setNumThreads(1)
    reader = Reader()

    def our_reader(frame: Frame) -> tuple[list[int], bool]:
        reading = reader.read(frame)
        return sorted(die.face for die in reading.dice), reading.sure

    methods: dict[str, Callable[[Frame], tuple[list[int], bool]]] = {
        "Reader": our_reader,
        "Recipe": usual_recipe,
    }
    results = defaultdict(list)
    for group, frame, truth in pictures(folders):
        for name, method in methods.items():
            began = time.process_time()
            faces, sure = method(frame)
            seconds = time.process_time() - began if frame.shape[:2] == (720, 1280) else None
            results[name].append(Result(group, faces, truth, sure, seconds))
    ours, usual = (report(name, results[name]) for name in methods)
    print(f"A 720p frame: {ours * 1000:.1f} ms against {usual * 1000:.1f} ms")
    print(f"That is {ours / usual:.1f} times as long (target: at most 3)")


if __name__ == "__main__":
    main()
