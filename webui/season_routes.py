"""The routes of the family's years: seasons, people, endings, and games from paper."""

from datetime import datetime
from typing import Annotated, Literal

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from kismet_table.scorekeeper.players import checked_name
from kismet_table.scorekeeper.seasons.periods import day_of
from kismet_table.scorekeeper.spreadsheets.cells import BadSheet, CodePage
from kismet_table.scorekeeper.spreadsheets.dates import DateOrder, check_day
from kismet_table.scorekeeper.spreadsheets.importing import import_sheet, plan_import
from kismet_table.scorekeeper.spreadsheets.sheet import Sheet, checked_total, read_sheet
from kismet_table.scorekeeper.storage.papers import Paper, PaperSeat
from kismet_table.scorekeeper.storage.results import Summary
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views.ending import ending_view
from kismet_table.scorekeeper.views.papers import ImportView, PaperSheet, import_view, paper_view
from kismet_table.scorekeeper.views.seasons import ALL_TIME, TONIGHT, career_view, season_view
from kismet_table.webui.answers import json_of
from kismet_table.webui.bodies import body_as, query_as
from kismet_table.webui.keeping_routes import GAME


class SeasonOptions(Struct):
    period: Annotated[str, Meta(pattern=f"^(|{TONIGHT}|{ALL_TIME}|[0-9]{{4}})\\Z")] = ""
    dice: Literal["any", "real", "screen"] = "any"


class SheetOptions(Struct):
    dates: DateOrder | None = None
    encoding: CodePage | None = None


def season_routes(table: Table) -> Blueprint:
    routes = Blueprint("seasons", __name__)
    store = table.store

    @routes.get("/season")
    def season() -> Response:
        asked = query_as(SeasonOptions, period=f"{TONIGHT}, {ALL_TIME} or a year")
        virtual = {"real": False, "screen": True}.get(asked.dice)
        return json_of(season_view(store, asked.period, datetime.now().astimezone(), virtual))

    @routes.get("/person")
    def person() -> Response:
        return json_of(career_view(store, checked_name(request.args.get("name", ""))))

    @routes.get(f"{GAME}/ending")
    def ending(game_id: int) -> Response:
        return json_of(ending_view(store, game_id))

    @routes.post("/games/paper")
    def add_paper() -> Response:
        paper = _paper(body_as(PaperSheet))
        with store.importing():
            (game_id,) = store.add_papers([paper])
        table.catch_up()
        return json_of(paper_view(store.history.summary(game_id)), 201)

    @routes.route(f"{GAME}/paper", methods=["GET", "POST"])
    def paper(game_id: int) -> Response:
        if request.method == "POST":
            corrected = _corrected(store.history.summary(game_id), body_as(PaperSheet))
            with table.changing_the_record():
                store.correct_paper(game_id, corrected)
        return json_of(paper_view(store.history.summary(game_id)))

    @routes.post("/import/preview")
    def preview() -> Response:
        try:
            sheet = _sheet()
            return json_of(import_view(sheet, plan_import(store, sheet)))
        except BadSheet as error:
            return json_of(ImportView(problem=str(error), asks=[error.asks] if error.asks else []))

    @routes.post("/import")
    def bring_in() -> Response:
        sheet = _sheet()
        added = import_sheet(store, sheet)
        table.catch_up()
        return json_of(import_view(sheet, added))

    return routes


def _sheet() -> Sheet:
    options = query_as(SheetOptions)
    return read_sheet(request.get_data(), options.dates, options.encoding)


def _paper(sheet: PaperSheet) -> Paper:
    check_day(sheet.date)
    seats = (PaperSeat(checked_name(each.name), checked_total(each.total)) for each in sheet.players)
    return Paper(sheet.date.isoformat(), tuple(seats))


def _corrected(game: Summary, sheet: PaperSheet) -> Paper:
    """A game that came from an export knows more than the form shows, and keeps that."""
    paper, known = _paper(sheet), {each.name: each for each in game.results}
    seats = tuple(
        PaperSeat(seat.name, seat.total, old.computer, old.left, old.kismets)
        if (old := known.get(seat.name))
        else seat
        for seat in paper.players
    )
    started = game.started if day_of(game.started) == sheet.date else paper.started
    return Paper(started, seats, game.house_rules, game.early, game.virtual, game.rethrown)
