"""Many turns played at once with random dice, each by the move with the best average."""

import numpy as np

from engine.dice import DICE, FACES, ROLLS_PER_TURN
from engine.holds import FIRST_ROLL, NOTHING_HELD, WITH_DIE, Indexes
from engine.solution import Solution
from engine.states import States


def throw_the_rest(holds: Indexes, rng: np.random.Generator) -> Indexes:
    """The roll that each hold becomes."""
    for faces in rng.integers(len(FACES), size=(DICE, len(holds))):
        holds = WITH_DIE[faces, holds]
    return holds - FIRST_ROLL


def play_turn(solution: Solution, states: States, rng: np.random.Generator) -> Indexes:
    """The fill that ends each state's turn."""
    distinct, columns = solution.space.distinct(states)
    lookahead = solution.lookahead(distinct)
    rolls = throw_the_rest(np.full(len(columns), NOTHING_HELD), rng)
    for number in range(1, ROLLS_PER_TURN):
        rolls = throw_the_rest(lookahead.best_holds(number, rolls, columns), rng)
    return lookahead.best_fills(rolls, columns)
