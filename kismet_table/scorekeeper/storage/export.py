"""Every saved game as CSV or JSON, a piece at a time, so that memory does not grow with the history."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol

from kismet_table.engine.game.boxes import Box
from kismet_table.scorekeeper.storage.results import SeatResult, Summary

EXPORT_FORMAT = 1
GAMES_IN_A_PIECE = 250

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
    "paper",
    "rethrown",
)

PLAYER_KEYS = ("name", "boxes", "bonus", "total", "kismets", "edited", "left", "won", "computer")

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads Zoë as ZoÃ«

# A spreadsheet takes =1+1 for a formula, 007 for a number, TRUE for a truth and June 2 for a date.
WORDS_WITH_A_VALUE = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\d\W]*", re.IGNORECASE
)
TEXT_OPENERS = ("L", "So")  # Unicode's categories of letters and of emoji


def separator_for(language: str | None) -> str:
    """Excel splits at semicolons where the comma is the decimal mark, and in Switzerland."""
    try:
        locale = Locale.parse((language or "en").replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return separator_for(language.rpartition("-")[0]) if language else ","
    return ";" if get_decimal_symbol(locale) == "," or locale.territory in ("CH", "LI") else ","


def as_csv(games: Iterable[Summary], separator: str = ",") -> Iterator[str]:
    """One row for each player of each game. An open box is an empty cell."""
    yield BYTE_ORDER_MARK + _lines([COLUMNS], separator)
    for some in _batches(games):
        yield _lines((_row(game, result, separator) for game in some for result in game.results), separator)


def as_json(games: Iterable[Summary]) -> Iterator[str]:
    yield f'{{"format": {EXPORT_FORMAT}, "games": ['
    for number, some in enumerate(_batches(games)):
        yield ",".join(
            [""] * bool(number) + ["\n" + json.dumps(_game(game), ensure_ascii=False) for game in some]
        )
    yield "\n]}\n"


def _batches(games: Iterable[Summary]) -> Iterator[list[Summary]]:
    """The web server hands each piece from one thread to another, which is slow."""
    rest = iter(games)
    return iter(lambda: list(islice(rest, GAMES_IN_A_PIECE)), [])


def _as_text(name: str, separator: str) -> str:
    """A spreadsheet that expects the other separator begins a cell at that one, inside a name too."""
    other = "," if separator == ";" else ";"
    return other.join(cell if _stays_text(cell.strip()) else f"'{cell}" for cell in name.split(other))


def name_in(cell: str) -> str:
    """The name that was exported as this."""
    return re.sub("(^|[;,])'", r"\1", cell)


def _stays_text(cell: str) -> bool:
    opens_as_text = not cell or unicodedata.category(cell[0]).startswith(TEXT_OPENERS)
    return opens_as_text and not WORDS_WITH_A_VALUE.fullmatch(cell)


def _row(game: Summary, result: SeatResult, separator: str) -> tuple[object, ...]:
    about = (game.id, game.started, " ".join(game.rules.ids), int(game.over))
    outcome = (
        result.total,
        int(result.won),
        None if game.paper else result.bonus,
        result.kismets,
        int(result.edited),
        int(result.left),
    )
    kind: tuple[object, ...] = (int(game.virtual), int(game.left_out), int(game.early), result.computer)
    kind += (int(game.paper), int(game.rethrown))
    return (
        *about,
        _as_text(result.name, separator),
        *outcome,
        *(result.boxes.get(box) for box in Box),
        *kind,
    )


def _lines(rows: Iterable[Iterable[object]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def _game(game: Summary) -> dict[str, object]:
    return {
        "id": game.id,
        "started": game.started,
        "rules": game.rules.ids,
        "virtual": game.virtual,
        "demo": game.left_out,
        "paper": game.paper,
        "over": game.over,
        "early": game.early,
        "rethrown": game.rethrown,
        "players": [{key: getattr(result, key) for key in PLAYER_KEYS} for result in game.results],
    }
