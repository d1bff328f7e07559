"""One person's points given away, game by game: how well they play, whatever their luck."""

from collections.abc import Sequence
from itertools import islice

import msgspec

from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.given_away import Seen, full_cards, given_away
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.storage.store import Store

GAMES_SHOWN = 60
COMPARED = 5  # games at each end of the chart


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
        (game, seat) for game, seat in full_cards(store) if person and game.results[seat].person == person.id
    )
    cards = list(islice(own, GAMES_SHOWN))
    figures = given_away(store, solver, cards)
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
