"""The few pictures that the page may fetch. They are small, and are kept in memory only."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import cv2

from kismet_table.calibration.profile import Area
from kismet_table.scorekeeper.views.camera import PicturedDie
from kismet_table.vision.annotate import annotate
from kismet_table.vision.pictures import Frame
from kismet_table.vision.reading import DetectedDie, FrameReading

PICTURE_SIDE = 960  # pixels along the longer side, at most
CLOSE_UP_SIDE = 480
THUMBNAIL_SIDE = 320
CLOSE_UP_MARGIN = 1.3  # die edges
JPEG_QUALITY = 80
OUTSIDE_DIMMING = 0.45


def placed(
    frame: Frame, dice: Iterable[DetectedDie], kept: Collection[DetectedDie] = ()
) -> tuple[PicturedDie, ...]:
    height, width = frame.shape[:2]
    return tuple(
        PicturedDie(
            face=die.face,
            x=round(float(die.x) / width, 4),
            y=round(float(die.y) / height, 4),
            size=round(float(die.size) / width, 4),
            kept=die in kept,
            sure=die.doubt is None,
        )
        for die in dice
    )


def whole(frame: Frame) -> bytes:
    return _jpeg(_shrunk(frame, PICTURE_SIDE))


def close_up(frame: Frame, dice: Collection[DetectedDie]) -> bytes:
    """The part that holds the dice."""
    if dice:
        margin = CLOSE_UP_MARGIN * max(die.size for die in dice)
        xs, ys = [die.x for die in dice], [die.y for die in dice]
        rows, columns = (slice(max(0, int(min(each) - margin)), int(max(each) + margin)) for each in (ys, xs))
        frame = frame[rows, columns]
    return _jpeg(_shrunk(frame, CLOSE_UP_SIDE))


def thumbnail(frame: Frame) -> bytes:
    return _jpeg(_shrunk(frame, THUMBNAIL_SIDE))


def live_picture(frame: Frame, reading: FrameReading, area: Area) -> bytes:
    """The dice outlined, and whatever lies outside the play area dimmed."""
    small = _shrunk(frame, PICTURE_SIDE)
    height, width = small.shape[:2]
    inside = area.window(width, height)
    shown = cv2.convertScaleAbs(small, alpha=OUTSIDE_DIMMING)
    shown[inside] = small[inside]
    scale = width / frame.shape[1]
    dice = (replace(die, x=die.x * scale, y=die.y * scale, size=die.size * scale) for die in reading.dice)
    return _jpeg(annotate(shown, replace(reading, dice=tuple(dice))))


def _shrunk(frame: Frame, side: int) -> Frame:
    height, width = frame.shape[:2]
    scale = min(1.0, side / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(frame, size, interpolation=cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR)


def _jpeg(frame: Frame) -> bytes:
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()
