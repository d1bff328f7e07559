"""The table's own export, with all that the standings need. The boxes and rolls travel only in a backup."""

from collections.abc import Mapping, Sequence
from datetime import date

from kismet_table.engine.game.moves import Strength
from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.players import person_called
from kismet_table.scorekeeper.spreadsheets.cells import Cell, SheetRow, number_in
from kismet_table.scorekeeper.storage.export import name_in
from kismet_table.scorekeeper.storage.papers import MOST_POINTS, Paper, PaperSeat

OUR_HEADINGS = {"game", "started", "player", "total", "over"}


def columns_of(header: SheetRow) -> dict[str, int]:
    """By heading; and none for any other sheet."""
    columns = {text.casefold(): column for column, text in header.texts.items()}
    return columns if columns.keys() >= OUR_HEADINGS else {}


def paper_of(when: Cell, started: date, rows: Sequence[SheetRow], columns: Mapping[str, int]) -> Paper | None:
    """None for a game that did not count."""

    def cell(row: SheetRow, heading: str) -> Cell:
        return row.cell(columns.get(heading, -1))

    def count(row: SheetRow, heading: str) -> int | None:
        return _count(found) if (found := cell(row, heading)).text else None

    def seat(row: SheetRow) -> PaperSeat:
        name, computer = cell(row, "player"), cell(row, "computer")
        if computer.text and computer.text not in tuple(Strength):
            raise computer.refused("is not the strength of a computer.")
        return cell(row, "kismets").checked(
            PaperSeat,
            Cell(name.row, name.column, name_in(name.text)).name(),
            _count(cell(row, "total")),
            Strength(computer.text) if computer.text else None,
            bool(count(row, "left")),
            count(row, "kismets"),
        )

    first, seats = rows[0], [seat(row) for row in rows]
    if not count(first, "over") or count(first, "demo") or not any(each.total for each in seats):
        return None
    rules = cell(first, "rules").checked(Rules.parse, cell(first, "rules").text.split())
    flags = (bool(count(first, heading)) for heading in ("early", "virtual", "rethrown"))
    return when.checked(Paper, started.isoformat(), _one_each(seats), tuple(rules.ids), *flags)


def _count(cell: Cell) -> int:
    number = number_in(cell.text)
    if number is None or number != int(number) or not 0 <= number <= MOST_POINTS:
        raise cell.refused(f"is not a whole number from 0 to {MOST_POINTS}.")
    return int(number)


def _one_each(seats: Sequence[PaperSeat]) -> tuple[PaperSeat, ...]:
    """Two people who were merged may have sat at one game, and then only the better card counts."""
    worst_first = sorted(seats, key=lambda seat: (not seat.left, seat.total))
    best = {person_called(seat.name): seat for seat in worst_first if not seat.computer}
    return tuple(seat for seat in seats if seat.computer or best[person_called(seat.name)] is seat)
