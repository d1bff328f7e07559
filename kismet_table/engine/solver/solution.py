"""The whole game solved: the points that perfect play still adds, from every state of a card."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kismet_table.engine.game.card import Card
from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.holds import Floats
from kismet_table.engine.solver.lookahead import Lookahead
from kismet_table.engine.solver.states import States, StateSpace, state_space

Progress = Callable[[float], None]  # hears the fraction done, and may raise to stop the solver

# States solved at once: enough to hide Python's overhead, few enough to stay in the processor's cache.
BATCH = 192


@dataclass(frozen=True, slots=True, eq=False)
class Solution:
    rules: Rules
    # Indexed by States. One more row and column hold minus infinity, which is where NOWHERE (-1) lands.
    # Single precision is good to a thousandth of a point, and twice as fast.
    to_come: NDArray[np.float32]

    @property
    def space(self) -> StateSpace:
        return state_space(self.rules)

    @property
    def par(self) -> float:
        return self.expected(Card(self.rules))

    def expected(self, card: Card) -> float:
        """The final total under perfect play, from between two turns."""
        return card.total + float(self.to_come[self.state_of(card)][0])

    def state_of(self, card: Card) -> States:
        if card.rules != self.rules:
            raise ValueError(f"a card under {card.rules} rules, but a solution of {self.rules}")
        return self.space.state_of(card)

    def worth_of_fills(self, states: States) -> Floats:
        """[fill, state] is its points, the bonus that it earns and all the points to come after it."""
        space = self.space
        of_branches = self.to_come[space.branches(states)]
        of_branches += space.bonus.take(states.basic, axis=1).astype(np.float32)
        worth = of_branches.take(space.branch_of, axis=0)
        worth += space.points[:, None].astype(np.float32)
        return worth

    def lookahead(self, states: States) -> Lookahead:
        return Lookahead(self.space, states, self.worth_of_fills(states))


def table_shape(rules: Rules) -> tuple[int, int]:
    basic, kismet = state_space(rules).shape
    return basic + 1, kismet + 1


def solve(rules: Rules, progress: Progress = lambda _: None) -> Solution:
    """Backwards from the full card, so that each state finds those that follow it already solved."""
    solution = Solution(rules, np.full(table_shape(rules), -np.inf, np.float32))
    space = solution.space
    solution.to_come[space.with_open_boxes(0)] = 0
    done, count = len(space.with_open_boxes(0).basic), space.shape[0] * space.shape[1]
    for open_boxes in range(1, len(rules.boxes) + 1):
        level = space.with_open_boxes(open_boxes)
        for first in range(0, len(level.basic), BATCH):
            states = level.at(slice(first, first + BATCH))
            solution.to_come[states] = solution.lookahead(states).of_turn
            done += len(states.basic)
            progress(done / count)
    return solution
