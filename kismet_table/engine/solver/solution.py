"""The whole game solved: the points that perfect play still adds, from every state of a card."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import ROLLS_PER_TURN
from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.holds import (
    Floats,
    Generator,
    before_first_roll,
    worth_of_holds,
    worth_of_rolls,
)
from kismet_table.engine.solver.lookahead import Lookahead, Turns
from kismet_table.engine.solver.sections import NOWHERE
from kismet_table.engine.solver.states import States, StateSpace, state_space

# States solved at once: enough to hide Python's overhead, few enough to stay in the processor's cache.
BATCH = 400
# The work is all moving memory, which NumPy does without the interpreter's lock.
CORES = min(4, os.cpu_count() or 1)
STEP = 8 * CORES * BATCH  # states between two reports, which take some 20 ms
PROGRESS_STEPS = 50  # each is a revision of the state, which every device fetches

# The two numbers of each state. The points come second, which on a little-endian machine is the high half.
BONUS, POINTS = 0, 1
JOINED = np.float64


@dataclass(frozen=True, slots=True, eq=False)
class Solution:
    rules: Rules
    # Indexed by States. One more row and column have minus infinity to come: there NOWHERE (-1) lands.
    # Single precision is good to a thousandth of a point, and twice as fast.
    table: NDArray[np.float32]

    def __post_init__(self) -> None:
        # Once glibc has freed a block this large, it stops handing back each batch's memory to the system.
        np.empty(2**23, np.uint8)

    @property
    def to_come(self) -> NDArray[np.float32]:
        return self.table[..., POINTS]

    @property
    def bonus_to_come(self) -> NDArray[np.float32]:
        """The part of `to_come` that is bonus."""
        return self.table[..., BONUS]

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

    def play_turn(self, states: States, rng: Generator) -> Turns:
        """One turn with random dice from each state, for the best average."""
        distinct, columns = self.space.distinct(states)
        return self.lookahead(distinct).play(columns, rng)


class Solving(Struct, frozen=True):
    progress: float  # from 0 to 1


def table_shape(rules: Rules) -> tuple[int, int, int]:
    basic, kismet = state_space(rules).shape
    return basic + 1, kismet + 1, 2


def solve(rules: Rules) -> Iterator[Solving | Solution]:
    """Yields how far it is after each step, and last the solution. Nothing runs between two steps.

    It works backwards from the full card, so that each state finds those that follow it already solved.
    """
    solution = Solution(rules, np.zeros(table_shape(rules), np.float32))
    space = solution.space
    solution.to_come[NOWHERE] = solution.to_come[:, NOWHERE] = -np.inf
    joined = solution.table.view(JOINED)[..., 0]

    def solve_batch(states: States) -> int:
        joined[states] = _solve_turn(space, states, joined[space.branches(states)])
        return len(states.basic)

    done, count = len(space.with_open_boxes(0).basic), space.shape[0] * space.shape[1]
    with ThreadPoolExecutor(CORES) as cores:
        for open_boxes in range(1, len(rules.boxes) + 1):
            for step in space.with_open_boxes(open_boxes).in_parts(STEP):
                done += sum(cores.map(solve_batch, step.in_parts(BATCH)))
                yield Solving(PROGRESS_STEPS * done // count / PROGRESS_STEPS)
    yield solution


def _solve_turn(space: StateSpace, states: States, of_branches: Floats) -> Floats:
    """What `Lookahead.of_turn` does for the points, with each move's bonus carried along.

    A state's two floats are averaged side by side. Joined, as one double, they sort by their points, so that
    taking the best move takes its bonus with it.
    """
    apart = of_branches.view(np.float32)
    apart += space.bonus.take(states.basic, axis=1).astype(np.float32).repeat(2, axis=1)
    of_fills = of_branches.take(space.branch_of, axis=0)
    of_fills.view(np.float32)[:, POINTS::2] += space.points[:, None].astype(np.float32)
    of_rolls = space.worth_of_stopping(states, of_fills)
    for _ in range(1, ROLLS_PER_TURN):
        of_rolls = worth_of_rolls(worth_of_holds(of_rolls.view(np.float32)).view(JOINED))
    return before_first_roll(of_rolls.view(np.float32)).view(JOINED)
