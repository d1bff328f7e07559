"""Learns this set's inks under this lamp from clear dice, and doubts a die whose pips have the wrong one."""

import math
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from kismet_table.calibration.ink import Ink
from kismet_table.engine.game.dice import FACES, Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.reading import DetectedDie

KISMET_COLORS = (Color.BLACK, Color.RED, Color.GREEN)
REMEMBERED = 12  # dice of each color, so that another lamp or another set is soon learned
FEWEST = 3
LEAST_SCATTER = 0.04  # of one ink's tint, however alike a few dice happen to be
MISFIT = 8.0  # the logarithm of how much better another ink must fit
BEYOND_DOUBT = 0.95  # a face this clear is doubted only if the learned inks and the reader both object
MOST_OVERRULED = 3


class Inks:
    """A set with one ink needs no case of its own: no color fits its dice better than another."""

    def __init__(self) -> None:
        self._seen = {color: deque[Ink](maxlen=REMEMBERED) for color in KISMET_COLORS}
        self._named = deque[bool](maxlen=REMEMBERED)  # did the reader give a colored face its Kismet color?
        self._calibrated: Mapping[Color, Ink] = {}
        self._usual: dict[Color, tuple[float, ...]] = {}
        self._scatter = LEAST_SCATTER
        self._overruled = self._heeded = 0

    @property
    def given_up(self) -> bool:
        """The players have said too often that a doubted die was right."""
        return self._overruled >= MOST_OVERRULED

    def start_from(self, calibrated: Mapping[Color, Ink]) -> None:
        """A profile's inks count as a few dice that have been seen. Another profile is a fresh start."""
        if calibrated != self._calibrated:
            self._calibrated, self._overruled, self._heeded = calibrated, 0, -1
        if self._heeded != self._overruled:
            self._heeded = self._overruled
            for color, inks in self._seen.items():
                inks.clear()
                inks.extend([calibrated[color]] * FEWEST if color in calibrated and not self._heeded else [])
            self._sum_up()

    def learn(self, dice: Iterable[DetectedDie]) -> None:
        for die in dice:
            if die.ink and not die.doubt:
                self._seen[color_of(die.face)].append(die.ink)
                self._named.extend(
                    [die.color is color_of(die.face)] * (color_of(die.face) is not Color.BLACK)
                )
        self._sum_up()

    def overrule(self) -> None:
        """What was learned has misled us, so it is learned anew from the next frame. Any thread may call."""
        self._overruled += 1

    def checked(self, die: DetectedDie) -> DetectedDie:
        """On Kismet dice a miscounted pip usually shows as the wrong color."""
        own, color = color_of(die.face), self._color(die)
        if color is own or color is None or self.given_up:
            return replace(die, color=own) if color is own and self._is_kismet else die
        fitting = (face for face in FACES if color_of(face) is color)
        runner_up = max(
            fitting, key=lambda face: die.chances[face - 1] if die.chances else -abs(face - die.face)
        )
        return replace(die, color=color, runner_up=runner_up, doubt=die.doubt or Doubt.COLOR)

    def _color(self, die: DetectedDie) -> Color | None:
        """The ink that a die has, giving its own face's the benefit of the doubt. None where nothing says."""
        own = color_of(die.face)
        if die.ink and own in self._usual:
            misfits = {
                c: (math.dist(die.ink.tint, tint) / self._scatter) ** 2 / 2 for c, tint in self._usual.items()
            }
            nearest = min(misfits, key=misfits.__getitem__)
            if misfits[own] - misfits[nearest] > MISFIT:
                seconded = die.color is not own or die.confidence < BEYOND_DOUBT
                return nearest if seconded else own
            if misfits[own] < MISFIT or len(misfits) == len(KISMET_COLORS):
                return own
        trusted = self._is_kismet and die.color in KISMET_COLORS and die.confidence < BEYOND_DOUBT
        return die.color if trusted else None

    @property
    def _is_kismet(self) -> bool:
        return bool(self._calibrated) or 2 * sum(self._named) > len(self._named)

    def _sum_up(self) -> None:
        tints = {
            c: np.array([ink.tint for ink in inks]) for c, inks in self._seen.items() if len(inks) >= FEWEST
        }
        self._usual = {color: tuple(np.median(each, axis=0).tolist()) for color, each in tints.items()}
        strays = [math.dist(tint, self._usual[color]) for color, each in tints.items() for tint in each]
        self._scatter = max(LEAST_SCATTER, float(np.percentile(strays or [0], 80)))
