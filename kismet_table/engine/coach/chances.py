"""Who is winning. Assumes that everyone plays on for their best average, and that no penalty is to come."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kismet_table.engine.game.game import Game, Player
from kismet_table.engine.game.moves import MAX_PLAYERS
from kismet_table.engine.solver.endgame import Payoff
from kismet_table.engine.solver.forecast import Forecast, forecast
from kismet_table.engine.solver.holds import Floats, Indexes
from kismet_table.engine.solver.ranking import Position, rank
from kismet_table.engine.solver.solution import Solution


@dataclass(frozen=True, slots=True)
class Prospect:
    player: int
    projected: float  # the final total, on average
    chance: float  # of winning; those who tie split it, so that the chances sum to one


def chances(solution: Solution, game: Game) -> tuple[Prospect, ...]:
    """One for each player, in their order."""
    game = _with_penalty_paid(solution, game)
    forecasts = {player.id: _forecast(solution, game, player) for player in game.contenders}

    def prospect(player: Player) -> Prospect:
        if player.left:
            return Prospect(player.id, float(player.card.total), 0.0)
        own = forecasts[player.id]
        payoff = against([other for each, other in forecasts.items() if each != player.id])
        return Prospect(player.id, own.mean, min(float(own.chances @ payoff(own.totals)), 1.0))

    return tuple(map(prospect, game.players))


def chance_to_beat(solution: Solution, game: Game, total: int) -> float:
    """That the player whose turn it is ends above this total."""
    return float(1 - _forecast(solution, game, game.current).below(np.array(total + 1)))


def against(rivals: Sequence[Forecast]) -> Payoff:
    """The share of the win that each total earns.

    Splitting a tie is the same as drawing lots for it, so this averages over the player's lot
    the chance that every rival is lower, or level with a worse lot. That is a polynomial in the lot,
    which a few Gauss-Legendre points average exactly.
    """
    points, weights = np.polynomial.legendre.leggauss(MAX_PLAYERS // 2)
    lots = (points[:, None] + 1) / 2

    def payoff(totals: Indexes) -> Floats:
        ahead = np.ones((len(lots), len(totals)))
        for rival in rivals:
            lower = rival.below(totals)
            ahead *= lower + lots * (rival.below(totals + 1) - lower)
        share: Floats = np.average(ahead, axis=0, weights=weights)
        return share

    return payoff


def position_of(game: Game) -> Position:
    return Position(game.current.card, game.faces, game.roll)


def _forecast(solution: Solution, game: Game, player: Player) -> Forecast:
    return forecast(solution, position_of(game) if game.rolls and player is game.current else player.card)


def _with_penalty_paid(solution: Solution, game: Game) -> Game:
    """A further Kismet that already lies on the table is as good as scored."""
    if game.penalty and (box := rank(solution, position_of(game)).options[0].box):
        return game.after(game.scoring(box))
    return game
