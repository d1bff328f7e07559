"""Names pip colors, and decides whether a picture shows Kismet's own dice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kismet_table.engine.game.dice import FACES, Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.pose import Array
from kismet_table.vision.reader.look import Look
from kismet_table.vision.reading import DetectedDie

COLORS = list(Color)
# The chance of each ink in a set that should not have it: a red ace, or a borrowed die. Green ones are rare.
ODD_INK = np.array([0.03, 0.03, 0.004, 0.02])
ONE_INK = ODD_INK + np.eye(len(COLORS)) * (1 - ODD_INK.sum())  # a row for each color
ANY_INK = np.array([0.45, 0.27, 0.03, 0.25])
KISMET_INK = ONE_INK[:3].mean(0)
# The kinds of set: one ink, Kismet's, Kismet's in a light that makes its greens dull, or a mixture.
SET_ODDS = np.array([1, 0.3, 0.003, 1, 1.3, 0.2, 0.3])
KISMET = slice(4, 6)
DULL_INK = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0.6, 0, 0.4, 0]]) @ ONE_INK  # for black, red and green
UNDECIDED = (0.01, 0.9)  # chances that the set is Kismet's
RULED_OUT = 0.02  # a chance of an ink
SECOND_THOUGHTS = 3  # times the chance of a misread face, which an ink must have besides


class Pips(NamedTuple):
    face: int
    colors: Array  # the chance of each, from the pips alone

    @classmethod
    def of(cls, look: Look) -> "Pips":
        return cls(look.face, look.colors)

    @classmethod
    def plainly(cls, face: int, color: Color) -> "Pips":
        return cls(face, np.eye(len(COLORS))[COLORS.index(color)])


def pip_colors(dice: Sequence[Pips]) -> list[Color]:
    """Each die's own evidence, weighed by what the other dice say of the set.

    A burnt-out die has no white to measure against, so a tinted lamp turns its black pips a dull green.
    Beside plainly black twos and fours, black is then likelier. A die's own face never counts.
    """
    inks_by_kind = np.vstack([ONE_INK, KISMET_INK, DULL_INK.mean(0), ANY_INK])
    others = ([*dice[:place], *dice[place + 1 :]] for place in range(len(dice)))
    weighed = (
        _kinds_of_set(rest) @ inks_by_kind * die.colors for die, rest in zip(dice, others, strict=True)
    )
    return [COLORS[chances.argmax()] for chances in weighed]


def is_kismet_set(tops: Sequence[Pips], sides: Callable[[], Sequence[Pips]]) -> bool:
    """From low down, green may pass for black. With no red on top, the sides are then looked at for some."""
    chance = _kinds_of_set(tops)[KISMET].sum()
    if UNDECIDED[0] < chance < UNDECIDED[1]:
        chance = _kinds_of_set([*tops, *sides()])[KISMET].sum()
    return bool(chance > 0.5)


def checked(die: DetectedDie, colors: Array) -> DetectedDie:
    """One of Kismet's dice has the color of its face. If its pips rule that out, the face is in doubt."""
    own = color_of(die.face)
    if die.color is own or colors[COLORS.index(own)] > RULED_OUT + SECOND_THOUGHTS * (1 - die.confidence):
        return replace(die, color=own)
    fitting = [face for face in FACES if color_of(face) is die.color]
    runner_up = min(fitting, key=lambda face: abs(face - die.face), default=die.runner_up)
    return replace(die, runner_up=runner_up, doubt=die.doubt or Doubt.COLOR)


def _kinds_of_set(dice: Sequence[Pips]) -> Array:
    odds = SET_ODDS
    for face, colors in dice:
        own = COLORS.index(color_of(face))
        odds = odds * (np.vstack([ONE_INK, ONE_INK[own], DULL_INK[own], ANY_INK]) @ colors)
    chances: Array = odds / odds.sum()
    return chances
