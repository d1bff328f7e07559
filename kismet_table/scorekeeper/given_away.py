"""The points that each person gave away in a game. They take a replay to work out, so they are kept."""

import time
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from kismet_table.engine.coach.ledger import Ledger
from kismet_table.engine.solver.solution import Solution
from kismet_table.scorekeeper.errors import NotFound, UnusableDatabase
from kismet_table.scorekeeper.seasons.standings import played_out
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.storage.results import Summary
from kismet_table.scorekeeper.storage.store import Store

WORKING_SECONDS = 0.1  # at a time
SEATS_AHEAD = 480  # eight people's charts
UNSEEN_SHARE = 0.1  # of the holds, which even a good camera may miss


class Seen(StrEnum):
    """A choice that was not seen costs nothing, so only games in which as much was seen can be compared."""

    HOLDS = "holds"  # and boxes
    BOXES = "boxes"
    SOME = "some"
    NOTHING = "nothing"


class GivenAway(NamedTuple):
    """A game's note holds these, by seat."""

    points: float
    seen: Seen


def full_cards(store: Store) -> Iterator[tuple[Summary, int]]:
    """The games and seats that count in people's averages and were played here, latest first."""
    for game in reversed(store.history.summaries()):
        if not game.paper and game.counts and played_out(game):
            seats = enumerate(game.results)
            yield from ((game, seat) for seat, each in seats if each.person and not (each.left or each.twin))


def given_away(store: Store, solver: Solver, cards: list[tuple[Summary, int]]) -> list[GivenAway | None]:
    """None for those that there was no time for, or whose rules are still being solved: ask again."""
    found: list[GivenAway | None] = []
    deadline, has_time = None, True
    for game, seat in cards:
        by_seat = store.history.note(game.id, dict[int, GivenAway]) or {}
        if seat not in by_seat and has_time:
            deadline = deadline or time.monotonic() + WORKING_SECONDS
            if isinstance(solution := solver.solution(game.rules), Solution):
                by_seat[seat] = _worked_out(store, solution, game, seat)
                store.history.keep_note(game, by_seat)
            has_time = seat in by_seat and time.monotonic() < deadline
        found.append(by_seat.get(seat))
    return found


def work_ahead(store: Store, solver: Solver) -> bool:
    """A little of what the charts will need, under the family's latest rules. True once nothing is left."""
    cards = list(islice(full_cards(store), SEATS_AHEAD))
    usual = [(game, seat) for game, seat in cards if game.house_rules == cards[0][0].house_rules]
    return None not in given_away(store, solver, usual)


def _worked_out(store: Store, solution: Solution, game: Summary, seat: int) -> GivenAway:
    with suppress(NotFound, UnusableDatabase):  # a damaged game spoils no other
        log = store.load(game.id).play.log
        ledger = Ledger(solution, log, log.game.players[seat].id, store.history.solo_best(game.id, log.game))
        return GivenAway(round(ledger.given_away, 1), _seen(ledger))
    return GivenAway(0.0, Seen.NOTHING)


def _seen(ledger: Ledger) -> Seen:
    holds = sum(choice.played.hold is not None for choice in ledger.choices)
    if ledger.written_turns:
        return Seen.SOME if ledger.choices else Seen.NOTHING
    if ledger.unseen_holds <= UNSEEN_SHARE * (holds + ledger.unseen_holds):
        return Seen.HOLDS
    return Seen.SOME if holds else Seen.BOXES
