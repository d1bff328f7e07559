"""The Flask app: one page and its JSON routes, behind the guard."""

import mimetypes
from collections.abc import Callable

from flask import Blueprint, Flask
from werkzeug.exceptions import HTTPException

from kismet_table.engine.errors import KismetError
from kismet_table.scorekeeper.computers import Computers
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.scorekeeper.stations.tray import TrayStation
from kismet_table.scorekeeper.table import Table
from kismet_table.webui.addresses import Addresses, require_laptop
from kismet_table.webui.answers import http_refusal, refusal
from kismet_table.webui.camera_routes import camera_routes
from kismet_table.webui.coach_routes import coach_routes, computer_routes
from kismet_table.webui.event_routes import event_routes
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.game_routes import game_routes
from kismet_table.webui.guard import guard
from kismet_table.webui.history_routes import history_routes
from kismet_table.webui.page_routes import page_routes, room_routes
from kismet_table.webui.phone_routes import phone_routes
from kismet_table.webui.tray_routes import tray_routes


def family_app(
    table: Table,
    camera: CameraStation,
    tray: TrayStation,
    computers: Computers,
    key: FamilyKey,
    addresses: Addresses,
    stop: Callable[[], None],
) -> Flask:
    """Every route, for those who have joined."""
    app = create_app(
        table,
        camera_routes(camera),
        phone_routes(camera, key, addresses),
        tray_routes(tray),
        computer_routes(table, computers),
        event_routes(table, key),
        stop_route(stop),
    )
    guard(app, key, addresses)
    return app


def create_app(table: Table, *station_routes: Blueprint) -> Flask:
    """The page and the game's own routes, with no guard."""
    # Windows takes these from the registry, where text/plain is common; a browser would then run no script.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    for routes in (
        page_routes(),
        room_routes(table),
        game_routes(table),
        history_routes(table),
        coach_routes(table),
        *station_routes,
    ):
        app.register_blueprint(routes)
    app.register_error_handler(KismetError, refusal)
    app.register_error_handler(HTTPException, http_refusal)
    return app


def stop_route(stop: Callable[[], None]) -> Blueprint:
    routes = Blueprint("stopping", __name__)

    @routes.post("/api/stop")
    def stop_table() -> tuple[str, int]:
        require_laptop("stop it")
        stop()
        return "", 204

    return routes
