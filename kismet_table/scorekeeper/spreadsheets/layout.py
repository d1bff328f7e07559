"""Finds a sheet's header, its rows of games, and what each column holds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kismet_table.scorekeeper.spreadsheets.cells import BadSheet, Cell, SheetRow, is_blank, letters, number_in
from kismet_table.scorekeeper.spreadsheets.dates import readings_of
from kismet_table.scorekeeper.spreadsheets.headings import UNIT, ColumnRole, owner_of, role_of

ROWS_ABOVE = 50  # of titles and remarks before the first game
LARGEST_COUNT = 15  # a column with nothing larger counts games, places or Kismets
SHAPE = "It needs a Date column, and either a column for each person or Player and Total columns."


@dataclass(frozen=True, slots=True)
class Layout:
    """With a `player` column it has a row for each person and game, and otherwise a row for each game."""

    header: SheetRow
    rows: list[SheetRow]
    date: int
    games: list[int]  # the columns that tell one day's games apart
    player: int | None
    totals: list[Cell]  # the one heading, or each person's with their name as its text
    left_out: list[str]  # in words


def layout_of(rows: Sequence[SheetRow]) -> Layout:
    header = _header(rows)
    body = [row for row in rows if row.number > header.number and not _repeats(header, row)]
    date = _date_column(header, body)
    remarks = {row.number: row for row in body if _is_remark(row, date)}
    body = [row for row in body if row.number not in remarks]
    columns = {
        header.cell(column): texts for column, texts in sorted(_filled(body).items()) if column != date
    }
    scored = _holding_totals(columns)
    named = [
        each
        for each in columns
        if role_of(each.text) is ColumnRole.PLAYER and not _are_numbers(columns[each])
    ]
    if named:
        player = _only(named).column
        totals = [_total_heading(header, scored)]
        games = [each.column for each in columns if _numbers_games(each, columns[each], len(body))]
        left_out = [f"row {row.number} (no total)" for row in body if totals[0].column not in row.texts]
    else:
        player, totals, games = None, _people(header, columns, scored), []
        others = (each for each in columns if each.column not in {person.column for person in totals})
        left_out = [f"column {letters(each.column)} (“{each.text:.30}”)" for each in others]
    _check_one_table(remarks.values(), body, totals)
    left_out[:0] = [f"row {row.number} (“{row.texts[min(row.texts)]:.30}”)" for row in remarks.values()]
    return Layout(header, body, date, games, player, totals, left_out)


def _header(rows: Sequence[SheetRow]) -> SheetRow:
    """The last row of words above the first game; by preference one that says which column is the date."""
    worded = []
    for row in rows[:ROWS_ABOVE]:
        dates = sum(bool(readings_of(text)) for text in row.texts.values())
        if dates and any(_looks_like_total(text) and not readings_of(text) for text in row.texts.values()):
            break
        is_words = not dates and all(number_in(text) is None for text in row.texts.values())
        if is_words and (len(row.texts) > 1 or 0 not in row.texts):
            worded.append(row)
    headed = [row for row in worded if ColumnRole.DATE in map(role_of, row.texts.values())]
    if not worded:
        raise BadSheet(f"That file has no header above its games. {SHAPE}")
    if (header := (headed or worded)[-1]) is rows[-1]:
        raise BadSheet("That file has no games under its header.")
    return header


def _repeats(header: SheetRow, row: SheetRow) -> bool:
    return all(text.casefold() == header.cell(column).text.casefold() for column, text in row.texts.items())


def _date_column(header: SheetRow, body: Sequence[SheetRow]) -> int:
    opening = body[:ROWS_ABOVE] or [header]
    headed = [column for column, text in header.texts.items() if role_of(text) is ColumnRole.DATE]
    candidates = headed or sorted({column for row in opening for column in row.texts})
    return max(
        candidates, key=lambda column: sum(bool(readings_of(row.cell(column).text)) for row in opening)
    )


def _is_remark(row: SheetRow, date: int) -> bool:
    """Units under the header, a line of words, a year as a subtitle, or totals and averages at the foot."""
    label = row.texts.get(date) or row.texts[min(row.texts)]
    if label[0].isalpha() and role_of(label) in (ColumnRole.TOTAL, ColumnRole.OTHER, ColumnRole.GAME):
        return True
    if len(row.texts) == 1 and re.fullmatch(r"(19|20)\d\d", label):
        return True
    return not any(map(_looks_like_total, row.texts.values())) and not readings_of(row.cell(date).text)


def _filled(body: Sequence[SheetRow]) -> dict[int, list[str]]:
    columns = defaultdict(list)
    for row in body:
        for column, text in row.texts.items():
            if not is_blank(text):
                columns[column].append(text)
    return columns


def _check_one_table(remarks: Iterable[SheetRow], body: Sequence[SheetRow], totals: Sequence[Cell]) -> None:
    """Under a second header, the totals would go to the people of the first."""
    for row in remarks:
        cells = (row.cell(heading.column) for heading in totals)
        words = [cell for cell in cells if not (is_blank(cell.text) or _looks_like_total(cell.text))]
        if words and len(row.texts) > 1 and body[0].number < row.number < body[-1].number:
            raise words[0].refused(
                "is not a total. If it begins another table, bring that in a file of its own."
            )


def _holding_totals(columns: dict[Cell, list[str]]) -> list[Cell]:
    """One total is enough, so that a slip in the others is named."""
    numeric = [each for each, texts in columns.items() if any(map(_looks_like_total, texts))]
    scored = [each for each in numeric if role_of(each.text) in (None, ColumnRole.TOTAL)]
    return [each for each in scored if not _are_counts(columns[each])] or scored


def _total_heading(header: SheetRow, scored: list[Cell]) -> Cell:
    headed = [each for each in scored if role_of(each.text)]
    empty = [each for each in map(header.cell, header.texts) if role_of(each.text) is ColumnRole.TOTAL]
    if not (scored or empty):
        raise BadSheet(f"Row {header.number} has no column of totals. {SHAPE}")
    return _only(headed or empty or scored)


def _people(header: SheetRow, columns: dict[Cell, list[str]], scored: list[Cell]) -> list[Cell]:
    people = [Cell(each.row, each.column, owner_of(each.text)) for each in scored if not role_of(each.text)]
    if not people:
        raise BadSheet(f"Row {header.number} names nobody who has totals. {SHAPE}")
    # "Score 1" is nobody, and nor is "Team total" beside Ann and Bo.
    scores_of = [each for each in scored if not role_of(each.text) and owner_of(each.text) != each.text]
    doubtful = [
        each
        for each in scores_of
        if number_in(owner_of(each.text)) is not None
        or (len(scores_of) < len(people) and not UNIT.search(each.text))
    ]
    if len(people) == 1:  # it may be the totals, beside players whose heading is in another language
        worded = (each for each, texts in columns.items() if not any(map(_looks_like_total, texts)))
        doubtful += [each for each in worded if scores_of or not role_of(each.text)]
    if doubtful:
        raise doubtful[0].refused(f"is a heading that is not known. {SHAPE}")
    return people


def _only(headings: list[Cell]) -> Cell:
    if len(headings) > 1:
        raise headings[1].refused(f"and column {letters(headings[0].column)} could mean the same. {SHAPE}")
    return headings[0]


def _numbers_games(heading: Cell, texts: list[str], rows: int) -> bool:
    role = role_of(heading.text)
    return role is ColumnRole.GAME or (role is ColumnRole.NUMBER and len(set(texts)) < rows)


def _are_numbers(texts: list[str]) -> bool:
    return all(number_in(text) is not None for text in texts)


def _are_counts(texts: list[str]) -> bool:
    is_small = all(number_in(text) in range(LARGEST_COUNT + 1) for text in set(texts))
    is_running = any(all(number_in(text) == row for row, text in enumerate(texts, first)) for first in (0, 1))
    return is_running or (is_small and len(texts) > 1)


@lru_cache(maxsize=2048)
def _looks_like_total(text: str) -> bool:
    return 2 * sum(map(str.isdigit, text)) >= len(text) or number_in(text) is not None
