"""The last turns, played for what the final total is worth and not for its average."""

from collections.abc import Callable

import numpy as np

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.card import Card
from kismet_table.engine.solver.holds import Floats, Indexes
from kismet_table.engine.solver.lookahead import Lookahead
from kismet_table.engine.solver.sections import NOWHERE
from kismet_table.engine.solver.states import States, StateSpace, state_space

Payoff = Callable[[Indexes], Floats]  # the chance of winning with each final total

MOST_OPEN_BOXES = 3  # each one more makes some thirty times the work

# The worth of one point: too small to show in a chance, yet it makes equal chances prefer more points.
TIE_BREAK = 1e-10


def above(total: int) -> Payoff:
    return lambda totals: (totals > total).astype(float)


def check_endgame(card: Card) -> None:
    if len(card.open_boxes) > MOST_OPEN_BOXES:
        raise BadInput(
            f"Playing to beat a total needs a card with at most {MOST_OPEN_BOXES} boxes open, "
            f"and this one has {len(card.open_boxes)}."
        )


def endgame_lookahead(card: Card, payoff: Payoff) -> Lookahead:
    check_endgame(card)
    space = state_space(card.rules)
    return _lookahead(space, space.state_of(card), np.array([card.total]), len(card.open_boxes), payoff)


def _lookahead(space: StateSpace, states: States, totals: Indexes, turns: int, payoff: Payoff) -> Lookahead:
    """The total matters now, so each column is a state with a total."""
    following, gains = space.after(states, np.arange(len(space.fills))[:, None])
    legal = (following.basic != NOWHERE) & (following.kismet != NOWHERE)
    reached = (totals + gains)[legal]
    of_fills = np.full(legal.shape, -np.inf)
    if turns == 1:
        of_fills[legal] = payoff(reached) + TIE_BREAK * reached
    else:
        following, reached, places = space.distinct_with(following.at(legal), reached)
        of_fills[legal] = _lookahead(space, following, reached, turns - 1, payoff).of_turn[places]
    return Lookahead(space, states, of_fills)
