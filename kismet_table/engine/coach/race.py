"""The end of a game: what a player has to beat, and the moves ranked for that in their last turns."""

from dataclasses import replace

import msgspec
import numpy as np

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.player import Player
from kismet_table.engine.game.rules import HouseRule
from kismet_table.engine.solver.endgame import Target, above, overtaking
from kismet_table.engine.solver.forecast import against, forecast
from kismet_table.engine.solver.holds import Floats, Indexes
from kismet_table.engine.solver.ranking import Position, Ranking, best_first, rank
from kismet_table.engine.solver.solution import Solution

LAST_TURNS = 2


class Needs(msgspec.Struct, frozen=True):
    """The fewest points in a player's last box that pass the total to beat, and those that equal it."""

    win: int | None
    tie: int | None
    text: str


def position_of(game: Game) -> Position:
    return Position(game.current.card, game.faces, game.roll)


def plays_to_win(game: Game, best: int | None) -> bool:
    """`best` is the total to beat for someone who plays alone."""
    has_rival = len(game.contenders) > 1 or best is not None
    return has_rival and not game.over and len(game.current.card.open_boxes) <= LAST_TURNS


def rank_at_table(solution: Solution, game: Game, best: int | None) -> Ranking:
    """For the best average, and in a player's last turns for the best chance to win."""
    position = position_of(game)
    if not plays_to_win(game, best):
        return rank(solution, position)
    ranking = rank(solution, position, target_of(solution, game, game.current, best))
    if not game.penalty:
        return ranking
    # Whichever box takes these dice, the rivals lose a turn; throwing again lets them off.
    penalized = game.after(game.scoring(position.card.fillable[0]))
    scoring = rank(solution, position, target_of(solution, penalized, game.current, best))
    boxes = [option for option in scoring.options if option.box]
    holds = [option for option in ranking.options if not option.box]
    return replace(ranking, options=best_first(boxes + holds))


def target_of(solution: Solution, game: Game, player: Player, best: int | None) -> Target:
    """Rivals play for their averages, but one who has the last word plays for the total that they see."""
    rivals = _rivals(game, player)
    if not rivals and best is not None:
        return above(best)
    is_last_turn = len(player.card.open_boxes) == 1
    chasers = [rival for rival in rivals if is_last_turn and len(rival.card.open_boxes) == 1]
    against_the_rest = against([forecast(solution, rival.card) for rival in rivals if rival not in chasers])

    def payoff(totals: Indexes) -> Floats:
        shares = [against_the_rest(totals), *(1 - overtaking(rival.card, totals) for rival in chasers)]
        share: Floats = np.prod(shares, axis=0).clip(0, 1)
        return share

    # A penalty may yet take the next turn away, and with it the five points that Yarborough is sure of.
    at_risk = not is_last_turn and Box.YARBOROUGH in player.card.open_boxes and _may_lose_turn(game, player)
    safe = max(highest_total(rival.card) for rival in rivals) + 1 + DICE * at_risk
    return Target(payoff, max(lowest_total(game, rival) for rival in rivals), safe)


def highest_total(card: Card) -> int:
    for box in card.open_boxes:
        card = card.written(box, card.rules.possible_points(box)[-1])
    return card.total


def lowest_total(game: Game, player: Player) -> int:
    """Only Yarborough is sure to score."""
    is_sure = Box.YARBOROUGH in player.card.open_boxes and not _may_lose_turn(game, player)
    return player.card.total + DICE * is_sure


def needs(game: Game, best: int | None) -> Needs | None:
    """None before a player's last turn, and with nothing to beat."""
    player = game.current
    if not plays_to_win(game, best) or len(player.card.open_boxes) > 1:
        return None
    card, rivals = player.card, _rivals(game, player)
    (box,) = card.open_boxes
    to_beat = max((rival.card.total for rival in rivals), default=best or 0)
    totals = {points: card.written(box, points).total for points in card.rules.possible_points(box)}
    win = next((points for points, total in totals.items() if total > to_beat), None)
    tie = next((points for points, total in totals.items() if total == to_beat), None)
    if win == 0:
        return Needs(win, tie, "Ahead already")
    goal = "to lead" if any(rival.has_turns for rival in rivals) else "to win" if rivals else "for a new best"
    needed = [f"{points} {words}" for points, words in ((win, goal), (tie, "to tie")) if points]
    return Needs(win, tie, ", ".join(needed) or ("Level already" if tie == 0 else "Playing for points"))


def _rivals(game: Game, player: Player) -> list[Player]:
    return [rival for rival in game.contenders if rival.id != player.id]


def _may_lose_turn(game: Game, player: Player) -> bool:
    def may_penalize(card: Card) -> bool:
        turns = len(card.open_boxes)
        return turns > 0 if card.kismet_scored else turns > 1 and Box.KISMET in card.open_boxes

    has_penalty = HouseRule.NO_PENALTY not in game.rules
    return has_penalty and any(may_penalize(rival.card) for rival in _rivals(game, player))
