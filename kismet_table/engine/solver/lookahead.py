"""One turn, solved backwards from what each fill is worth, for many states at once.

Worth is whatever the caller plays for: points still to come, or the chance of ending above a total.
"""

from functools import cached_property

import numpy as np

from kismet_table.engine.game.dice import ALL_ROLLS, ROLLS_PER_TURN
from kismet_table.engine.solver.holds import (
    HOLDS,
    Floats,
    Indexes,
    before_first_roll,
    holds_within,
    outcomes,
    worth_of_holds,
    worth_of_rolls,
)
from kismet_table.engine.solver.states import States, StateSpace

EVERY_ROLL = np.arange(len(ALL_ROLLS))[:, None]


def worth_of_each_hold(of_stopping: Floats) -> dict[int, Floats]:
    """By the roll after which it is held: [hold, column]. After the last roll only stopping is left."""
    of_holds = {ROLLS_PER_TURN - 1: worth_of_holds(of_stopping)}
    for roll in reversed(range(1, ROLLS_PER_TURN - 1)):
        of_holds[roll] = worth_of_holds(worth_of_rolls(of_holds[roll + 1]))
    return of_holds


def worth_of_turn(of_holds: dict[int, Floats]) -> Floats:
    """By column, before the first roll."""
    return before_first_roll(worth_of_rolls(of_holds[1]))


class Lookahead:
    """Column c of every array here belongs to state c."""

    def __init__(self, space: StateSpace, states: States, of_fills: Floats) -> None:
        """`of_fills` is [fill, state], and minus infinity where the box may not be filled."""
        self.space = space
        self.states = states
        self.of_fills = of_fills
        self.of_stopping = space.worth_of_stopping(states, of_fills)
        self.of_holds = worth_of_each_hold(self.of_stopping)

    @cached_property
    def of_turn(self) -> Floats:
        return worth_of_turn(self.of_holds)

    @property
    def columns(self) -> Indexes:
        return np.arange(len(self.states.basic))

    def best_holds(self, roll_number: int, rolls: Indexes, columns: Indexes) -> Indexes:
        """For each pair of a roll and a column. Holding all five is stopping."""
        return _best_among(holds_within()[rolls], self.of_holds[roll_number], columns)

    def best_fills(self, rolls: Indexes, columns: Indexes) -> Indexes:
        """For each pair of a roll and a column."""
        jokers = self.space.joker[self.states.kismet[columns]]
        return _best_among(self.space.fill_of[jokers, :, rolls], self.of_fills, columns)

    def last_rolls(self, roll_number: int, chances: Floats, columns: Indexes) -> Floats:
        """From the chances of each [roll, case] as this roll, those of the dice that end the turn.

        `columns` gives each case's state.
        """
        for number in range(roll_number, ROLLS_PER_TURN):
            holds = self.best_holds(number, EVERY_ROLL, self.columns)[:, columns]
            chances = outcomes().T @ sum_by_row(holds, chances, len(HOLDS))
        return chances


def sum_by_row(rows: Indexes, chances: Floats, height: int) -> Floats:
    """Moves each chance, within its column, to the row that is named in its place."""
    width = rows.shape[1]
    cells = rows * width + np.arange(width)
    return np.bincount(cells.ravel(), chances.ravel(), height * width).reshape(height, width).astype(float)


def _best_among(rows: Indexes, worth: Floats, columns: Indexes) -> Indexes:
    """The last axis of `rows` lists the choices; the others pair off with `columns`."""
    candidates = worth.take(rows * worth.shape[1] + columns[..., None])
    rows = np.broadcast_to(rows, candidates.shape)
    return np.take_along_axis(rows, candidates.argmax(axis=-1)[..., None], axis=-1)[..., 0]
