"""How a computer plays at each strength, and the dice that it throws."""

import random

import numpy as np

from kismet_table.engine.coach.race import rank_at_table
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import DICE, FACES, Faces
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.moves import Strength
from kismet_table.engine.solver.holds import HOLDS, roll_index
from kismet_table.engine.solver.lookahead import Lookahead
from kismet_table.engine.solver.sections import NOWHERE
from kismet_table.engine.solver.solution import Solution
from kismet_table.engine.solver.states import States, StateSpace, state_space

KISMET_FEVER = 1000  # the points that a Kismet seems to be worth, to a player who loves one


def choose(game: Game, solution: Solution | None) -> Box | Faces | None:
    """The box to fill or the dice to keep. None where the perfect player has no solution yet."""
    card, strength = game.current.card, game.current.computer
    if strength is Strength.PERFECT:
        return rank_at_table(solution, game, None).options[0].move if solution else None
    space = state_space(game.rules)
    plan = short_sighted(space, space.state_of(card), chases_kismet=strength is Strength.EASY)
    roll = np.array([roll_index(game.faces)])
    hold = HOLDS[int(plan.best_holds(game.roll, roll, plan.columns)[0])] if game.can_roll else game.faces
    if len(hold) < DICE:
        return hold
    return space.fills[int(plan.best_fills(roll, plan.columns)[0])].box


def short_sighted(space: StateSpace, states: States, chases_kismet: bool = False) -> Lookahead:
    """For the most points in this turn, with no thought for the bonus or for the boxes that are left."""
    following, _ = space.after(states, np.arange(len(space.fills))[:, None])
    legal = (following.basic != NOWHERE) & (following.kismet != NOWHERE)
    lure = [
        KISMET_FEVER * (chases_kismet and fill.box is Box.KISMET and fill.points > 0) for fill in space.fills
    ]
    return Lookahead(
        space, states, np.where(legal, (space.points + lure)[:, None], -np.inf).astype(np.float32)
    )


def thrown(seed: int | None, game: Game) -> Faces:
    """What each of the five dice shows if it is thrown next.

    They follow from the seed, the turn and the roll alone, so a turn that is played again gets the same dice.
    """
    player = game.current
    turn = len(player.card.boxes) - len(player.zeroed)
    return tuple(random.Random(f"{seed} {player.id} {turn} {game.roll}").choices(FACES, k=DICE))
