"""Draws a reading over its picture."""

import math
from collections.abc import Sequence

import cv2

from kismet_table.engine.game.doubts import in_words
from kismet_table.vision.pictures import Frame
from kismet_table.vision.reading import DetectedDie, FrameReading

Box = tuple[int, int, int, int]  # left, top, width and height
PenColor = tuple[int, int, int]

SURE, UNSURE, LETTERS = (255, 235, 170), (0, 170, 255), (20, 20, 20)  # pale blue and orange show on any felt
FONT = cv2.FONT_HERSHEY_SIMPLEX
USUAL_WIDTH = 1100  # lettering grows with the picture from here
RING = 0.66  # a radius, in die edges
SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))  # of a die, for its label: below is the first choice
FURTHEST = 3  # labels away from its die, in a crowd


def annotate(frame: Frame, reading: FrameReading) -> Frame:
    """A copy of the frame with each die ringed and named, and the reading's problems along the top."""
    sheet = _Sheet(with_strays_marked(frame, reading))
    for problem in in_words(reading.doubts):
        sheet.headline(problem)
    for die in reading.dice:
        sheet.ring(die)
    for die in reading.dice:
        sheet.name(die)
    return sheet.picture


def with_strays_marked(frame: Frame, reading: FrameReading) -> Frame:
    """A copy of the frame, with a square around each place where a die may have been missed."""
    marked = frame.copy()
    for stray in reading.strays:
        corners = [(stray.at + way * RING * stray.size).round().astype(int).tolist() for way in (-1, 1)]
        cv2.rectangle(marked, corners[0], corners[1], UNSURE, max(1, round(stray.size / 16)))
    return marked


class _Sheet:
    """Remembers what it has drawn, so that no label hides a die or another label."""

    def __init__(self, frame: Frame) -> None:
        self.picture = frame
        self._scale = max(0.5, 0.75 * frame.shape[1] / USUAL_WIDTH)
        self._pen = max(1, round(2.5 * self._scale))
        self._taken: list[Box] = []

    def headline(self, words: str) -> None:
        width, height = self._measure(words)
        self._write(words, (0, len(self._taken) * height, width, height), UNSURE)

    def ring(self, die: DetectedDie) -> None:
        x, y, radius = round(die.x), round(die.y), round(RING * die.size)
        cv2.circle(self.picture, (x, y), radius, _color(die), self._pen, cv2.LINE_AA)
        self._taken.append((x - radius, y - radius, 2 * radius, 2 * radius))

    def name(self, die: DetectedDie) -> None:
        words = f"{die.face}? or {die.runner_up}" if die.doubt else f"{die.face} {die.color}"
        places = [self._place(die, words, side, away) for away in range(FURTHEST) for side in SIDES]
        left, top, width, height = box = min(places, key=lambda place: _overlap(place, self._taken))
        dx, dy = left + width / 2 - die.x, top + height / 2 - die.y
        rim = RING * die.size / (math.hypot(dx, dy) or 1)
        start, end = ((round(die.x + share * dx), round(die.y + share * dy)) for share in (rim, 1))
        cv2.line(self.picture, start, end, _color(die), self._pen, cv2.LINE_AA)
        self._write(words, box, _color(die))

    def _place(self, die: DetectedDie, words: str, side: tuple[int, int], away: int) -> Box:
        width, height = self._measure(words)
        gap = RING * die.size + 2 + away * (height + 2)
        left = round(die.x + side[0] * (gap + width / 2) - width / 2)
        top = round(die.y + side[1] * (gap + height / 2) - height / 2)
        rows, columns = self.picture.shape[:2]
        return max(0, min(left, columns - width)), max(0, min(top, rows - height)), width, height

    def _measure(self, words: str) -> tuple[int, int]:
        (width, height), _ = cv2.getTextSize(words, FONT, self._scale, self._pen)
        return width + 4, round(1.5 * height)

    def _write(self, words: str, box: Box, color: PenColor) -> None:
        left, top, _, height = box
        cv2.rectangle(self.picture, box, color, cv2.FILLED)
        origin = left + 2, top + round(0.73 * height)
        cv2.putText(self.picture, words, origin, FONT, self._scale, LETTERS, self._pen, cv2.LINE_AA)
        self._taken.append(box)


def _color(die: DetectedDie) -> PenColor:
    return UNSURE if die.doubt else SURE


def _overlap(box: Box, others: Sequence[Box]) -> float:
    return sum(cv2.rectangleIntersectionArea(box, other) for other in others)
