"""Advice at the table: for the best average, and in a player's last turns for the best chance to win."""

from dataclasses import replace

from kismet_table.engine.coach.chances import against, position_of
from kismet_table.engine.coach.reasons import Advice, put_into_words
from kismet_table.engine.game.game import Game
from kismet_table.engine.solver.endgame import Payoff, above
from kismet_table.engine.solver.forecast import forecast
from kismet_table.engine.solver.ranking import Ranking, best_first, rank
from kismet_table.engine.solver.solution import Solution

LAST_TURNS = 2


def coach(solution: Solution, game: Game, best: int | None = None) -> Advice | None:
    """None before a roll. `best` is the total to beat for someone who plays alone."""
    if not game.rolls:
        return None
    goal = "win" if len(game.contenders) > 1 else f"beat your best of {best}"
    return put_into_words(rank_at_table(solution, game, best), goal)


def plays_to_win(game: Game, best: int | None) -> bool:
    """Such advice takes longer, since it needs every rival's forecast."""
    has_rival = len(game.contenders) > 1 or best is not None
    return has_rival and len(game.current.card.open_boxes) <= LAST_TURNS


def rank_at_table(solution: Solution, game: Game, best: int | None) -> Ranking:
    position = position_of(game)
    if not plays_to_win(game, best):
        return rank(solution, position)
    if len(game.contenders) == 1 and best is not None:
        return rank(solution, position, above(best))
    ranking = rank(solution, position, _payoff(solution, game, game.current.id))
    if not game.penalty:
        return ranking
    # Whichever box takes these dice, the rivals lose a turn; throwing again lets them off.
    penalized = game.after(game.scoring(position.card.fillable[0]))
    scoring = rank(solution, position, _payoff(solution, penalized, game.current.id))
    boxes = [option for option in scoring.options if option.box]
    holds = [option for option in ranking.options if not option.box]
    return replace(ranking, options=best_first(boxes + holds))


def _payoff(solution: Solution, game: Game, player_id: int) -> Payoff:
    return against([forecast(solution, rival.card) for rival in game.contenders if rival.id != player_id])
