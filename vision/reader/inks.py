"""Names pip colors, and decides whether a picture shows Kismet's own dice."""

from collections.abc import Sequence

import numpy as np

from kismet_table.engine.game.dice import Color, color_of
from kismet_table.vision.pose import Array
from kismet_table.vision.reader.look import Look
from kismet_table.vision.reading import Die

COLORS = list(Color)
# The chance of each ink in a set that should not have it: a red ace, or a borrowed die. Green ones are rare.
ODD_INK = np.array([0.03, 0.03, 0.004, 0.02])
ONE_INK = ODD_INK + np.eye(len(COLORS)) * (1 - ODD_INK.sum())  # a row for each color
ANY_INK = np.array([0.45, 0.27, 0.03, 0.25])
KISMET_INK = ONE_INK[:3].mean(0)
SET_ODDS = np.array([1, 0.3, 0.003, 1, 1, 0.15])  # the kinds of set: one ink, Kismet's, or a mixture
PLAUSIBLE = 0.15


def pip_colors(looks: Sequence[Look]) -> list[Color]:
    """Each die's own evidence, weighed by what the other dice say of the set.

    A burnt-out die has no white to measure against, so a tinted lamp turns its black pips a dull green.
    Beside plainly black twos and fours, black is then likelier. A die's own face never counts.
    """
    fits = [np.vstack([ONE_INK, ONE_INK[_kismet_ink(look)], ANY_INK]) @ look.colors for look in looks]
    inks_by_kind = np.vstack([ONE_INK, KISMET_INK, ANY_INK])
    colors = []
    for place, look in enumerate(looks):
        kinds: Array = np.prod([SET_ODDS, *fits[:place], *fits[place + 1 :]], axis=0)
        colors.append(COLORS[(kinds @ inks_by_kind * look.colors).argmax()])
    return colors


def could_be(look: Look, color: Color) -> bool:
    """Whether the pips leave room for this ink, even if another is likelier."""
    return bool(look.colors[COLORS.index(color)] > PLAUSIBLE)


def looks_like_kismet(dice: Sequence[Die]) -> bool:
    """Some red or green, no other color, and nearly all where Kismet has it."""
    colors = {die.color for die in dice}
    misfits = sum(die.color is not color_of(die.face) for die in dice)
    return Color.OTHER not in colors and colors != {Color.BLACK} and 3 * misfits < len(dice)


def _kismet_ink(look: Look) -> int:
    return COLORS.index(color_of(int(look.faces.argmax()) + 1))
