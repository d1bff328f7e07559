"""The routes of the family's record."""

import io
from collections.abc import Iterable
from datetime import date

from flask import Blueprint, Response, request
from msgspec import Struct

from kismet_table.engine.game.boxes import Box
from kismet_table.scorekeeper.errors import Malformed
from kismet_table.scorekeeper.players import checked_name
from kismet_table.scorekeeper.storage import export
from kismet_table.scorekeeper.storage.history import Shelf
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views.history import history_view, past_game_view, people_view
from kismet_table.scorekeeper.views.turns import places_view, turns_view
from kismet_table.webui.addresses import from_laptop
from kismet_table.webui.answers import json_of, state_of
from kismet_table.webui.bodies import LARGEST_INTEGER, body_as, fields_as

GAME = f"/games/<int(max={LARGEST_INTEGER}):game_id>"


class Listing(Struct):
    shelf: Shelf = Shelf.ALL


class DemoChoice(Struct):
    demo: bool


class Renaming(Struct, forbid_unknown_fields=True):
    name: str
    to: str
    merge: bool = False


class Restored(Struct):
    text: str


def history_routes(table: Table) -> Blueprint:
    routes = Blueprint("history", __name__, url_prefix="/api")
    history = table.store.history

    @routes.get("/games")
    def games() -> Response:
        before = request.args.get("before", type=int)
        if "before" in request.args and (before is None or not 0 <= before < LARGEST_INTEGER):
            raise Malformed('"before" must be the id of a game.')
        shelf = fields_as(Listing, request.args).shelf
        return json_of(history_view(history, before, shelf, current=table.store.in_play()[0]))

    @routes.get(GAME)
    def game(game_id: int) -> Response:
        return json_of(past_game_view(history, table.load(game_id)))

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

    @routes.delete(GAME)
    @routes.post(f"{GAME}/restore")
    def delete_or_put_back(game_id: int) -> Response:
        table.set_deleted(game_id, request.method == "DELETE")
        return state_of(table)

    @routes.post(f"{GAME}/demo")
    def mark_as_demo(game_id: int) -> Response:
        table.set_demo(game_id, body_as(DemoChoice).demo)
        return state_of(table)

    @routes.get("/people")
    def people() -> Response:
        return json_of(people_view(history))

    @routes.post("/people/rename")
    def rename() -> Response:
        renaming = body_as(Renaming)
        table.rename(checked_name(renaming.name), checked_name(renaming.to), merge=renaming.merge)
        return state_of(table)

    @routes.get("/backup.zip")
    def backup() -> Response:
        file = io.BytesIO()
        table.store.backups.write(file)
        return _download(file.getvalue(), f"kismet-backup-{date.today()}.zip", "application/zip")

    @routes.post("/restore")
    def restore() -> Response:
        # Only the table's own computer may name a camera or a port, in a backup as anywhere else.
        return json_of(Restored(table.restore(io.BytesIO(request.get_data()), hardware=from_laptop())))

    @routes.get("/export.csv")
    def export_csv() -> Response:
        return _download(export.as_csv(history.every_game()), "kismet-games.csv", "text/csv")

    @routes.get("/export.json")
    def export_json() -> Response:
        return _download(export.as_json(history.every_game()), "kismet-games.json", "application/json")

    return routes


def _download(content: Iterable[str] | bytes, name: str, mimetype: str) -> Response:
    return Response(
        content, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"}
    )
