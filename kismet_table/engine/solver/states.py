"""Cards as numbered states, and the rules as arrays over them. Knows what a card allows, not its worth.

A state is the pair of numbers of a card's sections. A fill is a box with the points written in it.
A branch is the fills that lead to one state: a Yarborough of 9 or of 29 leaves the same game to play.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import ALL_ROLLS
from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.holds import Floats, Indexes
from kismet_table.engine.solver.sections import Fill, basic_section, kismet_section


class States(NamedTuple):
    """Many states at once. As a tuple it indexes a table of the space's shape."""

    basic: Indexes
    kismet: Indexes

    def at(self, where: Indexes | NDArray[np.bool] | slice) -> "States":
        return States(self.basic[where], self.kismet[where])

    def in_parts(self, size: int) -> list["States"]:
        return [self.at(slice(first, first + size)) for first in range(0, len(self.basic), size)]


class StateSpace:
    def __init__(self, rules: Rules) -> None:
        self._basic, self._kismet = basic_section(rules), kismet_section(rules)
        self.shape = (len(self._basic), len(self._kismet))
        self.joker: Indexes = self._kismet.tally  # by the Kismet section's number

        self.fills = [Fill(box, points) for box in rules.boxes for points in rules.possible_points(box)]
        self.fill_index = {fill: index for index, fill in enumerate(self.fills)}
        self.points: Indexes = np.array([fill.points for fill in self.fills])
        self.box_of: Indexes = np.array([rules.boxes.index(fill.box) for fill in self.fills])
        # [joker, box, roll] is the fill that the roll makes in that box.
        self.fill_of: Indexes = np.array([self._tabulate(rules, joker) for joker in (False, True)])
        self._joker_rolls = np.flatnonzero((self.fill_of[0] != self.fill_of[1]).any(axis=0))
        # The rolls that score otherwise as jokers come a second time, after all the others.
        self._playoff = _playoff(np.hstack([self.fill_of[0], self.fill_of[1][:, self._joker_rolls]]))

        samples = {self._branch(fill): fill for fill in self.fills}
        self.branch_of: Indexes = np.array([list(samples).index(self._branch(fill)) for fill in self.fills])
        self._next_basic = self._basic.after(list(samples.values()))
        self._next_kismet = self._kismet.after(list(samples.values()))

        # [branch, Basic section] is the bonus that is earned on the way.
        self.bonus = self._tabulate_bonus(rules, list(samples.values()))

    def state_of(self, card: Card) -> States:
        return States(np.array([self._basic.number_of(card)]), np.array([self._kismet.number_of(card)]))

    def with_open_boxes(self, count: int) -> States:
        return States(*np.nonzero(self._basic.open_count[:, None] + self._kismet.open_count == count))

    def distinct(self, states: States) -> tuple[States, Indexes]:
        """Each state once, and where each of the given ones is among those."""
        numbers, places = np.unique(np.ravel_multi_index(states, self.shape), return_inverse=True)
        return States(*np.unravel_index(numbers, self.shape)), places

    def distinct_with(self, states: States, totals: Indexes) -> tuple[States, Indexes, Indexes]:
        """Each pair of a state and a total once, and where each of the given pairs is among those."""
        shape = (*self.shape, int(totals.max()) + 1)
        numbers, places = np.unique(np.ravel_multi_index((*states, totals), shape), return_inverse=True)
        basic, kismet, totals = np.unravel_index(numbers, shape)
        return States(basic, kismet), totals, places

    def branches(self, states: States) -> States:
        """[branch, state] is where it leads. A section is NOWHERE where the box may not be filled."""
        return States(self._next_basic.take(states.basic, 1), self._next_kismet.take(states.kismet, 1))

    def after(self, states: States, fills: Indexes) -> tuple[States, Indexes]:
        """Where each state's own fill leads, and what it adds to the total."""
        branch = self.branch_of[fills]
        following = States(self._next_basic[branch, states.basic], self._next_kismet[branch, states.kismet])
        return following, self.points[fills] + self.bonus[branch, states.basic]

    def worth_of_stopping(self, states: States, of_fills: Floats) -> Floats:
        """[roll, state] is the worth of the roll's best box, given the worth of each [fill, state]."""
        worth = of_fills
        for one, other in self._playoff:
            worth, others = worth.take(one, axis=0), worth.take(other, axis=0)
            np.maximum(worth, others, out=worth)
        worth, of_jokers, rolls = worth[: len(ALL_ROLLS)], worth[len(ALL_ROLLS) :], self._joker_rolls
        if len(rolls):
            worth[rolls] = np.where(self.joker[states.kismet], of_jokers, worth[rolls])
        return worth

    def _tabulate(self, rules: Rules, joker: bool) -> list[list[int]]:
        return [
            [self.fill_index[Fill(box, each)] for each in rules.points_of_all_rolls(box, kismet_scored=joker)]
            for box in rules.boxes
        ]

    def _tabulate_bonus(self, rules: Rules, fills: list[Fill]) -> Indexes:
        before = self._basic.tally
        after = before + np.array([[fill.points if fill.box.face else 0] for fill in fills])
        bonus = np.array([rules.bonus(subtotal) for subtotal in range(after.max() + 1)])
        earned: Indexes = bonus[after] - bonus[before]
        return earned

    def _branch(self, fill: Fill) -> tuple[str, int]:
        section = self._basic if fill.box.face else self._kismet
        return fill.box, section.tally_of(fill)


@lru_cache(maxsize=4)
def state_space(rules: Rules) -> StateSpace:
    return StateSpace(rules)


def _playoff(fill_of: Indexes) -> list[Indexes]:
    """The rounds in which each roll's boxes meet two by two, each as the pairs of rows that it compares.

    Most rolls share their early matches, which are played once: Aces meets Deuces in only 21 ways.
    """
    rounds, rows = [], fill_of
    while len(rows) > 2:
        rows = np.vstack([rows, rows[-1]]) if len(rows) % 2 else rows
        shape = (rows.max() + 1,) * 2
        matches, places = np.unique(np.ravel_multi_index((rows[::2], rows[1::2]), shape), return_inverse=True)
        rounds.append(np.array(np.unravel_index(matches, shape)))
        rows = places.reshape(len(rows) // 2, -1)
    return [*rounds, rows]
