"""Decides when a reading cannot be trusted, and why."""

from collections.abc import Sequence

import cv2
import numpy as np

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.pictures import Frame
from kismet_table.vision.reader.crops import face_of, whites
from kismet_table.vision.reader.faces import Look, State
from kismet_table.vision.reader.network import Array

SURE_FACE = 0.93
SURE_PRESENCE = 0.8
SURE_FLAT = 0.6
NEAR_EDGE = 0.7  # die edges
ASKEW = 0.42  # the sine of the angle by which a die may seem to lean against the rest
LOOKS_COCKED = 0.6
SHORTEST_LENS = 0.6  # a focal length, in widths of the frame

SMALLEST_DIE = 20  # pixels
SMALLEST_PICTURE = 64
DARKEST_DIE = 28  # of 255
DARKEST_TABLE = 22
SOFTEST_PIPS = 0.3  # steepest step between neighboring pixels of a crop, as a share of its contrast
SOFTEST_TABLE = 0.1
PLAIN_TABLE = 60  # with less contrast than this there are no edges to judge the focus by


def doubt_about(look: Look, others: Sequence[Look], frame: Frame) -> Doubt | None:
    spot, (height, width) = look.spot, frame.shape[:2]
    if look.states[State.FLAT] < SURE_FLAT * (1 - look.states[State.NO_DIE]):
        if look.states[State.COCKED] > look.states[State.COVERED]:
            return Doubt.COCKED
        margin = min(spot.x, spot.y, width - spot.x, height - spot.y)
        return Doubt.CUT_OFF if margin < NEAR_EDGE * spot.size else Doubt.COVERED
    # Two weak signs of leaning add up to one.
    if _askew(look, others, max(height, width)) / ASKEW + look.states[State.COCKED] / LOOKS_COCKED > 1:
        return Doubt.COCKED
    if look.faces.max() < SURE_FACE or look.presence < SURE_PRESENCE:
        return Doubt.WEAK
    return None


def _askew(look: Look, others: Sequence[Look], frame_width: int) -> float:
    """How far a die leans from the way that the others say "up" points at its place.

    Seen alone, a die that rests on a tray's wall looks like a flat one seen from the side. But flat dice
    all lean alike, apart from perspective, which fans them out evenly from a point under the camera.
    """
    if len(others) < 3:
        return 0.0
    fans = np.linspace(0, 1 / (SHORTEST_LENS * frame_width), 12)[:, None, None]
    unfanned = np.array([die.lean for die in (look, *others)]) - fans * [
        die.position for die in (look, *others)
    ]
    misfit = np.linalg.norm(unfanned - np.median(unfanned[:, 1:], axis=1, keepdims=True), axis=2)
    return float(misfit[misfit.sum(1).argmin(), 0])


def doubts_about_picture(looks: Sequence[Look], frame: Frame) -> list[Doubt]:
    if looks:
        crops = np.array([look.crop for look in looks])
        dark = np.median(whites(crops)) < DARKEST_DIE
        small = np.median([look.spot.size for look in looks]) < SMALLEST_DIE
        blurred = np.median([_sharpness(face) for face in face_of(crops)]) < SOFTEST_PIPS
    else:
        thumbnail = cv2.blur(cv2.resize(frame, (320, 240)), (3, 3))
        dark = np.percentile(thumbnail.max(2), 99) < DARKEST_TABLE
        small = min(frame.shape[:2]) < SMALLEST_PICTURE
        blurred = np.ptp(thumbnail[..., 1]) > PLAIN_TABLE and _sharpness(thumbnail) < SOFTEST_TABLE
    # Darkness and distance blur a picture too, and the cause is the better advice.
    causes = [doubt for doubt, holds in ((Doubt.DARK, dark), (Doubt.SMALL, small)) if holds]
    return causes or ([Doubt.BLURRED] if blurred else [])


def _sharpness(picture: Array) -> float:
    levels = picture.astype(np.float32)
    steepest = max(np.abs(np.diff(levels, axis=axis)).max() for axis in (0, 1))
    return float(steepest / (np.ptp(levels, axis=(0, 1)).max() + 1))
