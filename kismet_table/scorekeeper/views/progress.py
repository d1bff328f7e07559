"""One person's points given away, game by game: how well they play, whatever their luck."""

from contextlib import suppress

import msgspec

from kismet_table.engine.coach.ledger import Ledger
from kismet_table.engine.solver.solution import Solution
from kismet_table.scorekeeper.errors import UnusableDatabase
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.storage import given_away
from kismet_table.scorekeeper.storage.store import Store

GAMES_SHOWN = 60
WORKED_OUT_AT_ONCE = 6  # games in one request, which is then answered within about half a second
COMPARED = 5  # games at each end of the chart


class GameGivenAway(msgspec.Struct, frozen=True):
    id: int
    started: str
    given_away: float
    hinted: bool  # with hints always on


class ProgressView(msgspec.Struct, frozen=True):
    games: list[GameGivenAway]  # oldest first
    pending: int  # the games that are still to be worked out: ask again
    summary: str


def progress_view(store: Store, solver: Solver, name: str) -> ProgressView:
    games: list[GameGivenAway] = []
    pending, allowance = 0, WORKED_OUT_AT_ONCE
    for card in reversed(given_away.latest_cards(store, name, GAMES_SHOWN)):
        points = card.given_away
        if points is None:
            solution = solver.solution(card.rules) if allowance else None
            if not isinstance(solution, Solution):
                allowance, pending = 0, pending + 1
                continue
            with suppress(UnusableDatabase):  # a damaged game spoils no other
                points = _worked_out(store, solution, card.game)[card.seat]
                allowance -= 1
        if points is not None:
            games.insert(
                0, GameGivenAway(card.game, card.started, round(points, 1), card.hints is Hints.ALWAYS)
            )
    return ProgressView(games, pending, _summary(games))


def _worked_out(store: Store, solution: Solution, game_id: int) -> list[float]:
    stored = store.stored(game_id)
    log = stored.opened().play.log
    best = store.history.solo_best(game_id, log.game)
    by_seat = [Ledger(solution, log, player.id, best).given_away for player in log.game.players]
    given_away.remember(store, stored, by_seat)
    return by_seat


def _summary(games: list[GameGivenAway]) -> str:
    """Games with hints always on would flatter, so they are left out of it."""
    own = [game.given_away for game in games if not game.hinted]
    count = min(COMPARED, len(own) // 2)
    if count < 2:
        return "After four games without hints always on, this will say how it is going."
    first, last = (round(sum(some) / count) for some in (own[:count], own[-count:]))
    if last < first:
        return f"Getting better: from about {first} given away in a game to about {last}."
    return f"About {last} given away in a game lately" + (f", and {first} at first." if last > first else ".")
