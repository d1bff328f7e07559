"""Draws a reading over its picture."""

import cv2

from vision.pictures import Frame
from vision.reading import Reading

SURE, UNSURE, INK = (90, 220, 60), (0, 170, 255), (20, 20, 20)
USUAL_WIDTH = 1100  # lettering grows with the picture from here


def annotate(frame: Frame, reading: Reading) -> Frame:
    """A copy of the frame with each die ringed and named, and the reading's problems along the top."""
    marked = frame.copy()
    scale = max(0.45, 0.6 * frame.shape[1] / USUAL_WIDTH)
    for die in reading.dice:
        color = UNSURE if die.doubt else SURE
        cv2.circle(
            marked, (round(die.x), round(die.y)), round(0.62 * die.size), color, _pen(scale), cv2.LINE_AA
        )
    for die in reading.dice:
        words = f"{die.face}? or {die.runner_up}" if die.doubt else f"{die.face} {die.color}"
        corner = round(die.x - die.size / 2), round(die.y + 0.66 * die.size)
        _label(marked, words, corner, scale, UNSURE if die.doubt else SURE)
    for line, problem in enumerate(reading.problems):
        _label(marked, problem, (0, round(line * 42 * scale)), scale, UNSURE)
    return marked


def _pen(scale: float) -> int:
    return max(1, round(2.5 * scale))


def _label(
    frame: Frame, words: str, corner: tuple[int, int], scale: float, color: tuple[int, int, int]
) -> None:
    (width, height), below = cv2.getTextSize(words, cv2.FONT_HERSHEY_SIMPLEX, scale, _pen(scale))
    width, height = width + 4, height + below + 2
    left, top = max(0, min(corner[0], frame.shape[1] - width)), min(corner[1], frame.shape[0] - height)
    cv2.rectangle(frame, (left, top), (left + width, top + height), color, cv2.FILLED)
    origin = left + 2, top + height - below
    cv2.putText(frame, words, origin, cv2.FONT_HERSHEY_SIMPLEX, scale, INK, _pen(scale), cv2.LINE_AA)
