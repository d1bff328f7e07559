"""One person's points given away, game by game: how well they play, whatever their luck."""

import time
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum

import msgspec

from kismet_table.engine.coach.ledger import Ledger
from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.solution import Solution
from kismet_table.scorekeeper.errors import UnusableDatabase
from kismet_table.scorekeeper.seasons.standings import cards_of, played_out
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.storage.results import Summary
from kismet_table.scorekeeper.storage.store import Store

GAMES_SHOWN = 60
WORKING_SECONDS = 0.15  # in one request, which works on the latest games first
COMPARED = 5  # games at each end of the chart
UNSEEN_SHARE = 0.1  # of the holds, which even a good camera may miss


class Seen(StrEnum):
    """A choice that was not seen costs nothing, so only games in which as much was seen can be compared."""

    HOLDS = "holds"  # and boxes
    BOXES = "boxes"
    SOME = "some"
    NOTHING = "nothing"


class GameGivenAway(msgspec.Struct):
    id: int
    started: str
    given_away: float
    hinted: bool  # with hints always on, for any part of it
    seen: Seen
    compared: bool = False  # in the summary


class ProgressView(msgspec.Struct, frozen=True):
    games: list[GameGivenAway]  # oldest first
    pending: int  # the games that are still to be worked out: ask again
    summary: str


def progress_view(store: Store, solver: Solver, name: str) -> ProgressView:
    shown: list[tuple[GameGivenAway, Rules]] = []
    pending, deadline = 0, None
    for game, seat in _latest_seats(store, name):
        by_seat = store.history.note(game.id, dict[int, tuple[float, Seen]]) or {}
        if seat not in by_seat:
            has_time = deadline is None or time.monotonic() < deadline
            deadline = deadline or time.monotonic() + WORKING_SECONDS
            solution = solver.solution(game.rules) if has_time and not pending else None
            if not isinstance(solution, Solution):
                pending += 1
                continue
            with suppress(UnusableDatabase):  # a damaged game spoils no other
                by_seat[seat] = _worked_out(store, solution, game, seat)
                store.history.keep_note(game, by_seat)
        points, seen = by_seat.get(seat, (0.0, Seen.NOTHING))
        if seen is not Seen.NOTHING:
            hinted = game.results[seat].hinted
            shown.append((GameGivenAway(game.id, game.started, points, hinted, seen), game.rules))
    _mark_compared(shown)
    games = [game for game, _ in reversed(shown)]
    return ProgressView(games, pending, _summary([game for game in games if game.compared]))


def _latest_seats(store: Store, name: str) -> list[tuple[Summary, int]]:
    person, seats = store.people().called(name), []
    for game in reversed(store.history.summaries()):
        card = cards_of(game).get(person.id) if person else None
        if card and game.counts and played_out(game) and not game.paper:
            seats.append((game, game.results.index(card)))
        if len(seats) == GAMES_SHOWN:
            break
    return seats


def _worked_out(store: Store, solution: Solution, game: Summary, seat: int) -> tuple[float, Seen]:
    log = store.load(game.id).play.log
    ledger = Ledger(solution, log, log.game.players[seat].id, store.history.solo_best(game.id, log.game))
    holds = sum(choice.played.hold is not None for choice in ledger.choices)
    if ledger.written_turns:
        seen = Seen.SOME if ledger.choices else Seen.NOTHING
    elif ledger.unseen_holds <= UNSEEN_SHARE * (holds + ledger.unseen_holds):
        seen = Seen.HOLDS
    else:
        seen = Seen.SOME if holds else Seen.BOXES
    return round(ledger.given_away, 1), seen


def _mark_compared(latest_first: Sequence[tuple[GameGivenAway, Rules]]) -> None:
    """Those that were played without hints, and in the same way as the latest such game."""
    own = [(game, rules) for game, rules in latest_first if not game.hinted and game.seen is not Seen.SOME]
    for game, rules in own:
        game.compared = (game.seen, rules) == (own[0][0].seen, own[0][1])


def _summary(games: list[GameGivenAway]) -> str:
    count = min(COMPARED, len(games) // 2)
    if count < 2:
        return (
            "After four games played in the same way, without hints always on, this will say how it is going."
        )
    first, last = (
        round(sum(game.given_away for game in end) / count) for end in (games[:count], games[-count:])
    )
    where = "in a game" if games[0].seen is Seen.HOLDS else "in a game's choices of box"
    if last < first:
        return f"Getting better: from about {first} given away {where} to about {last}."
    return f"About {last} given away {where} lately" + (f", and {first} at first." if last > first else ".")
