"""The routes of the family's record."""

from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from kismet_table.engine.game.boxes import Box
from kismet_table.scorekeeper.storage import export
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views.history import Shelf, history_view, past_game_view
from kismet_table.scorekeeper.views.turns import places_view, turns_view
from kismet_table.webui.answers import json_of, state_of
from kismet_table.webui.bodies import LARGEST_INTEGER, query_as
from kismet_table.webui.keeping_routes import GAME, keeping_routes
from kismet_table.webui.season_routes import season_routes

Number = Annotated[int, Meta(ge=0, lt=LARGEST_INTEGER)]


class Listing(Struct):
    shelf: Shelf = Shelf.ALL
    year: Number | None = None
    before: Number | None = None


def history_routes(table: Table) -> Blueprint:
    routes = Blueprint("history", __name__, url_prefix="/api")
    routes.register_blueprint(keeping_routes(table))
    routes.register_blueprint(season_routes(table))
    history = table.store.history

    @routes.get("/games")
    def games() -> Response:
        asked = query_as(Listing, year="a year", before="the id of a game")
        return json_of(history_view(table.store, asked.shelf, asked.year, asked.before))

    @routes.get(GAME)
    def game(game_id: int) -> Response:
        return json_of(past_game_view(table.load(game_id)))

    @routes.get(f"{GAME}/turns")
    def turns(game_id: int) -> Response:
        return json_of(turns_view(table.load(game_id).play.game))

    @routes.get(f"{GAME}/turns/<int:player>/<box>")
    def places(game_id: int, player: int, box: str) -> Response:
        return json_of(places_view(table.load(game_id).play.game.player(player), Box.parse(box)))

    @routes.post(f"{GAME}/resume")
    def resume(game_id: int) -> Response:
        table.resume(game_id)
        return state_of(table)

    @routes.get("/export.csv")
    def export_csv() -> Response:
        separator = export.separator_for(request.accept_languages.best)
        return _download(export.as_csv(history.every_game(), separator), "kismet-games.csv", "text/csv")

    @routes.get("/export.json")
    def export_json() -> Response:
        return _download(export.as_json(history.every_game()), "kismet-games.json", "application/json")

    return routes


def _download(content: str | bytes, name: str, mimetype: str) -> Response:
    return Response(
        content, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"}
    )
