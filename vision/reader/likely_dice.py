"""Judges doubtful looks by the plain dice in the same picture."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from kismet_table.vision.reader.faces import Look, State

POSSIBLE = 0.2  # a look with less presence is dropped
CERTAIN = 0.99
SIZE_SPREAD = 0.22  # of the logarithm of the sizes on one table, with perspective and a borrowed die
LEAST_FIT = 0.003  # however odd its size, a thing that is plainly a die stays one

# In die edges.
SAME_BODY = 0.45
ON_BODY = 0.6


def likely_dice(looks: Sequence[Look]) -> list[Look]:
    """One look for each thing that may be a die, likeliest first."""
    if sizes := [look.spot.size for look in looks if look.presence > CERTAIN]:
        looks = [replace(look, fit=_fit(look.spot.size / median(sizes))) for look in looks]
    dice: list[Look] = []
    for look in sorted(looks, key=_as_top_face, reverse=True):
        if look.presence > POSSIBLE and not any(_is_part_of(look, die) for die in dice):
            dice.append(look)
    return dice


def _as_top_face(look: Look) -> float:
    """A lit side can look more like a die than its shaded top does, but it also looks cocked."""
    return look.presence * (1 - float(look.states[State.COCKED]) / 2)


def _fit(relative_size: float) -> float:
    return max(LEAST_FIT, math.exp(-((math.log(relative_size) / SIZE_SPREAD) ** 2) / 2))


def _is_part_of(look: Look, die: Look) -> bool:
    """Whether a less likely look shows the same top face again, or one of that die's side faces."""
    if look.spot.overlaps(die.spot) or math.dist(look.body, die.body) < SAME_BODY * die.spot.size:
        return True
    return look.presence < CERTAIN and math.dist(look.position, die.body) < ON_BODY * die.spot.size
