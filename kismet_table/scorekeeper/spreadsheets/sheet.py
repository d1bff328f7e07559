"""The games in a spreadsheet: all of them, or the cell that stands in the way."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.moves import MAX_PLAYERS
from kismet_table.scorekeeper.players import person_called
from kismet_table.scorekeeper.spreadsheets import exported
from kismet_table.scorekeeper.spreadsheets.cells import (
    BadSheet,
    Cell,
    CodePage,
    SheetRow,
    decoded,
    is_blank,
    number_in,
    rows_of,
)
from kismet_table.scorekeeper.spreadsheets.dates import TIME, DateOrder, check_day, read_dates
from kismet_table.scorekeeper.spreadsheets.layout import Layout, layout_of
from kismet_table.scorekeeper.storage.papers import MOST_POINTS, Paper, PaperSeat

MOST_GAMES = 20_000
MOST_LISTED = 10  # of the rows and columns that are left out

# What no Western name has: Jörg from a Mac reads as Jšrg, and a name in Hebrew as accented letters alone.
MISREAD = re.compile("[^\0-\x7f\xa0À-ÖØ-öø-ÿŒœ\u2019\u2013]|[À-ÿ]{3}")


class Sheet(NamedTuple):
    games: list[tuple[Cell, Paper]]  # each with the cell of its date
    left_out: list[str]  # in words
    is_unicode: bool


def read_sheet(file: bytes, order: DateOrder | None = None, code_page: CodePage | None = None) -> Sheet:
    text, is_unicode = decoded(file, code_page)
    layout = layout_of(rows_of(text))
    our_columns, names = exported.columns_of(layout.header), _names(layout)
    if not (is_unicode or code_page) and (
        odd := next((each for each in names if MISREAD.search(each.text)), None)
    ):
        raise odd.refused(
            "may have the wrong letters. Save the file as CSV UTF-8, or say its encoding.", "encoding"
        )
    if not our_columns:
        _check_spellings(names, once_each=layout.player is None)
    _check_count(len(layout.rows) // (1 if layout.player is None else MAX_PLAYERS))
    whens = list(_date_cells(layout))
    dates = read_dates(whens, order)
    groups = _rows_of_each_game(layout, whens, dates)
    _check_count(len(groups))
    games = []
    for when, rows in groups:
        day = dates[when.text]
        if our_columns:
            paper = exported.paper_of(when, day, rows, our_columns)
        else:
            seats = _seats(layout, rows)
            paper = when.checked(Paper, day.isoformat(), seats) if seats else None
        if paper:
            when.checked(check_day, day)
            games.append((when, paper))
    if not games and not our_columns:
        raise BadSheet("That file has no totals under its header.")
    left_out = layout.left_out[:MOST_LISTED]
    if more := len(layout.left_out) - len(left_out):
        left_out.append(f"{more:,} more rows or columns")
    if unused := len(groups) - len(games):
        left_out.append(
            f"{unused:,} game{'s' * (unused > 1)} {'that did not count' if our_columns else 'with no totals'}"
        )
    return Sheet(games, left_out, is_unicode)


def checked_total(total: float) -> int:
    if not (total == int(total) and 1 <= total <= MOST_POINTS):
        raise BadInput(
            f"A total is a whole number from 1 to {MOST_POINTS}, or empty for someone who did not play."
        )
    return int(total)


def _check_count(games: int) -> None:
    if games > MOST_GAMES:
        raise BadSheet(f"That file is over the limit of {MOST_GAMES:,} games. Bring it in parts.")


def _names(layout: Layout) -> list[Cell]:
    """Each spelling where it first stands."""
    if layout.player is None:
        return layout.totals
    first_rows = {row.texts.get(layout.player): row for row in reversed(layout.rows)}
    return sorted(row.cell(layout.player) for row in first_rows.values())


def _check_spellings(names: Iterable[Cell], once_each: bool) -> None:
    """A stray full stop would make two people of one."""
    first: dict[str, Cell] = {}
    for cell in names:
        person = person_called(cell.name())
        bare = "".join(each for each in person if not unicodedata.category(each).startswith(("P", "Z")))
        other = first.setdefault(bare, cell)
        if once_each and other is not cell and person == person_called(other.text):
            raise cell.refused("is a name that another column has too.")
        if not once_each and person != person_called(other.text):
            raise cell.refused(f"may be the same person as “{other.text}”. Spell them alike, or less alike.")


def _date_cells(layout: Layout) -> Iterator[Cell]:
    """For each row. A game's date may stand on its first row alone, as merged cells are saved."""
    above = ""
    for row in layout.rows:
        cell = row.cell(layout.date)
        above = cell.text if layout.player is None else cell.text or above
        yield Cell(cell.row, cell.column, above)


def _rows_of_each_game(
    layout: Layout, whens: Sequence[Cell], dates: Mapping[str, date]
) -> list[tuple[Cell, list[SheetRow]]]:
    if layout.player is None:
        return [(when, [row]) for when, row in zip(whens, layout.rows, strict=True)]
    days = [dates[when.text] for when in whens]
    numberings = (_game_numbers(layout.rows, days, column) for column in layout.games)
    groups: dict[tuple[object, ...], tuple[Cell, list[SheetRow]]] = {}
    for row, when, *game in zip(layout.rows, whens, days, *numberings, strict=True):
        time = TIME.search(when.text)
        groups.setdefault((*game, time and (int(time[1]) % 12, time[2])), (when, []))[1].append(row)
    if exported.columns_of(layout.header):
        return list(groups.values())
    return [(when, rows) for when, alike in groups.values() for rows in _told_apart(layout.player, alike)]


def _game_numbers(rows: Sequence[SheetRow], days: Sequence[date], column: int) -> Iterator[float | str]:
    """For each row. One day's are all numbers, all words or all missing, or a slip would split a game."""
    first: dict[date, Cell] = {}
    above: dict[date, str] = {}
    for row, day in zip(rows, days, strict=True):
        cell = row.cell(column)
        other, text = first.setdefault(day, cell), cell.text or above.get(day, "")
        if text and (not other.text or (number_in(text) is None) != (number_in(other.text) is None)):
            odd = other if number_in(other.text) is None else cell
            raise odd.refused("does not say which of that day's games it is. Number them all.")
        above[day] = text
        yield number_in(text) or text.casefold()


def _told_apart(player: int, rows: list[SheetRow]) -> Iterable[list[SheetRow]]:
    """Where everyone has as many rows, their first are one game, their second the next, and so on."""
    by_person = defaultdict(list)
    for row in rows:
        by_person[person_called(row.texts.get(player, ""))].append(row)
    most = max(by_person.values(), key=len)
    if any(len(own) != len(most) for own in by_person.values()):
        again = most[1].cell(player)
        raise again.refused("has played already on that day. Number the games in a column headed Game.")
    return map(list, zip(*by_person.values(), strict=True))


def _seats(layout: Layout, rows: Sequence[SheetRow]) -> tuple[PaperSeat, ...]:
    cells = (
        (heading if layout.player is None else row.cell(layout.player), row.cell(heading.column))
        for row in rows
        for heading in layout.totals
    )
    return tuple(
        PaperSeat(name.name(), total.checked(checked_total, number_in(total.text) or 0))
        for name, total in cells
        if not is_blank(total.text)
    )
