"""Every saved game as CSV or JSON, a piece at a time, so that memory does not grow with the history."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator

import msgspec

from kismet_table.engine.game.boxes import Box
from kismet_table.scorekeeper.storage.history import Result, Summary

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
    "virtual",
    "demo",
    "early",
    "computer",
)

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads Zoë as ZoÃ«

# A spreadsheet takes =1+1 for a formula, 007 for a number, TRUE for a truth and June 2 for a date.
WORDS_WITH_A_VALUE = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\d\W]*", re.IGNORECASE
)
TEXT_OPENERS = ("L", "So")  # Unicode's categories of letters and of emoji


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
    """Where the list separator is a semicolon, one inside a name begins a cell of its own."""
    return ";".join(cell if _stays_text(cell.strip()) else f"'{cell}" for cell in name.split(";"))


def _stays_text(cell: str) -> bool:
    opens_as_text = not cell or unicodedata.category(cell[0]).startswith(TEXT_OPENERS)
    return opens_as_text and not WORDS_WITH_A_VALUE.fullmatch(cell)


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
    kind = (int(game.virtual), int(game.demo), int(game.early), result.computer)
    return (*about, _as_text(result.name), *outcome, *(result.boxes.get(box) for box in Box), *kind)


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
        "demo": game.demo,
        "over": game.over,
        "early": game.early,
        "players": msgspec.to_builtins(game.results),
    }
