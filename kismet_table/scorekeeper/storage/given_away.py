"""The points that each person gave away in each game. They take a replay to work out, so they are kept."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.errors import NotSaved
from kismet_table.scorekeeper.players import Hints, person_called
from kismet_table.scorekeeper.storage.history import COUNTED, hints_of
from kismet_table.scorekeeper.storage.saved import StoredGame
from kismet_table.scorekeeper.storage.store import Store


@dataclass(frozen=True, slots=True)
class FullCard:
    game: int
    seat: int
    started: str
    rules: Rules
    hints: Hints
    given_away: float | None  # until it is worked out, and again after any change to the game


def latest_cards(store: Store, name: str, count: int) -> list[FullCard]:
    """Those that count in this person's average, oldest first."""
    query = (
        f"SELECT * FROM ({COUNTED}) WHERE NOT early AND person = ? ORDER BY started DESC, game DESC LIMIT ?"
    )
    with store.history.reading_people() as reader:
        rows = reader.execute(query, (person_called(name), count)).fetchall()
    return [
        FullCard(
            row["game"],
            row["seat"],
            row["started"],
            Rules.parse(row["house_rules"]),
            hints_of(row),
            row["given_away"] if isinstance(row["given_away"], float) else None,
        )
        for row in reversed(rows)
    ]


def remember(store: Store, game: StoredGame, by_seat: Sequence[float]) -> None:
    """Unless the game was mended meanwhile. A full disk costs only the time to work them out again."""
    with suppress(NotSaved), store.database.writing() as writer:
        if StoredGame.load(writer, game.id).moves == game.moves:
            rows = [(points, game.id, seat) for seat, points in enumerate(by_seat)]
            writer.executemany("UPDATE results SET given_away = ? WHERE game = ? AND seat = ?", rows)
