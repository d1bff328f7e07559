"""Decides when a reading cannot be trusted, and why."""

import math
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array, Pose
from kismet_table.vision.reader.crops import face_of
from kismet_table.vision.reader.look import IS_TOP, Look
from kismet_table.vision.reader.plane import slant_of
from kismet_table.vision.reader.trust import TRUST, chance

SURE = 0.8
LOOKS_COVERED = 0.5
LOOKS_COCKED = 0.3  # under even odds, since a question costs less than a cocked die that counts
ON_A_SIDE = 0.55
NEAR_EDGE = 0.7  # die edges
LOWEST_VIEW = 72  # degrees off vertical
SIDE_ON = 0.98  # far over even odds, since players line dice up more often than drawn pictures do
LEVEL = (0.4, 0.08)  # the rise of a level row: in edges, and for each unit of its length

SMALLEST_DIE = 20  # pixels
SMALLEST_PICTURE = 64
DARKEST_DIE = 28  # of 255
DARKEST_TABLE = 22
BURNT_OUT, BURNT_SHARE = 245, 0.6
SOFTEST_PIPS = 0.3  # steepest step between neighboring pixels of a crop, as a share of its contrast
SOFTEST_TABLE = 0.1
PLAIN_TABLE = 60  # with less contrast than this there are no edges to judge the focus by


def doubt_about(look: Look, confidence: float, shape: tuple[int, ...]) -> Doubt | None:
    if look.covered > LOOKS_COVERED:
        margin = min(*look.pose.at, *(shape[1::-1] - look.pose.at))
        return Doubt.CUT_OFF if margin < NEAR_EDGE * look.pose.size else Doubt.COVERED
    if look.cocked > LOOKS_COCKED:
        return Doubt.COCKED
    return Doubt.WEAK if confidence < SURE or look.company.on_side > ON_A_SIDE else None


def doubts_about_dice(looks: Sequence[Look]) -> list[Doubt]:
    """Those that the dice raise about the whole picture."""
    poses = [look.pose for look in looks]
    if slant_of(poses) > LOWEST_VIEW or _is_side_on(looks):
        return [Doubt.LOW_VIEW]
    faces = face_of(np.array([look.crop for look in looks]))
    dark = median(float(np.sort(face.max(2), axis=None)[-face.size // 30]) for face in faces) < DARKEST_DIE
    small = median(pose.size for pose in poses) < SMALLEST_DIE
    return _causes(dark, small, blurred=median(map(_sharpness, faces)) < SOFTEST_PIPS)


def doubts_about_table(frame: Frame) -> list[Doubt]:
    """Those about a picture in which no die was found."""
    thumbnail = cv2.blur(cv2.resize(frame, (320, 240)), (3, 3))
    if _is_burnt_out(thumbnail):
        return [Doubt.GLARE]
    dark = np.percentile(thumbnail.max(2), 99) < DARKEST_TABLE
    blurred = np.ptp(thumbnail[..., 1]) > PLAIN_TABLE and _sharpness(thumbnail) < SOFTEST_TABLE
    return _causes(dark, min(frame.shape[:2]) < SMALLEST_PICTURE, blurred)


def is_in_glare(frame: Frame, x: float, y: float, size: float) -> bool:
    return _is_burnt_out(cv2.getRectSubPix(frame, (math.ceil(size),) * 2, (x, y)))


def _is_burnt_out(picture: Frame) -> bool:
    return bool(np.mean(picture.min(2) > BURNT_OUT) > BURNT_SHARE)


def signs_of_table_height(looks: Sequence[Look]) -> tuple[float, ...] | None:
    """From there a side looks just like a top seen from above. But all then stand on a level line."""
    poses = Pose.of_all([look.pose for look in looks])
    (xs, ys), size = poses.at.T, float(np.median(poses.size))
    level = np.ptp(ys) < LEVEL[0] * size + LEVEL[1] * np.ptp(xs)
    seems = [(look.spot.side_on, look.logits[IS_TOP]) for look in looks if look.spot.side_on is not None]
    return (*np.mean(seems, axis=0), len(seems), 1) if level and seems else None


def _is_side_on(looks: Sequence[Look]) -> bool:
    signs = signs_of_table_height(looks)
    return bool(signs and chance(np.dot(TRUST.side_on, signs)) > SIDE_ON)


def _causes(dark: object, small: object, blurred: object) -> list[Doubt]:
    # Darkness and distance blur a picture too, and the cause is the better advice.
    causes = [doubt for doubt, holds in ((Doubt.DARK, dark), (Doubt.SMALL, small)) if holds]
    return causes or ([Doubt.BLURRED] if blurred else [])


def _sharpness(picture: Array) -> float:
    levels = picture.astype(np.float32)
    steepest = max(np.abs(np.diff(levels, axis=axis)).max() for axis in (0, 1))
    return float(steepest / (np.ptp(levels, axis=(0, 1)).max() + 1))
