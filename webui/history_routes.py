"""The routes of the family's record."""

from collections.abc import Iterator

from flask import Blueprint, Response, request

from kismet_table.scorekeeper.analysis import Analysis
from kismet_table.scorekeeper.errors import Malformed
from kismet_table.scorekeeper.storage import export
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views.game import game_view
from kismet_table.scorekeeper.views.history import history_view
from kismet_table.scorekeeper.views.values import View
from kismet_table.webui.answers import state_of
from kismet_table.webui.bodies import LARGEST_INTEGER

GAME = f"/games/<int(max={LARGEST_INTEGER}):game_id>"


def history_routes(table: Table) -> Blueprint:
    routes = Blueprint("history", __name__, url_prefix="/api")
    history = table.store.history

    @routes.get("/games")
    def games() -> View:
        before = request.args.get("before", type=int)
        if "before" in request.args and (before is None or not 0 <= before < LARGEST_INTEGER):
            raise Malformed('"before" must be the id of a game.')
        return history_view(history, before, current=table.store.in_play()[0])

    @routes.get(GAME)
    def game(game_id: int) -> View:
        saved = table.store.load(game_id)
        analysis = Analysis(saved.play.game, history.solo_best(game_id, saved.play.game))
        return {"started": saved.started, "game": game_view(saved, analysis)}

    @routes.post(f"{GAME}/resume")
    def resume(game_id: int) -> Response:
        table.resume(game_id)
        return state_of(table)

    @routes.get("/export.csv")
    def export_csv() -> Response:
        return _download(export.as_csv(history.every_game()), "kismet-games.csv", "text/csv")

    @routes.get("/export.json")
    def export_json() -> Response:
        return _download(export.as_json(history.every_game()), "kismet-games.json", "application/json")

    return routes


def _download(pieces: Iterator[str], name: str, mimetype: str) -> Response:
    return Response(
        pieces, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"}
    )
