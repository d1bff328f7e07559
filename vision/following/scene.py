"""Where something moves, and what has come over the table. It works on small pictures and knows no faces."""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from kismet_table.calibration.profile import Area
from kismet_table.vision.following.sighting import Cells, Grid, Point, grown
from kismet_table.vision.pictures import Frame

Span = tuple[Frame, Frame]

# In a sketch's pixels.
SKETCH_SIDE = 320  # the smallest readable die is still 7 across
CELL = 4
SHADING = (9, 9)  # brightness that varies over more than this is light, and not a thing
ASKEW = 16  # what lies within this of its old place has only shifted

# In tones, which are logarithmic: one is a change of a hundredth.
TONES = np.clip(97 * np.log((np.arange(256) + 10) / 19), 0, 255).astype(np.uint8)
NOTICEABLE = 9
SHARP = 14
LIGHTER = 12
OTHER_SHADE = 20
NO_SHADOW = 70  # a change of shade that only a thing makes
GRAINS = 8  # a change must be this many times the usual one, too
STARK = 3  # times the least that is noticed

# Seconds of stillness after which a thing is part of the table. A hand that rested for the shorter time
# and left would seem to be there still, if the longer memory did not know the table under it.
MEMORIES = (4.0, 40.0)
NEW_VIEW = 0.5  # the shorter one, when the whole picture has changed

OUT_OF_FOCUS = 0.7  # the share of their contrast that the table's landmarks then keep
LANDMARKS = 40
SHADE = 3  # the last of a pixel's tones, after its detail and its two hues
PALER = 0.8 * np.eye(3) + 0.2 / 3  # so that no primary is so dark that a shadow changes its tone by less
SPLIT = np.array([[0.25, 0.5, 0.25, 0], [0, -1, 1, 128], [1, -1, 0, 128]])  # brightness, redness, blueness


def sketch_of(frame: Frame, area: Area) -> tuple[Frame, Grid]:
    """The play area, reduced."""
    height, width = frame.shape[:2]
    window, step = area.window(width, height), max(height, width) / SKETCH_SIDE
    pixels = frame[window]
    rows, columns = (CELL * max(1, round(side / step / CELL)) for side in pixels.shape[:2])
    while pixels.shape[1] >= 4 * columns and len(pixels) >= 2:  # OpenCV averages fast only by halves
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    pixels = cv2.resize(pixels, (2 * columns, 2 * rows))
    sketch = cv2.resize(pixels, (columns, rows), interpolation=cv2.INTER_AREA)
    return sketch, Grid(CELL * step, window[1].start, window[0].start)


