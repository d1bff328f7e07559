"""How the turn may end after each move, and the exact parts of what the move is worth."""

from dataclasses import dataclass

import msgspec
import numpy as np

from kismet_table.engine.solver.holds import HOLD_INDEX, Floats, outcomes
from kismet_table.engine.solver.lookahead import Lookahead, sum_by_row
from kismet_table.engine.solver.ranking import RankedMove, Ranking
from kismet_table.engine.solver.sections import Fill
from kismet_table.engine.solver.solution import Solution


class Parts(msgspec.Struct, frozen=True):
    """With the boxes that are filled, these make a move's expected total."""

    now: float  # this turn's box
    bonus: float  # at the end of the game, with what is earned already
    later: float  # the other open boxes


@dataclass(frozen=True, slots=True, eq=False)
class Outlook:
    option: RankedMove
    parts: Parts
    last_rolls: Floats  # [roll] is the chance that the turn ends with those dice, if it follows the advice
    # Like the parts, these are of play for the best average.
    filled: Floats  # [box] is the chance that this turn fills it
    later: Floats  # [box] is the share of `parts.later` that comes from the turns which fill it


def outlooks(solution: Solution, ranking: Ranking) -> list[Outlook]:
    """One for each option, in their order."""
    card, plan, space = ranking.position.card, ranking.for_points, solution.space
    last_rolls = _last_rolls(ranking, plan)
    best_fills = plan.fills.repeat(len(ranking.options), axis=1)
    for column, option in enumerate(ranking.options):
        if option.box:
            best_fills[:, column] = space.fill_index[Fill(option.box, option.points or 0)]
    chances = sum_by_row(best_fills, last_rolls, len(space.fills)).T  # [option, fill]

    following, gains = space.after(plan.states, np.arange(len(space.fills)))
    bonus = card.bonus + gains - space.points + solution.bonus_to_come[following]
    later = np.maximum(solution.to_come[following] - solution.bonus_to_come[following], 0)
    in_box = np.eye(len(card.rules.boxes))[space.box_of]  # [fill, box]

    all_parts = map(Parts, *((chances @ each).tolist() for each in (space.points, bonus, later)))
    advised = last_rolls if ranking.plan is plan else _last_rolls(ranking, ranking.plan)
    return list(
        map(Outlook, ranking.options, all_parts, advised.T, chances @ in_box, (chances * later) @ in_box)
    )


def _last_rolls(ranking: Ranking, plan: Lookahead) -> Floats:
    """[roll, option]. Filling a box keeps all five dice."""
    position = ranking.position
    shown = tuple(sorted(position.faces))
    holds = [HOLD_INDEX[shown if option.hold is None else option.hold] for option in ranking.options]
    thrown = outcomes()[holds].T
    played_on = plan.last_rolls(position.roll + 1, thrown, np.zeros(len(holds), np.intp))
    return np.where([option.hold is None for option in ranking.options], thrown, played_on)
