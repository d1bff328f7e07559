"""The last turns, played for what the final total is worth and not for its average."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.card import Card
from kismet_table.engine.solver.holds import Floats, Indexes
from kismet_table.engine.solver.lookahead import Lookahead
from kismet_table.engine.solver.sections import NOWHERE
from kismet_table.engine.solver.states import States, StateSpace, state_space

Payoff = Callable[[Indexes], Floats]  # the chance of winning with each final total

CHANCE_DIGITS = 4
MOST_OPEN_BOXES = 3  # each one more makes some thirty times the work

# The worth of one point: too small to show in a chance, yet it makes equal chances prefer more points.
TIE_BREAK = 1e-10


@dataclass(frozen=True, slots=True)
class Target:
    """What a player is up against. The payoff is an estimate, and the two totals are beyond doubt."""

    payoff: Payoff
    least: int  # any lower total loses
    safe: int  # this total wins, whatever anyone else throws or chooses


def above(total: int) -> Target:
    return Target(lambda totals: (totals > total).astype(float), total + 1, total + 1)


class Endgame:
    """The turn that a card is in, played for a target."""

    def __init__(self, card: Card, target: Target) -> None:
        self._card, self._target = card, target
        self.plan = endgame_lookahead(card, lambda totals: target.payoff(totals) + TIE_BREAK * totals)

    def chance(self, worth_of: Callable[[Lookahead], float]) -> tuple[float, bool]:
        """Of the move that `worth_of` looks up: its rounded chance, and whether that is a certain 0 or 1."""
        chance = round(worth_of(self.plan), CHANCE_DIGITS)
        if chance not in (0, 1):
            return chance, False
        return chance, worth_of(self._risks if chance else self._hopes) == 0

    # No rounding can blur a zero, so each of these is zero for the moves that are certain.

    @cached_property
    def _hopes(self) -> Lookahead:
        return endgame_lookahead(self._card, lambda totals: (totals >= self._target.least).astype(float))

    @cached_property
    def _risks(self) -> Lookahead:
        return endgame_lookahead(self._card, lambda totals: -(totals < self._target.safe).astype(float))


def overtaking(card: Card, totals: Indexes) -> Floats:
    """A card's share of the win against each total, in a last turn that is played for that total."""
    space = state_space(card.rules)
    states = space.state_of(card).at(np.zeros(len(totals), np.intp))
    return _lookahead(space, states, card.total - totals, 1, lambda leads: (np.sign(leads) + 1) / 2).of_turn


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
        of_fills[legal] = payoff(reached)
    else:
        following, reached, places = space.distinct_with(following.at(legal), reached)
        of_fills[legal] = _lookahead(space, following, reached, turns - 1, payoff).of_turn[places]
    return Lookahead(space, states, of_fills)
