"""Many turns played at once with random dice."""

from typing import NamedTuple

import numpy as np

from kismet_table.engine.game.dice import DICE, FACES, ROLLS_PER_TURN
from kismet_table.engine.solver.holds import FIRST_ROLL, NOTHING_HELD, WITH_DIE, Indexes
from kismet_table.engine.solver.lookahead import Lookahead
from kismet_table.engine.solver.solution import Solution
from kismet_table.engine.solver.states import States


class Turns(NamedTuple):
    rolls: list[Indexes]  # the first, second and third of each turn; one that stopped early repeats its dice
    fills: Indexes


def throw_the_rest(holds: Indexes, rng: np.random.Generator) -> Indexes:
    """The roll that each hold becomes."""
    for faces in rng.integers(len(FACES), size=(DICE, len(holds))):
        holds = WITH_DIE[faces, holds]
    return holds - FIRST_ROLL


def play_turn(plan: Lookahead, columns: Indexes, rng: np.random.Generator) -> Turns:
    """One turn from the state of each of these columns."""
    rolls = [throw_the_rest(np.full(len(columns), NOTHING_HELD), rng)]
    for number in range(1, ROLLS_PER_TURN):
        rolls.append(throw_the_rest(plan.best_holds(number, rolls[-1], columns), rng))
    return Turns(rolls, plan.best_fills(rolls[-1], columns))


def play_best_turn(solution: Solution, states: States, rng: np.random.Generator) -> Turns:
    """One turn from each state, for the best average."""
    distinct, columns = solution.space.distinct(states)
    return play_turn(solution.lookahead(distinct), columns, rng)