class Scene:
    """Compares each sketch with the one before, and with two memories of the table."""

    def __init__(self, sketch: Frame, grid: Grid, now: float) -> None:
        self.grid, self._sketch = grid, sketch
        self._tones = _tones(sketch)
        self._tables = [self._tones.copy() for _ in MEMORIES]
        self._landmarks = _landmarks(self._tones)
        self._spans: tuple[Span, Span] | None = None  # of the shorter memory, until that changes
        self._grain: NDArray[Any] | None = None
        self.shift: Point = (0.0, 0.0)
        self.changed = True  # by however little
        nowhere = np.zeros_like(_cells(sketch[..., 0]))
        self.moving = nowhere
        self.detailed = nowhere  # with sharp marks, such as pips
        self.foreign = nowhere  # unlike both memories
        self.stark = nowhere  # by far
        self.novel = nowhere  # unlike anything that was near, too
        self.reshaded = nowhere  # lighter or darker, as in a shadow
        self.lighter = nowhere  # which no shadow makes it
        self._unlike = [nowhere for _ in MEMORIES]
        self._now, self.moved_at = now, np.full(nowhere.shape, now)

    @property
    def still_for(self) -> NDArray[np.float64]:
        """Seconds, for each cell."""
        seconds: NDArray[np.float64] = self._now - self.moved_at
        return seconds

    @property
    def brightness(self) -> float:
        """Of the brighter parts, which a dark sleeve leaves alone."""
        return float(np.sort(self._sketch[::12, ::12, 1], axis=None)[-1 - self._sketch.size // 1500])

    def fits(self, sketch: Frame, grid: Grid) -> bool:
        return (sketch.shape, grid) == (self._sketch.shape, self.grid)

    def update(self, sketch: Frame, now: float) -> None:
        self._now, self.shift, self.moving = now, (0.0, 0.0), np.zeros_like(self.moving)
        self.changed = int(np.count_nonzero(cv2.absdiff(sketch, self._sketch) > 2 * NOTICEABLE)) > CELL
        if self.changed:
            tones = self._balanced(_tones(sketch))
            self._follow_camera(tones)
            self._compare_shades(tones)
            least, blurred = self._least_change(tones), self._is_blurred(tones)
            self.moving = _unlike(tones, self._tones, least, blurred)
            unlike = [_unlike(tones, table, least, blurred) for table in self._tables]
            # What creeps in too slowly to be seen moving is new all the same.
            self.moved_at[self.moving | (unlike[0] & ~grown(self._unlike[0], 1))] = now
            if unlike[0].any():
                self._grade(tones, least)
            self.detailed = _cells(cv2.absdiff(tones[..., 0], np.full_like(tones[..., 0], 128)) > SHARP)
            self._sketch, self._tones, self._unlike = sketch, tones, unlike
        self._get_used_to_it()
        self.foreign = np.logical_and.reduce(self._unlike)

    def _compare_shades(self, tones: Frame) -> None:
        now, *tables = (each[2::CELL, 2::CELL, SHADE].astype(np.int16) for each in (tones, *self._tables))
        change = np.abs(now - tables[0])
        self.reshaded = change > OTHER_SHADE
        flicker = np.sort(change[::3, ::3], axis=None)[change.size // 27]  # of the calmest third
        self.lighter = now - np.maximum(*tables) > LIGHTER + GRAINS * flicker

    def _grade(self, tones: Frame, least: Sequence[float]) -> None:
        near, far = self._spans = self._spans or (_span(self._tables[0]), _span(self._tables[0], ASKEW))
        self.stark = _over(_excess(tones, near), (*(STARK * each for each in least), NO_SHADOW))
        self.novel = _over(_excess(tones, far), (*least, OTHER_SHADE))

    def _balanced(self, tones: Frame) -> Frame:
        """With the camera's exposure and white balance taken out, going by the table where it is bare."""
        drifts = self._tables[0][:: 3 * CELL, :: 3 * CELL].astype(np.int16) - tones[:: 3 * CELL, :: 3 * CELL]
        bare = ~grown(self.foreign, 2)[::3, ::3]
        drift = np.median(drifts[bare] if bare.mean() > 0.1 else drifts.reshape(-1, 4), axis=0)
        return cv2.add(tones, (0, *drift[1:].tolist())) if np.abs(drift[1:]).max() > 1 else tones

    def _is_blurred(self, tones: Frame) -> bool:
        """While the focus hunts, the table loses its detail but, unlike under a hand, keeps its shade."""
        if len(self._landmarks) < LANDMARKS // 4:
            return False
        last = np.subtract(tones.shape[1::-1], 1)
        columns, rows = np.clip(self._landmarks.reshape(-1, 2), 0, last).astype(int).T
        now, before = (
            cv2.morphologyEx(cv2.extractChannel(each, 0), cv2.MORPH_GRADIENT, np.ones((5, 5)))[rows, columns]
            for each in (tones, self._tables[0])
        )
        faded = (now < OUT_OF_FOCUS * before) & ~self.reshaded[rows // CELL, columns // CELL]
        return bool(faded.mean() > 0.7)

    def _least_change(self, tones: Frame) -> list[float]:
        """For each kind of tone, clear of the grain. That is judged by the calmer half of the picture."""
        changes = np.sort(cv2.absdiff(tones, self._tones)[::7, ::7, :SHADE].reshape(-1, SHADE), axis=0)
        grain = changes[: len(changes) // 2 + 1].mean(axis=0)
        self._grain = grain if self._grain is None else 0.8 * self._grain + 0.2 * grain
        return [float(each) for each in np.maximum(NOTICEABLE, GRAINS * self._grain)]

    def _follow_camera(self, tones: Frame) -> None:
        """Moves the memories with the picture, by whole pixels so that they never blur."""
        if len(self._landmarks) < LANDMARKS // 4:
            return
        table, now = (cv2.extractChannel(each, 0) for each in (self._tables[0], tones))
        found, *_ = cv2.calcOpticalFlowPyrLK(table, now, self._landmarks, np.empty(0), winSize=(11, 11))
        flow = (found - self._landmarks).reshape(-1, 2)
        usual = np.median(flow, axis=0)
        if np.abs(usual).max() < 0.7 or (np.abs(flow - usual).max(axis=1) < 1).mean() < 0.4:
            return
        across, down = np.round(usual).tolist()
        move, size = np.array([[1, 0, across], [0, 1, down]]), tones.shape[1::-1]
        self._tones, *self._tables = (
            cv2.warpAffine(old, move, size, tones.copy(), cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)
            for old in (self._tones, *self._tables)
        )
        self._landmarks, self._spans = self._landmarks + np.array([across, down], np.float32), None
        self.shift = across * self.grid.cell / CELL, down * self.grid.cell / CELL

    def _get_used_to_it(self) -> None:
        for number, (patience, table) in enumerate(zip(MEMORIES, self._tables, strict=True)):
            unlike = self._unlike[number]
            if not unlike.any():
                continue
            if number == 0 and self.still_for.min() > NEW_VIEW and _is_new_view(unlike):
                patience = NEW_VIEW
            still = ~grown(self.still_for < patience, 2)
            if (unlike & still).any():
                cv2.copyTo(self._tones, still.view(np.uint8).repeat(CELL, 0).repeat(CELL, 1), table)
                self._unlike[number] = unlike & ~still
                self._landmarks, self._spans = _landmarks(self._tables[0]), None


def _is_new_view(unlike: Cells) -> bool:
    """A knock or another lamp changes every part of the picture, and a hand seldom does."""
    parts = cv2.resize(unlike.astype(np.float32), (5, 4), interpolation=cv2.INTER_AREA)
    return bool(parts.min() > 0.02)


def _tones(sketch: Frame) -> Frame:
    """Fine detail and hue, which exposure, flicker and soft shadows all leave alone, and then the shade."""
    light, *hues = cv2.split(cv2.transform(cv2.LUT(cv2.transform(sketch, PALER), TONES), SPLIT))
    shade = cv2.blur(light, SHADING)
    detail = cv2.addWeighted(light, 1, shade, -1, 128)
    return cv2.merge([detail, *(cv2.blur(hue, (3, 3)) for hue in hues), shade])


def _span(tones: Frame, leeway: int = 1) -> Span:
    """The lowest and the highest tones near each pixel. With leeway, a tremble outlines nothing."""
    nearby = np.ones((2 * leeway + 1,) * 2, np.uint8)
    return cv2.erode(tones, nearby), cv2.dilate(tones, nearby)


def _excess(tones: Frame, span: Span) -> Frame:
    return cv2.max(cv2.subtract(span[0], tones), cv2.subtract(tones, span[1]))


def _unlike(now: Frame, before: Frame, least: Sequence[float], blurred: bool) -> Cells:
    """What has come, and, unless the focus has wiped it out, what has gone."""
    come = _excess(now, _span(before))
    return _over(come if blurred else cv2.max(come, _excess(before, _span(now))), (*least, NO_SHADOW))


def _over(excess: Frame, limits: Sequence[float]) -> Cells:
    return _cells(cv2.inRange(excess, (0, 0, 0, 0), tuple(limits)) == 0)


def _cells(marked: NDArray[Any]) -> Cells:
    """Those with two marked pixels or more."""
    sums = cv2.boxFilter(marked.view(np.uint8), -1, (CELL, CELL), anchor=(0, 0), normalize=False)
    return sums[::CELL, ::CELL] >= 2


def _landmarks(table: Frame) -> NDArray[Any]:
    spacing = math.sqrt(table[..., 0].size / LANDMARKS) / 3
    corners = cv2.goodFeaturesToTrack(cv2.extractChannel(table, 0), LANDMARKS, 0.01, spacing)
    return np.empty((0, 1, 2), np.float32) if corners is None else corners
