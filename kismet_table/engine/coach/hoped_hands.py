"""What a hold is going for, and its exact odds when the rest of the turn follows the advice."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kismet_table.engine.coach.wording import hand_name
from kismet_table.engine.game.boxes import BASIC_BOXES, Box
from kismet_table.engine.solver.holds import Floats
from kismet_table.engine.solver.ranking import Ranking

MOST_HANDS = 3
SECOND_HAND = 0.6  # a second hand is mentioned if it counts for this much of the first
LONG_SHOT = 0.1
NOISE = 1e-12  # a difference this small is rounding
DIGITS = 9  # of a chance, so that equal ones are equal and a certain one is 1


@dataclass(frozen=True, slots=True, eq=False)
class HopedHand:
    box: Box
    label: str  # "a Flush", "four or more 5s", "26 or more in Yarborough"
    rolls: NDArray[np.bool]  # those that make it
    chance: float  # that the turn ends with such dice
    average: float  # the points that the turn's last dice would score in the box
    share: float  # of all that the hold stands to gain


def chance_of(rolls: NDArray[np.bool], last_rolls: Floats) -> float:
    return round(float(last_rolls @ rolls), DIGITS)


def hoped_hands(ranking: Ranking, last_rolls: Floats) -> list[list[HopedHand]]:
    """For each move of `last_rolls`, which is [move, roll], the most telling first.

    A box counts by how far and how often it ends above the average.
    """
    plan, space, boxes = ranking.plan, ranking.plan.space, ranking.position.card.rules.boxes
    fills = space.fill_of[space.joker[plan.states.kismet[0]]]  # [box, roll]
    scored = (fills == plan.fills.T) & (space.points[fills] > 0)
    worth = plan.of_stopping[:, 0].astype(float)
    upside = last_rolls * np.maximum(worth - (last_rolls @ worth)[:, None], 0)
    upside = np.where(upside.sum(axis=1, keepdims=True) < NOISE, last_rolls, upside)  # all endings are alike
    shares = upside @ scored.T / upside.sum(axis=1, keepdims=True)

    # From here on, arrays are [move, hand] or [move, hand, roll].
    places = np.argsort(-shares, kind="stable")[:, :MOST_HANDS]
    points = space.points[fills][places]
    # The fewest points that make a good ending. For the average, any hand that is made will do.
    enough = points.min(axis=2, where=scored[places] & (upside > 0)[:, None], initial=points.max())
    if ranking.options[0].chance == ranking.options[-1].chance:
        enough[places >= len(BASIC_BOXES)] = 1
    good = points >= enough[..., None]
    chances, made, averages = (
        np.einsum("mhr,mr->mh", each, last_rolls) for each in (good, points > 0, points)
    )

    def hand(move: int, rank: int) -> HopedHand:
        box, least, rolls = boxes[places[move, rank]], int(enough[move, rank]), good[move, rank]
        if box.face:
            label = hand_name(box, least // box.face)
        elif made[move, rank] - chances[move, rank] < NOISE:
            label, rolls = hand_name(box, 0), points[move, rank] > 0
        else:
            label = f"{least}{' or more' if least < points[move, rank].max() else ''} in {box.label}"
        chance, share = round(float(chances[move, rank]), DIGITS), float(shares[move, places[move, rank]])
        return HopedHand(box, label, rolls, chance, float(averages[move, rank]), share)

    return [
        [hand(move, rank) for rank, place in enumerate(own) if shares[move, place] > 0]
        for move, own in enumerate(places.tolist())
    ]


def worth_naming(hands: list[HopedHand]) -> list[HopedHand]:
    """One or two, the likelier first. A long shot alone would make a good hold sound like a gamble."""

    def adds(hand: HopedHand, first: HopedHand) -> bool:
        steadies = first.chance < min(LONG_SHOT, hand.chance)
        return max(first.chance, hand.chance) < 1 and (steadies or hand.share >= SECOND_HAND * first.share)

    seconds = [hand for hand in hands[1:] if adds(hand, hands[0])]
    return sorted(hands[:1] + seconds[:1], key=lambda hand: -hand.chance)
