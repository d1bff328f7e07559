"""Every saved game as CSV or JSON."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from itertools import chain

import msgspec
from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol

from kismet_table.engine.game.boxes import Box
from kismet_table.scorekeeper.storage.results import SeatResult, Summary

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


def as_csv(games: Iterable[Summary], separator: str = ",") -> str:
    """One row for each player of each game. An open box is an empty cell."""
    rows = (_row(game, result, separator) for game in games for result in game.results)
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(chain([COLUMNS], rows))
    return BYTE_ORDER_MARK + text.getvalue()


def as_json(games: Iterable[Summary]) -> bytes:
    """One line for each game."""
    lines = b",\n".join(msgspec.json.encode(_game(game)) for game in games)
    return b'{"format": %d, "games": [\n%b\n]}\n' % (EXPORT_FORMAT, lines)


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
