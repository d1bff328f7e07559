"""The 462 ways to keep none to five dice, and how worth passes between holds and rolls.

Arrays have a row for each hold or roll, and a column for each position that is solved at once.
Both passes move one die at a time, which takes a tenth of the work of pairing each hold with each roll.
"""

from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kismet_table.engine.game.dice import ALL_ROLLS, DICE, FACES, Faces, ascending, handfuls, holds_of

Floats = NDArray[np.floating[Any]]
Indexes = NDArray[np.intp]
Generator: TypeAlias = "np.random.Generator"  # quoted, since loading that module would slow every start

_BY_SIZE = [handfuls(size) for size in range(DICE + 1)]

HOLDS = tuple(hold for holds in _BY_SIZE for hold in holds)
HOLD_INDEX = {hold: index for index, hold in enumerate(HOLDS)}
NOTHING_HELD = HOLD_INDEX[()]
FIRST_ROLL = HOLD_INDEX[ALL_ROLLS[0]]  # the rolls are the holds of all five, and come last

_ROWS = [slice(HOLD_INDEX[holds[0]], HOLD_INDEX[holds[-1]] + 1) for holds in _BY_SIZE]


def roll_index(faces: Faces) -> int:
    return HOLD_INDEX[ascending(faces)] - FIRST_ROLL


def _with_die(hold: Faces, face: int) -> int:
    return HOLD_INDEX[ascending((*hold, face)) if len(hold) < DICE else hold]


def _without_die(hold: Faces, which: int) -> int:
    """Without a die of its lowest face, or of its second lowest, and so on."""
    place = hold.index(sorted(set(hold))[which])
    return HOLD_INDEX[hold[:place] + hold[place + 1 :]]


# [face - 1, hold] is that hold with one more die. Five dice stay as they are.
WITH_DIE: Indexes = np.array([[_with_die(hold, face) for hold in HOLDS] for face in FACES])

# [size][which, hold of that size] is that hold with one die fewer. Each list ends with the last hold that has
# so many different faces, since `handfuls` puts the most varied first.
_WITHOUT_DIE: list[list[Indexes]] = [
    [
        np.array([_without_die(hold, which) for hold in holds if which < len(set(hold))])
        for which in range(size)
    ]
    for size, holds in enumerate(_BY_SIZE)
]


def worth_of_holds(of_rolls: Floats) -> Floats:
    """Each hold's average over the rolls that it can become."""
    worth = np.empty((len(HOLDS), of_rolls.shape[1]), of_rolls.dtype)
    worth[FIRST_ROLL:] = of_rolls
    for rows in reversed(_ROWS[:DICE]):
        mean = np.add.reduce(worth.take(WITH_DIE[:, rows], axis=0), out=worth[rows])
        mean /= len(FACES)
    return worth


def worth_of_rolls(of_holds: Floats) -> Floats:
    """Each roll's best over the holds within it, all five dice included. It overwrites `of_holds`."""
    for rows, smaller_holds in zip(_ROWS, _WITHOUT_DIE, strict=True):
        for smaller in smaller_holds:
            best = of_holds[rows.start : rows.start + len(smaller)]
            np.maximum(best, of_holds.take(smaller, axis=0), out=best)
    return of_holds[FIRST_ROLL:]


def before_first_roll(of_rolls: Floats) -> Floats:
    """Each column's average over a throw of all five dice."""
    # Not a matrix product: the solver must not wake a BLAS thread on every core.
    worth: Floats = np.einsum("r,rc->c", outcomes()[NOTHING_HELD].astype(of_rolls.dtype), of_rolls)
    return worth


def chances_of_rolls(of_holds: Floats) -> Floats:
    """From each column's chances of the holds, its chances of the rolls that they become."""
    chances: Floats = outcomes()[:FIRST_ROLL].T @ of_holds[:FIRST_ROLL] + of_holds[FIRST_ROLL:]
    return chances


def throw_the_rest(holds: Indexes, rng: Generator) -> Indexes:
    """The roll that each hold becomes, with random dice."""
    for faces in rng.integers(len(FACES), size=(DICE, len(holds))):
        holds = WITH_DIE[faces, holds]
    return holds - FIRST_ROLL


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
