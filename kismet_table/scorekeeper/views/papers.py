"""Paper games as the page gets them: one, or a spreadsheet's worth."""

import datetime

from msgspec import Struct, field

from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.seasons.periods import day_of
from kismet_table.scorekeeper.spreadsheets.cells import Unclear
from kismet_table.scorekeeper.spreadsheets.importing import Import
from kismet_table.scorekeeper.spreadsheets.sheet import Sheet
from kismet_table.scorekeeper.storage.results import Summary

SAMPLE = 3  # games


class NameAndTotal(Struct):
    name: str
    total: int


class PaperSheet(Struct):
    date: datetime.date
    players: list[NameAndTotal]


class PaperView(PaperSheet):
    id: int
    deleted: bool


class ImportedPerson(Struct):
    name: str
    games: int
    new: bool


class ImportView(Struct):
    games: int = 0  # that are new
    already: int = 0
    first: datetime.date | None = None
    last: datetime.date | None = None
    people: list[ImportedPerson] = field(default_factory=list)
    sample: list[PaperSheet] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    asks: list[Unclear] = field(default_factory=list)  # the options that are worth offering
    problem: str | None = None


def paper_view(game: Summary) -> PaperView:
    if not game.paper:
        raise Conflict("That game was played at the table, and has a card of its own.")
    players = [NameAndTotal(each.name, each.total) for each in game.results]
    return PaperView(day_of(game.started), players, game.id, game.deleted)


def import_view(sheet: Sheet, plan: Import) -> ImportView:
    days = [day_of(paper.started) for paper in plan.papers]
    return ImportView(
        games=len(plan.papers),
        already=plan.already,
        first=min(days, default=None),
        last=max(days, default=None),
        people=[ImportedPerson(*each) for each in plan.people],
        sample=[
            PaperSheet(day, [NameAndTotal(seat.name, seat.total) for seat in paper.players])
            for day, paper in zip(days, plan.papers[:SAMPLE], strict=False)
        ],
        left_out=sheet.left_out,
        asks=[] if sheet.is_unicode else ["encoding"],
    )
