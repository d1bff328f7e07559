"""One person's points given away, game by game: how well they play, whatever their luck."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

import msgspec

from kismet_table.engine.coach.ledger import Ledger
from kismet_table.engine.game.rules import Rules
from kismet_table.engine.solver.solution import Solution
from kismet_table.scorekeeper.errors import NotFound, UnusableDatabase
from kismet_table.scorekeeper.seasons.standings import played_out
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.storage.results import Summary
from kismet_table.scorekeeper.storage.store import Store

GAMES_SHOWN = 60
COMPARED = 5  # games at each end of the chart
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
    """It takes a replay to work out, so a game's note holds one for each seat."""

    points: float
    seen: Seen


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
    person = store.people().called(name)
    own = (
        (game, seat) for game, seat in _full_cards(store) if person and game.results[seat].person == person.id
    )
    cards = list(islice(own, GAMES_SHOWN))
    figures = _given_away(store, solver, cards)
    shown = [
        (GameGivenAway(game.id, game.started, each.points, game.results[seat].hinted, each.seen), game.rules)
        for (game, seat), each in zip(cards, figures, strict=True)
        if each and each.seen is not Seen.NOTHING
    ]
    _mark_compared(shown)
    games = [game for game, _ in reversed(shown)]
    return ProgressView(games, figures.count(None), _summary([game for game in games if game.compared]))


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
    where = "a game" if games[0].seen is Seen.HOLDS else "a game in choosing boxes"
    if last < first:
        return f"Getting better: about {last} points {where}, down from {first}."
    return f"About {last} points {where} lately" + (f", and {first} at first." if last > first else ".")


def _full_cards(store: Store) -> Iterator[tuple[Summary, int]]:
    """The games and seats that count in people's averages and were played here, latest first."""
    for game in reversed(store.history.summaries()):
        if not game.paper and game.counts and played_out(game):
            seats = enumerate(game.results)
            yield from ((game, seat) for seat, each in seats if each.person and not (each.left or each.twin))


def _given_away(store: Store, solver: Solver, cards: list[tuple[Summary, int]]) -> list[GivenAway | None]:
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
    cards = list(islice(_full_cards(store), SEATS_AHEAD))
    usual = [(game, seat) for game, seat in cards if game.house_rules == cards[0][0].house_rules]
    return None not in _given_away(store, solver, usual)


def _worked_out(store: Store, solution: Solution, game: Summary, seat: int) -> GivenAway:
    with suppress(NotFound, UnusableDatabase):  # a damaged game spoils no other
        saved = store.load(game.id)
        ledger = Ledger(solution, saved.play.log, saved.play.game.players[seat].id, saved.best)
        return GivenAway(round(ledger.given_away, 1), _seen(ledger))
    return GivenAway(0.0, Seen.NOTHING)


def _seen(ledger: Ledger) -> Seen:
    holds = sum(choice.played.hold is not None for choice in ledger.choices)
    if ledger.written_turns:
        return Seen.SOME if ledger.choices else Seen.NOTHING
    if ledger.unseen_holds <= UNSEEN_SHARE * (holds + ledger.unseen_holds):
        return Seen.HOLDS
    return Seen.SOME if holds else Seen.BOXES
