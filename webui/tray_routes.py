"""The tray's settings and monitor."""

from flask import Blueprint, Response
from msgspec import UNSET, Struct, UnsetType

from kismet_table.device.link import AUTO, COMMON_BAUDS, TrayState
from kismet_table.scorekeeper.stations.tray import TrayChoice, TrayStation
from kismet_table.webui.addresses import from_laptop, require_laptop
from kismet_table.webui.answers import json_of
from kismet_table.webui.bodies import body_as


class TrayChange(Struct, forbid_unknown_fields=True):
    port: str | UnsetType | None = UNSET  # null is no tray
    baud: int | None = None
    dtr_rts: bool | None = None


class ListedPort(Struct):
    port: str
    label: str


class Line(Struct):
    id: int
    text: str
    meaning: str


class Monitor(Struct):
    state: TrayState
    port: str | None
    message: str | None
    choice: TrayChoice
    ports: list[ListedPort]
    bauds: list[int]
    laptop: bool
    lines: list[Line]


def tray_routes(station: TrayStation) -> Blueprint:
    routes = Blueprint("tray", __name__)

    @routes.get("/api/tray")
    def show() -> Response:
        status = station.status
        monitor = Monitor(
            state=status.state,
            port=status.port,
            message=status.message,
            choice=station.choice,
            ports=[ListedPort(port.name, port.label) for port in station.ports()],
            bauds=sorted({*COMMON_BAUDS, station.choice.baud}),
            laptop=from_laptop(),
            lines=[Line(number, event.text, event.meaning) for number, event in station.lines],
        )
        return json_of(monitor)

    @routes.post("/api/tray")
    def choose() -> Response:
        body, old = body_as(TrayChange), station.choice
        choice = TrayChoice(
            old.port if body.port is UNSET else body.port,
            old.baud if body.baud is None else body.baud,
            old.dtr_rts if body.dtr_rts is None else body.dtr_rts,
        )
        if choice.port not in (None, AUTO, old.port, *(port.name for port in station.ports())):
            require_laptop("name a serial port that is not in the list")
        station.choose(choice)
        return show()

    return routes
