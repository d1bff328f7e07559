"""The games in a spreadsheet: all of them, or the cell that stands in the way."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.moves import Strength
from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.players import checked_name, person_called
from kismet_table.scorekeeper.spreadsheets.cells import (
    BadSheet,
    Cell,
    CodePage,
    SheetRow,
    decoded,
    number_in,
    rows_of,
)
from kismet_table.scorekeeper.spreadsheets.dates import DateOrder, read_dates
from kismet_table.scorekeeper.spreadsheets.headings import Layout, layout_of
from kismet_table.scorekeeper.storage.export import name_in
from kismet_table.scorekeeper.storage.papers import MOST_POINTS, Paper, PaperSeat

MOST_GAMES = 20_000
MOST_LISTED = 10  # of the rows and columns that are left out
FIRST_YEAR = 1960  # Kismet came out a little later
CLOCK_SET_SINCE = 2025  # a computer with no clock battery may say 1970, and then knows no future
OUR_HEADINGS = {"game", "started", "player", "total", "over"}


class Sheet(NamedTuple):
    games: list[tuple[Cell, Paper]]  # each with the cell of its date
    left_out: list[str]  # in words
    is_unicode: bool


def read_sheet(file: bytes, order: DateOrder | None = None, code_page: CodePage | None = None) -> Sheet:
    text, is_unicode = decoded(file, code_page)
    layout = layout_of(rows_of(text))
    groups = _row_for_each_game(layout) if layout.player is None else _rows_of_each_game(layout)
    if len(groups) > MOST_GAMES:
        raise BadSheet(f"That file is over the limit of {MOST_GAMES:,} games. Bring it in parts.")
    dates = read_dates((when for when, _ in groups), order)
    ours = _our_columns(layout)
    games, skipped = [], Counter[str]()
    for when, rows in groups:
        with _blaming(when):
            check_day(dates[when.text])
        paper = _exported(when, dates[when.text], rows, ours) if ours else None
        if not ours and (seats := _seats(layout, rows)):
            with _blaming(when):
                paper = Paper(dates[when.text].isoformat(), seats)
        if paper:
            games.append((when, paper))
        else:
            skipped["that did not count" if ours else "with no totals"] += 1
    if layout.player is not None and not ours:
        _check_spellings(row.cell(layout.player) for row in layout.rows)
    if not games and not ours:
        raise BadSheet("That file has no totals under its header.")
    unused = [f"{count:,} game{'s' * (count > 1)} {why}" for why, count in skipped.items()]
    listed, more = layout.left_out[:MOST_LISTED], len(layout.left_out) - MOST_LISTED
    return Sheet(games, listed + [f"{more:,} more rows or columns"] * (more > 0) + unused, is_unicode)


def check_day(day: date) -> None:
    today = date.today()
    if day.year < FIRST_YEAR:
        raise BadInput(f"Nobody played Kismet in {day.year}.")
    if today.year >= CLOCK_SET_SINCE and day.toordinal() > today.toordinal() + 1:
        raise BadInput(f"That day is still to come: the table's computer says that today is {today}.")


def checked_total(total: float) -> int:
    if not (total == int(total) and 1 <= total <= MOST_POINTS):
        raise BadInput(
            f"A total is a whole number from 1 to {MOST_POINTS}, or empty for someone who did not play."
        )
    return int(total)


@contextmanager
def _blaming(cell: Cell) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise cell.refused(f"cannot be used. {error}") from None


def _row_for_each_game(layout: Layout) -> list[tuple[Cell, list[SheetRow]]]:
    taken = set()
    for heading in map(layout.header.cell, layout.totals):
        if (person := person_called(_name(heading))) in taken:
            raise heading.refused("is a name that another column has too.")
        taken.add(person)
    return [(row.cell(layout.date), [row]) for row in layout.rows]


def _rows_of_each_game(layout: Layout) -> list[tuple[Cell, list[SheetRow]]]:
    """A date or a game's number may stand on the first row alone, as merged cells are saved."""
    groups: dict[tuple[str, str], tuple[Cell, list[SheetRow]]] = {}
    when, game = None, ""
    for row in layout.rows:
        if when is None or row.texts.get(layout.date, when.text) != when.text:
            when, game = row.cell(layout.date), ""
        game = game if layout.game is None else row.texts.get(layout.game, game)
        groups.setdefault((when.text, game), (when._replace(row=row.number), []))[1].append(row)
    return [(when, rows) for when, day in groups.values() for rows in _told_apart(layout, day)]


