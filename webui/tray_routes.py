"""The tray's settings and monitor."""

from dataclasses import asdict, replace

from flask import Blueprint

from kismet_table.device.link import AUTO, COMMON_BAUDS
from kismet_table.scorekeeper.stations.tray import TrayStation
from kismet_table.scorekeeper.views.values import View
from kismet_table.webui.bodies import read_body
from kismet_table.webui.peers import from_laptop, require_laptop


def tray_routes(station: TrayStation) -> Blueprint:
    routes = Blueprint("tray", __name__)

    @routes.get("/api/tray")
    def show() -> View:
        return {
            **asdict(station.status),
            "choice": asdict(station.choice),
            "ports": [{"port": port.name, "label": port.label} for port in station.ports()],
            "bauds": sorted({*COMMON_BAUDS, station.choice.baud}),
            "laptop": from_laptop(),
            "lines": [
                {"id": number, "text": event.text, "meaning": event.meaning}
                for number, event in station.latest_lines()
            ],
        }

    @routes.post("/api/tray")
    def choose() -> View:
        body = read_body()
        body.allow_only("port", "baud")
        choice = station.choice
        if "port" in body.fields:  # null is no tray
            choice = replace(choice, port=body.text("port") if body.has("port") else None)
        choice = replace(choice, baud=body.integer("baud") if body.has("baud") else choice.baud)
        if choice.port not in (None, AUTO, station.choice.port, *(port.name for port in station.ports())):
            require_laptop("name a serial port that is not in the list")
        station.choose(choice)
        return show()

    return routes
