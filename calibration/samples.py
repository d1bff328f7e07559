"""What the dice in one picture show of the set and the light."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median
from typing import Protocol

import numpy as np

from kismet_table.calibration.ink import Ink, Pixels, top_face


class LocatedDie(Protocol):
    """A die whose face is known, in pixels."""

    @property
    def face(self) -> int: ...
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def size(self) -> float: ...
    @property
    def ink(self) -> Ink | None: ...


@dataclass(frozen=True, slots=True)
class Sample:
    face: int
    size: float  # an edge, as a share of the frame's width
    brightness: float  # of the body or the pips, whichever is paler, from 0 to 1
    ink: Ink | None


def sample_dice(frame: Pixels, dice: Iterable[LocatedDie]) -> list[Sample]:
    samples = []
    for die in dice:
        face = top_face(frame, die.x, die.y, die.size)
        if len(face):
            brightness = float(np.percentile(face.max(axis=1), 97)) / 255
            samples.append(Sample(die.face, die.size / frame.shape[1], brightness, die.ink))
    return samples


def typical_size(samples: Iterable[Sample]) -> float:
    return median(sample.size for sample in samples)


def typical_brightness(samples: Iterable[Sample]) -> float:
    return median(sample.brightness for sample in samples)


def aspect_of(frame: Pixels) -> float:
    height, width = frame.shape[:2]
    return float(width / height)
