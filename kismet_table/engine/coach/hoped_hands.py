"""What a hold is going for, and its exact odds when the rest of the turn follows the advice."""

from dataclasses import dataclass

import numpy as np

from kismet_table.engine.coach.wording import hand_name
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import Faces
from kismet_table.engine.solver.holds import HOLD_INDEX, Floats, outcomes
from kismet_table.engine.solver.lookahead import EVERY_ROLL
from kismet_table.engine.solver.ranking import Ranking

MOST_AIMS = 3
NOISE = 1e-12  # a difference this small is rounding


@dataclass(frozen=True, slots=True)
class Aim:
    box: Box
    label: str  # "a Flush", "four or more 5s"
    chance: float  # that the turn ends with such dice
    average: float  # the points that the turn's last dice would score in the box
    share: float  # of all that the hold stands to gain


def aims_by_hold(ranking: Ranking) -> dict[Faces, list[Aim]]:
    """For each hold, the boxes in which the turn may end well, the most telling first."""
    position, plan = ranking.position, ranking.plan
    holds = position.holds
    endings = outcomes()[[HOLD_INDEX[hold] for hold in holds]].T
    if holds:
        endings = plan.last_rolls(position.roll + 1, endings, np.zeros(len(holds), np.intp))
    turn = _TurnEnd(ranking)
    return {hold: turn.aims(chances) for hold, chances in zip(holds, endings.T, strict=True)}


class _TurnEnd:
    """What each roll would come to if it ended the turn."""

    def __init__(self, ranking: Ranking) -> None:
        plan, space = ranking.plan, ranking.plan.space
        self._boxes = ranking.position.card.rules.boxes
        fills = space.fill_of[space.joker[plan.states.kismet[0]]]
        self._points = space.points[fills]  # [box, roll]
        self._scored = (fills == plan.best_fills(EVERY_ROLL, plan.columns).T) & (self._points > 0)
        self._worth = plan.of_stopping[:, 0].astype(float)

    def aims(self, chances: Floats) -> list[Aim]:
        """A box counts by how far its endings are above the average ending, and how often."""
        upside = chances * np.maximum(self._worth - chances @ self._worth, 0)
        if upside.sum() < NOISE:  # every ending is worth the same
            upside = chances
        shares = self._scored @ upside / upside.sum()
        places = np.argsort(-shares, kind="stable")[:MOST_AIMS]
        return [self._aim(place, chances, upside, shares[place]) for place in places if shares[place] > 0]

    def _aim(self, place: int, chances: Floats, upside: Floats, share: float) -> Aim:
        box, points = self._boxes[place], self._points[place]
        # In a Basic box, the aim is the fewest dice that make a good ending.
        enough = int(points[self._scored[place] & (upside > 0)].min()) if box.face else 1
        chance = round(float(chances @ (points >= enough)), 9)
        label = hand_name(box, enough // box.face if box.face else 0)
        return Aim(box, label, chance, float(chances @ points), float(share))
