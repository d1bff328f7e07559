"""One turn, solved backwards from what each fill is worth, for many states at once.

Worth is whatever the caller plays for: points still to come, or the chance of ending above a total.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from kismet_table.engine.game.dice import ROLLS_PER_TURN
from kismet_table.engine.solver.holds import (
    HOLDS,
    NOTHING_HELD,
    Floats,
    Generator,
    Indexes,
    before_first_roll,
    chances_of_rolls,
    holds_within,
    throw_the_rest,
    worth_of_holds,
    worth_of_rolls,
)
from kismet_table.engine.solver.states import States, StateSpace


class Turns(NamedTuple):
    rolls: list[Indexes]  # the first, second and third of each turn; one that stopped early repeats its dice
    fills: Indexes


def worth_of_each_hold(of_stopping: Floats) -> dict[int, Floats]:
    """By the roll after which it is held: [hold, column]. After the last roll only stopping is left."""
    of_holds = {ROLLS_PER_TURN - 1: worth_of_holds(of_stopping)}
    for roll in reversed(range(1, ROLLS_PER_TURN - 1)):
        of_holds[roll] = worth_of_holds(worth_of_rolls(of_holds[roll + 1].copy()))
    return of_holds


def worth_of_turn(of_holds: dict[int, Floats]) -> Floats:
    """By column, before the first roll."""
    return before_first_roll(worth_of_rolls(of_holds[1].copy()))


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

    @cached_property
    def fills(self) -> Indexes:
        """[roll, column] is the best fill."""
        plain, as_joker = self.space.fill_of
        fills = _best_of_each_roll(plain.T, self.of_fills)
        if (jokers := self.space.joker[self.states.kismet]).any():
            return np.where(jokers, _best_of_each_roll(as_joker.T, self.of_fills), fills)
        return fills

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
            holds = _best_of_each_roll(holds_within(), self.of_holds[number])[:, columns]
            chances = chances_of_rolls(sum_by_row(holds, chances, len(HOLDS)))
        return chances

    def play(self, columns: Indexes, rng: Generator) -> Turns:
        """One turn with random dice, from the state of each of these columns."""
        rolls = [throw_the_rest(np.full(len(columns), NOTHING_HELD), rng)]
        for number in range(1, ROLLS_PER_TURN):
            rolls.append(throw_the_rest(self.best_holds(number, rolls[-1], columns), rng))
        return Turns(rolls, self.best_fills(rolls[-1], columns))


def sum_by_row(rows: Indexes, chances: Floats, height: int) -> Floats:
    """Moves each chance, within its column, to the row that is named in its place."""
    width = rows.shape[1]
    cells = rows * width + np.arange(width)
    return np.bincount(cells.ravel(), chances.ravel(), height * width).reshape(height, width).astype(float)


def _best_among(choices: Indexes, worth: Floats, columns: Indexes) -> Indexes:
    """`choices` is [case, choice], as rows of `worth`, and each case has its own column."""
    best = worth.take(choices * worth.shape[1] + columns[:, None]).argmax(axis=1)
    chosen: Indexes = choices[np.arange(len(choices)), best]
    return chosen


def _best_of_each_roll(choices: Indexes, worth: Floats) -> Indexes:
    """[roll, column], from the choices of each roll."""
    best = worth.T.take(choices, axis=1).argmax(axis=2)
    chosen: Indexes = choices[np.arange(len(choices)), best].T
    return chosen
