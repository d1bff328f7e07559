"""The two sections of a card, each numbered by what still matters about it.

A section is its filled boxes, as the bits of a mask, and a tally: the subtotal of the Basic Section,
or for the Kismet Section 1 once five alike has become a joker.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.boxes import BASIC_BOXES, Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.rules import HouseRule, Rules
from kismet_table.engine.solver.holds import Indexes

NOWHERE = -1  # the number of a section that no game gives


class Fill(NamedTuple):
    box: Box
    points: int


class Section:
    """`tally_of` is what a fill adds to the tally; `likeness(open boxes, tally)` is equal where play is."""

    def __init__(
        self,
        rules: Rules,
        boxes: tuple[Box, ...],
        tally_of: Callable[[Fill], int],
        likeness: Callable[[tuple[Box, ...], int], object],
    ) -> None:
        self._rules = rules
        self._bits = {box: 1 << place for place, box in enumerate(boxes)}
        self._open = [
            tuple(box for box, bit in self._bits.items() if not mask & bit) for mask in range(1 << len(boxes))
        ]
        self._fillable = [rules.fillable(open_boxes) for open_boxes in self._open]
        self.tally_of = tally_of

        reachable = self._reachable_tallies()
        self._number = np.full((len(reachable), max(reachable[-1]) + 1), NOWHERE)
        numbers: dict[tuple[int, object], int] = {}
        for mask, tallies in enumerate(reachable):
            for tally in tallies:
                key = mask, likeness(self._open[mask], tally)
                self._number[mask, tally] = numbers.setdefault(key, len(numbers))

        # The first card of each number stands for the others.
        firsts = np.unique(self._number, return_index=True)[1][-len(numbers) :]
        self._mask, self.tally = np.unravel_index(firsts, self._number.shape)
        self.open_count = np.array(list(map(len, self._open)), np.int8)[self._mask]

    def __len__(self) -> int:
        return len(self.tally)

    def number_of(self, card: Card) -> int:
        fills = [Fill(box, points) for box, points in card.boxes.items() if box in self._bits]
        mask, tally = sum(self._bits[fill.box] for fill in fills), sum(map(self.tally_of, fills))
        if not 0 <= tally < self._number.shape[1] or self._number[mask, tally] == NOWHERE:
            raise BadInput(f"No game gives the card {card}.")
        return int(self._number[mask, tally])

    def after(self, fills: Sequence[Fill]) -> Indexes:
        """[fill, number] is the number that follows, or NOWHERE if this section forbids the fill."""
        allowed = {box: np.flatnonzero(self._allows(box)[self._mask]) for box in self._rules.boxes}
        following = np.full((len(fills), len(self)), NOWHERE)
        for row, fill in zip(following, fills, strict=True):
            where, bit = allowed[fill.box], self._bits.get(fill.box, 0)
            tally = self.tally[where] + (self.tally_of(fill) if bit else 0)
            row[where] = self._number[self._mask[where] | bit, tally]
        return following

    def _allows(self, box: Box) -> NDArray[np.bool]:
        """By mask. Going down the card, an open Basic box also bars the Kismet Section."""
        if box in self._bits:
            return np.array([box in fillable for fillable in self._fillable])
        if box in BASIC_BOXES:
            return np.ones(len(self._open), bool)
        return np.array([box in self._rules.fillable((*open_boxes, box)) for open_boxes in self._open])

    def _reachable_tallies(self) -> list[list[int]]:
        """By mask. Going down the card leaves no gaps, so most masks then have none."""
        reachable = [[0]]
        for box in self._bits:
            steps = {self.tally_of(Fill(box, points)) for points in self._rules.possible_points(box)}
            reachable += [
                sorted({tally + step for tally in old for step in steps}) if box in fillable else []
                for old, fillable in zip(reachable, self._fillable, strict=False)
            ]
        return reachable


def basic_section(rules: Rules) -> Section:
    @cache
    def sums(boxes: tuple[Box, ...]) -> list[int]:
        """All that these boxes can add to the subtotal."""
        if not boxes:
            return [0]
        return sorted(
            {points + more for points in rules.possible_points(boxes[0]) for more in sums(boxes[1:])}
        )

    def tiers_ahead(open_boxes: tuple[Box, ...], subtotal: int) -> tuple[tuple[int, int], ...]:
        """What each would add, and the first sum to reach it. With Sixes left, 7 short is as 12 short."""
        can_add, earned = sums(open_boxes), rules.bonus(subtotal)
        return tuple(
            (tier.bonus - earned, bisect_left(can_add, tier.subtotal - subtotal))
            for tier in rules.tiers
            if 0 < tier.subtotal - subtotal <= can_add[-1]
        )

    return Section(rules, BASIC_BOXES, lambda fill: fill.points, tiers_ahead)


def kismet_section(rules: Rules) -> Section:
    def makes_jokers(fill: Fill) -> int:
        return int(HouseRule.JOKER in rules and fill.box is Box.KISMET and fill.points > 0)

    return Section(rules, rules.boxes[len(BASIC_BOXES) :], makes_jokers, lambda _, joker: joker)