def _told_apart(layout: Layout, rows: list[SheetRow]) -> Iterable[list[SheetRow]]:
    """Where everyone has as many rows, their first are one game, their second the next, and so on."""
    assert layout.player is not None
    by_person = defaultdict(list)
    for row in rows:
        by_person[_person(row.cell(layout.player))].append(row)
    most = max(by_person.values(), key=len)
    if any(len(own) != len(most) for own in by_person.values()):
        raise (
            most[1]
            .cell(layout.player)
            .refused("has played already on that day. Number the games in a column headed Game.")
        )
    return map(list, zip(*by_person.values(), strict=True))


def _check_spellings(names: Iterable[Cell]) -> None:
    """A stray full stop would make two people of one."""
    first: dict[str, Cell] = {}
    for cell in {_person(cell): cell for cell in reversed(list(names))}.values():
        bare = "".join(
            each for each in _person(cell) if not unicodedata.category(each).startswith(("P", "Z"))
        )
        if (other := first.setdefault(bare, cell)) is not cell:
            raise other.refused(f"may be the same person as “{cell.text}”. Spell them alike, or less alike.")


def _seats(layout: Layout, rows: Sequence[SheetRow]) -> tuple[PaperSeat, ...]:
    cells = (
        (layout.header.cell(column) if layout.player is None else row.cell(layout.player), row.cell(column))
        for row in rows
        for column in layout.totals
        if column in row.texts
    )
    return tuple(PaperSeat(_name(name), _total(total)) for name, total in cells if not _is_dash(total.text))


def _is_dash(text: str) -> bool:
    return all(unicodedata.category(each) == "Pd" or each == "\N{MINUS SIGN}" for each in text)


def _total(cell: Cell) -> int:
    with _blaming(cell):
        return checked_total(number_in(cell.text) or 0)


def _name(cell: Cell) -> str:
    with _blaming(cell):
        return _checked_name(cell.text)


def _person(cell: Cell) -> str:
    return _person_called(cell.text)


# A family has few names, and a sheet has them thousands of times.
_checked_name, _person_called = lru_cache(1024)(checked_name), lru_cache(1024)(person_called)


def _our_columns(layout: Layout) -> dict[str, int]:
    """By heading, if this is the table's own export."""
    columns = {text.casefold(): column for column, text in layout.header.texts.items()}
    return columns if columns.keys() >= OUR_HEADINGS else {}


def _exported(when: Cell, started: date, rows: Sequence[SheetRow], columns: dict[str, int]) -> Paper | None:
    """With all that the standings need. The boxes and rolls travel only in a backup."""

    def cell(row: SheetRow, heading: str) -> Cell:
        return row.cell(columns.get(heading, -1))

    def count(row: SheetRow, heading: str) -> int | None:
        found = cell(row, heading)
        if not found.text:
            return None
        if (
            (number := number_in(found.text)) is None
            or number != int(number)
            or not 0 <= number <= MOST_POINTS
        ):
            raise found.refused(f"is not a whole number from 0 to {MOST_POINTS}.")
        return int(number)

    def seat(row: SheetRow) -> PaperSeat:
        name, computer = cell(row, "player"), cell(row, "computer")
        if (total := count(row, "total")) is None:
            raise cell(row, "total").refused("needs a total.")
        if computer.text and computer.text not in tuple(Strength):
            raise computer.refused("is not the strength of a computer.")
        strength = Strength(computer.text) if computer.text else None
        player = _name(name._replace(text=name_in(name.text)))
        return PaperSeat(player, total, strength, bool(count(row, "left")), count(row, "kismets"))

    first, seats = rows[0], tuple(map(seat, rows))
    if not count(first, "over") or count(first, "demo") or not any(each.total for each in seats):
        return None
    early, virtual = bool(count(first, "early")), bool(count(first, "virtual"))
    with _blaming(cell(first, "rules")):
        rules = Rules.parse(",".join(cell(first, "rules").text.split()))
    with _blaming(when):
        return Paper(started.isoformat(), seats, tuple(rules.ids), early, virtual)
