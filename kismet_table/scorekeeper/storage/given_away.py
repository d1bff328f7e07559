"""The points that each person gave away in each game. They take a replay to work out, so they are kept."""

from collections.abc import Sequence
from typing import NamedTuple

from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.storage.saved import StoredGame
from kismet_table.scorekeeper.storage.store import Store


class FullCard(NamedTuple):
    game: int
    seat: int
    started: str
    rules: Rules
    hints: Hints | None
    given_away: float | None  # until it is worked out, and again after any change to the game


def latest_cards(store: Store, name: str, count: int) -> list[FullCard]:
    """Those that count in this person's average, oldest first."""
    person = store.people().called(name)
    seats = [
        (game, seat, result.hints)
        for game in store.history.summaries()
        for seat, result in enumerate(game.results)
        if person and result.person == person.id and not (result.left or result.twin)
        if game.counts and not (game.early or game.paper)
    ]
    notes = ((*each, store.history.note(each[0].id, list[float])) for each in seats[-count:])
    return [
        FullCard(game.id, seat, game.started, game.rules, hints, note[seat] if note else None)
        for game, seat, hints, note in notes
    ]


def remember(store: Store, game: StoredGame, by_seat: Sequence[float]) -> None:
    store.history.keep_note(store.history.summary(game.id), by_seat)
