"""What a hold is going for, and its exact odds when the rest of the turn follows the advice."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kismet_table.engine.coach.wording import hand_name
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.solver.holds import Floats
from kismet_table.engine.solver.ranking import Ranking

MOST_HANDS = 3
SECOND_HAND = 0.6  # a second hand is mentioned if it counts for this much of the first
LONG_SHOT = 0.1
NOISE = 1e-12  # a difference this small is rounding


@dataclass(frozen=True, slots=True, eq=False)
class HopedHand:
    box: Box
    label: str  # "a Flush", "four or more 5s", "26 or more in Yarborough"
    rolls: NDArray[np.bool]  # those that make it
    chance: float  # that the turn ends with such dice
    average: float  # the points that the turn's last dice would score in the box
    share: float  # of all that the hold stands to gain


def chance_of(rolls: NDArray[np.bool], last_rolls: Floats) -> float:
    """Rounded, so that equal chances are equal and a certain one is 1."""
    return round(float(last_rolls @ rolls), 9)


class TurnEnd:
    """What each roll would come to if it ended the turn."""

    def __init__(self, ranking: Ranking) -> None:
        plan, space = ranking.plan, ranking.plan.space
        self._boxes = ranking.position.card.rules.boxes
        fills = space.fill_of[space.joker[plan.states.kismet[0]]]
        self._points = space.points[fills]  # [box, roll]
        self._scored = (fills == plan.fills.T) & (self._points > 0)
        self._worth = plan.of_stopping[:, 0].astype(float)
        self._to_win = ranking.options[0].chance != ranking.options[-1].chance

    def hands(self, last_rolls: Floats) -> list[HopedHand]:
        """The most telling first. A box counts by how far and how often it ends above the average."""
        upside = last_rolls * np.maximum(self._worth - last_rolls @ self._worth, 0)
        if upside.sum() < NOISE:  # every ending is worth the same
            upside = last_rolls
        shares = self._scored @ upside / upside.sum()
        places = np.argsort(-shares, kind="stable")[:MOST_HANDS]
        return [self._hand(place, last_rolls, upside, shares[place]) for place in places if shares[place] > 0]

    def _hand(self, place: int, last_rolls: Floats, upside: Floats, share: float) -> HopedHand:
        box, points = self._boxes[place], self._points[place]
        # The fewest points that make a good ending. For the average, any hand that is made will do.
        enough = int(points[self._scored[place] & (upside > 0)].min()) if box.face or self._to_win else 1
        rolls = points >= enough
        chance = chance_of(rolls, last_rolls)
        if box.face or not last_rolls @ ((points > 0) & ~rolls):
            label = hand_name(box, enough // box.face if box.face else 0)
            rolls = rolls if box.face else points > 0
        else:
            label = f"{enough}{' or more' if enough < points.max() else ''} in {box.label}"
        return HopedHand(box, label, rolls, chance, float(last_rolls @ points), float(share))


def worth_naming(hands: list[HopedHand]) -> list[HopedHand]:
    """One or two, the likelier first. A long shot alone would make a good hold sound like a gamble."""

    def adds(hand: HopedHand, first: HopedHand) -> bool:
        steadies = first.chance < min(LONG_SHOT, hand.chance)
        return max(first.chance, hand.chance) < 1 and (steadies or hand.share >= SECOND_HAND * first.share)

    seconds = [hand for hand in hands[1:] if adds(hand, hands[0])]
    return sorted(hands[:1] + seconds[:1], key=lambda hand: -hand.chance)
