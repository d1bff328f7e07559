"""Decides when a reading cannot be trusted, and why."""

from collections.abc import Sequence

import cv2
import numpy as np

from engine.colors import Color, color_of
from vision.pictures import Frame
from vision.reader.crops import face_of, whites
from vision.reader.faces import Look, State
from vision.reading import Die, Doubt

SURE_FACE = 0.93
SURE_PRESENCE = 0.8
SURE_FLAT = 0.6
SMALLEST_DIE = 20  # pixels
DARKEST_DIE = 28  # of 255
DARKEST_TABLE = 22
NEAR_EDGE = 0.7  # die edges


def doubt_about(look: Look, frame: Frame) -> Doubt | None:
    spot, (height, width) = look.spot, frame.shape[:2]
    if look.states[State.FLAT] < SURE_FLAT * (1 - look.states[State.NO_DIE]):
        if look.states[State.COCKED] > look.states[State.COVERED]:
            return Doubt.COCKED
        margin = min(spot.x, spot.y, width - spot.x, height - spot.y)
        return Doubt.CUT_OFF if margin < NEAR_EDGE * spot.size else Doubt.COVERED
    if look.faces.max() < SURE_FACE or look.presence < SURE_PRESENCE:
        return Doubt.WEAK
    return None


def doubts_about_picture(looks: Sequence[Look], frame: Frame) -> list[Doubt]:
    if not looks:
        sample = frame[:: 1 + frame.shape[0] // 200, :: 1 + frame.shape[1] // 200]
        return [Doubt.DARK] if np.percentile(sample.max(2), 99) < DARKEST_TABLE else []
    crops = np.array([look.crop for look in looks])
    found = {
        Doubt.DARK: np.median(whites(crops)) < DARKEST_DIE,
        Doubt.SMALL: np.median([look.spot.size for look in looks]) < SMALLEST_DIE,
    }
    return [doubt for doubt, holds in found.items() if holds]


def looks_like_kismet(dice: Sequence[Die]) -> bool:
    """Whether one picture shows Kismet's own dice: some red or green, and nearly all where Kismet has it."""
    colors = {die.color for die in dice}
    misfits = sum(die.color is not color_of(die.face) for die in dice)
    return Color.OTHER not in colors and colors != {Color.BLACK} and 3 * misfits < len(dice)
