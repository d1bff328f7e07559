"""Which of a sheet's games are new here, and adding those."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from msgspec import structs

from kismet_table.scorekeeper.players import person_called
from kismet_table.scorekeeper.seasons.periods import day_of
from kismet_table.scorekeeper.spreadsheets.cells import Cell
from kismet_table.scorekeeper.spreadsheets.sheet import Sheet
from kismet_table.scorekeeper.storage.papers import Paper, PaperSeat
from kismet_table.scorekeeper.storage.sheets import identities
from kismet_table.scorekeeper.storage.state import erased
from kismet_table.scorekeeper.storage.store import Store


class Guest(NamedTuple):
    name: str  # as the table spells it, if it knows them
    games: int
    is_new: bool


class Import(NamedTuple):
    papers: list[Paper]  # the new ones
    people: list[Guest]  # of those
    already: int


def plan_import(store: Store, sheet: Sheet) -> Import:
    people = store.people()
    spellings: dict[str, str] = {}

    @cache
    def seat_here(seat: PaperSeat) -> PaperSeat:
        """A sheet may be older than a rename or a merge."""
        if seat.computer:
            return seat
        person = people.ever_called(seat.name)
        name = person.name if person else spellings.setdefault(person_called(seat.name), seat.name)
        return structs.replace(seat, name=name)

    papers, games = [], Counter[str]()
    for cell, paper in _new_games(store, sheet):
        seats = tuple(map(seat_here, paper.players))
        names = [seat.name for seat in seats if not seat.computer]
        if len(set(names)) < len(names):
            raise cell.refused("is a game of two people who have been merged into one here.")
        papers.append(paper if seats == paper.players else structs.replace(paper, players=seats))
        games.update(names)
    guests = [Guest(name, count, people.called(name) is None) for name, count in games.most_common()]
    return Import(papers, guests, len(sheet.games) - len(papers))


def import_sheet(store: Store, sheet: Sheet) -> Import:
    with store.importing():
        plan = plan_import(store, sheet)
        store.add_papers(plan.papers)
    return plan


def _new_games(store: Store, sheet: Sheet) -> Iterator[tuple[Cell, Paper]]:
    """A game is here if one has its day, people and totals, or had them until it was corrected or erased."""
    people, games = store.people(), store.history.summaries()

    @cache
    def identity(name: str) -> str:
        person = people.ever_called(name)
        return person.id if person else ""

    def likeness(started: str, seats: Iterable[tuple[str, int]]) -> tuple[date, tuple[tuple[str, int], ...]]:
        return day_of(started), tuple(sorted(seats))

    known = {game.identity for game in games} | erased(store.database)
    as_saved = list(identities(paper for _, paper in sheet.games))
    brought = known.intersection(as_saved)
    others = Counter(
        likeness(
            game.started, ((each.person or "computer", each.total) for each in game.results if not each.twin)
        )
        for game in games
        if game.over and game.identity not in brought
    )
    for (cell, paper), own in zip(sheet.games, as_saved, strict=True):
        if own in brought:
            continue
        seats = (("computer" if seat.computer else identity(seat.name), seat.total) for seat in paper.players)
        if others[like := likeness(paper.started, seats)]:
            others[like] -= 1
        else:
            yield cell, paper
