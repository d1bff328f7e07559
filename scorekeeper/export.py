"""Every saved game as CSV or JSON, a piece at a time, so that memory does not grow with the history."""

import csv
import io
import json
from collections.abc import Iterable, Iterator

from engine.boxes import Box
from scorekeeper.history import Result, Summary

EXPORT_FORMAT = 1

COLUMNS = (
    "game",
    "started",
    "rules",
    "over",
    "player",
    "total",
    "won",
    "bonus",
    "kismets",
    "edited",
    "left",
    *Box,
)

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads Zoë as ZoÃ«


def as_csv(games: Iterable[Summary]) -> Iterator[str]:
    """One row for each player of each game. An open box is an empty cell."""
    yield BYTE_ORDER_MARK + _lines([COLUMNS])
    for game in games:
        yield _lines(_row(game, result) for result in game.results)


def as_json(games: Iterable[Summary]) -> Iterator[str]:
    yield f'{{"format": {EXPORT_FORMAT}, "games": ['
    for number, game in enumerate(games):
        yield ("," if number else "") + "\n" + json.dumps(_game(game), ensure_ascii=False)
    yield "\n]}\n"


def _as_text(name: str) -> str:
    """A spreadsheet takes =1+1 for a formula, 007 for a number and TRUE for a truth, unless ' leads."""
    looks_like_a_word = name[0].isalpha() and name.lower() not in ("true", "false")
    # Where the list separator is a semicolon, one inside a name would begin a cell of its own.
    return (name if looks_like_a_word else f"'{name}").replace(";", ";'")


def _row(game: Summary, result: Result) -> tuple[object, ...]:
    about = (game.id, game.started, " ".join(game.rules.ids), int(game.over))
    outcome = (
        result.total,
        int(result.won),
        result.bonus,
        result.kismets,
        int(result.edited),
        int(result.left),
    )
    return (*about, _as_text(result.name), *outcome, *(result.boxes.get(box) for box in Box))


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _game(game: Summary) -> dict[str, object]:
    return {
        "id": game.id,
        "started": game.started,
        "rules": game.rules.ids,
        "virtual": game.virtual,
        "over": game.over,
        "players": [result._asdict() for result in game.results],
    }
