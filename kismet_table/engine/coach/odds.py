"""Each hand's exact chance in one roll, and within a turn when nothing else is played for."""

from functools import lru_cache

import msgspec
import numpy as np

from kismet_table.engine.coach.wording import capitalized, hand_name
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import PACE_DICE
from kismet_table.engine.game.dice import DICE, FACES
from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.holds import NOTHING_HELD, outcomes
from kismet_table.engine.solver.lookahead import worth_of_each_hold, worth_of_turn

THROWS = len(FACES) ** DICE


class HandOdds(msgspec.Struct, frozen=True):
    box: Box
    hand: str  # what counts as made: in a Basic box, keeping pace
    ways: int  # of the 7,776 throws
    one_roll: float
    three_rolls: float


@lru_cache(maxsize=4)
def odds_under(rules: Rules) -> tuple[HandOdds, ...]:
    """Top to bottom, for a player with no joker to play."""
    made = np.array(
        [np.array(rules.points_of_all_rolls(box)) >= _enough(box) for box in rules.boxes], float
    ).T
    ways = np.rint(THROWS * outcomes()[NOTHING_HELD] @ made).astype(int).tolist()
    in_a_turn = worth_of_turn(worth_of_each_hold(made)).round(12).tolist()
    return tuple(
        HandOdds(box, _hand(box), count, count / THROWS, chance)
        for box, count, chance in zip(rules.boxes, ways, in_a_turn, strict=True)
    )


def _enough(box: Box) -> int:
    return PACE_DICE * box.face if box.face else 1


def _hand(box: Box) -> str:
    return capitalized(hand_name(box, PACE_DICE)) if box.face else box.label
