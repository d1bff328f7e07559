"""The 462 ways to keep none to five dice, and how worth passes between holds and rolls.

Arrays have a row for each hold or roll, and a column for each position that is solved at once.
Both passes move one die at a time, which takes a tenth of the work of pairing each hold with each roll.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kismet_table.engine.game.dice import ALL_ROLLS, DICE, FACES, Faces, ascending, holds_of

Floats = NDArray[np.floating[Any]]
Indexes = NDArray[np.intp]

_BY_SIZE = [tuple(combinations_with_replacement(FACES, size)) for size in range(DICE + 1)]

HOLDS = tuple(hold for holds in _BY_SIZE for hold in holds)
HOLD_INDEX = {hold: index for index, hold in enumerate(HOLDS)}
NOTHING_HELD = HOLD_INDEX[()]
FIRST_ROLL = HOLD_INDEX[ALL_ROLLS[0]]  # the rolls are the holds of all five, and come last

_ROWS = [slice(HOLD_INDEX[holds[0]], HOLD_INDEX[holds[-1]] + 1) for holds in _BY_SIZE]


def roll_index(faces: Faces) -> int:
    return HOLD_INDEX[ascending(faces)] - FIRST_ROLL


def _with_die(hold: Faces, face: int) -> int:
    return HOLD_INDEX[ascending((*hold, face)) if len(hold) < DICE else hold]


def _without_die(hold: Faces, place: int) -> int:
    return HOLD_INDEX[hold[:place] + hold[place + 1 :]]


# [face - 1, hold] is that hold with one more die. Five dice stay as they are.
WITH_DIE: Indexes = np.array([[_with_die(hold, face) for hold in HOLDS] for face in FACES])

# [size][place, hold of that size] is that hold with one die fewer.
_WITHOUT_DIE: list[Indexes] = [
    np.array([[_without_die(hold, place) for hold in holds] for place in range(size)])
    for size, holds in enumerate(_BY_SIZE)
]


def worth_of_holds(of_rolls: Floats) -> Floats:
    """Each hold's average over the rolls that it can become."""
    worth = np.empty((len(HOLDS), of_rolls.shape[1]), of_rolls.dtype)
    worth[FIRST_ROLL:] = of_rolls
    for rows in reversed(_ROWS[:DICE]):
        mean = worth[rows]
        mean[:] = worth.take(WITH_DIE[0, rows], axis=0)
        for with_face in WITH_DIE[1:, rows]:
            mean += worth.take(with_face, axis=0)
        mean /= len(FACES)
    return worth


def worth_of_rolls(of_holds: Floats) -> Floats:
    """Each roll's best over the holds within it, all five dice included."""
    worth = of_holds.copy()
    for rows, smaller_holds in zip(_ROWS, _WITHOUT_DIE, strict=True):
        best = worth[rows]
        for smaller in smaller_holds:
            np.maximum(best, worth.take(smaller, axis=0), out=best)
    return worth[FIRST_ROLL:]


def before_first_roll(of_rolls: Floats) -> Floats:
    """Each column's average over a throw of all five dice."""
    # Not a matrix product: the solver must not wake a BLAS thread on every core.
    worth: Floats = np.einsum("r,rc->c", outcomes()[NOTHING_HELD].astype(of_rolls.dtype), of_rolls)
    return worth


@cache
def outcomes() -> Floats:
    """[hold, roll] is the chance that throwing the other dice gives that roll."""
    return worth_of_holds(np.eye(len(ALL_ROLLS)))


@cache
def holds_within() -> Indexes:
    """[roll] lists its holds, padded by repeats. All five come first, so that stopping wins a tie."""
    width = 2**DICE
    lists = ([roll, *holds_of(roll), *[roll] * width][:width] for roll in ALL_ROLLS)
    return np.array([[HOLD_INDEX[hold] for hold in holds] for holds in lists])
