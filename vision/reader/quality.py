"""What is wrong with a picture itself. The scorer was fitted on none so poor, so it cannot vouch for one."""

import math
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array, Pose
from kismet_table.vision.reader.crops import face_of
from kismet_table.vision.reader.faces import Candidate

SMALLEST_DIE = 20  # pixels
SMALLEST_PICTURE = 64
DARKEST_DIE = 28  # of 255
DARKEST_TABLE = 22
BURNT_OUT, BURNT_SHARE = 245, 0.6
SOFTEST_PIPS = 0.3  # steepest step between neighboring pixels of a crop, as a share of its contrast
SOFTEST_TABLE = 0.1
PLAIN_TABLE = 60  # with less contrast than this there are no edges to judge the focus by


def faults_of_dice(dice: Sequence[Candidate]) -> list[Doubt]:
    faces = face_of(np.array([die.crop for die in dice]))
    brightest = np.sort(faces.reshape(len(dice), -1))[:, -faces[0].size // 20]
    small = median(die.pose.size for die in dice) < SMALLEST_DIE
    return _causes(median(brightest.tolist()) < DARKEST_DIE, small, median(_sharpness(faces)) < SOFTEST_PIPS)


def faults_of_table(frame: Frame) -> list[Doubt]:
    """For a picture in which no die was found."""
    thumbnail = cv2.blur(cv2.resize(frame, (320, 240)), (3, 3))
    if _is_burnt_out(thumbnail):
        return [Doubt.GLARE]
    dark = np.percentile(thumbnail.max(2), 99) < DARKEST_TABLE
    blurred = np.ptp(thumbnail[..., 1]) > PLAIN_TABLE and _sharpness(thumbnail[None])[0] < SOFTEST_TABLE
    return _causes(dark, min(frame.shape[:2]) < SMALLEST_PICTURE, blurred)


def is_in_glare(frame: Frame, face: Pose) -> bool:
    return _is_burnt_out(cv2.getRectSubPix(frame, (math.ceil(face.size),) * 2, face.at.tolist()))


def _is_burnt_out(picture: Frame) -> bool:
    return bool(np.mean(picture.min(2) > BURNT_OUT) > BURNT_SHARE)


def _causes(dark: object, small: object, blurred: object) -> list[Doubt]:
    # Darkness and distance blur a picture too, and the cause is the better advice.
    causes = [doubt for doubt, holds in ((Doubt.DARK, dark), (Doubt.SMALL, small)) if holds]
    return causes or ([Doubt.BLURRED] if blurred else [])


def _sharpness(pictures: Array) -> list[float]:
    planes = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.int16)
    steepest = np.maximum(*(np.abs(np.diff(planes, axis=axis)).max((1, 2, 3)) for axis in (2, 3)))
    return list(steepest / (np.ptp(planes, axis=(2, 3)).max(1) + 1))
