"""Who is winning. The player to move has the chance that the coach's best move gives them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from kismet_table.engine.coach.race import (
    highest_total,
    lowest_total,
    plays_to_win,
    position_of,
    rank_at_table,
    target_of,
)
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.player import Player
from kismet_table.engine.solver.endgame import CHANCE_DIGITS, Endgame
from kismet_table.engine.solver.forecast import Forecast, against, forecast
from kismet_table.engine.solver.ranking import RankedMove, rank
from kismet_table.engine.solver.solution import Solution

SLIM = 10**-CHANCE_DIGITS  # what is shown for a chance that rounds to nothing, and yet is one


@dataclass(frozen=True, slots=True)
class Prospect:
    player: int
    projected: float  # the final total, on average
    chance: float | None  # of winning, unless it is hidden; those who tie split it, so that they sum to one


def chances(solution: Solution, game: Game, best: int | None = None) -> tuple[Prospect, ...]:
    """One for each player, in their order. Only what is certain is 0 or 1.

    For someone who plays alone with a `best` total, it is the chance of beating that.
    """
    paid = _with_penalty_paid(solution, game)
    forecasts = {} if game.over else {each.id: _forecast(solution, paid, each) for each in paid.contenders}
    if game.over:
        winners = [player for player in game.winners if best is None or player.card.total > best]
        shares = {player.id: 1 / len(winners) for player in winners}
    elif len(game.contenders) == 1 and best is not None:
        shares = {game.current.id: _alone(solution, game, forecasts[game.current.id], best)}
    else:
        shares = _shared_out(solution, game, forecasts)

    def prospect(player: Player) -> Prospect:
        projected = forecasts[player.id].mean if player.id in forecasts else float(player.card.total)
        return Prospect(player.id, projected, shares.get(player.id, 0.0))

    return tuple(map(prospect, game.players))


def shown_chances(options: list[RankedMove]) -> list[float | None]:
    """For options that are ranked best first. They stay in that order, and only a certain one is 0 or 1."""

    def shown(place: int, option: RankedMove) -> float | None:
        if option.chance is None:
            return None
        alike = options[: place + 1] if option.chance == 1 else options[place:]
        return _unless_certain(option.chance, option.certain and all(each.certain for each in alike))

    return [shown(place, option) for place, option in enumerate(options)]


def _unless_certain(chance: float, certain: bool = False) -> float:
    return chance if certain else min(max(chance, SLIM), 1 - SLIM)


def _playing_to_win(solution: Solution, game: Game, best: int | None) -> float:
    if game.rolls:
        return shown_chances(rank_at_table(solution, game, best).options)[0] or 0.0
    endgame = Endgame(game.current.card, target_of(solution, game, game.current, best))
    return _unless_certain(*endgame.chance(lambda turn: float(turn.of_turn[0])))


def _alone(solution: Solution, game: Game, own: Forecast, best: int) -> float:
    if plays_to_win(game, best):
        return _playing_to_win(solution, game, best)
    if lowest_total(game, game.current) > best:
        return 1.0
    chance = float(1 - own.below(np.array(best + 1)))
    return _unless_certain(chance) if highest_total(game.current.card) > best else 0.0


def _shared_out(solution: Solution, game: Game, forecasts: Mapping[int, Forecast]) -> dict[int, float]:
    """Among those who can still win."""
    least = max(lowest_total(game, player) for player in game.contenders)
    weights = {}
    for player in game.contenders:
        if highest_total(player.card) >= least:
            own = forecasts[player.id]
            payoff = against([other for each, other in forecasts.items() if each != player.id])
            weights[player.id] = max(float(own.chances @ payoff(own.totals)), SLIM)
    mover = {}
    if plays_to_win(game, None):
        weights.pop(game.current.id, None)
        mover[game.current.id] = _playing_to_win(solution, game, None) if weights else 1.0
    left, weight = 1 - sum(mover.values()), sum(weights.values())
    return mover | {player: left * (own / weight) for player, own in weights.items()}


def _forecast(solution: Solution, game: Game, player: Player) -> Forecast:
    return forecast(solution, position_of(game) if game.rolls and player is game.current else player.card)


def _with_penalty_paid(solution: Solution, game: Game) -> Game:
    """A further Kismet that already lies on the table is as good as scored."""
    if game.penalty and (box := rank(solution, position_of(game)).options[0].box):
        return game.after(game.scoring(box))
    return game
