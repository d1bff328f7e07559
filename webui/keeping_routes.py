"""The routes that change the family's record: its people, its deleted games and its backups."""

import io
from datetime import date

from flask import Blueprint, Response, request
from msgspec import Struct

from kismet_table.scorekeeper.players import checked_name
from kismet_table.scorekeeper.storage import renaming
from kismet_table.scorekeeper.storage.restoring import restore
from kismet_table.scorekeeper.table import Table
from kismet_table.scorekeeper.views import keeping
from kismet_table.scorekeeper.views.keeping import Restored, Restoring
from kismet_table.scorekeeper.views.people import name_match, people_view
from kismet_table.webui.addresses import from_laptop
from kismet_table.webui.answers import json_of, state_of
from kismet_table.webui.bodies import LARGEST_INTEGER, body_as

GAME = f"/games/<int(max={LARGEST_INTEGER}):game_id>"


class DemoChoice(Struct):
    demo: bool


class Named(Struct, forbid_unknown_fields=True):
    name: str


class Renaming(Named):
    to: str
    merge: bool = False


class LookChoice(Named):
    color: str | None = None
    emoji: str | None = None


def keeping_routes(table: Table) -> Blueprint:
    routes = Blueprint("keeping", __name__)
    store, restoring = table.store, Restoring()

    @routes.delete(GAME)
    @routes.post(f"{GAME}/restore")
    def delete_or_put_back(game_id: int) -> Response:
        table.mark(game_id, deleted=request.method == "DELETE")
        return state_of(table)

    @routes.post(f"{GAME}/demo")
    def leave_out(game_id: int) -> Response:
        table.mark(game_id, demo=body_as(DemoChoice).demo)
        return state_of(table)

    @routes.post(f"{GAME}/erase")
    def erase(game_id: int) -> Response:
        store.erase(game_id)
        return state_of(table)

    @routes.get("/people")
    def people() -> Response:
        return json_of(people_view(store))

    @routes.get("/people/match")
    def match() -> Response:
        return json_of(name_match(store, request.args.get("name", "")))

    @routes.post("/people/rename")
    def rename() -> Response:
        asked = body_as(Renaming)
        with table.changing_the_record():
            renaming.rename(store, checked_name(asked.name), checked_name(asked.to), merge=asked.merge)
        return state_of(table)

    @routes.post("/people/separate")
    def separate() -> Response:
        name = checked_name(body_as(Named).name)
        with table.changing_the_record():
            renaming.separate(store, name)
        return state_of(table)

    @routes.post("/people/look")
    def choose_look() -> Response:
        choice = body_as(LookChoice)
        with table.changing_the_record():
            renaming.restyle(store, checked_name(choice.name), choice.color, choice.emoji)
        return state_of(table)

    @routes.get("/backup.zip")
    def backup() -> Response:
        file = io.BytesIO()
        store.backups.write(file)
        headers = {"Content-Disposition": f"attachment; filename=kismet-backup-{date.today()}.zip"}
        return Response(file.getvalue(), mimetype="application/zip", headers=headers)

    @routes.post("/restore")
    def restore_backup() -> Response:
        def report(progress: float | None) -> None:
            restoring.progress = progress

        # Only the table's own computer may name a camera or a port, in a backup as anywhere else.
        fates = restore(store, io.BytesIO(request.get_data()), hardware=from_laptop(), progress=report)
        table.catch_up()
        return json_of(Restored(keeping.restored(fates)))

    @routes.get("/restore")
    def restore_progress() -> Response:
        return json_of(restoring)

    return routes
