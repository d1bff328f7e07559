"""Reading pictures for other programs. These values are promised; the reader's own may change."""

import os
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kismet_table.engine.game.doubts import in_words
from kismet_table.vision.pictures import Picture, open_reduced
from kismet_table.vision.reader import Reader
from kismet_table.vision.reading import FrameReading

_reader, _one_at_a_time = cache(Reader), threading.Lock()


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    color: str  # "black", "red", "green" or "other", measured from the pips
    x: float  # the top face's center, in pixels of the upright picture
    y: float
    confidence: float
    runner_up: int  # the next likeliest face
    size: float = 0.0  # the length of an edge, in pixels


@dataclass(frozen=True, slots=True)
class Reading:
    sure: bool  # nothing seen was in doubt, however many dice there are
    problems: tuple[str, ...]  # why not
    dice: tuple[Die, ...]  # left to right
    slant: float | None = None  # the camera's degrees off vertical, as seen from the dice


def read_picture(picture: str | os.PathLike[str] | bytes) -> Reading:
    """The dice in a JPEG, PNG, WebP or BMP picture, given as a path or as the file's bytes.

    Raises KismetError for a file that is missing, damaged, too large or no picture.
    """
    with _one_at_a_time:
        opened = open_reduced(picture if isinstance(picture, bytes) else Path(picture))
        return published(_reader().read(opened.frame), opened)


def published(seen: FrameReading, picture: Picture) -> Reading:
    dice = tuple(
        Die(
            die.face,
            die.color.value,
            round(picture.in_original(die.x), 1),
            round(picture.in_original(die.y), 1),
            round(die.confidence, 3),
            die.runner_up,
            round(die.size * picture.reduction, 1),
        )
        for die in seen.dice
    )
    return Reading(
        seen.sure, in_words(seen.doubts), dice, None if seen.slant is None else round(seen.slant, 1)
    )
