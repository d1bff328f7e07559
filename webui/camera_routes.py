"""The camera: choosing and calibrating it, its pictures, the demo's Roll, and the tablet's photo."""

from flask import Blueprint, Response, request

from kismet_table.calibration.profile import Area
from kismet_table.scorekeeper.errors import Malformed
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.webui.answers import state_of
from kismet_table.webui.bodies import Body, read_body
from kismet_table.webui.peers import require_laptop


def camera_routes(station: CameraStation) -> Blueprint:
    routes = Blueprint("camera", __name__)

    @routes.post("/api/camera")
    def choose() -> Response:
        source = read_body().text("source")
        if not station.is_listed(source):
            require_laptop("name a camera, an address or a file that is not in the list")
        station.choose(source)
        return state_of(station.table)

    @routes.post("/api/camera/search")
    def search() -> Response:
        station.search()
        return state_of(station.table)

    @routes.post("/api/camera/roll")
    def roll() -> Response:
        station.roll_demo()
        return state_of(station.table)

    @routes.post("/api/camera/photo")
    def photo() -> Response:
        station.take_photo(request.get_data())
        return state_of(station.table)

    @routes.post("/api/calibration")
    def calibrate() -> Response:
        body = read_body()
        with station.calibrator() as calibrator:
            match body.text("action"):
                case "start":
                    calibrator.start()
                case "area":
                    calibrator.set_area(_area(body))
                case "save":
                    calibrator.save()
                case "cancel":
                    calibrator.cancel()
                case "forget":
                    calibrator.forget()
                case _:
                    raise Malformed('"action" must be start, area, save, cancel or forget.')
        return state_of(station.table)

    @routes.get("/api/camera/live.jpg")
    def live() -> Response:
        return _picture(station.live_jpeg())

    @routes.get("/api/camera/roll.jpg")
    def last_roll() -> Response:
        return _picture(station.roll_jpeg())

    @routes.get("/api/camera/thumbnails/<number>.jpg")
    def thumbnail(number: str) -> Response:
        return _picture(station.thumbnail_jpeg(number))

    return routes


def _area(body: Body) -> Area:
    match body.raw("area"):
        case [_, _, _, _] as edges if all(type(edge) in (int, float) for edge in edges):
            return Area(*edges)
    raise Malformed('"area" must be four numbers: left, top, right and bottom.')


def _picture(jpeg: bytes) -> Response:
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "no-store"})
